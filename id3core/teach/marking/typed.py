"""Numbers as a student types them: a decimal, a fraction, or the arithmetic itself."""

import ast
import math
import operator
import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from simpleeval import InvalidExpression, simple_eval

Typed = str | float | None  # from a text box or a spreadsheet cell; None or "" is no answer

LONGEST = 200  # characters
LARGEST = 1e9
LEAST_PLACES = 2  # spreadsheets drop trailing zeros, so 0.5 is read as 0.50
MOST_PLACES = 9  # further digits are the calculator's float noise
FRACTION_PLACES = 4
FLOAT_NOISE = 1e-12

_DECIMAL = r"(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,2})?"
_FUNCTION = r"(?:log10|log2|log|lg|ln|sqrt)"
_ARGUMENT = rf"(?:\d+/\d+(?![\d.])|{_DECIMAL})"  # without brackets, ln 0.64/0.69 is a quotient
_GROUPED = re.compile(r"[1-9]\d{0,2}([,. ]\d{3})+")
_UNDEFINED = re.compile(r"undef(ined)?|nan|-?(inf(inity)?|∞)|#num!|(math )?error")
_SIGNS = str.maketrans(
    {"−": "-", "–": "-", "÷": "/", "×": "*", "x": "*", "·": "*", "⋅": "*", "∗": "*"}
    | {"^": "**", "²": "**2", "³": "**3", "√": "sqrt", "₀": "0", "₁": "1", "₂": "2", "_": ""}
    | {"[": "(", "]": ")", "{": "(", "}": ")"}
    | {"½": "(1/2)", "⅓": "(1/3)", "⅔": "(2/3)", "¼": "(1/4)", "¾": "(3/4)"}
)
_EQUALS = re.compile("[=≈~]")
# From arithmetic as it is written on paper to Python's, in this order.
_REWRITES = [
    (r"(bits?|rows?)$|(?<=\d)\.$|\b(math|np)\.", ""),
    # LOG(9/14, 2) and log(14, 2) name their base, but log(0,2) has a decimal comma.
    (r"log\(([^(),;]*[./][^(),;]*|[1-9]\d*)[,;]\s*2\)", r"log2(\1)"),
    (r",", "."),
    (r"\s*(out )?of\s*", "/"),  # 22 of 24
    # With no number after them, these digits are no base: log(9)/log2, and log2/5.
    (r"(?<=/)\s*log(2|10)(?!\s*[\d.(])", r"log(\1)"),
    (r"log(2|10)(/\d+)", r"log(\1\2)"),
    (rf"(log10|log2|log(?!10|2)|lg|ln|sqrt)\s*({_ARGUMENT})", r"\1(\2)"),  # ln2, log₂9/14
    (rf"({_FUNCTION}\s*\()|([\d.)])\s*(?=[(ls])", lambda found: found[1] or f"{found[2]}*"),
    (r"\)\s*(?=[\d.])", ")*"),
]
_ARITHMETIC = re.compile(rf"(?:[\d.e+*/() -]|{_FUNCTION})+")
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,  # in floats, so that a tower of powers overflows at once
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
# The books' plain "log" is to base 2. Log 0 is huge but finite, so that 0 log 0 is 0.
_LOGARITHMS = {
    name: lambda number, base=base: math.log(number, base) if number else -1e99
    for name, base in {"log2": 2, "log": 2, "lg": 2, "ln": math.e, "log10": 10}.items()
}
_FUNCTIONS = {**_LOGARITHMS, "sqrt": math.sqrt}


class Number(NamedTuple):
    value: float
    places: int

    def rounds(self, exact: float, slack: float = 0.0) -> bool:
        """Whether this is a correct rounding of `exact`. A half may go either way."""
        return abs(self.value - exact) <= half_unit(self.places) + slack + FLOAT_NOISE


@lru_cache(maxsize=32)
def half_unit(places: int) -> float:
    """How far a correct rounding to these places can be from the exact number."""
    return 0.5 * 10.0 ** -min(max(places, LEAST_PLACES), MOST_PLACES)


def text_of(typed: Typed) -> str:
    return "" if typed is None else str(typed).strip()


