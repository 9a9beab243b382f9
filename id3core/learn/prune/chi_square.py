"""Cut a split whose children are all leaves if chance could well explain its count table."""

import numpy as np

from id3core.data.dataset import Array, Dataset
from id3core.formula import MOST_TERMS, Formula, Fraction, Word, plain, rounded, signed
from id3core.learn.measures import TINY
from id3core.learn.prune.pruner import (
    Figures,
    HowTo,
    Judgement,
    Pruner,
    PruningDecision,
    deepest_first,
    places_against,
)
from id3core.learn.tree import Decisions, Ground, Tree, Verdict
from id3core.words import amount

MOST_BRANCHES = 50  # that are given their expected counts
_EXPECTED = "An expected count is the branch's rows × the class's rows ÷ all the rows."
_STATISTIC = "χ² is the sum of (count − expected)² ÷ expected, over the table."


def expected_counts(table: Array, totals: Array) -> Array:
    """The counts that branches of these sizes would have if the attribute told us nothing."""
    return table.sum(-1, keepdims=True) * totals / np.maximum(totals.sum(-1, keepdims=True), TINY)


class ChiSquare(Pruner):
    name = "chi_square"
    pseudocode = "last, cut lowest splits that chance could explain"

    @property
    def statement(self) -> str:
        return (
            "Then prune by the chi-square test: cut a split whose branches are all leaves, unless "
            f"its p-value is below {plain(self.settings.significance)}."
        )

    def prune(self, tree: Tree, validation: Dataset | None) -> tuple[Tree, Decisions]:
        from scipy.special import chdtrc  # slow to import, and needed only here

        observed, parent = tree.counts[1:], tree.parent[1:]
        totals = tree.counts - tree.ending  # of the rows that take a branch
        expected = expected_counts(observed, totals[parent])
        terms = (observed - expected) ** 2 / np.where(expected > 0, expected, 1)
        statistic = np.bincount(parent, terms.sum(1), len(tree))
        # Empty branches and absent classes cannot vary, so they add no freedom.
        branches = np.bincount(parent, observed.any(1), len(tree)).astype(int)
        classes = (totals > 0).sum(1)
        freedom = np.maximum(branches - 1, 0) * np.maximum(classes - 1, 0)
        p = np.where(freedom > 0, chdtrc(np.maximum(freedom, 1), statistic), 1.0)

        split = tree.attribute >= 0
        significant = split & (p < self.settings.significance)
        tested = split & (tree.subtree_sums(significant) == significant)
        cut = tested & ~significant
        decisions = self.decided(
            tree,
            deepest_first(tree, tested),
            cut,
            np.full(len(tree), Ground.NUMBERS),
            statistic=statistic,
            branches=branches,
            classes=classes,
            freedom=freedom,
            p=p,
        )
        return tree.cut(np.flatnonzero(cut)), decisions

    def judgement(self, decision: PruningDecision, places: int) -> Judgement:
        tree, node, level = decision.tree, decision.node, self.settings.significance
        children = [child for child in tree.children(node) if tree.counts[child].any()]
        observed = tree.counts[children]
        expected = expected_counts(observed, observed.sum(0))
        table = Figures(
            [f"{tree.split(node).name} ↓ {tree.dataset.target.name} →"],
            [[tree.branch_label(child)] for child in children],
            observed,
            [
                [f"(expected {rounded(count, places)})" for count in row]
                for row in expected[:MOST_BRANCHES]
            ],
        )
        formulas = _formulas(decision, observed, expected, places) if children else []
        side = "below" if decision.verdict is Verdict.KEEP else "not below"
        because = (
            f"The chi-square test gives p {_p_value(decision['p'], level, places)}, which is "
            f"{side} the significance level of {plain(level)}"
        )
        notes = [
            _EXPECTED,
            "p is the probability of a χ² this large if the attribute and the class are "
            "independent. With 0 degrees of freedom, p is 1.",
            "Only a split whose branches are all leaves is tested. Every split above one that is "
            "kept also stays.",
        ]
        return Judgement(
            because,
            [table],
            formulas,
            {"χ²": decision["statistic"]},
            notes,
            methods={"χ²": HowTo([_EXPECTED, _STATISTIC], formulas[:1])},
        )


def _p_value(p: float, level: float, places: int) -> str:
    """
    >>> _p_value(0.0504, 0.05, places=3), _p_value(1e-9, 0.0005, places=3)
    ('= 0.0504', '< 0.0001')
    """
    while 10**-places > level:
        places += 1
    places = places_against(p, level, places)
    shown = rounded(p, places)
    return f"= {shown}" if float(shown) else f"< {rounded(10**-places, places)}"


def _formulas(
    decision: PruningDecision, observed: Array, expected: Array, places: int
) -> list[Formula]:
    cells = list(zip(observed[expected > 0], expected[expected > 0], strict=True))
    terms = [
        (Fraction(f"({amount(count)} − {rounded(mean, places)})²", rounded(mean, places)),)
        for count, mean in cells[: MOST_TERMS + 1]
    ]
    product = f"({decision['branches']} − 1) × ({decision['classes']} − 1)"
    return [
        Formula(("χ²",), (signed(terms, "+"),), rounded(decision["statistic"], places)),
        Formula((Word("Degrees of freedom"),), (((product,),),), amount(decision["freedom"])),
    ]
