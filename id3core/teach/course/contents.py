"""The parts of the course in order. Each is prepared when it is first asked for."""

from functools import cache
from importlib import import_module
from pathlib import Path

from id3core.render.html import PANEL_CSS, WEB
from id3core.teach.course.format import Heading, Part
from id3core.teach.course.prose import BASIC_WORDS
from id3core.teach.course.screens import ScreenDraft

# Each id is the name of a module in `parts`.
HEADINGS = [
    Heading(id="trees", title="What a tree does", group="Week 1", kind="main"),
    Heading(id="splits", title="Good and bad questions", group="Week 1", kind="main"),
    Heading(id="entropy", title="Entropy", group="Week 1", kind="main"),
    Heading(id="gain", title="Gain", group="Week 1", kind="main"),
    Heading(id="building", title="Build a tree", group="Week 1", kind="main"),
    Heading(id="code", title="ID3 in Python", group="Week 1", kind="side"),
    Heading(id="leaves", title="Ties and special leaves", group="Week 1", kind="main"),
    Heading(id="limits", title="Where gain goes wrong", group="Week 1", kind="main"),
    Heading(id="thresholds", title="Attributes that are numbers", group="Week 2", kind="main"),
    Heading(id="testing", title="Training and test rows", group="Week 2", kind="main"),
    Heading(id="overfitting", title="Overfitting", group="Week 2", kind="main"),
    Heading(id="pruning", title="Pruning", group="Week 2", kind="main"),
    Heading(id="measuring", title="Better ways to test", group="Week 2", kind="main"),
    Heading(id="successors", title="C4.5 and CART", group="Week 2", kind="main"),
    Heading(id="regression", title="Predicting a number", group="Week 2", kind="main"),
    Heading(id="forests", title="Many trees together", group="Week 2", kind="main"),
    Heading(id="ending", title="When to use a tree", group="Week 2", kind="main"),
    Heading(id="formulas", title="Formula sheet", group="Reference", kind="reference"),
    Heading(id="glossary", title="Glossary", group="Reference", kind="reference"),
]
_STYLE_SHEETS = WEB / "pictures.css", Path(__file__).with_name("content.css")
STYLE = "\n".join([PANEL_CSS, *(file.read_text(encoding="utf-8") for file in _STYLE_SHEETS)])


@cache
def drafts(part: str) -> list[ScreenDraft]:
    return import_module(f"id3core.teach.course.parts.{part}").screens()


@cache
def prepared(part: str) -> Part:
    group = next(heading["group"] for heading in HEADINGS if heading["id"] == part)
    known = BASIC_WORDS if group == "Week 2" else ()
    return Part(id=part, screens=[each.prepared(part, known) for each in drafts(part)])
