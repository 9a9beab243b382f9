"""C4.5's pessimistic pruning, as J48 has it: a correction for continuity, and subtree raising."""

from collections.abc import Sequence
from enum import Enum, auto
from statistics import NormalDist

import numpy as np

from id3core.data.dataset import Array, Dataset
from id3core.formula import Formula, Power, Sub, Term, Word, places_apart, plain, rounded, signed
from id3core.learn.given import Shape
from id3core.learn.prune.pessimistic import (
    BOUND,
    LETTERS,
    Estimating,
    Leaf,
    bound_formulas,
    one_leaf,
    upper_bound,
)
from id3core.learn.prune.pruner import NOISE, Figures, HowTo, Judgement, PruningDecision
from id3core.learn.prune.raising import MARGIN, Raising
from id3core.learn.tree import Decisions, Ground, Tree, Verdict
from id3core.words import amount

MOST_ROWS_RESENT = 10_000  # to list a raised branch's leaves, every row goes down the tree again
_WITH_SPLIT, _AS_LEAF = "Estimated mistakes with the split", "Estimated mistakes as a leaf"
_RAISED = "Estimated mistakes of the largest branch, given every row"
_ADDING = "Find the estimated mistakes of each leaf, and add them."


class Case(Enum):
    """C4.5 has four ways to estimate a leaf's mistakes."""

    NO_MISTAKES = auto()
    UNDER_ONE = auto()
    ALMOST_ALL = auto()
    NORMAL = auto()

    @classmethod
    def of(cls, leaf: Leaf) -> "Case":
        if leaf.wrong <= NOISE:
            return cls.NO_MISTAKES
        if leaf.wrong < 1 - NOISE:
            return cls.UNDER_ONE
        return cls.ALMOST_ALL if leaf.wrong + 0.5 >= leaf.rows else cls.NORMAL


