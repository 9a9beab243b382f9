"""Numbers as people write them, and whether a column of them is codes or measurements."""

import re
from collections.abc import Iterable
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from id3core.data.dataset import Array, number_text

# Missing in any column of numbers. Beside codes such as 1 and 2, "None" and "-" are values.
NOT_AVAILABLE = r"(?i)\??|n\.?a\.?|n/a|nan|null|<na>|#n/a|#[a-z/0]+[!?]"
_NO_AMOUNT = NOT_AVAILABLE + r"|[-–—.]+"
NO_MEASUREMENT = _NO_AMOUNT + r"|none|missing"
# Digits that a float would spoil: a leading zero, or more than it can hold.
IDENTIFIER = r"0[0-9]+|[0-9]{16,}"
EXACT_BELOW = 2**53  # from here on, a float skips whole numbers

_POINT = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)"
_COMMA = r"[0-9]*,[0-9]+"
_GROUPED_POINT = r"[1-9][0-9]{0,2}(?:[,' ][0-9]{3})+(?:\.[0-9]+)?"
_GROUPED_COMMA = r"[1-9][0-9]{0,2}(?:[. ][0-9]{3})+(?:,[0-9]+)?"
_SIGNED = r"[-+]?[$€£]?(?:{})(?:[eE][-+]?[0-9]+)?(?: ?[%€])?"
_STYLES = {
    ".": _SIGNED.format(f"{_POINT}|{_GROUPED_POINT}"),
    ",": _SIGNED.format(f"[0-9]+|{_COMMA}|{_GROUPED_COMMA}"),
}
_WITH = {mark: re.compile(style) for mark, style in _STYLES.items()}
_AS_FLOAT = re.compile(r"-?(0|[1-9][0-9]{0,14})([.,](0|00|0{4,})|(\.[0-9]+)?[eE][-+][0-9]+)")
_SCALED = rf"[-+]?[$€£]?{_POINT} ?[kKM]"
_WITH_UNIT = re.compile(r"[-+]?[0-9][0-9.,]* ?(°[CF]?|[ckm]?[mg]|lbs?|km/h|mph|h|min|years?)")
_ANY = re.compile("|".join(_STYLES.values()))


def is_number(text: str) -> bool:
    """
    >>> [is_number(text) for text in ("-2.5", "1.234,5", "10-14", "5more")]
    [True, True, False, False]
    """
    return bool(_ANY.fullmatch(text.replace("−", "-")))


def decimal_marks(texts: Iterable[str]) -> set[str]:
    """The decimal marks that some text proves. 1,234 proves neither.

    >>> decimal_marks(["1,234", "12"]), decimal_marks(["1,234", "0,5"])
    (set(), {','})
    """
    fits = ([mark for mark in _WITH if _WITH[mark].fullmatch(text)] for text in set(texts))
    return {marks[0] for marks in fits if len(marks) == 1}


def matching(texts: pa.Array, pattern: str) -> Array:
    """Which texts match the whole pattern. A null does not."""
    found = pc.match_substring_regex(texts, f"^(?:{pattern})$")
    return found.fill_null(False).to_numpy(zero_copy_only=False)


def parse(texts: pa.Array | pa.ChunkedArray, mark: str) -> Array:
    """Texts as floats, with NaN for any that is not a number.

    >>> parse(pa.array(["1.234,5", " 0,5 ", "2.5", "NA"]), ",").tolist()
    [1234.5, 0.5, 2.5, nan]
    """
    with suppress(pa.ArrowInvalid):  # most columns need nothing more
        if mark == ".":
            return _floats(texts)
        if not pc.any(pc.match_substring(texts, ".")).as_py():
            return _floats(pc.replace_substring(texts, ",", "."))
    texts = pc.replace_substring(pc.utf8_trim_whitespace(texts), "−", "-")
    numbers = np.full(len(texts), np.nan)
    # A cell that only makes sense with the other mark was typed with that mark.
    for style in sorted(_STYLES, key=lambda style: style != mark):
        rows = np.flatnonzero(np.isnan(numbers))
        rows = rows[matching(texts.take(rows), _STYLES[style])]
        digits = pc.replace_substring_regex(texts.take(rows), f"[^0-9eE{style}-]", "")
        numbers[rows] = _floats(pc.replace_substring(digits, ",", "."))
    return numbers


def parse_scaled(texts: pa.Array) -> Array:
    """Amounts in thousands or millions, with NaN for any other text.

    >>> parse_scaled(pa.array(["125K", "$1.1M", "5"])).tolist()
    [125000.0, 1100000.0, nan]
    """
    scaled = matching(texts, _SCALED)
    for letter, power in (("[kK]", 3), ("M", 6)):
        texts = pc.replace_substring_regex(texts, f" ?{letter}$", f"e{power}")
    return np.where(scaled, parse(texts, "."), np.nan)


def unit_of(texts: Iterable[str]) -> str | None:
    """The one unit that all the texts end in.

    >>> unit_of(["70 kg", "55.5kg"]), unit_of(["1 m", "80 cm"])
    ('kg', None)
    """
    given = (text for text in texts if not re.fullmatch(_NO_AMOUNT, text))
    units = {found and found[1] for found in map(_WITH_UNIT.fullmatch, given)}
    return units.pop() if len(units) == 1 else None


def written_amounts(texts: Iterable[str]) -> list[str]:
    """The texts less any gaps, if all are amounts and some have a unit, a K or an M.

    >>> written_amounts(["70 kg", "-", "65"]), written_amounts(["70 kg", "heavy"])
    (['70 kg', '65'], [])
    """
    amounts = []
    for text in texts:
        if _WITH_UNIT.fullmatch(text) or is_scaled(text) or is_number(text):
            amounts.append(text)
        elif not re.fullmatch(_NO_AMOUNT, text):
            return []
    return [] if all(map(is_number, amounts)) else amounts


def is_scaled(text: str) -> bool:
    return bool(re.fullmatch(_SCALED, text))


def _floats(texts: pa.Array | pa.ChunkedArray) -> Array:
    return texts.cast(pa.float64()).to_numpy(zero_copy_only=False)


def is_unavailable(text: str) -> bool:
    return bool(re.fullmatch(NOT_AVAILABLE, text))


def plain_code(text: str) -> str:
    """A whole number without the decimals that pandas and MATLAB add. Other text is unchanged.

    >>> [plain_code(text) for text in ("1.0", "2.000e+00", "007", "1.5", "1e3")]
    ['1', '2', '007', '1.5', '1e3']
    """
    if _AS_FLOAT.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return number_text(number)
    return text


def are_whole(numbers: Array) -> bool:
    return bool((numbers == np.floor(numbers)).all())


def are_codes(distinct: Array, rows: int) -> bool:
    """Whether numbers stand for categories: small whole ones, or a few that keep coming back.

    >>> are_codes(np.array([0, 2, 4, 8]), 10), are_codes(np.array([65, 70, 85]), 5)
    (True, False)
    """
    if len(distinct) > 10 or not are_whole(distinct):
        return False
    return bool((np.abs(distinct) <= 10).all()) or len(distinct) <= min(5, rows / 4)
