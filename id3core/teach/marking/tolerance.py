"""How near a typed number is to a calculation. One margin cannot serve: a wide one hides
mistakes in small gains, and a narrow one fails honest rounding. So the rounding is replayed.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from id3core.explain.books import BOOK_TOLERANCE
from id3core.teach.marking.calculation import Calculation, QuantityKind, Rounding
from id3core.teach.marking.typed import FLOAT_NOISE, Number, half_unit

_CUT = 1.0
_TWICE = (0.45, 0.55)  # rounded to three places first, 0.9852 is 0.985, and then 0.99 or 0.98


def _roundings(factors: int, results: int, up_from: float = 0.5) -> list[Rounding]:
    """Every choice of what to round, with these places for what is multiplied and for results."""
    factor, result = (None, factors), (None, results)
    stages = product(factor, factor, result, [results], (False, True), factor, result)
    return [Rounding(*places, up_from) for places in stages]


def _is_rough(rounding: Rounding) -> bool:
    """Two-place shares no longer add up to 1, and can move a gain by as much as a mistake does."""
    return 2 in (rounding.shares, rounding.logs, rounding.terms, rounding.weights)


_AT_TWO = [*_roundings(2, 2), *_roundings(2, 3)]
# Each list by its fewest places, which say how far it can stray.
_CAREFUL = {
    3: [*_roundings(3, 3), *_roundings(3, 3, _CUT)],
    2: [each for each in _roundings(2, 2) if not _is_rough(each)],
    4: _roundings(4, 4),
}
_ROUGH = {
    2: [
        *filter(_is_rough, _AT_TWO),
        *(
            Rounding(results=2, before=before, up_from=up_from)
            for before, up_from in product((False, True), (*_TWICE, _CUT))
        ),
    ]
}
ROUGH_SLACK = 0.004  # how far from a mistake's own number a rough fit may still name it
_REACH = 6  # of rounding on the way, in last places for each unit of weight
TERM_SLACK = 0.012  # how far two-place rounding can move one term of a sum
MOST_BY_HAND = 400  # cells of a count table; nobody rounds their way through more


class Fit(IntEnum):
    NONE = 0
    ROUGH = 1  # reached only by two-place shares or logarithms, by cutting at two, or merely close
    CAREFUL = 2  # reached by rounding on the way, or as near as the books' own figures
    EXACT = 3  # a correct rounding


_WAYS = {Fit.CAREFUL: _CAREFUL, Fit.ROUGH: _ROUGH}


@lru_cache(maxsize=2_000)  # a sheet is marked afresh after every answer
def fit_of(number: Number, calculation: Calculation) -> Fit:
    if fit := close_fit_of(number, calculation):
        return fit
    near = _as_near_as_books(number, calculation.value())
    return Fit.ROUGH if near or _is_reached(number, calculation, Fit.ROUGH) else Fit.NONE


@lru_cache(maxsize=2_000)
def close_fit_of(number: Number, calculation: Calculation) -> Fit:
    """Without the rough ways to round, which are the most numerous."""
    value = calculation.value()
    if number.rounds(value):
        return Fit.EXACT
    # A spreadsheet may show 0.49 as 0.490.
    padded = Number(number.value, 2).rounds(value) and number.value == round(number.value, 2)
    if padded or (number.places <= 3 and _as_near_as_books(number, value)):
        return Fit.CAREFUL
    return Fit.CAREFUL if _is_reached(number, calculation, Fit.CAREFUL) else Fit.NONE


class Window(NamedTuple):
    """The numbers that are within `radius` of any of the `centres`."""

    centres: Iterable[float]
    radius: float


def fit_windows(calculation: Calculation, places: int) -> list[list[Window]]:
    """For each `Fit` from the best, the numbers with these places that `fit_of` finds that near."""
    value, half = calculation.value(), half_unit(places)
    as_books = Window([value], BOOK_TOLERANCE)
    two_places = {round(value + side * FLOAT_NOISE, 2) for side in (-1, 1)}
    careful = [Window(_replayed(calculation, Fit.CAREFUL, each), half) for each in _CAREFUL]
    careful += [Window(two_places, 0), *([as_books] if places <= 3 else [])]
    rough = [Window(_replayed(calculation, Fit.ROUGH, each), half) for each in _ROUGH]
    return [[Window([value], half)], careful, [*rough, as_books]]


def _as_near_as_books(number: Number, value: float) -> bool:
    return abs(number.value - value) <= BOOK_TOLERANCE + FLOAT_NOISE


def _is_reached(number: Number, calculation: Calculation, fit: Fit) -> bool:
    # Most numbers are too far off for any rounding to reach, which spares replaying it.
    value, reach = calculation.value(), _reach(calculation)
    near = [places for places in _WAYS[fit] if number.rounds(value, reach / 10**places)]
    return any(any(map(number.rounds, _replayed(calculation, fit, places))) for places in near)


@lru_cache(maxsize=512)
def _replayed(calculation: Calculation, fit: Fit, places: int) -> frozenset[float]:
    """What the calculation gives under each of these roundings, before and after the last one."""
    results = set()
    for rounding in _WAYS[fit][places]:
        value = calculation.value(rounding)
        results |= {value, rounding.result(value)}
    return frozenset(results)


def is_written_as(terms: Sequence[float], calculation: Calculation) -> bool:
    """Whether typed arithmetic is this calculation, term for term. Zeros may be left out."""
    typed, worked = (sorted(filter(None, each)) for each in (terms, calculation.terms()))
    if len(typed) != len(worked) or len(typed) < 2:
        return False
    return all(abs(a - b) <= TERM_SLACK for a, b in zip(typed, worked, strict=True))


def _reach(calculation: Calculation) -> float:
    """How many units of their last place the roundings on the way can add up to."""
    classes = len(calculation.counts)
    if len(calculation.table) * classes > MOST_BY_HAND:
        return 0.0
    reach = _REACH * max(1.0, sum(calculation.weights()), classes / 2)
    if calculation.kind is QuantityKind.RATIO:
        return reach * (1 + abs(calculation.value())) / max(abs(calculation.split()), 0.01)
    return reach
