"""How the pruners speak of a tree's loss: as mistakes for classes, or as squared error."""

import math
from collections.abc import Sequence

from id3core.data.dataset import Array
from id3core.formula import plain, rounded
from id3core.learn.prune.pruner import NOISE, HowTo, amounts_apart, label_of, places_against
from id3core.learn.settings import Settings
from id3core.learn.target import CLASSES, NUMBERS
from id3core.learn.tree import Tree
from id3core.words import agreeing, amount, counted

_SEND = "Send each validation row that reaches this node down the split, to a leaf."


class Mistakes:
    name = "mistakes"
    least, less, too_little = "fewest", "fewer", "too few"
    verb, verbs, to_be, find = "make", "makes", "are", "Count"
    on_validation = "mistakes on the validation rows"
    listed_first = "The rows with a wrong prediction are listed first."
    with_split = HowTo([_SEND, "Count the rows whose class is not that leaf's class."])
    as_leaf = HowTo(
        [
            "The leaf takes the majority class of the training rows here.",
            "Count the validation rows that reach this node and have another class.",
        ]
    )

    def places(self, losses: Sequence[float], places: int) -> int:
        """The decimal places that these losses need."""
        return places

    def text(self, loss: float, places: int) -> str:
        return amount(loss)

    def cost(self, cost: float, places: int) -> str:
        """A loss plus the cost of some leaves."""
        return amount(cost, places)

    def apart(self, one: float, other: float, places: int, noise: float) -> tuple[str, str]:
        """Two losses, which look equal only if they are."""
        return amounts_apart(one, other)

    def limit(self, cost: float, alpha: float, places: int, noise: float) -> str:
        """A calculated cost of a leaf, to set beside a split's α."""
        return plain(cost)

    def change(self, saved: float, places: int) -> str:
        """
        >>> Mistakes().change(2, 3), Mistakes().change(-1, 3)
        ('saves 2 mistakes', 'adds 1 mistake')
        """
        verb = "adds" if saved < -NOISE else "saves"
        return f"{verb} {counted(abs(saved) if abs(saved) > NOISE else 0, 'mistake')}"

    def made(self, loss: float, text: str) -> str:
        """Follows "the split"."""
        return f"makes {text} {agreeing(loss, 'mistake', 'mistakes')}"

    def leaf_note(self, tree: Tree, node: int, places: int) -> str:
        rows = tree.sizes[node]
        return (
            f"A leaf here would predict {label_of(tree, node)}, the class of "
            f"{amount(rows - tree.mistakes[node])} of its {counted(rows, 'training row')}."
        )

    def prediction(self, tree: Tree, node: int, loss: float, places: int) -> str:
        """A node's prediction for one row, and how wrong it is."""
        return label_of(tree, node) + (" (wrong)" if loss else "")

    def of_others(self, loss: float, places: int) -> str:
        return f"{amount(loss)} wrong"

    def deciding_first(self, with_split: Array, as_leaf: Array) -> list[Array]:
        """Sort keys: first the rows where only one choice is wrong, then those where both are."""
        return [-with_split, with_split == as_leaf]

    def notes(self) -> list[str]:
        return []


class SquaredError(Mistakes):
    name = "squared error"
    least, less, too_little = "least", "less", "too little"
    verb, verbs, to_be, find = "have", "has", "is", "Find"
    on_validation = "squared error on the validation rows"
    listed_first = "The rows where the two errors differ most are listed first."
    with_split = HowTo([_SEND, "For each row, square (its value − that leaf's mean). Add them."])
    as_leaf = HowTo(
        [
            "The leaf takes the mean of the training rows here.",
            "For each validation row that reaches it, square (its value − that mean). Add them.",
        ]
    )

    def places(self, losses: Sequence[float], places: int) -> int:
        """Enough for two significant digits of each."""
        sizes = [abs(loss) for loss in losses if loss and math.isfinite(loss)]
        return max([places, *(1 - math.floor(math.log10(size)) for size in sizes)])

    def text(self, loss: float, places: int) -> str:
        return rounded(loss, places)

    def cost(self, cost: float, places: int) -> str:
        return rounded(cost, places)

    def apart(self, one: float, other: float, places: int, noise: float) -> tuple[str, str]:
        if abs(one - other) <= noise:
            return rounded(one, places), rounded(one, places)
        places = places_against(one - other, 0, places, noise)
        if rounded(one, places) == rounded(other, places):
            places += 1
        return rounded(one, places), rounded(other, places)

    def limit(self, cost: float, alpha: float, places: int, noise: float) -> str:
        return self.apart(cost, alpha, places, noise)[0]

    def change(self, saved: float, places: int) -> str:
        return f"lowers the squared error by {rounded(saved, places)}"

    def made(self, loss: float, text: str) -> str:
        return f"has a squared error of {text}"

    def leaf_note(self, tree: Tree, node: int, places: int) -> str:
        rows = counted(tree.sizes[node], "training row")
        mean = rounded(tree.label[node], places)
        return f"A leaf here would predict {mean}, the mean of its {rows}."

    def prediction(self, tree: Tree, node: int, loss: float, places: int) -> str:
        return f"{rounded(tree.label[node], places)} ({rounded(loss, places)})"

    def of_others(self, loss: float, places: int) -> str:
        return f"({rounded(loss, places)})"

    def deciding_first(self, with_split: Array, as_leaf: Array) -> list[Array]:
        return [-abs(with_split - as_leaf)]

    def notes(self) -> list[str]:
        return ["After each prediction, in brackets, is its squared error: (value − prediction)²."]


_WORDS = {CLASSES.name: Mistakes(), NUMBERS.name: SquaredError()}


def loss_words(settings: Settings) -> Mistakes:
    return _WORDS[settings.target.name]
