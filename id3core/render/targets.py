"""Each kind of target owns its pictures and its tables. Nothing else asks which kind it is."""

from typing import Protocol

from markupsafe import Markup

from id3core.data.dataset import Array, Dataset
from id3core.explain.expansion import Candidate, Expansion
from id3core.learn.target import CLASSES, NUMBERS, target_of
from id3core.learn.tree import Stops, Tree
from id3core.render import class_looks, number_looks
from id3core.render.plots import Plot
from id3core.render.strips import Strip
from id3core.render.text_table import TextTable


class TargetLooks(Protocol):
    """What `class_looks.py` and `number_looks.py` both have."""

    HEADINGS: dict[str, str]  # over a score's formulas, by the name that each begins with
    SHARED_TITLE: str  # over `shared_table`
    UNFINISHED: str  # about the parts of a scatter that are not leaves
    # In the exported Python: its function's name, its nodes, and what it does with a shared row.
    FUNCTION: str
    NODES_HAVE: str
    SHARED_CODE: str

    def node_evidence(self, tree: Tree, node: int) -> object:
        """What that code needs of a node."""

    def node_picture(self, expansion: Expansion, places: int, shows: str) -> Markup: ...

    def split_picture(self, candidate: Candidate, places: int, scored: bool = True) -> Markup: ...

    def strip(self, candidate: Candidate) -> Strip:
        """Its branches, small enough to compare with the other candidates'."""

    def binned_strip(self, candidate: Candidate) -> Strip:
        """The same, without showing where it cuts a number or how it groups the values."""

    def node_colour(self, tree: Tree, node: int) -> str: ...

    def node_bar(self, tree: Tree, node: int) -> list[tuple[float, str]]:
        """The size and the colour of each part of a node's bar."""

    def node_lines(self, tree: Tree, node: int) -> list[str]: ...

    def region_fill(self, tree: Tree, node: int, is_leaf: bool) -> str: ...

    def draw_rows(self, plot: Plot, tree: Tree, x: Array, y: Array, targets: Array) -> None: ...

    def target_panel(self, dataset: Dataset) -> Markup:
        """How a table's rows are spread over its target."""

    def node_table(self, expansion: Expansion) -> TextTable: ...

    def impurity_tables(self, expansion: Expansion, places: int) -> list[TextTable]: ...

    def impurity_note(self, expansion: Expansion) -> str: ...

    def impurity_terms_panel(self, expansion: Expansion, places: int) -> Markup: ...

    def branch_table(self, candidate: Candidate, places: int) -> TextTable: ...

    def branch_terms_panel(self, candidate: Candidate, places: int) -> Markup: ...

    def sides_heading(self, candidate: Candidate) -> str:
        """Says what `side_cell` gives."""

    def side_cell(self, candidate: Candidate, summary: Array, places: int) -> str:
        """One side of one of the candidate's thresholds or pairs of subsets."""

    def shared_table(self, stops: Stops, places: int) -> TextTable:
        """For one example that goes to several nodes."""


_LOOKS: dict[str, TargetLooks] = {CLASSES.name: class_looks, NUMBERS.name: number_looks}


def looks_for(dataset: Dataset) -> TargetLooks:
    return _LOOKS[target_of(dataset).name]
