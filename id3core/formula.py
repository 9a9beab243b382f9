"""Arithmetic as data, which can be checked, and typeset as HTML, LaTeX or plain text."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from id3core.arithmetic import Unreadable, calculate

PLACES = 3
MOST_PLACES = 9  # numbers that agree to here differ only by float noise
MOST_TERMS = 12
_BY_HAND = Context(prec=400, rounding=ROUND_HALF_UP)  # enough digits for any float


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


# A plain string holds only digits, spaces, brackets and the signs + − × ÷ / = , ² Σ χ α √ …
Atom = str | Word | Sub | Power | Fraction
Term = tuple[Atom, ...]  # a line may break between terms, never inside one
LOG2: Term = (Word("log"), Sub("2"))


@dataclass(frozen=True)
class Formula:
    """left = sides[0] = sides[1] = ... = result"""

    left: Term
    sides: tuple[tuple[Term, ...], ...]
    result: str

    @property
    def remark(self) -> str:
        """What must be said beside the result, if its printed numbers give a different one."""
        for later_sides, side in enumerate(reversed(self.sides)):
            if remark := rounding_remark(side_text(side), self.result, is_last=not later_sides):
                return remark
        return ""


@lru_cache(maxsize=4096)
def rounding_remark(arithmetic: str, result: str, is_last: bool = True) -> str:
    """Says so if rounding is why some printed arithmetic does not give its printed result.

    A difference that rounding cannot explain is a fault, and is not excused. Unless `is_last`,
    another sum comes between the two, and that one does give the result.

    >>> rounding_remark("0.940 − 0.694", "0.247")
    '(0.246 if you use the rounded numbers)'
    >>> rounding_remark("0.940 − 0.892", "0.048"), rounding_remark("(4 − 5)/(4 − 1)", "0.000")
    ('', '')
    """
    if "." not in arithmetic:  # whole numbers are exact
        return ""
    try:
        printed, value = calculate(result), calculate(arithmetic)
    except Unreadable:
        return ""
    except ArithmeticError:  # a very small number is printed as 0.000
        return "(calculated before rounding)"
    number = result.removesuffix("%").replace(",", "")
    unit, scale = ("%", 100) if result.endswith("%") else ("", 1)
    own = rounded(value.shown * scale, len(number.partition(".")[2]))
    if own.replace(",", "") == number or "/" in result or not value.overlaps(printed):
        return ""
    if not is_last:
        return f"(the first sum gives {own}{unit}, because its numbers are rounded)"
    return f"({own}{unit} if you use the rounded numbers)"


def equation(arithmetic: str, result: str) -> str:
    """Arithmetic for a sentence or a cell, where there is no room for a whole `Formula`.

    >>> equation("0.333 × 3", "1.000")
    '0.333 × 3 = 1.000 (0.999 if you use the rounded numbers)'
    """
    return f"{arithmetic} = {result} {rounding_remark(arithmetic, result)}".rstrip()


def column_sum(numbers: Iterable[float], places: int = PLACES) -> str:
    """The cell under a column of rounded numbers.

    >>> column_sum([1 / 3] * 3), column_sum([0.25, 0.5])
    ('1.000 (0.999 if you use the rounded numbers)', '0.750')
    """
    numbers = list(numbers)
    total = rounded(sum(numbers), places)
    remark = rounding_remark(" + ".join(rounded(each, places) for each in numbers), total)
    return f"{total} {remark}".rstrip()


def side_text(side: Sequence[Term]) -> str:
    return " ".join(map(term_text, side))


def term_text(term: Term) -> str:
    """On one line, a subscript goes in brackets, except for the logarithm's.

    >>> term_text((Word("S"), Sub("2"), " ", *LOG2))
    'S[2] log2'
    """
    return "".join(map(_atom_text, term)).replace("log[2]", "log2")


@lru_cache(1024, typed=True)  # typed, or a Word would pass for the Sub with its text
def _atom_text(atom: Atom) -> str:
    match atom:
        case Fraction(top, bottom):
            return f"{_bracketed(str(top))}/{_bracketed(str(bottom))}"
        case Power(text):
            return f"^({text})"
        case Sub(text):
            return f"[{text}]"
        case Word(text):
            return text
    return atom


def _bracketed(part: str) -> str:
    """On one line, a sum or a product above or below the bar needs brackets."""
    depth = 0
    for character in part:
        depth += (character == "(") - (character == ")")
        if character == " " and not depth:
            return f"({part})"
    return part


def rounded(number: float, places: int = PLACES) -> str:
    """Rounded as by hand: a half goes up, and zero has no sign.

    >>> rounded(0.0625), rounded(-1e-17), rounded(-1.0023)
    ('0.063', '0.000', '−1.002')
    >>> rounded(1216.357, 1), rounded(1379331.333, 1)
    ('1216.4', '1,379,331.3')
    >>> rounded(2_296_704_340 / 400, 1)  # exactly 5,741,760.85
    '5,741,760.9'
    """
    return _rounded(float(number), places)


@lru_cache(maxsize=4096)  # a step shows each number several times
def _rounded(number: float, places: int) -> str:
    if not math.isfinite(number):
        return {math.inf: "∞", -math.inf: "−∞"}.get(number, "–")
    sure_places = 15 - len(f"{abs(number):.0f}")  # a float has about 15 digits
    without_noise = Decimal(f"{number:.{max(min(13, sure_places), places + 5)}f}")
    return _written(_BY_HAND.quantize(without_noise, Decimal(1).scaleb(-places)))


def _written(number: Decimal) -> str:
    number = number if number else abs(number)
    return f"{number:{',f' if abs(number) >= 10_000 else 'f'}}".replace("-", "−")


def number_in(text: str) -> float:
    """The number that `rounded` has printed.

    >>> number_in("−12,500.25")
    -12500.25
    """
    return float(text.replace(",", "").replace("−", "-"))


def places_for(size: float, places: int) -> int:
    """The decimal places for numbers of about this size: more if tiny, and fewer if huge.

    >>> places_for(9.3, 3), places_for(0.00042, 3), places_for(2.5e13, 3)
    (3, 6, 1)
    """
    if not 0 < size < math.inf:
        return places
    digits = math.floor(math.log10(size)) + 1  # before the point; 0.004 has −2
    if digits < -1:
        return max(places, 3 - digits)
    return min(places, max(1, 12 - digits))  # one place always shows that it may be rounded


def exact(number: float) -> str:
    """A value from a table, with no exponent.

    >>> exact(25.0), exact(-1e-7), exact(1000000001.5)
    ('25', '−0.0000001', '1,000,000,001.5')
    """
    return _written(Decimal(f"{number:.15g}"))


def measurement(number: float, spread: float, places: int = PLACES) -> str:
    """Such as a mean, of values that differ by about `spread`. Only rounding leaves last zeros.

    >>> measurement(46.25, 9), measurement(143 / 3, 9), measurement(10.0001, 9)
    ('46.25', '47.667', '10.000')
    >>> measurement(1e9 + 1.5, 2), measurement(0.000012, 0.00001), measurement(3e-17, 1)
    ('1,000,000,001.5', '0.000012', '0')
    """
    size = abs(number)
    noise = max(size * 4e-16, spread * 1e-13)
    if size <= noise:
        return "0"
    places = places_for(min(size, spread or size), places)
    places = min(places, max(1, 14 - math.floor(math.log10(size))))  # a float has no more digits
    places = min(places, 1) if spread >= 10_000 else places  # such as house prices
    text = rounded(number, places)
    is_exact = abs(round(float(number), places) - number) <= noise
    return text.rstrip("0").removesuffix(".") if is_exact else text


def plain(number: float, digits: int = 6) -> str:
    """To some significant digits, with no exponent and no zeros after the last digit.

    >>> plain(0.25), plain(1e-5), plain(-2.0), plain(2 / 3, digits=2)
    ('0.25', '0.00001', '−2', '0.67')
    """
    return f"{Decimal(f'{number + 0.0:.{digits}g}'):f}".replace("-", "−")


def apart(one: float, other: float, places: int) -> tuple[str, str]:
    """Two numbers, with as many places as it takes to show that they differ, if they do.

    >>> apart(0.2501, 0.25, 3), apart(0.1 + 0.2, 0.3, 3)
    (('0.2501', '0.2500'), ('0.300', '0.300'))
    """
    places = places_apart([one, other], places)
    return rounded(one, places), rounded(other, places)


def places_apart(numbers: Sequence[float], places: int) -> int:
    """The fewest places, from `places` up, at which numbers that differ are printed differently."""
    noise = 10.0 ** -max(MOST_PLACES, places + 3)
    pairs = [pair for pair in pairwise(sorted(numbers)) if pair[1] - pair[0] > noise]
    while any(rounded(low, places) == rounded(high, places) for low, high in pairs):
        places += 1
    return places


def signed(terms: Sequence[Term], sign: str, first: str = "") -> tuple[Term, ...]:
    """The terms of a sum or a difference. A long one is cut short with an ellipsis."""
    shown = [((f"{sign} " if index else first), *term) for index, term in enumerate(terms)]
    return (*shown[:MOST_TERMS], (f"{sign} …",)) if len(shown) > MOST_TERMS else tuple(shown)