def read_number(typed: Typed) -> Number | None:
    """
    >>> read_number("0,940 bits"), read_number("1/4"), read_number("lots")
    (Number(value=0.94, places=3), Number(value=0.25, places=4), None)
    >>> read_number("−2 × (1/2) log₂ 1/2"), read_number("38.5%")
    (Number(value=1.0, places=4), Number(value=0.385, places=3))
    """
    text = _sides(typed)[-1]  # of "0.940 - 0.693 = 0.247", the result
    if found := re.fullmatch(rf"([+-]?{_DECIMAL})\s*(%?)", text):
        decimal = Decimal(found[1]).scaleb(-2 if found[2] else 0)
        number = Number(float(decimal), max(0, -int(decimal.as_tuple().exponent)))
    else:
        # Arithmetic is only as precise as the rounded numbers that went into it.
        decimals = max(map(len, re.findall(r"\.(\d+)", text)), default=0)
        number = Number(_evaluated(text), {0: FRACTION_PLACES, 2: 2}.get(decimals, 3))
    return number if abs(number.value) < LARGEST else None


def _sides(typed: Typed) -> list[str]:
    """What is between the equals signs, as Python would write it."""
    text = text_of(typed).lower()
    if len(text) > LONGEST:
        return [""]
    text = unicodedata.normalize("NFKC", text.translate(_SIGNS))  # as full-width keyboards type
    sides = [side.strip() for side in _EQUALS.split(text)]
    for pattern, replacement in _REWRITES:
        sides = [re.sub(pattern, replacement, side).strip() for side in sides]  # type: ignore[call-overload]
    return sides


def terms_of(typed: Typed) -> list[float]:
    """The terms of the first typed sum, with its brackets multiplied out. They show the method.

    >>> terms_of("Gain = 1 - (0.5 + 1)/2 = 0.25"), terms_of("0.25")
    ([1.0, -0.25, -0.5], [0.25])
    """
    side = next((side for side in _sides(typed) if math.isfinite(_evaluated(side))), None)
    return [] if side is None else _terms(ast.parse(side, mode="eval").body)


def _terms(sum_: ast.expr) -> list[float]:
    match sum_:
        case ast.UnaryOp(ast.USub(), inside):
            return [-each for each in _terms(inside)]
        case ast.BinOp(left, ast.Add(), right):
            return _terms(left) + _terms(right)
        case ast.BinOp(left, ast.Sub(), right):
            return _terms(left) + [-each for each in _terms(right)]
        case ast.BinOp(left, ast.Div(), right):
            divisor = _evaluated(ast.unparse(right))
            return [each / divisor for each in _terms(left)]
        case ast.BinOp(left, ast.Mult(), right):
            factor, terms = sorted((_terms(left), _terms(right)), key=len)
            return [sum(factor) * each for each in terms]
    return [_evaluated(ast.unparse(sum_))]


def _evaluated(text: str) -> float:
    """NaN where it is not arithmetic."""
    if not _ARITHMETIC.fullmatch(text):
        return math.nan
    try:
        return float(simple_eval(text, _OPERATORS, _FUNCTIONS, names={}))
    except (InvalidExpression, SyntaxError, ArithmeticError, ValueError, TypeError):
        return math.nan


def read_count(typed: Typed, out_of: float) -> Number | None:
    """A number of rows, or a share of the `out_of` rows there are: 5/14, 5 of 14 or 35.7%.

    >>> read_count("1,200", 5000).value, read_count("5/14", 14).value, read_count("-1", 14)
    (1200.0, 5.0, None)
    """
    text = text_of(typed)
    if out_of >= 1000 and _GROUPED.fullmatch(text):
        text = re.sub(r"\D", "", text)
    top, _, bottom = _sides(text)[-1].partition("/")
    count = read_number(top if bottom.strip() == f"{out_of:.12g}" else text)
    if count and text.endswith("%"):
        rows = round(count.value * out_of)
        count = Number(float(rows), 0) if out_of and count.rounds(rows / out_of) else None
    return count if count and count.value >= 0 else None


def says_undefined(typed: Typed) -> bool:
    """Whether this is what a calculator shows for log 0."""
    return bool(_UNDEFINED.fullmatch(text_of(typed).lower().translate(_SIGNS)))
