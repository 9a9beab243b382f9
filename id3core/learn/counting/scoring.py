"""Find every attribute's best split at every node of a level, and score it."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from id3core.data.dataset import Array, Dataset
from id3core.learn.counting.categories import count_tables
from id3core.learn.counting.examples import Examples
from id3core.learn.counting.level import Level
from id3core.learn.counting.routing import Splits
from id3core.learn.counting.sweep import Sweep
from id3core.learn.counting.thresholds import Thresholds
from id3core.learn.measures import TIE, first_of
from id3core.learn.selection import NO_CANDIDATE, Selection
from id3core.learn.settings import Settings
from id3core.learn.split import Known, NodeTables, Split, Threshold


class Scorer:
    """What is prepared once for all the levels."""

    def __init__(self, dataset: Dataset, settings: Settings, selection: Selection) -> None:
        # Freeing one large block tells glibc to keep smaller ones, and not map each batch afresh.
        np.empty(1 << 20)
        self.selection, self.categories = selection, settings.rule_set.categories
        self.examples = examples = Examples(dataset.attributes, len(dataset))
        plain = selection.is_plain_gain and dataset.weights is None
        if selection.policy.shares_rows and examples.has_missing.any():
            plain = False  # rows will come to have weights
        swept = examples.numeric & ~examples.has_missing & plain
        self.swept, self.counted = np.flatnonzero(swept), np.flatnonzero(examples.numeric & ~swept)
        if len(self.swept):
            self.sweep = Sweep(examples.numbers_of(self.swept))
        if len(self.counted):
            numbers = examples.numbers_of(self.counted)
            self.thresholds = Thresholds(numbers, selection, settings.midpoints == "all")
        self.preference = settings.attribute_preference(dataset)

    def score_attributes(self, level: Level, unused: Array) -> Candidates:
        """`unused`, as nodes × attributes, is False where the path has used an attribute up."""
        return Candidates(self, level, unused)


class Candidates:
    """Arrays are attributes × nodes. A merit of NO_CANDIDATE means that there is no such split."""

    def __init__(self, scorer: Scorer, level: Level, unused: Array) -> None:
        self.scorer, self.nodes, self.unused = scorer, level, unused
        self.level, unit = level.standardised()
        shape = unused.shape[::-1]
        self.gain, self.merit = np.zeros(shape), np.zeros(shape)
        self.found = np.zeros(shape, bool)  # some split, whether or not it is allowed
        self.tried = np.zeros(shape, np.intp)  # thresholds
        self.lower, self.upper = np.empty(shape), np.empty(shape)  # the values beside the best
        if len(scorer.examples.codes):
            self._score_categories()
        if len(scorer.swept):
            self._sweep_numbers()
        if len(scorer.counted):
            self._count_numbers()
        if unit is not None:  # back to the target's own units
            self.gain *= unit**scorer.selection.criterion.power
            self.merit *= unit**scorer.selection.criterion.power
        self.tolerance = scorer.selection.tolerance_at(level.counts)
        self.merit[~(unused.T & self.found)] = NO_CANDIDATE
        self.contending = scorer.selection.contenders(self.gain, self.merit)
        self.top = self.contending.max(0)

    @property
    def tied(self) -> Array:
        return self.contending >= self.top - self.tolerance

    def best_attribute(self) -> Array:
        """The one with the highest gain, or other score. The tie rule does the rest."""
        return first_of(self.tied, self.scorer.preference)

    def _score_categories(self) -> None:
        examples, selection = self.scorer.examples, self.scorer.selection
        candidates = (self.unused.any(0) & ~examples.numeric).nonzero()[0]
        if not len(candidates):
            return
        for attributes, nodes, known, absent in count_tables(examples, self.level, candidates):
            known, possible = self.scorer.categories.best_tables(known, absent, selection)
            self.gain[attributes, nodes], merit = selection.scores(known, absent)
            self.merit[attributes, nodes], self.found[attributes, nodes] = merit, possible

    def _sweep_numbers(self) -> None:
        for best in self.scorer.sweep.best(self.level):
            at = self.scorer.swept.take(best.place) * len(self.level) + best.node
            gain = np.where(best.gain < TIE, 0.0, best.gain)
            arrays: list[Array] = [self.gain, self.merit, self.lower, self.upper, self.found]
            for array, result in zip(
                arrays, (gain, gain, best.lower, best.upper, True), strict=True
            ):
                array.ravel()[at] = result

    def _count_numbers(self) -> None:
        scorer, nodes = self.scorer, len(self.level)
        for batch, cuts in scorer.thresholds.cuts(self.level):
            best, at = cuts.best(scorer.selection.tolerance), scorer.counted[batch]
            tried = np.add.reduceat(cuts.rank > NO_CANDIDATE, cuts.first, dtype=np.intp)
            gain, merit = scorer.selection.scores(*cuts.tables(best), tried)
            place = np.arange(batch.start, batch.stop).repeat(nodes)
            beside = (
                scorer.thresholds.value(place, np.where(tried, side, 0))
                for side in cuts.beside(best)
            )
            results = gain, merit, *beside, tried, tried > 0
            arrays: list[Array] = [
                self.gain,
                self.merit,
                self.lower,
                self.upper,
                self.tried,
                self.found,
            ]
            for array, result in zip(arrays, results, strict=True):
                array[at] = result.reshape(-1, nodes)

    def splits(self, nodes: Array, attribute: Array) -> Splits:
        """The best split of each of these nodes on the attribute given for it."""
        scorer, examples = self.scorer, self.scorer.examples
        distinct: list[Split] = []
        splits = Splits(distinct, np.empty(len(nodes), np.intp))
        numeric = examples.numeric[attribute]
        if len(at := numeric.nonzero()[0]):
            distinct += self._splits_of_numbers(splits, at, nodes[at], attribute[at])
        for index in set(attribute[~numeric].tolist()):
            at, column = (attribute == index).nonzero()[0], examples.attributes[index]
            tables = self._tables(nodes[at], index)
            made = scorer.categories.best_splits(index, column, tables, scorer.selection)
            splits.number[at] = np.arange(len(distinct), len(distinct) + len(made))
            distinct += made
        return splits

    def _splits_of_numbers(
        self, splits: Splits, at: Array, nodes: Array, attribute: Array
    ) -> list[Split]:
        """The distinct ones. It also fills in `splits`, for the nodes at these positions."""
        lower, upper = self.lower[attribute, nodes], self.upper[attribute, nodes]
        has_cut = ~np.isnan(upper)  # above the last value come only the missing ones
        cut = self.scorer.selection.thresholds(attribute, lower, upper)
        splits.placed[at[has_cut]] = np.array([cut, lower, upper]).T[has_cut]
        kind = 2 * attribute + has_cut
        kinds = np.flatnonzero(np.bincount(kind))
        splits.number[at] = kinds.searchsorted(kind)
        columns, distinct = self.scorer.examples.attributes, list[Split]()
        for index, is_threshold in (divmod(each, 2) for each in kinds.tolist()):
            name = columns[index].name
            distinct.append(
                Threshold(index, name, math.nan) if is_threshold else Known(index, name)
            )
        return distinct

    def _tables(self, nodes: Array, attribute: int) -> Iterator[NodeTables]:
        """Only the winners' tables can be needed, so they are counted again, if asked for."""
        examples, column = self.scorer.examples, self.scorer.examples.attributes[attribute]
        level = self.level.only(np.bincount(nodes, minlength=len(self.level)) > 0)
        codes, width = column.cells.take(level.rows), len(column.domain)
        node, code = np.divmod(np.unique((level.node * width + codes)[codes >= 0]), width)
        present = np.split(code, node.searchsorted(np.arange(1, len(level))))
        for _, part, known, absent in count_tables(examples, level, np.array([attribute])):
            yield present[part], known[0], None if absent is None else absent[0]


def threshold_split(selection: Selection, attribute: int, lower: float, upper: float) -> Split:
    """The split between two neighbouring values. Above the last come only the missing ones."""
    name = selection.dataset.attributes[attribute].name
    if math.isnan(upper):
        return Known(attribute, name)
    (cut,) = selection.thresholds(np.array([attribute]), np.array([lower]), np.array([upper]))
    return Threshold(attribute, name, float(cut), (lower, upper))
