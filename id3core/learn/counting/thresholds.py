"""Score the thresholds of every numeric attribute, at every node of a level.

As in Mitchell, the candidates are the midpoints between neighbouring values where the class
changes. Fayyad and Irani showed that the best cut is always one of them. Where the target is a
number, every midpoint is a candidate.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from id3core.data.dataset import Array
from id3core.learn.counting.level import Level, batches
from id3core.learn.counting.ranks import Ranks, changes, key_type
from id3core.learn.selection import NO_CANDIDATE, Selection
from id3core.learn.target import Target


@dataclass(frozen=True)
class Cuts:
    """The cuts of several groups, end to end. A group is one attribute at one node."""

    first: Array  # each group's first cut
    group: Array  # each cut's group
    ranks: Array  # of the sorted rows' values; see `Ranks.value`
    ends: Array  # each cut comes just after the sorted row at this position
    below: Array  # classes × cuts: the rows at or below it
    known: Array  # classes × groups: the rows that have a value
    absent: Array | None  # and those that lack one
    noise: float  # running totals of weights are out by up to this much
    rank: Array  # NO_CANDIDATE for a cut such as the one after the last row
    target: Target

    @property
    def lower(self) -> Array:
        return self.beside(slice(None))[0]

    @property
    def upper(self) -> Array:
        return self.beside(slice(None))[1]

    def beside(self, cuts: Array | slice) -> tuple[Array, Array]:
        """The ranks of the values just below some cuts, and just above them."""
        ends = self.ends[cuts]
        return self.ranks.take(ends), self.ranks.take(ends + 1, mode="clip")

    def tables(self, cuts: Array | slice) -> tuple[Array, Array | None]:
        """The count tables of some cuts, and the counts of their missing values."""
        below, group = self.below[:, cuts], self.group[cuts]
        sides = np.empty((2, *below.shape))
        sides[0] = below
        np.subtract(self.known.take(group, 1), below, out=sides[1])
        known = sides.transpose(2, 0, 1)
        # A cut among the missing values, which is no candidate, has too many rows below it.
        if self.noise or self.absent is not None:
            self.target.clear_noise(known, self.noise)
        return known, None if self.absent is None else self.absent.take(group, 1).T

    def best(self, tolerance: float) -> Array:
        """Each group's best cut, and the lowest of several that tie."""
        top = np.maximum.reduceat(self.rank, self.first) - tolerance
        tied = np.flatnonzero(self.rank >= top.take(self.group))
        return tied[tied.searchsorted(self.first)]


class Thresholds(Ranks):
    """Ranks each attribute's values once. A level then sorts small integers, which is fastest."""

    def __init__(
        self, numbers: Array, selection: Selection, every_midpoint: bool, with_untried: bool = False
    ) -> None:
        super().__init__(numbers)
        self.selection, self.with_untried = selection, with_untried
        self.every_midpoint = every_midpoint or selection.tries_every_midpoint

    def cuts(self, level: Level) -> Iterator[tuple[slice, Cuts]]:
        """Every candidate, for a batch of attributes at a time."""
        # Each row's node, rank and tag are packed into one integer, so one sort orders them all.
        tag = level.tags
        tag_bits, rank_bits = int(tag.max()).bit_length(), self.missing.bit_length()
        packed = key_type(tag_bits + rank_bits + (len(level) - 1).bit_length())
        node_and_tag = (level.node << (rank_bits + tag_bits) | tag).astype(packed)
        node_ends = np.bincount(level.node, minlength=len(level)).cumsum() - 1
        for batch in batches(len(self.ranks), len(level.rows) * max(1, level.counts.shape[1] // 4)):
            keys: Array = self.ranks[batch].take(level.rows, 1).astype(packed, copy=False)
            keys <<= tag_bits
            keys |= node_and_tag
            keys.sort()
            group_ends = (np.arange(len(keys))[:, None] * keys.shape[1] + node_ends).ravel()
            keys = keys.ravel()
            tags, ranks = keys & (2**tag_bits - 1), (keys >> tag_bits) & (2**rank_bits - 1)
            yield batch, self._cuts(level, batch, ranks, tags, group_ends)

    def _cuts(
        self, level: Level, batch: slice, ranks: Array, tags: Array, group_ends: Array
    ) -> Cuts:
        target = self.selection.target
        known = np.tile(level.totals, len(group_ends) // len(level))  # classes × groups
        absent = None

        new_value = changes(ranks, group_ends)
        wanted = new_value
        if not self.every_midpoint:
            wanted = _class_changes(level.tagged_targets(tags), new_value, group_ends)
        if self.has_missing[batch].any():
            lacking: Array = ranks == self.missing
            at = np.flatnonzero(lacking)
            absent = level.group_summaries(tags[at], group_ends.searchsorted(at), len(group_ends))
            known = known - absent
            wanted[:-1] |= lacking[1:] & new_value[:-1]
            if self.selection.policy.moves_with_threshold:
                lacks_some = target.rows(absent.T) > 0
                wanted |= new_value & lacks_some.repeat(np.diff(group_ends, prepend=-1))

        ends = np.flatnonzero(new_value if self.with_untried else wanted)
        last = group_ends if len(ends) == len(ranks) else ends.searchsorted(group_ends)
        first = np.append(0, last[:-1] + 1)
        in_group = last - first + 1
        group = np.arange(len(first)).repeat(in_group)
        below, noise = level.running_summaries(tags, ends, in_group, group_ends)

        rank = np.empty(len(ends))
        cuts = Cuts(first, group, ranks, ends, below, known, absent, noise, rank, target)
        for part in batches(len(ends), 2 * len(known)):
            cuts.rank[part] = self.selection.rank(*cuts.tables(part), numeric=True)
        cuts.rank[last] = NO_CANDIDATE
        if self.with_untried:
            cuts.rank[~wanted[ends]] = NO_CANDIDATE
        if absent is not None and not self.selection.policy.own_branch:
            cuts.rank[cuts.upper == self.missing] = NO_CANDIDATE  # those rows would rejoin
        if self.selection.closest_values:
            place = batch.start + group // len(level)
            lower, upper = cuts.beside(slice(None))
            upper = np.where(cuts.rank > NO_CANDIDATE, upper, lower)
            close = self.selection.too_close(self.value(place, lower), self.value(place, upper))
            cuts.rank[close] = NO_CANDIDATE
        return cuts


def _class_changes(classes: Array, new_value: Array, group_ends: Array) -> Array:
    """The ends of the runs of rows that no good threshold would divide."""
    new_class = changes(classes, group_ends)
    mixed = np.flatnonzero(new_class > new_value)
    if len(mixed):
        # Where equal values differ in class, the cuts on both sides of them are candidates.
        value_ends = np.flatnonzero(new_value)
        beside = value_ends.searchsorted(mixed)
        new_class[value_ends[beside]] = new_class[value_ends[beside - 1]] = True
        new_class &= new_value
    return new_class
