"""The Step page as one HTML file, which needs no server and makes no request."""

import re
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from markupsafe import Markup

from id3core.data.catalogue import is_bundled, title_of
from id3core.data.dataset import Dataset
from id3core.data.read.reader import Reading
from id3core.errors import UserError
from id3core.explain.steps import Steps
from id3core.explain.tree_notes import overruled
from id3core.formula import PLACES
from id3core.render.html import PANEL_CSS, WEB, templates
from id3core.render.runs import packed_run
from id3core.render.scorm.package import scorm_package
from id3core.render.scripts import joined, scripts_in, styles_in

MOST_STEPS = 2_000


def shareable(reading: Reading) -> Dataset:
    """For a file that is given out: row names that may be people's become numbers."""
    dataset, apart = reading.dataset, reading.dataset.validation
    if is_bundled(dataset.name) or _only_numbered(dataset):
        return dataset
    return replace(dataset, labels=None, validation=apart and replace(apart, labels=None))


def _only_numbered(dataset: Dataset) -> bool:
    """Whether the names are such as D1, D2 and so on, counting any validation rows too."""
    parts = [part for part in (dataset, dataset.validation) if part]
    names = {part.row_labels.text(row) for part in parts for row in range(len(part))}
    stem = re.match(r"\D{0,8}", dataset.row_labels.text(0))
    numbers = range(1, sum(map(len, parts)) + 1)
    return names <= {f"{stem and stem[0]}{number}" for number in numbers}


def check_length(steps: Steps) -> None:
    if len(steps) > MOST_STEPS:
        raise UserError(
            f"This tree takes {len(steps):,} steps, and a walkthrough can have at most "
            f"{MOST_STEPS:,}. Set a maximum depth, or leave out some attributes."
        )


def walkthrough(steps: Steps, places: int = PLACES, predict: bool = False) -> str:
    check_length(steps)
    run = packed_run(steps, range(1, len(steps) + 1), places)
    script = joined([*scripts_in(WEB), Path(__file__).with_suffix(".mjs")])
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


def walkthrough_package(steps: Steps, places: int = PLACES, predict: bool = False) -> bytes:
    """For a learning platform, which keeps the step and hears when the last one is reached."""
    tree = steps.final
    title = f"{tree.settings.rule_set.algorithm} step by step: {title_of(tree.dataset.name)}"
    return scorm_package(walkthrough(steps, places, predict).encode(), title)
