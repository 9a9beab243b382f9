"""Judge each split by a pessimistic estimate of its mistakes, made from the training rows alone."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from id3core.data.dataset import Array, Dataset
from id3core.formula import Formula, Fraction, Sub, Term, Word, places_apart, plain, rounded, signed
from id3core.learn.measures import TINY
from id3core.learn.prune.pruner import (
    MOST_LISTED,
    Figures,
    HowTo,
    Judgement,
    Pruner,
    PruningDecision,
    best_below,
    cheaper_as_leaf,
    deepest_first,
)
from id3core.learn.tree import Decisions, Ground, Tree
from id3core.words import amount

BOUND = "e = [f + z²/(2N) + z × √(f × (1 − f)/N + z²/(4N²))] / (1 + z²/N)"
LETTERS = (
    "A leaf makes E mistakes on its N training rows. Its estimated error rate on new rows, e, is "
    "the upper end of a confidence interval."
)


def upper_bound(rate: Array, rows: Array, z: float) -> Array:
    """The top of the confidence interval around an error rate.

    >>> print(upper_bound(np.array(2 / 6), np.array(6), z=0.69).round(3))
    0.474
    """
    rows = np.maximum(rows, 1e-9)
    spread = np.sqrt(np.maximum(rate * (1 - rate), 0) / rows + z**2 / (4 * rows**2))
    return (rate + z**2 / (2 * rows) + z * spread) / (1 + z**2 / rows)


class Leaf(NamedTuple):
    """One line of a table of estimates."""

    name: str  # short, for a subscript
    title: str
    rows: float
    wrong: float
    estimate: float  # in mistakes

    @property
    def rate(self) -> float:
        return self.estimate / self.rows if self.rows else 0.0

    def rate_text(self, places: int) -> str:
        """With more places for more rows, so that N × e still gives the estimate."""
        return rounded(self.rate, places + len(str(int(self.rows))) - 1)


def bound_formulas(leaf: Leaf, wrong: str, f: float, z: float, e: str) -> list[Formula]:
    """The error rate f, as `wrong` / N, and then its upper bound e."""
    rows, rate, z_squared = amount(leaf.rows), rounded(f, 4), f"{plain(z, 4)}²"
    terms: list[Term] = [
        (f"[{rate}",),
        ("+ ", Fraction(z_squared, f"2 × {rows}")),
        (f"+ {plain(z, 4)} × √(", Fraction(f"{rate} × {rounded(1 - f, 4)}", rows)),
        ("+ ", Fraction(z_squared, f"4 × {rows}²"), ")]"),
        ("/ (1 + ", Fraction(z_squared, rows), ")"),
    ]
    return [
        Formula((Word("f"), Sub(leaf.name)), (((Fraction(wrong, rows),),),), rate),
        Formula((Word("e"), Sub(leaf.name)), (tuple(terms),), e),
    ]


def one_leaf(decision: PruningDecision) -> Leaf:
    tree, node = decision.tree, decision.node
    rows, wrong = tree.counts[node].sum().item(), tree.mistakes[node].item()
    return Leaf("one leaf", "One leaf instead", rows, wrong, decision["leaf"])


class Estimating(Pruner):
    """What the two pessimistic pruners share."""

    def estimate(self, rows: Array, wrong: Array) -> Array:
        """The mistakes to expect of a leaf that gets `wrong` of its training rows wrong."""
        raise NotImplementedError

    def leaves(self, tree: Tree, node: int, word: str = "leaf") -> list[Leaf]:
        """Wherever some rows end below a split. In a long list, the last stands for many."""
        nodes = tree.subtree(node)
        nodes = nodes[tree.ending[nodes].any(1)]
        rows, wrong = tree.ending[nodes].sum(1), tree.mistakes_ending[nodes]
        numbers = np.column_stack([rows, wrong, self.estimate(rows, wrong)])
        listed = len(nodes) if len(nodes) <= MOST_LISTED else MOST_LISTED - 1
        leaves = []
        for at, end in enumerate(nodes[:listed].tolist()):
            title = (
                tree.condition(end) if tree.is_leaf(end) else f"no branch of {tree.split(end).name}"
            )
            leaves.append(Leaf(f"{word} {at + 1}", f"{at + 1}. {title}", *numbers[at].tolist()))
        if more := len(nodes) - listed:
            leaves.append(Leaf("", f"{more:,} more", *numbers[listed:].sum(0).tolist()))
        return leaves


class PlainPessimistic(Estimating):
    """As Witten and Frank calculate it by hand."""

    name = "pessimistic_plain"
    pseudocode = "last, cut splits whose estimated error is no lower than a leaf's"

    @property
    def statement(self) -> str:
        return (
            "Then prune from the leaves up. A leaf's estimated error rate is the upper normal "
            f"bound, with z = {plain(self.settings.z)}, on its training error rate. Cut a split if "
            "one leaf's estimate is no higher than its leaves' estimates, weighted by their rows."
        )

    def estimate(self, rows: Array, wrong: Array) -> Array:
        return rows * upper_bound(wrong / np.maximum(rows, TINY), rows, self.settings.z)

    def prune(self, tree: Tree, validation: Dataset | None) -> tuple[Tree, Decisions]:
        as_leaf = self.estimate(tree.counts.sum(1), tree.mistakes)
        own = self.estimate(tree.ending.sum(1), tree.mistakes_ending)
        as_split = best_below(tree, as_leaf, own)
        cut, ground = cheaper_as_leaf(as_leaf, as_split)
        order = deepest_first(tree, tree.attribute >= 0)
        decisions = self.decided(tree, order, cut, ground, leaf=as_leaf, split=as_split)
        return tree.cut(np.flatnonzero(cut)), decisions

    def judgement(self, decision: PruningDecision, places: int) -> Judgement:
        leaves, instead = self.leaves(decision.tree, decision.node), one_leaf(decision)
        split_rate = instead._replace(estimate=decision["split"]).rate
        if decision.ground is Ground.TIE:  # in a tiny node, the rates enlarge any difference
            split_rate = instead.rate
        places = places_apart([split_rate, instead.rate], places)
        because = (
            f"The split's estimated error rate is {rounded(split_rate, places)}, and a leaf's "
            f"would be {rounded(instead.rate, places)}"
        )
        if decision.ground is Ground.TIE:
            because += ". A tie goes to the leaf"

        terms: list[Term] = [
            (Fraction(amount(leaf.rows), amount(instead.rows)), f" × {rounded(leaf.rate, places)}")
            for leaf in leaves
        ]
        sides = (signed(terms, "+"),) if terms else ()
        average = Formula((Word("e"), Sub("split")), sides, rounded(split_rate, places))
        of_one_leaf = self._formulas([instead], places)
        table = [
            [leaf.title, amount(leaf.rows), amount(leaf.wrong), rounded(leaf.rate, places)]
            for leaf in [*leaves, instead]
        ]
        steps = [LETTERS, f"With f = E/N and z = {plain(self.settings.z)}, {BOUND}."]
        weighting = "Find e for each leaf. Weight each by its share of the rows, and add them."
        with_split, as_leaf = "Estimated error rate of the split", "Estimated error rate of a leaf"
        return Judgement(
            because,
            [Figures(["Leaf", "Rows N", "Mistakes E", "Rate e"], table[:-1], total=table[-1])],
            [average],
            {with_split: split_rate, as_leaf: instead.rate},
            steps,
            details=of_one_leaf,
            methods={
                with_split: HowTo([*steps, weighting], [*self._formulas(leaves, places), average]),
                as_leaf: HowTo(steps, of_one_leaf),
            },
        )

    def _formulas(self, leaves: Sequence[Leaf], places: int) -> list[Formula]:
        formulas = []
        for leaf in leaves:
            if leaf.name and leaf.rows:
                f, e = leaf.wrong / leaf.rows, rounded(leaf.rate, places)
                formulas += bound_formulas(leaf, amount(leaf.wrong), f, self.settings.z, e)
        return formulas
