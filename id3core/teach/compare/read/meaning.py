"""What a written tree's tests mean for the table: the values or the side of each branch."""

from collections.abc import Sequence
from decimal import Decimal
from functools import partial

import numpy as np

from id3core.data.dataset import MISSING, Array, Column
from id3core.errors import UserError
from id3core.learn import measures
from id3core.learn.given import GivenNode
from id3core.learn.measures import Criterion
from id3core.learn.selection import midpoint
from id3core.learn.signs import HOLDS
from id3core.learn.split import ByValue, Known, Split, Subsets, Threshold
from id3core.teach.compare.read.pairing import Names
from id3core.teach.compare.read.rule_list import one_split
from id3core.teach.compare.read.words import ELSE, Test
from id3core.teach.compare.read.written import MOST_NODES, Written
from id3core.words import listed, quoted

LOW, HIGH = 0, 1  # the sides of a threshold

Group = frozenset[int]  # the values, or the side, that take one branch; it may hold MISSING


class Meaning:
    """One reading of a written tree, and how well it fits the rows."""

    def __init__(
        self, written: Written, names: Names, rounds: bool | None, criterion: Criterion
    ) -> None:
        """`rounds` says whether the program rounds its thresholds, if that is known."""
        self.names, self.dataset, self.rounds = names, names.dataset, rounds
        self.written, self.criterion = written, criterion
        self.root = GivenNode()
        self.unrounded: list[tuple[str, float]] = []  # thresholds, as printed and as meant
        self.outvoted = 0  # leaves whose class is not their rows' commonest, or that have no rows
        self.rows_right = 0
        self.two_way = False
        self.any_order = False  # whether its rules fit more than one order of tests
        nothing_ruled_out: dict[int, Group] = {}
        waiting = [(written, self.root, np.arange(len(self.dataset)), nothing_ruled_out)]
        for _ in range(MOST_NODES):
            each, node, rows, possible = waiting.pop()
            if each.branches:
                node.split, branches = self._split(each, rows, possible)
                column = self.dataset.attributes[node.split.attribute]
                taken = node.split.route(column.take(rows))
                for branch, below in branches.items():
                    node.children[branch], left = GivenNode(), possible
                    if node.split.groups_values and branch < node.split.branches:
                        codes = np.flatnonzero(np.equal(node.split.branch_of, branch))
                        left = possible | {node.split.attribute: frozenset(codes.tolist())}
                    waiting.append((below, node.children[branch], rows[taken == branch], left))
            else:
                self._leaf(each, node, rows)
            if not waiting:
                return
        raise UserError(f"This tree is over the limit of {MOST_NODES:,} nodes.")

    def _leaf(self, written: Written, node: GivenNode, rows: Array) -> None:
        node.label = self.names.classes[written.label or ""]
        counts = np.bincount(self.dataset.target.cells[rows], minlength=len(self.dataset.classes))
        right = int(counts[node.label]) if node.label >= 0 else 0
        self.rows_right += right
        self.outvoted += right < max(counts.max(), 1)

    def _split(
        self, written: Written, rows: Array, possible: dict[int, Group]
    ) -> tuple[Split, dict[int, Written]]:
        """A node's split, and what hangs from each of its branches."""
        branches = written.branches
        if not self.names.lists_ranges([branch.test for branch in branches]):
            branches = one_split(written, partial(self._likeliest, rows))
        tests = [branch.test for branch in branches]
        attribute = self.names.sources[tests[0].attribute].attribute
        column = self.dataset.attributes[attribute]
        everything = frozenset([LOW, HIGH] if column.numeric else range(len(column.domain)))
        everything = possible.get(attribute, everything)
        try:
            meant = self._side if column.numeric else partial(self._values, possible=everything)
            groups = [None if test.sign == ELSE else meant(column, test) for test in tests]
            threshold = self._threshold(column, tests, rows) if column.numeric else None
        except UserError as error:
            raise branches[0].fault(str(error)) from None
        taken = self._taken(column, groups, branches, everything)
        lacking = taken.pop(frozenset([MISSING]), None)
        taken = {group - {MISSING}: branch for group, branch in taken.items()}
        split: Split
        if threshold is not None:
            split = Threshold(attribute, column.name, threshold)
        elif column.numeric:
            split = Known(attribute, column.name)
        elif _are_subsets(taken, everything, column):
            subsets = sorted(tuple(sorted(group)) for group in taken)
            split = Subsets(attribute, column.name, column.domain, tuple(subsets))
        else:
            split = ByValue(attribute, column.name, column.domain)
        cuts_codes = tests[0].is_cut and tests[0].attribute not in self.names.cut_at_ranges
        self.two_way |= not column.numeric and (split.groups_values or cuts_codes)
        branch_of = split.branch_of
        children = {branch_of[value]: below for group, below in taken.items() for value in group}
        return split, children | ({split.branches: lacking} if lacking else {})

    def _taken(
        self, column: Column, groups: list[Group | None], branches: list[Written], everything: Group
    ) -> dict[Group, Written]:
        """The branches that some value can take. An "else", with no group, takes what is left."""
        rest = everything.difference(*filter(None, groups))
        taken: dict[Group, Written] = {}
        seen: set[int] = set()
        for group, branch in zip(groups, branches, strict=True):
            if group is None:
                says_no_branch = not branch.branches and self.names.classes[branch.label or ""] < 0
                group = frozenset() if says_no_branch else rest
            if not seen.isdisjoint(group):
                raise branch.fault(f"One split on {column.name} has the same branch twice.")
            seen |= group
            if group:
                taken[group] = branch
        if not taken:
            raise branches[0].fault(f"No value of {column.name} can take this branch.")
        return taken

    def _values(self, column: Column, test: Test, possible: Group) -> Group:
        dummy = self.names.sources[test.attribute].value
        if dummy is None and not test.is_cut:
            named = frozenset(self.names.values[test.attribute][word] for word in test.values)
            return named if test.sign == "=" else possible - named
        if dummy is None:
            codes, number = self.names.codes[test.attribute], float(test.values[0])
            if len({HOLDS[test.sign](code, number) for code in codes.values()}) < 2:
                raise UserError(_no_such_threshold(column, test))
        else:
            codes = {value: float(value == dummy) for value in (*possible, dummy)}
            truth = test.values[0].lower() in ("1", "1.0", "true", "yes")
            number = float(test.values[0]) if test.is_cut else truth
        passing = frozenset(v for v, code in codes.items() if HOLDS[test.sign](code, number))
        return passing & (possible | {MISSING})

    def _side(self, column: Column, test: Test) -> Group:
        if test.is_cut:
            return frozenset([HIGH if test.sign[0] == ">" else LOW])
        if self.names.words.no_value(test.values[0]) or test.values[0] == "known":
            is_missing = (test.sign == "=") != (test.values[0] == "known")
            return frozenset([MISSING] if is_missing else [LOW, HIGH])
        raise UserError(
            f"Your tree has a branch {quoted(test.values[0])} for {column.name}, which is read as "
            "numbers here, so its branches look like “<= 2.5” and “> 2.5”. For a branch per "
            "value, make the column categorical on the Data page."
        )

    def _threshold(self, column: Column, tests: list[Test], rows: Array) -> float | None:
        """A Tree always tests <=, so "< 5" moves down a little if some row is exactly 5."""
        cuts = sorted(test for test in tests if test.is_cut)
        if not cuts:
            return None
        printed, cells = cuts[0].values[0], column.cells[rows]
        threshold = float(printed)
        if not np.isfinite(threshold):
            raise UserError(f"The threshold {quoted(printed)} is too large.")
        if (meant := self._before_rounding(column, printed, rows)) is not None:
            self.unrounded.append((printed, meant))
            return meant
        if cuts[0].sign in ("<", ">=") and threshold in cells:
            below = cells[cells < threshold]
            return midpoint(float(below.max()) if len(below) else threshold - 1, threshold)
        return threshold

    def _before_rounding(self, column: Column, printed: str, rows: Array) -> float | None:
        """The best midpoint that prints as this number, if it parts the rows otherwise."""
        threshold, places = float(printed), -int(Decimal(printed).as_tuple().exponent)
        if self.rounds is False or (self.rounds is None and places < 2):
            return None
        cells = column.cells[rows]
        values = np.unique(cells[~np.isnan(cells)])
        middles = values[:-1] / 2 + values[1:] / 2
        off, noise = abs(middles - threshold), 1e-7 * abs(threshold)  # scikit-learn's is float32
        near = np.flatnonzero(off <= 10.0**-places / 2 + noise)
        as_printed = values.searchsorted(threshold, "right") - 1 in near
        if not len(near) or (as_printed and not self.rounds):
            return None
        options = [threshold] if as_printed or not self.rounds else []
        options += [midpoint(float(values[i]), float(values[i + 1])) for i in near]
        best = options[self._best_cut(column, options, rows)]
        return None if best == threshold else best

    def _likeliest(self, rows: Array, word: str, thresholds: Sequence[str]) -> str:
        column = self.dataset.attributes[self.names.sources[word].attribute]
        self.any_order |= len(thresholds) > 1
        return thresholds[self._best_cut(column, list(map(float, thresholds)), rows)]

    def _best_cut(self, column: Column, thresholds: list[float], rows: Array) -> int:
        """Which of these has the highest gain: the first, on a tie."""
        cells, classes = column.cells[rows], self.dataset.target.cells[rows]
        tables = np.zeros((len(thresholds), 2, len(self.dataset.classes)))
        for label in np.unique(classes):
            ordered = np.sort(cells[(classes == label) & ~np.isnan(cells)])
            tables[:, LOW, label] = ordered.searchsorted(thresholds, "right")
            tables[:, HIGH, label] = len(ordered) - tables[:, LOW, label]
        return int(np.round(measures.gain(tables, self.criterion.total), 12).argmax())


def _no_such_threshold(column: Column, test: Test) -> str:
    start = f"Your tree has the threshold {test.values[0]} on {column.name}, which is"
    if column.ranges:
        return (
            f"{start} grouped into ranges here: {listed(column.domain)}. Use those names, or "
            f"press “Use the numbers of {column.name}” on the Data page."
        )
    return (
        f"{start} read as categories here. If it holds numbers, make it numeric on the Data page."
    )


def _are_subsets(taken: dict[Group, Written], everything: Group, column: Column) -> bool:
    """A last "else" after several values only stands for a branch for each of the others."""
    if len(taken) > 2:
        return any(len(group) > 1 and each.test.sign != ELSE for group, each in taken.items())
    return any(len(group) > 1 for group in taken) or len(everything) < len(column.domain)
