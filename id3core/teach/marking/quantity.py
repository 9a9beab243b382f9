"""The numbers that a student can be asked for, and the student's own earlier numbers."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from weakref import WeakKeyDictionary

import numpy as np

from id3core.data.dataset import Array
from id3core.explain.expansion import Candidate, Expansion
from id3core.teach.marking.calculation import Calculation, Counts, QuantityKind
from id3core.teach.marking.typed import Typed, read_count, read_number

# Setting one up counts the whole table's rows too, so it is kept for as long as its split or node.
_CALCULATIONS: WeakKeyDictionary[Candidate | Expansion, dict[tuple, Calculation]] = (
    WeakKeyDictionary()
)


@dataclass(frozen=True)
class Own:
    """What the student typed earlier at this node, right or wrong. Any of it may be left out."""

    counts: Mapping[int, Typed] = field(default_factory=dict)  # the node's, by class index
    impurity: Typed = None  # the node's
    # The rest is about the one candidate being marked.
    table: Mapping[tuple[int, int], Typed] = field(default_factory=dict)  # by (branch, class)
    branches: Mapping[int, Typed] = field(default_factory=dict)  # each branch's impurity
    gain: Typed = None  # these two lead to a gain ratio
    split_information: Typed = None
    method: str = ""  # a mistake that their other answers show them to make throughout


@dataclass(frozen=True, eq=False)
class Quantity:
    kind: QuantityKind
    expansion: Expansion
    candidate: Candidate | None = None
    branch: int | None = None  # a row of the candidate's table

    @classmethod
    def impurity(cls, expansion: Expansion) -> Quantity:
        return cls(QuantityKind.IMPURITY, expansion)

    @classmethod
    def branch_impurity(cls, candidate: Candidate, branch: int) -> Quantity:
        return cls(QuantityKind.IMPURITY, candidate.expansion, candidate, branch)

    @classmethod
    def remainder(cls, candidate: Candidate) -> Quantity:
        return cls(QuantityKind.REMAINDER, candidate.expansion, candidate)

    @classmethod
    def score(cls, candidate: Candidate) -> Quantity:
        """What attributes are compared by, under the criterion in force."""
        criterion = candidate.expansion.criterion
        adjusted = candidate.left_out or candidate.correction
        if criterion.lowest_wins:
            kind = QuantityKind.ADJUSTED if adjusted else QuantityKind.REMAINDER
        else:
            kind = QuantityKind.RATIO if criterion.ratio else QuantityKind.GAIN
        return cls(kind, candidate.expansion, candidate)

    @classmethod
    def way(cls, candidate: Candidate) -> Quantity:
        """What one attribute's thresholds or subsets are compared by."""
        if candidate.own_score_name == "gain":
            return cls(QuantityKind.GAIN, candidate.expansion, candidate)
        return cls.score(candidate)

    @property
    def name(self) -> str:
        """Such as "entropy" or "Gini gain"."""
        criterion = self.expansion.criterion
        left = "Gini index" if criterion.symbol == "Gini" else "remainder"
        return {
            QuantityKind.IMPURITY: criterion.impurity_name,
            QuantityKind.REMAINDER: criterion.score_name if criterion.lowest_wins else left,
            QuantityKind.ADJUSTED: criterion.score_name,
            QuantityKind.GAIN: "gain" if criterion.ratio else criterion.gain_name,
            QuantityKind.SPLIT_INFORMATION: "split information",
            QuantityKind.RATIO: "gain ratio",
        }[self.kind]

    @property
    def exact(self) -> float:
        """The engine's own number."""
        if (candidate := self.candidate) is None:
            return self.expansion.impurity
        match self.kind:
            case QuantityKind.IMPURITY:
                return float(self.expansion.criterion.impurity(candidate.table[self.branch]))
            case QuantityKind.REMAINDER:
                return candidate.remainder
            case QuantityKind.ADJUSTED:
                return self.expansion.impurity - candidate.gain
            case QuantityKind.SPLIT_INFORMATION:
                return candidate.split_information
            case QuantityKind.GAIN:
                return candidate.gain
        return candidate.gain / (candidate.split_information or np.inf)

    def _counted(self) -> Calculation:
        """The right method on the true counts."""
        expansion, candidate = self.expansion, self.candidate
        right = partial(Calculation, self.kind, expansion.criterion)
        if candidate is None or self.branch is not None:
            counts = _counts(candidate.table[self.branch] if candidate else expansion.counts)
            return right(counts, (counts,))
        known = candidate.table.sum(0)
        return right(
            _counts(known),
            tuple(map(_counts, candidate.table)),
            missing=_counts(expansion.counts - known) if candidate.left_out else (),
            correction=candidate.correction,
        )

    def _on(self, other: Expansion) -> Calculation | None:
        """The same quantity on other rows, if they have it."""
        if (here := self.candidate) is None:
            return Quantity.impurity(other)._counted()
        if here.split and here.split.groups_values and other.node != self.expansion.node:
            return None  # its subsets need not hold the values there
        there = replace(here, expansion=other)
        if self.branch is None:
            return Quantity(self.kind, other, there)._counted()
        name = here.branch_name(self.branch)
        branch = next((i for i in range(len(there.table)) if there.branch_name(i) == name), None)
        return None if branch is None else Quantity(self.kind, other, there, branch)._counted()

    def _right(self) -> Calculation:
        """With the other counts that a student may take by mistake."""
        right, tree, node = self._counted(), self.expansion.tree, self.expansion.node
        if tree.dataset.weights is not None:
            counts = tree.counts.copy()
            classes = tree.dataset.target.cells[self.expansion.rows]
            counts[node] = np.bincount(classes, minlength=counts.shape[1])
            once = replace(tree, dataset=replace(tree.dataset, weight=None), counts=counts)
            right = replace(right, unweighted=self._on(Expansion(once, node)))
        if node:
            root_counts = _counts(tree.counts[0]) if self.branch is None else None
            right = replace(right, root_counts=root_counts, at_root=self._on(Expansion(tree, 0)))
        return right

    def calculation(self, own: Own | None = None) -> Calculation:
        """The right method, on the true numbers or on the student's own where they gave any."""
        known = _CALCULATIONS.setdefault(self.candidate or self.expansion, {})
        if (right := known.get((self.kind, self.branch))) is None:
            right = known[self.kind, self.branch] = self._right()
        if own is None:
            return right
        typed: dict[int, dict[int, Typed]] = {}
        for (branch, label), text in own.table.items():
            typed.setdefault(branch, {})[label] = text
        if self.kind is QuantityKind.IMPURITY:
            mine = own.counts if self.branch is None else typed.get(self.branch, {})
            return replace(right, counts=own_counts(right.counts, mine))
        if right.missing:  # then the gain starts from the known rows, not from the node's numbers
            own = replace(own, counts={}, impurity=None)
        rows = enumerate(right.table)
        branches = {branch: _value(text) for branch, text in own.branches.items()}
        return replace(
            right,
            counts=own_counts(right.counts, own.counts),
            table=tuple(own_counts(row, typed[i]) if i in typed else row for i, row in rows),
            given_before=_value(own.impurity),
            given_branches={key: value for key, value in branches.items() if value is not None},
            given_gain=_value(own.gain) if self.kind is QuantityKind.RATIO else None,
            given_split=_value(own.split_information),
        )


def _counts(counts: Array) -> Counts:
    return tuple(counts.tolist())


def own_counts(true: Counts, typed: Mapping[int, Typed]) -> Counts:
    """The true counts, overwritten by each wrong one that the student gave."""
    counts = list(true)
    for label, text in typed.items():
        if (count := read_count(text, sum(true))) and not count.rounds(true[label]):
            counts[label] = count.value
    return tuple(counts)


def _value(typed: Typed) -> float | None:
    number = read_number(typed)
    return number.value if number else None
