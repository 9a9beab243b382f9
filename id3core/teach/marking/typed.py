"""Numbers and names as a student types them."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

Typed = str | float | None  # from a text box or a spreadsheet cell; None or "" is no answer

LONGEST = 40  # characters
LARGEST = 1e9
LEAST_PLACES = 2  # spreadsheets drop trailing zeros, so 0.5 is read as 0.50
MOST_PLACES = 9  # further digits are the calculator's float noise
FRACTION_PLACES = 4

_DECIMAL = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,2})?"
_NUMBER = re.compile(rf"[=≈~]?\s*({_DECIMAL})(?:\s*/\s*({_DECIMAL}))?\s*(?:bits?|rows?)?")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,. ]\d{3})+")
_UNDEFINED = re.compile(r"undef(ined)?|nan|-?(inf(inity)?|∞)|#num!|(math )?error")
_SIGNS = str.maketrans({"−": "-", "–": "-", ",": ".", "÷": "/"})


class Number(NamedTuple):
    value: float
    places: int

    def rounds(self, exact: float, slack: float = 0.0) -> bool:
        """Whether this is a correct rounding of `exact`. A half may go either way."""
        half = 0.5 * 10.0 ** -min(max(self.places, LEAST_PLACES), MOST_PLACES)
        return abs(self.value - exact) <= half + slack + 1e-12


def text_of(typed: Typed) -> str:
    return "" if typed is None else str(typed).strip()


def read_number(typed: Typed) -> Number | None:
    """
    >>> read_number("0,940 bits"), read_number("1/4"), read_number("lots")
    (Number(value=0.94, places=3), Number(value=0.25, places=4), None)
    """
    text = text_of(typed)
    match = _NUMBER.fullmatch(text.lower().translate(_SIGNS)) if len(text) <= LONGEST else None
    if match is None:
        return None
    top, bottom = match.groups()
    if abs(float(top)) >= LARGEST * abs(float(bottom or 1)):
        return None  # which also refuses a division by zero
    if bottom is None:
        return Number(float(top), max(0, -int(Decimal(top).as_tuple().exponent)))
    return Number(float(top) / float(bottom), FRACTION_PLACES)


def read_count(typed: Typed, out_of: int) -> int | None:
    """A whole number of rows, or a share such as 5/14 of the `out_of` rows there are.

    >>> read_count("1,200", 5000), read_count("5/14", 14), read_count("2.5", 14)
    (1200, 5, None)
    """
    text = text_of(typed)
    if out_of >= 1000 and _GROUPED.fullmatch(text):
        text = re.sub(r"\D", "", text)
    top, _, bottom = text.partition("/")
    whole = read_number(top if bottom.strip() == str(out_of) else text)
    if whole is None or whole.value < 0 or not whole.value.is_integer():
        return None
    return int(whole.value)


def says_undefined(typed: Typed) -> bool:
    """Whether this is what a calculator shows for log 0."""
    return bool(_UNDEFINED.fullmatch(text_of(typed).lower().translate(_SIGNS)))


def named(typed: str, names: Sequence[str]) -> str | None:
    """The name meant, forgiving case and outer spaces where that leaves no doubt."""
    if typed in names:
        return typed
    alike = [name for name in names if name.strip().casefold() == typed.strip().casefold()]
    return alike[0] if len(alike) == 1 else None
