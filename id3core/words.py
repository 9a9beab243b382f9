"""Counts, lists and capitals for sentences."""

from collections.abc import Sequence


def amount(number: float, places: int = 2, commas: bool = True) -> str:
    """A number of rows, which is fractional where rows have weights or are shared out.

    >>> amount(1200), amount(3.0), amount(52 / 15), amount(0.0012)
    ('1,200', '3', '3.47', '0.0012')
    """
    number = float(number)  # NumPy's own numbers are slow to compare and to format
    if number.is_integer():
        return f"{number:,.0f}" if commas else f"{number:.0f}"
    if 0 < number < 10**-places:
        return f"{number:.2g}"
    return f"{number:{',' if commas else ''}.{places}f}".rstrip("0").rstrip(".")


def counted(number: float, noun: str, plural: str = "") -> str:
    """
    >>> counted(1, "row"), counted(1200, "leaf", "leaves")
    ('1 row', '1,200 leaves')
    """
    return f"{amount(number)} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Sequence[str], most: int = 12) -> str:
    """Names for a sentence.

    >>> listed(["a", "b", "c"]), listed(["a", "b", "c", "d"], most=2)
    ('a, b and c', 'a, b and 2 more')
    """
    shown = list(names[:most]) + ([f"{len(names) - most:,} more"] if len(names) > most else [])
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def capitalised(text: str) -> str:
    """With a first capital. Unlike `str.capitalize`, it leaves the other letters alone.

    >>> capitalised("gain of WaitEstimate")
    'Gain of WaitEstimate'
    """
    return text[:1].upper() + text[1:]


def quoted(text: str, most: int = 60) -> str:
    """The start of some text, in quotation marks, for a message."""
    text = " ".join(text[: most * 4].split())
    return f"“{text[:most]}{'…' if len(text) > most else ''}”"
