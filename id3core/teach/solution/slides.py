"""Slides: the Step page's Present view, with a 16:9 page for each step."""

from pathlib import Path

from markupsafe import Markup

from id3core.data.catalogue import title_of
from id3core.explain import tree_notes
from id3core.progress import Progress, quiet, tracked
from id3core.render import html
from id3core.render.documents import printing
from id3core.render.runs import run_content
from id3core.render.scripts import joined, scripts_in, styles_in
from id3core.teach.solution.extent import Extent

PICTURE_WIDTH = 1920  # pixels
_WEB = Path(__file__).parent / "web"


def slides_page(extent: Extent, progress: Progress = quiet) -> bytes:
    """One HTML file, which a browser prints as the deck."""
    steps, tree = extent.steps, extent.tree
    numbers = tracked(extent.numbers, progress, "Slide")
    template = html.templates.from_string((_WEB / "slides.html").read_text(encoding="utf-8"))
    page = template.render(
        title=title_of(tree.dataset.name),
        rules=tree.settings.rule_set,
        overruled=tree_notes.overruled(tree),
        style=Markup(html.PANEL_CSS + styles_in(html.WEB) + styles_in(_WEB)),
        script=Markup(joined(scripts_in(html.WEB, _WEB))),
        total=len(steps),
        content=run_content(steps, numbers, extent.places, questions=False),
    )
    return page.encode(errors="replace")


def deck(extent: Extent, progress: Progress = quiet) -> bytes:
    """One PDF."""
    printing.installed_browser()  # so that a missing one is reported before the work
    return printing.printed(slides_page(extent, progress))


def slide_pictures(extent: Extent, progress: Progress = quiet) -> dict[str, bytes]:
    """A PNG for each step, by its name in a zip file."""
    digits = len(str(len(extent.steps)))
    pictures = printing.pictures(deck(extent, progress), PICTURE_WIDTH)
    return {
        f"png/step-{number:0{digits}}.png": picture
        for number, picture in zip(extent.numbers, pictures, strict=True)
    }
