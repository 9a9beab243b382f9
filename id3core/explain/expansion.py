"""Everything ID3 looked at in one node, worked out again on demand by the engine's own code."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from id3core.data.dataset import Array, Column
from id3core.explain.decision import Average, Decision, Refusal, ScoreEntry, Standing
from id3core.explain.reasons import limit_of, refusal_of
from id3core.formula import places_for
from id3core.learn import measures
from id3core.learn.counting.examples import Examples
from id3core.learn.counting.level import Level
from id3core.learn.counting.routing import Children, Splits, partition
from id3core.learn.counting.scoring import Candidates, Scorer
from id3core.learn.grow import reason_to_stop
from id3core.learn.measures import Criterion
from id3core.learn.picks import Pick
from id3core.learn.rules import TIE_RULES
from id3core.learn.selection import NO_CANDIDATE, Obstacle, Selection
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
    # Of many tests on one side of a number, the strictest is enough, so a deep path costs little.
    # It is not always the last, since a student may choose any threshold.
    strictest, missing_share = dict[Hashable, tuple[Split, int]](), dict[int, float]()
    for child in below:
        split, branch = tree.split(tree.parent[child]), int(tree.branch[child])
        earlier, _ = strictest.setdefault(bound := split.bound(branch), (split, branch))
        if split.implies(branch, earlier):
            strictest[bound] = split, branch
        missing_share[split.attribute] = (
            missing_share.get(split.attribute, 1) * tree.missing_share[child]
        )
    rows, weights = np.arange(len(tree.dataset)), tree.dataset.weights
    for split, branch in strictest.values():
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
        return self.tree.sizes[self.node].item()

    @cached_property
    def impurity(self) -> float:
        return float(self.criterion.impurity(self.counts))

    def impurity_after(self, gain: Array | float) -> Array:
        """Below 0 if the rows with a known value have a much higher sample variance than all."""
        left = self.impurity - gain
        return np.where(np.abs(left) <= self.unit * measures.RELATIVE_TIE, 0.0, left)

    @cached_property
    def unit(self) -> float:
        """About how large its scores are."""
        return float(self.criterion.unit(self.counts))

    def places(self, places: int) -> int:
        """The decimal places for its scores, where the student has asked for `places`."""
        return places_for(self.unit, places)

    @cached_property
    def tolerance(self) -> float:
        """Scores this close are equal."""
        return float(self.selection.tolerance_at(self.counts))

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

    @cached_property
    def level(self) -> Level:
        """This node alone, as the engine counts it, with its rows numbered from 0."""
        return self.tree.target.root(self.tree.dataset.target.take(self.rows), self.weights)

    @cached_property
    def unused(self) -> Array:
        """By attribute: False where a split above has used it up."""
        unused = np.ones(len(self.tree.dataset.attributes), bool)
        for split in map(self.tree.split, self.tree.lineage(self.node)[:-1]):
            unused[split.attribute] &= split.reusable
        return unused

    def _scored(self) -> Candidates:
        """The engine's own scores. They are not kept, since they hold a copy of the rows."""
        here = self.tree.dataset.take(self.rows) if self.node else self.tree.dataset
        here = replace(here, weight=None if self.weights is None else Column("", self.weights))
        scorer = Scorer(here, self.tree.settings, self.selection)
        return scorer.score_attributes(self.level, self.unused[None])

    @cached_property
    def candidates(self) -> tuple[Candidate, ...]:
        """The attributes that are not used up, left to right. Any node with rows can be scored."""
        if not self.unused.any() or not self.size:
            return ()
        gains = self._scored()
        found = np.flatnonzero(gains.found[:, 0] & self.unused)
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
            for attribute in np.flatnonzero(self.unused).tolist()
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
            tied = each.contends and behind <= self.tolerance
            behind = 0 if tied else round(behind / (self.unit or 1), 12)
            return not each.contends, behind, place[each.attribute]

        return sorted(self.candidates, key=rank)

    def ranked(self, candidates: tuple[Candidate, ...]) -> list[Candidate]:
        """Best first, and by the tie rule among equals."""
        wanted = set(candidates)
        return [each for each in self._ranked if each in wanted]

    @cached_property
    def tied(self) -> tuple[Candidate, ...]:
        """The candidates that share the best score. ID3 takes the first."""
        contenders = [each for each in self._ranked if each.contends]
        bar = max((each.merit for each in contenders), default=0.0) - self.tolerance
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

    @cached_property
    def picked(self) -> Candidate | None:
        """The student's own split here, even if the rules then made a leaf of it."""
        if self.reason is Reason.PICKED_SPLIT:
            return self.chosen
        if self.reason not in (Reason.COLLAPSED, Reason.STOPPED_EARLY) or not (pick := self.pick):
            return None
        offered = self.candidate(pick.attribute)
        if offered is None or offered.split is None:
            return None
        split = pick.applied(offered.split)
        return offered if offered.split == split else offered.using(split)

    @cached_property
    def decision(self) -> Decision:
        """The record from which all that is said of this node's decision is written."""
        settings, attributes = self.tree.settings, self.tree.dataset.attributes
        compared = self.reason in (*SCORED, Reason.NO_ATTRIBUTES)
        return Decision(
            reason=self.reason,
            by_rules=self._by_rules,
            algorithm=settings.rule_set.algorithm,
            criterion=self.criterion,
            rows=self.size,
            compared=self._compared_with_limit(),
            impurity=self.impurity,
            unit=self.unit,
            limit=limit_of(self._by_rules, self.tree),
            entries=tuple(each.entry for each in self._ranked) if compared else (),
            used_above=tuple(attributes[index].name for index in np.flatnonzero(~self.unused)),
            tie_goes_to=TIE_RULES[settings.attribute_tie].attribute,
            average=self._average() if compared else None,
            picked=self.picked.entry if self.picked else None,
            least_variation=settings.min_cv,
            empty_branch=self._empty_branch(),
        )

    @cached_property
    def _by_rules(self) -> Reason:
        """The engine's reason for this node, with the student's choice here taken away."""
        if self.reason not in (Reason.PICKED_SPLIT, Reason.PICKED_LEAF) and not self.picked:
            return self.reason
        if (variety := self.level.variety[0]) < 2:
            return Reason.PURE if variety else Reason.EMPTY
        settings, depth = self.tree.settings, int(self.tree.depth[self.node])
        reason = Reason(reason_to_stop(self._scored(), depth, settings)[0])
        collapses = reason is Reason.SPLIT and settings.rule_set.empty_branch == "collapse"
        return Reason.COLLAPSED if collapses and self.best.empty_branch else reason

    def _compared_with_limit(self) -> float | None:
        if self.reason is Reason.ALMOST_PURE:
            return float(self.tree.target.minority(self.level)[0])
        if self.reason is Reason.LOW_VARIATION:
            return float(measures.variation(self.level.counts, self.level.means)[0])
        return None

    def _empty_branch(self) -> str | None:
        if self.reason is Reason.EMPTY:
            return self.tree.condition(self.node)
        if self.reason is Reason.COLLAPSED:
            return (self.picked or self.best).empty_branch
        return None

    def _average(self) -> Average | None:
        possible = [each for each in self.candidates if each.possible]
        if not possible or (self.average_gain is None and self.tied):
            return None
        return Average(
            value=self.average_gain,
            gains={each.name: each.gain for each in possible if each.averaged},
            many_valued={
                each.name: len(each.column.domain) for each in possible if not each.averaged
            },
            many_share=self.selection.many_values,
            table_rows=self.tree.sizes[0].item(),
            margin=self.selection.average_margin,
        )


