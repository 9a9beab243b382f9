"""Arithmetic as data, so that the same working can be typeset as HTML, LaTeX or plain text."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from typing import NamedTuple

PLACES = 3
MOST_TERMS = 12


class Word(NamedTuple):
    """A name, which may be the user's own text."""

    text: str


class Sub(NamedTuple):
    """A subscript on what comes before."""

    text: str


class Power(NamedTuple):
    """An exponent on what comes before."""

    text: str


class Fraction(NamedTuple):
    top: int | str
    bottom: int | str


# A plain string holds only digits, spaces, brackets and the signs + − × = , ² Σ χ α √ …
Atom = str | Word | Sub | Power | Fraction
Term = tuple[Atom, ...]  # a line may break between terms, never inside one
LOG2: Term = (Word("log"), Sub("2"))


@dataclass(frozen=True)
class Formula:
    """left = sides[0] = sides[1] = ... = result"""

    left: Term
    sides: tuple[tuple[Term, ...], ...]
    result: str


def rounded(number: float, places: int = PLACES) -> str:
    """Rounded as by hand: a half goes up, and zero has no sign.

    >>> rounded(0.0625), rounded(-1e-17), rounded(-1.0023)
    ('0.063', '0.000', '−1.002')
    """
    return _rounded(float(number), places)


@lru_cache(maxsize=4096)  # a step shows each number several times
def _rounded(number: float, places: int) -> str:
    value = Decimal(f"{number:.13f}").quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
    return f"{value if value else abs(value):f}".replace("-", "−")


def apart(one: float, other: float, places: int) -> tuple[str, str]:
    """Two different numbers, with as many places as it takes to show that they differ."""
    while places < 12 and rounded(one, places) == rounded(other, places):
        places += 1
    return rounded(one, places), rounded(other, places)


def signed(terms: Sequence[Term], sign: str, first: str = "") -> tuple[Term, ...]:
    """The terms of a sum or a difference. A long one is cut short with an ellipsis."""
    shown = [((f"{sign} " if index else first), *term) for index, term in enumerate(terms)]
    return (*shown[:MOST_TERMS], (f"{sign} …",)) if len(shown) > MOST_TERMS else tuple(shown)
