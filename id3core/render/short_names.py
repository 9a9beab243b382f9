"""Long names, cut short for a diagram."""

from collections.abc import Iterable

_LONGEST_LABEL = 80


def shortened(text: str) -> str:
    """A long text keeps both ends, since names often differ only at one of them."""
    if len(text) <= _LONGEST_LABEL:
        return text
    return f"{text[:45]}…{text[-25:]}"


def told_apart(name: str, names: Iterable[str]) -> str:
    """One of some names, shortened, with its number among any that would then look the same."""
    short = shortened(name)
    if short == name:
        return name
    alike = [each for each in names if shortened(each) == short]
    return short if len(alike) < 2 else f"{short} ({alike.index(name) + 1})"
