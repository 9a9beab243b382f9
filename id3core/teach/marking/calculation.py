"""A number worked out as on paper: perhaps by a mistaken method, perhaps rounding on the way.

It goes term by term in plain Python, as a student does and the engine's formulas do not.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property, lru_cache
from itertools import zip_longest
from typing import NamedTuple

from id3core.learn.measures import Criterion

Counts = tuple[float, ...]
LOGS = {"log10": math.log10, "ln": math.log}
# Each mistake that loses the entropy's minus sign, with the wrong base that goes with it, if any.
LOST_MINUS = {"lost-minus": "", "log10-lost-minus": "log10", "ln-lost-minus": "ln"}


class QuantityKind(Enum):
    IMPURITY = "impurity"  # of a node or a branch
    REMAINDER = "remainder"
    ADJUSTED = "adjusted"  # the node's impurity less a gain that was scaled or corrected
    GAIN = "gain"
    SPLIT_INFORMATION = "split"
    RATIO = "ratio"


class Rounding(NamedTuple):
    """The decimal places that are kept at each stage. None keeps them all."""

    shares: int | None = None  # 9/14 is written as 0.64
    logs: int | None = None
    terms: int | None = None  # each p log p, or p²
    results: int | None = None  # each branch's impurity, and a gain that goes into a ratio
    before: bool = True  # the node's impurity is rounded too, and not copied with more places
    weights: int | None = None
    products: int | None = None  # each weight × impurity
    up_from: float = 0.5  # the part of a last digit that rounds up; at 1, digits are just dropped

    def __call__(self, number: float, places: int | None) -> float:
        if places is None:
            return number
        scale = 10**places
        return math.copysign(int(abs(number) * scale + 1 - self.up_from + 1e-9) / scale, number)

    def result(self, number: float) -> float:
        return self(number, self.results)


EXACT = Rounding()


@dataclass(frozen=True)
class Calculation:
    kind: QuantityKind
    criterion: Criterion
    counts: Counts  # whose impurity is wanted, or the node's for a gain
    table: tuple[Counts, ...]  # branches × classes; empty branches count for nothing
    missing: Counts = ()  # the rows that are left out of both, since they lack the attribute
    correction: float = 0.0  # what C4.5 charges a threshold for being the best of many
    unweighted: Calculation | None = None  # where rows have weights, with each counted once
    # Below the root, what a student may take from the whole table by mistake.
    root_counts: Counts | None = None
    at_root: Calculation | None = None
    mistake: str = ""  # an id from `mistakes.MISTAKES`
    # Numbers taken as given in place of being worked out.
    given_before: float | None = None
    given_branches: Mapping[int, float] = field(default_factory=dict, hash=False)
    given_gain: float | None = None
    given_split: float | None = None

    @property
    def entropy(self) -> bool:
        return self.criterion.symbol == "H"

    @cached_property
    def sizes(self) -> Counts:
        return tuple(map(sum, self.table))

    @property
    def parts(self) -> Counts:
        """What the split information is taken over. Rows left out count as one more branch."""
        return (*self.sizes, sum(self.missing)) if self.missing else self.sizes

    @property
    def out_of(self) -> float:
        """The number of rows that each branch's weight is a share of."""
        mistaken = self.root_counts if self.mistake == "root-weights" else None
        return sum(mistaken or self.sizes)

    def value(self, rounding: Rounding = EXACT) -> float:
        return self._exact if rounding is EXACT else self._value(rounding)

    @cached_property
    def _exact(self) -> float:
        return self._value(EXACT)

    def _value(self, rounding: Rounding) -> float:
        if self.kind is QuantityKind.IMPURITY:
            return self._impurity(self.counts, rounding)
        if self.kind is QuantityKind.SPLIT_INFORMATION:
            return self._impurity(self.parts, rounding)
        if self.kind is QuantityKind.REMAINDER and self.mistake != "gain-as-remainder":
            return self.remainder(rounding)
        if self.kind is QuantityKind.ADJUSTED:
            return self.whole_node(rounding) - rounding.result(self.gain(rounding))
        if self.kind is not QuantityKind.RATIO or self.mistake == "gain-as-ratio":
            return self.gain(rounding)
        gain, split = rounding.result(self.gain(rounding)), self.split(rounding)
        return gain / split if abs(split) > 1e-9 else 0.0

    def before(self, rounding: Rounding = EXACT) -> float:
        rounding = rounding if rounding.before else EXACT
        return self._part(self.counts, rounding, self.given_before)

    def whole_node(self, rounding: Rounding = EXACT) -> float:
        """The impurity of all the node's rows, with any that are left out of the table."""
        counts = tuple(map(sum, zip_longest(self.counts, self.missing, fillvalue=0)))
        return self._part(counts, rounding)

    def branches(self, rounding: Rounding = EXACT) -> list[float]:
        given = self.given_branches.get
        return [self._part(row, rounding, given(index)) for index, row in enumerate(self.table)]

    def split(self, rounding: Rounding = EXACT) -> float:
        return self._part(self.parts, rounding, self.given_split)

    def weights(self) -> list[float]:
        sizes = self.sizes
        if self.mistake in ("unweighted-sum", "unweighted-mean"):
            share = 1 if self.mistake == "unweighted-sum" else len(sizes) - sizes.count(0)
            return [1 / share if size else 0.0 for size in sizes]
        out_of = 1 if self.mistake == "count-weights" else self.out_of or 1
        return [size / out_of for size in sizes]

    def remainder(self, rounding: Rounding = EXACT) -> float:
        remainder = 0.0
        for weight, impurity in zip(self.weights(), self.branches(rounding), strict=True):
            product = rounding(weight, rounding.weights) * impurity
            remainder += rounding(product, rounding.products)
        return remainder

    def gain(self, rounding: Rounding = EXACT) -> float:
        if self.given_gain is not None:
            return self.given_gain
        if self.mistake == "remainder":
            return self.remainder(rounding)
        sign = 1 if self.mistake == "added" else -1
        gain = self.before(rounding) + sign * self.remainder(rounding)
        if self.missing and self.mistake != "unscaled":
            gain *= rounding(sum(self.sizes) / sum(self.parts), rounding.weights)
        return gain if self.mistake == "uncorrected" else gain - rounding.result(self.correction)

    def terms(self) -> list[float]:
        """What is added up when a remainder, a gain or a gain ratio is written as one sum."""
        weighted = [w * x for w, x in zip(self.weights(), self.branches(), strict=True)]
        if self.kind is QuantityKind.REMAINDER:
            return weighted
        divisor = self.split() if self.kind is QuantityKind.RATIO else 1
        terms = [self.before(), *(-each for each in weighted)]
        return [each / divisor for each in terms] if divisor else []

    def _part(self, counts: Counts, rounding: Rounding, given: float | None = None) -> float:
        """An impurity that goes into a bigger sum."""
        return rounding.result(self._impurity(counts, rounding)) if given is None else given

    def _impurity(self, counts: Counts, rounding: Rounding) -> float:
        inside = Rounding(rounding.shares, rounding.logs, rounding.terms, up_from=rounding.up_from)
        return _impurity(counts, self.criterion.symbol, self.mistake, inside)


@lru_cache(maxsize=4_096)  # many ways to round a gain share their way to round an impurity
def _impurity(counts: Counts, symbol: str, mistake: str, rounding: Rounding) -> float:
    size, present = sum(counts), list(filter(None, counts))
    if len(present) < 2:
        return float(len(present) == 1 and mistake in ("pure-is-one", "no-one-minus"))
    if mistake == "even-is-half" and present == [size / 2, size / 2]:
        return 0.5
    shares = [rounding(count / size, rounding.shares) for count in present]
    if symbol != "H":
        squares = (rounding(share * share, rounding.terms) for share in shares)
        purity = sum(squares) if symbol == "Gini" else max(shares)
        return purity if mistake == "no-one-minus" else 1 - purity
    log, total = LOGS.get(LOST_MINUS.get(mistake, mistake), math.log2), 0.0
    for share in filter(None, shares):
        total += rounding(share * rounding(log(share), rounding.logs), rounding.terms)
    return total if mistake in LOST_MINUS else -total
