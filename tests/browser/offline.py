"""Pages for our single files, which need no server."""

from contextlib import contextmanager
from html import escape

PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}


@contextmanager
def offline_page(browser, **options):
    """A page with no network. A script error, or any request but for the file itself, fails."""
    context, faults = browser.new_context(offline=True, **options), []
    context.on("request", lambda ask: ask.is_navigation_request() or faults.append(ask.url))
    context.on("weberror", lambda error: faults.append(error.error))
    with context:
        yield context.new_page()
    assert not faults


def framed(page, content, sandbox="allow-scripts"):
    """Shows a file as a platform's page would, in a frame that allows only what is named."""
    style = "position: fixed; inset: 0; width: 100%; height: 100%; border: 0"
    page.set_content(
        '<meta name="viewport" content="width=device-width">'
        f'<iframe sandbox="{sandbox}" style="{style}" srcdoc="{escape(content)}"></iframe>'
    )
    return page.frame_locator("iframe")
