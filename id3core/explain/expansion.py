"""Everything ID3 looked at in one node, worked out again on demand by the engine's own code."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from id3core.data.dataset import Array, Column
from id3core.learn import measures
from id3core.learn.counting.examples import Examples
from id3core.learn.counting.level import Level
from id3core.learn.counting.routing import Children, Splits, partition
from id3core.learn.counting.scoring import Scorer
from id3core.learn.measures import Criterion
from id3core.learn.picks import Pick
from id3core.learn.selection import NO_CANDIDATE, Selection
from id3core.learn.split import Split, Threshold
from id3core.learn.tree import Reason, Tree

# The reasons that are reached only after the attributes have been scored.
SCORED = (
    Reason.SPLIT,
    Reason.PICKED_SPLIT,
    Reason.ZERO_GAIN,
    Reason.LOW_GAIN,
    Reason.COLLAPSED,
    Reason.PICKED_LEAF,
    Reason.NONE_ALLOWED,
    Reason.STOPPED_EARLY,
)


def rows_at(tree: Tree, node: int) -> tuple[Array, Array | None]:
    """The training rows that reach a node, in file order, and their weights there if not all 1."""
    below = tree.lineage(node)[1:]
    # Of many tests on one side of a number, the last says it all, so a deep path costs little.
    last, missing_share = {}, dict[int, float]()
    for child in below:
        split = tree.split(tree.parent[child])
        last[split.bound(tree.branch[child])] = split, tree.branch[child]
        missing_share[split.attribute] = (
            missing_share.get(split.attribute, 1) * tree.missing_share[child]
        )
    rows, weights = np.arange(len(tree.dataset)), tree.dataset.weights
    for split, branch in last.values():
        column = tree.dataset.attributes[split.attribute].take(rows)
        rows = rows[
            np.where(
                column.missing, missing_share[split.attribute] > 0, split.route(column) == branch
            )
        ]
    weights = None if weights is None else weights[rows]
    for attribute, share in missing_share.items():
        if (
            0 < share < 1
            and (missing := tree.dataset.attributes[attribute].take(rows).missing).any()
        ):
            weights = np.where(missing, share, 1) * (1 if weights is None else weights)
    return rows, weights


@dataclass(frozen=True, eq=False)
class Expansion:
    tree: Tree
    node: int

    @property
    def criterion(self) -> Criterion:
        return self.tree.settings.measure

    @cached_property
    def selection(self) -> Selection:
        return self.tree.settings.selection(self.tree.dataset)

    @property
    def reason(self) -> Reason:
        return Reason(self.tree.reason[self.node])

    @property
    def pick(self) -> Pick | None:
        """The student's own choice here, even if the rules then made a leaf of it."""
        return self.tree.picks.get(self.tree.path(self.node)) if self.tree.picks else None

    @property
    def counts(self) -> Array:
        return self.tree.counts[self.node]

    @cached_property
    def size(self) -> float:
        """Its rows, each counted by its weight. An int unless the tree has fractional counts."""
        return self.counts.sum().item()

    @cached_property
    def impurity(self) -> float:
        return float(self.criterion.impurity(self.counts))

    @cached_property
    def _rows(self) -> tuple[Array, Array | None]:
        return rows_at(self.tree, self.node)

    @property
    def rows(self) -> Array:
        return self._rows[0]

    @property
    def weights(self) -> Array | None:
        """What each of `rows` counts for here, or None if all count once."""
        return self._rows[1]

    @property
    def level(self) -> Level:
        """This node alone, as the engine counts it, with its rows numbered from 0."""
        classes, rows = self.tree.dataset.target.cells.take(self.rows), np.arange(len(self.rows))
        # The engine expects whole counts exactly where rows have no weights. The tree's own
        # counts are all fractional as soon as one node's are.
        counts = self.counts.astype(np.intp if self.weights is None else float)
        return Level(rows, classes, self.weights, np.zeros_like(rows), counts[None])

    @cached_property
    def candidates(self) -> tuple[Candidate, ...]:
        """The attributes still on offer, left to right. Any node with rows can be scored."""
        tree = self.tree
        unused = np.ones((1, len(tree.dataset.attributes)), bool)
        for split in map(tree.split, tree.lineage(self.node)[:-1]):
            unused[0, split.attribute] &= split.reusable
        if not unused.any() or not self.size:
            return ()
        here = tree.dataset.take(self.rows) if self.node else tree.dataset
        here = replace(here, weight=None if self.weights is None else Column("", self.weights))
        gains = Scorer(here, tree.settings, self.selection).score_attributes(self.level, unused)
        found = np.flatnonzero(gains.found[:, 0] & unused[0])
        splits = gains.splits(np.zeros_like(found), found)
        split_of = {attribute: splits[at] for at, attribute in enumerate(found.tolist())}
        return tuple(
            Candidate(
                self,
                attribute,
                split_of.get(attribute),
                float(gains.gain[attribute, 0]) if attribute in split_of else 0.0,
                float(gains.merit[attribute, 0]),
                int(gains.tried[attribute, 0]),
                contends=gains.contending[attribute, 0] > NO_CANDIDATE,
            )
            for attribute in np.flatnonzero(unused[0]).tolist()
        )

    def candidate(self, name: str | None) -> Candidate | None:
        return next((each for each in self.candidates if each.name == name), None)

    @cached_property
    def average_gain(self) -> float | None:
        """The gain that a candidate must reach to compete, where the rules have such a bar."""
        gain, merit = np.full((2, len(self.tree.dataset.attributes), 1), NO_CANDIDATE)
        for each in self.candidates:
            gain[each.attribute], merit[each.attribute] = each.gain, each.merit
        average = self.selection.average_gain(gain, merit)
        return None if average is None or np.isinf(average[0]) else float(average[0])

    @cached_property
    def _ranked(self) -> list[Candidate]:
        contenders = [each for each in self.candidates if each.contends]
        top = max((each.merit for each in contenders), default=0.0)
        place = np.argsort(self.tree.settings.attribute_preference(self.tree.dataset)).tolist()

        def rank(each: Candidate) -> tuple[bool, float, int]:
            behind = top - each.merit if each.possible else np.inf
            tied = each.contends and behind <= self.selection.tolerance
            return not each.contends, 0 if tied else round(behind, 12), place[each.attribute]

        return sorted(self.candidates, key=rank)

    def ranked(self, candidates: tuple[Candidate, ...]) -> list[Candidate]:
        """Best first, and by the tie rule among equals."""
        wanted = set(candidates)
        return [each for each in self._ranked if each in wanted]

    @cached_property
    def tied(self) -> tuple[Candidate, ...]:
        """The candidates that share the best score. ID3 takes the first."""
        contenders = [each for each in self._ranked if each.contends]
        bar = max((each.merit for each in contenders), default=0.0) - self.selection.tolerance
        return tuple(each for each in contenders if each.merit >= bar)

    @property
    def best(self) -> Candidate:
        return self.tied[0]

    @cached_property
    def chosen(self) -> Candidate | None:
        """The split that the tree really makes here, which a pick may have changed."""
        if self.tree.is_leaf(self.node):
            return None
        split = self.tree.split(self.node)
        offered = self.candidate(split.name) or Candidate(self, split.attribute, None, 0.0, 0.0)
        return offered if offered.split == split else offered.using(split)


