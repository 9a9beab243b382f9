"""The values of a numeric target in some rows, with their mean and their spread."""

from __future__ import annotations

from dataclasses import dataclass
from math import sqrt

import numpy as np

from id3core.data.dataset import Array, Column
from id3core.explain.expansion import Candidate, Expansion
from id3core.formula import PLACES, measurement, places_for
from id3core.learn.counting.level import Level
from id3core.learn.measures import SQUARES
from id3core.learn.target import NUMBERS


@dataclass(frozen=True, eq=False)
class Values:
    """
    >>> values = Values.of(np.array([46.0, 43, 52, 44]), None)
    >>> values.mean, values.squared_error, round(values.deviation, 3)
    (46.25, 48.75, 3.491)
    """

    _level: Level  # of one node

    @classmethod
    def of(cls, numbers: Array, weights: Array | None) -> Values:
        return cls(NUMBERS.root(Column("", numbers), weights))

    @classmethod
    def at(cls, expansion: Expansion) -> Values:
        return cls(expansion.level)

    def take(self, wanted: Array) -> Values:
        weights = None if self.weights is None else self.weights[wanted]
        return Values.of(self.numbers[wanted], weights)

    @property
    def numbers(self) -> Array:
        return self._level.targets

    @property
    def weights(self) -> Array | None:
        """None if each row counts once."""
        return self._level.weights

    @property
    def summary(self) -> Array:
        """As a criterion takes it."""
        return self._level.counts[0]

    @property
    def size(self) -> float:
        return float(self._level.sizes[0])

    @property
    def mean(self) -> float:
        return float(self._level.means[0])

    @property
    def each_weight(self) -> Array:
        return np.ones(len(self.numbers)) if self.weights is None else self.weights

    @property
    def differences(self) -> Array:
        """Each value, minus the mean."""
        return self.numbers - self.mean

    @property
    def squared_error(self) -> float:
        return float(self.summary[SQUARES])

    @property
    def deviation(self) -> float:
        """The standard deviation, dividing by the number of rows."""
        return sqrt(self.squared_error / self.size) if self.size else 0.0

    def text(self, number: float, places: int = PLACES) -> str:
        """A number in the target's unit, with enough places to show how these values differ."""
        return measurement(number, self.deviation, places)

    def square_places(self, places: int) -> int:
        return places_for(self.squared_error, places)

    def in_words(self) -> str:
        low, high = (self.text(end) for end in (self.numbers.min(), self.numbers.max()))
        mean, deviation = self.text(self.mean), self.text(self.deviation)
        return f"from {low} to {high}, mean {mean}, standard deviation {deviation}"


def scored_values(candidate: Candidate) -> Values:
    """Those of the rows in the candidate's table."""
    return Values.at(candidate.expansion).take(candidate.line_of_each_row >= 0)


def branch_values(candidate: Candidate, most: int) -> dict[int, Values]:
    """Those of the first branches that have rows, by their lines in the candidate's table."""
    values, lines = Values.at(candidate.expansion), candidate.line_of_each_row
    filled = np.flatnonzero(candidate.branch_sizes)[:most].tolist()
    return {line: values.take(lines == line) for line in filled}