class Pessimistic(Estimating):
    name = "pessimistic"
    pseudocode = "last, prune by estimated mistakes: keep, cut, or raise a branch"

    @property
    def statement(self) -> str:
        return (
            "Then prune from the leaves up, by C4.5's estimates of mistakes at a confidence of "
            f"{plain(self.settings.confidence)}. Replace a split by a leaf, or else by its largest "
            f"branch, if that estimate is at most {plain(MARGIN)} above the lowest."
        )

    @property
    def z(self) -> float:
        return NormalDist().inv_cdf(1 - self.settings.confidence)

    def estimate(self, rows: Array, wrong: Array) -> Array:
        size, whole = np.maximum(rows, 1e-6), np.maximum(wrong, 1)
        bound = size * upper_bound(np.minimum((whole + 0.5) / size, 1), size, self.z)
        bound = np.where(whole + 0.5 >= size, np.maximum(size, whole), bound)
        # With no mistakes the binomial's own bound is exact. Under one, go in a straight line.
        none = size * (1 - self.settings.confidence ** (1 / size))
        return np.where(wrong < 1, none + wrong * (bound - none), bound) * (rows >= 1e-6)

    def prune(self, tree: Tree, validation: Dataset | None) -> tuple[Tree, Decisions]:
        raising = Raising(tree, self.estimate)
        log = raising.prune()
        numbers = {
            "leaf": log.as_leaf,
            "split": log.as_split,
            "raised": log.raised,
            "largest": tree.origin[log.largest],
        }
        decisions = Decisions(self.name, tree.origin[log.node], log.verdict, log.ground, numbers)
        if (log.verdict == Verdict.RAISE).any():
            return raising.shape.instead_of(tree), decisions
        return tree.cut(log.node[log.verdict == Verdict.CUT]), decisions

    def judgement(self, decision: PruningDecision, places: int) -> Judgement:
        tree, largest = decision.tree, decision.standing(decision["largest"])
        can_raise = bool(np.isfinite(decision["raised"]))
        compared = {_WITH_SPLIT: decision["split"], _AS_LEAF: decision["leaf"]}
        if can_raise:
            compared[_RAISED] = decision["raised"]
        lowest = min(compared.values())
        places = places_apart([*compared.values(), lowest + MARGIN], places)

        leaves, instead = self.leaves(tree, decision.node), one_leaf(decision)
        tables = [_table("Leaf", leaves, places, instead)]
        as_split = _sum_formula("With the split", leaves, decision["split"], places)
        as_leaf = self._estimate_formula(instead, places, (Word("As a leaf"),))
        of_one_leaf = self._formulas(instead, places)[:-1]  # `as_leaf` is the last one
        formulas = [as_split, as_leaf]
        methods = {
            _WITH_SPLIT: self._method(leaves, [_ADDING], as_split, places),
            _AS_LEAF: HowTo(self._rules([instead]), [*of_one_leaf, as_leaf]),
        }
        raised_leaves = []
        if can_raise:
            steps = [f"Put the subtree of {tree.condition(largest)} in this node's place.", _ADDING]
            methods[_RAISED] = HowTo(steps)
            if len(tree.dataset) <= MOST_ROWS_RESENT:
                raised_leaves = self.leaves(*_raised(tree, decision.node, largest), "raised")
                total = _sum_formula(
                    "With the branch raised", raised_leaves, decision["raised"], places
                )
                tables.append(_table("Leaf, if raised", raised_leaves, places))
                formulas.append(total)
                methods[_RAISED] = self._method(raised_leaves, steps, total, places)

        every_leaf = [instead, *leaves, *raised_leaves]
        notes = self._rules(every_leaf)
        if not can_raise and not tree.is_leaf(largest):
            notes.append(
                f"The largest branch, {tree.condition(largest)}, cannot be raised, because it has "
                "no branch for some of the rows here."
            )
        details = list(of_one_leaf)
        for leaf in _one_of_each_case(every_leaf)[1:]:
            details += self._formulas(leaf, places)
        because = _because(decision, largest if can_raise else None, places)
        return Judgement(because, tables, formulas, compared, notes, details, methods)

    def _method(
        self, leaves: Sequence[Leaf], steps: Sequence[str], total: Formula, places: int
    ) -> HowTo:
        each = [formula for leaf in leaves if leaf.name for formula in self._formulas(leaf, places)]
        return HowTo([*self._rules(leaves), *steps], [*each, total])

    def _rules(self, leaves: Sequence[Leaf]) -> list[str]:
        """The general formulas that these leaves need."""
        confidence, cases = plain(self.settings.confidence), set(map(Case.of, leaves))
        if Case.UNDER_ONE in cases:
            cases = set(Case)  # it is made from the others
        rules = {
            Case.NO_MISTAKES: f"If E = 0, then e = 1 − {confidence}^(1/N). The confidence factor "
            f"is {confidence}.",
            Case.NORMAL: f"If E is 1 or more, then f = (E + 0.5)/N and {BOUND}. A standard normal "
            f"variable is above z = {plain(self.z, 4)} with probability {confidence}.",
            Case.ALMOST_ALL: "If E is 1 or more and E + 0.5 is at least N, then every row counts "
            "as a mistake: the estimate is N, or E if that is larger.",
            Case.UNDER_ONE: "If E is between 0 and 1, the estimate is (1 − E) × the estimate for "
            "E = 0, plus E × the estimate for E = 1. With less than one row, this can be above N.",
        }
        needed = [rule for case, rule in rules.items() if case in cases]
        return [f"{LETTERS} Its estimated mistakes are N × e.", *needed]

    def _formulas(self, leaf: Leaf, places: int) -> list[Formula]:
        """From a leaf's rows and mistakes to its estimate, which is the last of them."""
        case, before = Case.of(leaf), []
        if case is Case.NO_MISTAKES and leaf.rows:
            power = (f"1 − {plain(self.settings.confidence)}", Power(f"1/{amount(leaf.rows)}"))
            before = [Formula((Word("e"), Sub(leaf.name)), ((power,),), leaf.rate_text(places))]
        elif case is Case.NORMAL:
            f, e = (leaf.wrong + 0.5) / leaf.rows, leaf.rate_text(places)
            before = bound_formulas(leaf, f"{amount(leaf.wrong)} + 0.5", f, self.z, e)
        elif case is Case.UNDER_ONE:
            for whole in self._with_whole_mistakes(leaf):
                before += self._formulas(whole, places)
        return [*before, self._estimate_formula(leaf, places, (Word("Estimate"), Sub(leaf.name)))]

    def _estimate_formula(self, leaf: Leaf, places: int, name: Term) -> Formula:
        terms: list[Term] = [(f"{amount(leaf.rows)} × {leaf.rate_text(places)}",)]
        if Case.of(leaf) is Case.UNDER_ONE:
            none, one = (rounded(each.estimate, places) for each in self._with_whole_mistakes(leaf))
            terms = [
                (f"(1 − {amount(leaf.wrong)}) × {none}",),
                (f"+ {amount(leaf.wrong)} × {one}",),
            ]
        sides = () if Case.of(leaf) is Case.ALMOST_ALL else (tuple(terms),)
        return Formula(name, sides, rounded(leaf.estimate, places))

    def _with_whole_mistakes(self, leaf: Leaf) -> list[Leaf]:
        """The same rows with no mistake, and with one."""
        estimates = self.estimate(np.full(2, leaf.rows), np.arange(2)).tolist()
        return [
            Leaf(f"{leaf.name}, E = {wrong}", leaf.title, leaf.rows, wrong, estimate)
            for wrong, estimate in enumerate(estimates)
        ]