@dataclass(frozen=True, eq=False)
class Candidate:
    """One attribute's split of one node."""

    expansion: Expansion
    attribute: int
    split: Split | None  # None if nothing parts these rows
    gain: float  # after any scaling for missing values, and any correction
    merit: float  # the highest wins; NO_CANDIDATE if the rules do not allow it
    tried: int = 0  # thresholds
    contends: bool = True  # False too where it is allowed, but its gain is under the average

    @property
    def column(self) -> Column:
        return self.expansion.tree.dataset.attributes[self.attribute]

    @property
    def name(self) -> str:
        return self.column.name

    @property
    def possible(self) -> bool:
        return self.merit > NO_CANDIDATE

    @property
    def averaged(self) -> bool:
        """Whether its gain counts towards the average, where the rules take one."""
        return self.possible and bool(self.expansion.selection.averaged[self.attribute])

    @property
    def score(self) -> float:
        """The number that is shown. Compare candidates by `merit`, since the lowest may win."""
        if not self.possible:
            return 0.0
        if self.expansion.criterion.lowest_wins:
            return max(self.expansion.impurity - self.merit, 0.0)
        return self.merit

    @property
    def title(self) -> str:
        """The name, with the threshold or the subset if there is one."""
        return self.split.title if self.split else self.name

    @property
    def threshold(self) -> float:
        return self.split.cut if self.split else np.nan

    @property
    def neighbours(self) -> tuple[float, float] | None:
        """The values either side of its threshold."""
        return self.split.neighbours if self.split else None

    def using(self, split: Split) -> Candidate:
        """The same attribute, split another way."""
        moved = replace(self, split=split)
        tried = np.array(self.tried) if self.column.numeric else None
        gain, merit = self.expansion.selection.scores(*moved._counted, tried)
        return replace(moved, gain=float(gain), merit=float(merit))

    def at(self, threshold: float) -> Candidate:
        return self.using(Threshold(self.attribute, self.name, threshold))

    @property
    def _test(self) -> Split:
        assert self.split is not None
        return self.split

    @property
    def cells(self) -> Column:
        """The attribute, in just this node's rows."""
        return self.column.take(self.expansion.rows) if self.expansion.node else self.column

    def counted(self, split: Split) -> tuple[Array, Array | None]:
        """The table of the rows that have the value, and the class counts of any that lack it."""
        level, classes = self.expansion.level, len(self.expansion.counts)
        # Rows that find no branch, at -1, are counted first and then let go.
        key = (split.route(self.cells) + 1) * classes + level.classes
        counts = level.count(key, (split.branches + 2) * classes).reshape(-1, classes)[1:]
        if (counts == counts.round()).all():  # whole counts at a node can still part into halves
            counts = counts.astype(self.expansion.counts.dtype)
        return counts[:-1], counts[-1] if counts[-1].any() else None

    @cached_property
    def _counted(self) -> tuple[Array, Array | None]:
        return self.counted(self._test)

    @cached_property
    def _children(self) -> Children:
        level, splits = (
            self.expansion.level,
            Splits([replace(self._test, attribute=0)], np.array([0])),
        )
        examples = Examples([self.cells], len(level.rows))
        children = partition(examples, level, splits, self.expansion.tree.settings)
        return replace(children, level=children.level.take(np.empty(0, np.intp)))  # just the counts

    @cached_property
    def _branches(self) -> Array:
        """Those that the split would make. Only the rules that omit some need the rows parted."""
        omits = self.expansion.tree.settings.rule_set.empty_branch == "omit"
        if omits or self.column.has_missing:
            return self._children.branch
        return np.arange(self._test.branches)

    @cached_property
    def table(self) -> Array:
        """Counts as branches × classes, as they are scored; see `left_out`."""
        return self.expansion.selection.table(*self._counted)[self._branches]

    def branch_name(self, index: int) -> str:
        return self._test.branch_name(self._branches[index])

    def branch_label(self, index: int) -> str:
        return self._test.branch_label(self._branches[index])

    def condition(self, index: int) -> str:
        return self._test.condition(self._branches[index])

    def rows_by_branch(self, branches: int, each: int) -> list[Array]:
        """The first rows of the first branches. Numeric attributes list them by value."""
        rows, children = self.expansion.rows, self._children
        taken = self._test.route(self.cells)
        lacking = taken == self._test.branches
        groups = [
            rows.compress(
                (taken == branch) | lacking if share > 0 else (taken == branch) & ~lacking
            )
            for branch, share in zip(
                children.branch[:branches], children.missing_share, strict=False
            )
        ]
        if self.column.numeric:
            groups = [self._lowest(group, each) for group in groups]
        return [group[:each] for group in groups]

    def _lowest(self, rows: Array, count: int) -> Array:
        """At least this many of the rows, from the lowest value up, without sorting them all."""
        cells = self.column.cells[rows]
        if len(rows) > count > 0:
            low = ~(cells > np.partition(cells, count - 1)[count - 1])
            rows, cells = rows[low], cells[low]
        return rows[np.argsort(cells, kind="stable")]

    @property
    def missing(self) -> float:
        """How many of the node's rows lack this attribute."""
        absent = self._counted[1] if self.column.has_missing and self.split else None
        return 0 if absent is None else absent.sum().item()

    @property
    def missing_shares(self) -> Array:
        """For each row of the table, how much it gets of a row that lacks this attribute."""
        return self._children.missing_share

    @property
    def left_out(self) -> float:
        """The rows that are not in the table, because they are shared out only afterwards."""
        return 0 if self.expansion.selection.left_out(self._counted[1]) is None else self.missing

    @cached_property
    def size(self) -> float:
        """The rows in the table."""
        return self.table.sum().item()

    @cached_property
    def impurity(self) -> float:
        """Of the rows in the table, before the split."""
        return float(self.expansion.criterion.impurity(self.table.sum(0)))

    @cached_property
    def remainder(self) -> float:
        return float(measures.remainder(self.table, self.expansion.criterion.total))

    @cached_property
    def correction(self) -> float:
        """What its gain has paid for being the best of `tried` thresholds."""
        tried, rows = np.array(self.tried), np.array(self.expansion.size)
        return float(self.expansion.selection.correction(tried, rows))

    @property
    def sizes(self) -> Array:
        """What the split information is taken over."""
        sizes = self.table.sum(1)
        return np.append(sizes, self.left_out) if self.left_out else sizes

    @cached_property
    def split_information(self) -> float:
        return float(measures.entropy(self.sizes))

    @property
    def own_score_name(self) -> str:
        """What the attribute's own thresholds or subsets are compared by."""
        by_gain = (
            self.expansion.criterion.ratio and not self.expansion.selection.ratio_within_attribute
        )
        return "gain" if by_gain else self.expansion.criterion.score_name
