"""The Step page as one HTML file, which needs no server and makes no request."""

from dataclasses import replace
from hashlib import sha256

from markupsafe import Markup

from id3core.data.catalogue import is_bundled, title_of
from id3core.data.dataset import Dataset
from id3core.data.read.as_used import used_columns
from id3core.data.read.reader import Reading
from id3core.errors import UserError
from id3core.explain.steps import Steps
from id3core.explain.tree_notes import overruled
from id3core.formula import PLACES
from id3core.render.html import PANEL_CSS, WEB, templates
from id3core.render.runs import packed_run
from id3core.render.scripts import joined, scripts_in, styles_in

MOST_STEPS = 2_000


def shareable(reading: Reading) -> Dataset:
    """A walkthrough is passed on as a link is, so row names that may be people's become numbers."""
    dataset = reading.dataset
    if is_bundled(dataset.name) or dataset.labels in used_columns(reading):
        return dataset
    return replace(dataset, labels=None)


def check_length(steps: Steps) -> None:
    if len(steps) > MOST_STEPS:
        raise UserError(
            f"This tree takes {len(steps):,} steps, and a walkthrough can have at most "
            f"{MOST_STEPS:,}. Set a maximum depth, or leave out some attributes."
        )


def walkthrough(steps: Steps, places: int = PLACES, predict: bool = False) -> str:
    check_length(steps)
    run = packed_run(steps, range(1, len(steps) + 1), places)
    script = joined(scripts_in(WEB))
    style = styles_in(WEB)
    tree = steps.final
    return templates.get_template("walkthrough.html").render(
        title=title_of(tree.dataset.name),
        overruled=overruled(tree),
        rules=tree.settings.rule_set,
        style=Markup(PANEL_CSS + style),
        script=Markup(script),
        story={"name": sha256(run.encode()).hexdigest()[:16], "total": len(steps)},
        run=run,
        predict=predict,
    )
