"""Each kind of target owns its words and its arithmetic. Nothing else asks which kind it is."""

from collections.abc import Sequence
from typing import Any, Protocol

from id3core.data.dataset import Dataset
from id3core.explain import class_words, number_words
from id3core.explain.decision import LeafWords
from id3core.explain.expansion import Candidate, Expansion
from id3core.explain.glossary import Glossary
from id3core.formula import Formula
from id3core.learn.target import CLASSES, NUMBERS, target_of
from id3core.learn.tree import Stops, Tree


class TargetWords(Protocol):
    """What `class_words.py` and `number_words.py` both have."""

    ROLE: str  # of the target's column
    LEAF_RULE: str  # what a node with mixed rows predicts
    ROWS_QUESTION: str
    DECISION_QUESTION: str
    GUESS: str
    TRY_AN_EXAMPLE: str
    GLOSSARY: Glossary
    PSEUDOCODE: dict[str, str]
    STATEMENT: dict[str, str]  # parts of the rules in force

    def leaf_value(self, tree: Tree, node: int) -> str | float | None:
        """What a node predicts as a leaf, for a program."""

    def leaf_name(self, tree: Tree, node: int) -> str:
        """The same, for a reader."""

    def outcome(self, tree: Tree, node: int) -> str:
        """What ends a leaf's line in the tree as text."""

    def brackets(self, tree: Tree) -> str:
        """How to read that."""

    def node_record(self, tree: Tree, node: int) -> dict[str, Any]:
        """The target's part of a node in JSON."""

    def rows_words(self, expansion: Expansion, places: int) -> str:
        """Follows "We start with 14 rows"."""

    def impurity_sentence(self, expansion: Expansion, places: int) -> str: ...

    def leaf_words(self, expansion: Expansion, places: int) -> LeafWords: ...

    def how_well_it_fits(self, tree: Tree, validation: Dataset | None) -> str: ...

    def leaf_holds(self, tree: Tree, node: int) -> str: ...

    def shared_prediction(
        self, stops: Stops, pieces: Sequence[tuple[int, float]], shared: str, places: int
    ) -> str:
        """For an example that goes to several nodes. `shared` says why it does."""

    def rows_formulas(self, expansion: Expansion, places: int) -> list[Formula]: ...

    def impurity_formulas(self, expansion: Expansion, places: int) -> list[Formula]: ...

    def branch_formulas(self, candidate: Candidate, places: int) -> list[Formula]: ...

    def score_formulas(self, candidate: Candidate, places: int) -> list[Formula]: ...

    def decision_formulas(self, expansion: Expansion, places: int) -> list[Formula]: ...


_WORDS: dict[str, TargetWords] = {CLASSES.name: class_words, NUMBERS.name: number_words}


def words_for(dataset: Dataset) -> TargetWords:
    return _WORDS[target_of(dataset).name]
