"""How near a typed number is to a calculation. One margin cannot serve: a wide one hides
mistakes in small gains, and a narrow one fails honest rounding. So the rounding is replayed.
"""

from enum import IntEnum
from functools import lru_cache
from itertools import product

from id3core.explain.books import BOOK_TOLERANCE
from id3core.teach.marking.calculation import Calculation, QuantityKind, Rounding
from id3core.teach.marking.typed import Number

_EITHER = (False, True)
_CHOICES = [
    (shares, terms, *inside, before)
    for shares, terms, before in product(_EITHER, repeat=3)
    for inside in ((False, False), (True, False), (True, True))
]
_CUT = 1.0
_TWICE = (0.45, 0.55)  # rounded to three places first, 0.9852 is 0.985, and then 0.99 or 0.98
_ROUNDINGS = [Rounding(places, *choice) for places in (3, 2, 4) for choice in _CHOICES]
_ROUNDINGS += [Rounding(3, *choice, _CUT) for choice in _CHOICES]
_ROUNDINGS += [Rounding(2, before=b, up_from=up) for b, up in product(_EITHER, (*_TWICE, _CUT))]
# Two-place shares no longer add up to 1, and can move a gain by as much as a mistake does.
_ROUGH = [r for r in _ROUNDINGS if r.places == 2 and (r.shares or r.inside or r.up_from != 0.5)]
_CAREFUL = [each for each in _ROUNDINGS if each not in _ROUGH]
ROUGH_SLACK = 0.004  # how far from a mistake's own number a rough fit may still name it
_REACH = 6  # of rounding on the way, in last places for each unit of weight
MOST_BY_HAND = 400  # cells of a count table; nobody rounds their way through more


class Fit(IntEnum):
    NONE = 0
    ROUGH = 1  # reached only by two-place shares or logarithms, by cutting at two, or merely close
    CAREFUL = 2  # reached by rounding on the way, or as near as the books' own figures
    EXACT = 3  # a correct rounding


@lru_cache(maxsize=2_000)  # a sheet is marked afresh after every answer
def fit_of(number: Number, calculation: Calculation) -> Fit:
    value = calculation.value()
    if number.rounds(value):
        return Fit.EXACT
    off = abs(number.value - value)
    # A spreadsheet may show 0.49 as 0.490.
    padded = Number(number.value, 2).rounds(value) and number.value == round(number.value, 2)
    if padded or (number.places <= 3 and off <= BOOK_TOLERANCE):
        return Fit.CAREFUL
    # Most numbers are too far off for any rounding to reach, which spares replaying it.
    reach = _reach(calculation)
    near = [places for places in (2, 3, 4) if number.rounds(value, reach / 10**places)]
    for fit, roundings in ((Fit.CAREFUL, _CAREFUL), (Fit.ROUGH, _ROUGH)):
        if any(_reaches(number, calculation, each) for each in roundings if each.places in near):
            return fit
    return Fit.ROUGH if off <= BOOK_TOLERANCE else Fit.NONE


def _reaches(number: Number, calculation: Calculation, rounding: Rounding) -> bool:
    value = calculation.value(rounding)
    return number.rounds(value) or number.rounds(rounding(value))


def _reach(calculation: Calculation) -> float:
    """How many units of their last place the roundings on the way can add up to."""
    classes = len(calculation.counts)
    if len(calculation.table) * classes > MOST_BY_HAND:
        return 0.0
    reach = _REACH * max(1.0, sum(calculation.weights()), classes / 2)
    if calculation.kind is QuantityKind.RATIO:
        return reach * (1 + abs(calculation.value())) / max(abs(calculation.split()), 0.01)
    return reach