def _because(decision: PruningDecision, largest: int | None, places: int) -> str:
    split, leaf, raised = (rounded(decision[name], places) for name in ("split", "leaf", "raised"))
    estimates = f"{split} with the split and {leaf} as a leaf"
    if largest is not None:
        estimates = (
            f"{split} with the split, {leaf} as a leaf, and {raised} if all the rows here take its "
            f"largest branch, {decision.tree.condition(largest)}"
        )
    rule = {
        Ground.NUMBERS: "",
        Ground.TIE: ". A tie goes to the smaller tree",
        Ground.MARGIN: f". The smaller tree wins if it is within {plain(MARGIN)} of the lowest",
    }
    return f"The estimated mistakes are {estimates}{rule[decision.ground]}"


def _table(title: str, leaves: Sequence[Leaf], places: int, instead: Leaf | None = None) -> Figures:
    def line(leaf: Leaf) -> list[str]:
        has_rate = leaf.name and leaf.rows and Case.of(leaf) is not Case.UNDER_ONE
        rate = leaf.rate_text(places) if has_rate else "–"
        estimate = rounded(leaf.estimate, places)
        return [leaf.title, amount(leaf.rows), amount(leaf.wrong), rate, estimate]

    header = [title, "Rows N", "Mistakes E", "Rate e", "Estimate"]
    return Figures(header, list(map(line, leaves)), total=line(instead) if instead else ())


def _sum_formula(name: str, leaves: Sequence[Leaf], total: float, places: int) -> Formula:
    terms: list[Term] = [(rounded(leaf.estimate, places),) for leaf in leaves]
    sides = (signed(terms, "+"),) if len(terms) > 1 else ()
    return Formula((Word(name),), sides, rounded(total, places))


def _one_of_each_case(leaves: Sequence[Leaf]) -> list[Leaf]:
    first: dict[Case, Leaf] = {}
    for leaf in leaves:
        if leaf.name and leaf.rows:
            first.setdefault(Case.of(leaf), leaf)
    return list(first.values())


def _raised(tree: Tree, node: int, branch: int) -> tuple[Tree, int]:
    """The tree with a branch in its parent's place, and that node's number in it."""
    shape = Shape.of(tree)
    shape.lift(np.array([node]), np.array([branch]))
    raised = shape.instead_of(tree)
    return raised, int(np.flatnonzero(raised.origin == tree.origin[node])[0])
