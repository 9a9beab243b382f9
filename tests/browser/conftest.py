from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import server
from tests.programs import lacking

expect.set_options(timeout=20_000)

# For each new visitor Chromium would start its address bar's pages and a spare process, which cost
# as much as loading the app. This switch replaces Playwright's own, so the rest are from that.
UNUSED_FEATURES = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,"
    "SpareRendererForSitePerProcess,AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,PreconnectToSearch,SkipListAccountsWithoutGaiaCookies,"
    "SuppressFullscreenFromUnfocusedView,ThirdPartyStoragePartitioning"
)
# A page lives for seconds, which is too short to repay V8's optimising compilers.
SHORT_LIVES = "--js-flags=--no-opt --no-maglev --no-flush-bytecode"
# With no GPU, every frame of the pulse in Streamlit's placeholders is drawn by the processor.
STILL_PLACEHOLDERS = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("[data-testid=stSkeleton] { animation: none !important }");
  document.adoptedStyleSheets.push(sheet);
}"""
LAPTOP = {"width": 1280, "height": 720}


@pytest.fixture(scope="session")
def chromium():
    """Playwright's launcher, and the options to give it."""
    path = server.headless_shell_path() or server.chromium_path()
    if path is None:
        lacking("no Chromium on PATH; install it, or set CHROMIUM to a Chrome or Edge program")
    switches = [*server.QUIET, UNUSED_FEATURES, SHORT_LIVES, "--disable-gpu"]
    with sync_playwright() as playwright:
        yield playwright.chromium, {"executable_path": path, "args": switches}


@pytest.fixture(scope="session")
def browser(chromium):
    launcher, options = chromium
    return launcher.launch(**options)


@pytest.fixture(scope="session")
def touch_browser(chromium):
    """The headless shell keeps a mouse in the page's corner, which undoes what a tap points at."""
    launcher, options = chromium
    path = server.chromium_path() or lacking("no Chromium on PATH, only its headless shell")
    return launcher.launch(**options | {"executable_path": path})


@pytest.fixture(scope="session")
def address(chromium):
    port = server.free_port()
    with server.app(port):
        yield f"http://127.0.0.1:{port}"


@contextmanager
def watched(context):
    """Any script error, traceback or outside request fails."""
    faults = []

    def check(sent):
        if not sent.url.startswith(("http://127.0.0.1:", "https://127.0.0.1:", "blob:", "data:")):
            faults.append(f"outside request: {sent.url}")

    def note(error):
        faults.append(error.error)

    context.on("request", check)
    context.on("weberror", note)
    try:
        yield
        for page in context.pages:
            faults += page.get_by_test_id("stException").all_inner_texts()
    finally:
        context.remove_listener("request", check)
        context.remove_listener("weberror", note)
    assert not faults


@pytest.fixture
def new_page(chromium, request):
    """Makes a page for a new visitor, whose browser has never loaded the app."""

    def make(**options):
        options = {"viewport": LAPTOP} | options
        if "base_url" not in options:  # a test with a server of its own does not start this one
            options["base_url"] = request.getfixturevalue("address")
        browser = request.getfixturevalue("touch_browser" if "has_touch" in options else "browser")
        context = visitors.enter_context(browser.new_context(**options))
        context.add_init_script(STILL_PLACEHOLDERS)
        visitors.enter_context(watched(context))
        return context.new_page()

    with ExitStack() as visitors:
        yield make


@pytest.fixture(scope="session")
def openers(chromium, address):
    """How to make an idle tab at the app's origin, and the one that the last test left, if any.

    A tab that it opens shares its process and compiled scripts. It has a browser of its own,
    since only a profile on disk has a code cache.
    """
    launcher, options = chromium

    def make():
        context = launcher.launch_persistent_context(
            "", base_url=address, viewport=LAPTOP, **options
        )
        context.add_init_script(STILL_PLACEHOLDERS)
        context.pages[0].goto("/_stcore/health")
        return context.pages[0]

    return make, []


def forget_the_visitor(opener, address):
    for tab in opener.context.pages:
        if tab is not opener:
            tab.close()
    opener.context.clear_permissions()
    tools = opener.context.new_cdp_session(opener)
    stores = "cookies,indexeddb,local_storage"
    tools.send("Storage.clearDataForOrigin", {"origin": address, "storageTypes": stores})
    tools.detach()


def has_nothing_stored(opener):
    return opener.evaluate("async () => !(await indexedDB.databases())[0] && !localStorage.length")


@pytest.fixture
def page(openers, address):
    """A new tab with nothing stored, in a browser that has Streamlit's scripts in its caches."""
    make, spare = openers
    if spare and not has_nothing_stored(spare[0]):  # a closing tab may write late
        spare.pop().context.close()
    opener = spare.pop() if spare else make()
    with ExitStack() as on_failure:
        on_failure.callback(opener.context.close)
        with watched(opener.context):
            with opener.expect_popup() as opening:
                opener.evaluate("open().opener = null")
            yield opening.value
        forget_the_visitor(opener, address)
        spare.append(opener)
        on_failure.pop_all()
