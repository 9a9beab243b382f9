"""A document as data, so that HTML and LaTeX say exactly the same."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from id3core.data.dataset import Array, Dataset
from id3core.learn.tree import Tree
from id3core.render.diagram import State, to_dot
from id3core.render.tables import Table
from id3core.render.window import Window
from id3core.teach.formula import Formula

MOST_ROWS = 40  # one page
MOST_COLUMNS = 10


@dataclass(frozen=True)
class Figure:
    tree: Tree
    view: Window
    states: Mapping[int, State] = field(default_factory=dict)  # any other node is decided
    lit: Sequence[int] = ()

    def state(self, node: int) -> State:
        return self.states.get(node, "decided")

    @property
    def dot(self) -> str:
        return to_dot(self.tree, self.view, self.state, self.lit)


@dataclass(frozen=True)
class Passage:
    """What is kept together on a page, in the order that it is shown."""

    text: str = ""
    label: str = ""  # in bold before the text, such as "Step 3."
    points: Sequence[str] = ()
    rows: Table | None = None  # a table of words, where the others hold numbers
    tables: Sequence[Table] = ()
    formulas: Sequence[Formula] = ()
    notes: Sequence[str] = ()
    figure: Figure | None = None
    bars: Table | None = None  # names and counts, as a chart; HTML only


@dataclass(frozen=True)
class Section:
    heading: str
    passages: list[Passage]


@dataclass(frozen=True)
class Document:
    title: str
    subtitle: str
    sections: Sequence[Section]


def rows_table(dataset: Dataset, rows: Array) -> tuple[Table, list[str]]:
    """Some rows of a dataset, and a note of whatever does not fit on a page."""
    columns = [dataset.row_labels, *dataset.attributes[:MOST_COLUMNS], dataset.target]
    cells = [[column.text(row) for column in columns] for row in rows[:MOST_ROWS]]
    more = {"rows": len(rows) - MOST_ROWS, "columns": len(dataset.attributes) - MOST_COLUMNS}
    left_out = " and ".join(f"{count:,} more {what}" for what, count in more.items() if count > 0)
    return Table([c.name for c in columns], cells), [f"Not shown: {left_out}."] * bool(left_out)
