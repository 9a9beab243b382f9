"""Counts, lists and capitals for sentences."""

from collections.abc import Sequence

from id3core.formula import plain, rounded

NOISE = 1e-10  # what adding and subtracting fractions of rows may leave over


def amount(number: float, places: int = 2, commas: bool = True) -> str:
    """A number of rows, which is fractional where rows have weights or are shared out.

    It looks like a whole number only if it is one.

    >>> amount(1200), amount(3.0), amount(52 / 15), amount(0.000012), amount(3.001)
    ('1,200', '3', '3.47', '0.000012', '3.00')
    >>> amount(-8.9e-16), amount(0.1 * 3 + 0.7), amount(-1.5)
    ('0', '1', '−1.5')
    """
    number = float(number)  # NumPy's own numbers are slow to compare and to format
    if number < -NOISE:
        return f"−{amount(-number, places, commas)}"
    if abs(number - (nearest := round(number))) <= NOISE:
        return f"{nearest:,}" if commas else str(nearest)
    if number < 10 ** (1 - places) and places:
        return plain(number, digits=2)
    whole, _, decimals = rounded(number, places).partition(".")
    whole = whole.replace(",", "")
    whole = f"{int(whole):,}" if commas else whole
    return f"{whole}.{decimals.rstrip('0') or decimals}".removesuffix(".")


def agreeing(number: float, singular: str, plural: str) -> str:
    """The word that goes with a count, as that count is printed.

    >>> agreeing(1, "is", "are"), agreeing(0.1 * 3 + 0.7, "is", "are"), agreeing(0, "is", "are")
    ('is', 'is', 'are')
    """
    return singular if abs(abs(number) - 1) <= NOISE else plural


def counted(number: float, noun: str, plural: str = "") -> str:
    """
    >>> counted(1, "row"), counted(1200, "leaf", "leaves")
    ('1 row', '1,200 leaves')
    """
    return f"{amount(number)} {agreeing(number, noun, plural or noun + 's')}"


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