@dataclass(frozen=True, eq=False)
class Candidate:
    """One attribute's split of one node."""

    expansion: Expansion
    attribute: int
    split: Split | None  # None if nothing separates these rows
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
        return self._score_of(self.merit) if self.possible else 0.0

    def _score_of(self, merit: float) -> float:
        if self.expansion.criterion.lowest_wins:
            return float(self.expansion.impurity_after(merit))
        return merit

    @cached_property
    def entry(self) -> ScoreEntry:
        """Its line in the record of the node's decision."""
        merit = self.merit if self.possible else self.gain
        if self.split and not self.possible and self.expansion.criterion.ratio:
            merit = float(self.expansion.selection.ratio(np.array(self.gain), *self._counted))
        score = self._score_of(merit) if self.split else 0.0
        return ScoreEntry(self.name, self.title, self.gain, score, self._standing, self._refusal())

    @property
    def _standing(self) -> Standing:
        expansion = self.expansion
        if not self.possible:
            return Standing.REFUSED
        if not expansion.tied:
            return Standing.NO_AVERAGE
        if self is expansion.best:
            return Standing.WINS_TIE if len(expansion.tied) > 1 else Standing.BEST
        average, selection = expansion.average_gain, expansion.selection
        if average is not None and self.gain < average - selection.average_margin:
            return Standing.BELOW_AVERAGE
        ahead = self.merit - expansion.best.merit
        if abs(ahead) <= expansion.tolerance or self in expansion.tied:
            return Standing.LOSES_TIE
        return Standing.WORSE if ahead < 0 else Standing.NOT_TRIED

    def _refusal(self) -> Refusal | None:
        if self.possible:
            return None
        selection, numeric = self.expansion.selection, self.column.numeric
        if not (self.split and numeric):
            return refusal_of(self.cells, self.expansion.level, selection, bool(self.split))
        table = selection.table(*self._counted)
        if selection.min_branch and not selection.allowed(table, numeric):  # a student's threshold
            return Refusal((Obstacle.SMALL_BRANCHES,), float(selection.least_rows(table, numeric)))
        return Refusal((Obstacle.COST if self.correction else Obstacle.NO_GAIN,))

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
        """The table of the rows that have the value, and the summary of any that lack it."""
        # Rows that find no branch, at -1, are counted first and then let go.
        counts = self.expansion.level.summaries(split.route(self.cells) + 1, split.branches + 2)[1:]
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

    @cached_property
    def branch_sizes(self) -> Array:
        """The rows in each line of the table."""
        return self._rows_in(self.table)

    def _rows_in(self, summaries: Array) -> Array:
        return self.expansion.tree.target.rows(summaries)

    @cached_property
    def line_of_each_row(self) -> Array:
        """For each of the node's rows: its line in the table, or -1 if it is not scored."""
        branches = self._test.branches
        line_of_branch = np.full(branches + 2, -1)  # then the missing values, and no branch
        line_of_branch[self._branches] = np.arange(len(self._branches))
        if self.missing and not self.left_out:
            line_of_branch[branches] = self.missing_shares.argmax()
        return line_of_branch[self._test.route(self.cells)]

    def branch_name(self, index: int) -> str:
        return self._test.branch_name(self._branches[index])

    def branch_label(self, index: int) -> str:
        return self._test.branch_label(self._branches[index])

    def condition(self, index: int) -> str:
        return self._test.condition(self._branches[index])

    @property
    def empty_branch(self) -> str | None:
        """The condition of the first branch that would get no rows."""
        return next(map(self.condition, np.flatnonzero(~self.table.any(1)).tolist()), None)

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
        return 0 if absent is None else self._rows_in(absent).item()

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
        return self.branch_sizes.sum().item()

    @cached_property
    def impurity(self) -> float:
        """Of the rows in the table, before the split."""
        return float(self.expansion.criterion.impurity(self.table.sum(0)))

    @cached_property
    def remainder(self) -> float:
        return float(self.expansion.criterion.remainder(self.table))

    @cached_property
    def correction(self) -> float:
        """What its gain has paid for being the best of `tried` thresholds."""
        tried, rows = np.array(self.tried), np.array(self.expansion.size)
        return float(self.expansion.selection.correction(tried, rows))

    @property
    def sizes(self) -> Array:
        """What the split information is taken over."""
        sizes = self.branch_sizes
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
