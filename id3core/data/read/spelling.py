"""When two spellings are one value."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal
from difflib import SequenceMatcher

from id3core.data.names import folded, loose
from id3core.data.read.numerals import is_number
from id3core.data.write import unguarded

NUMBER = "<number>"
DASHES = ("-", "--", "–", "—")
_INVISIBLE = dict.fromkeys(map(ord, "\0\u200b\u2060\ufeff")) | {0xA0: " ", 0x0D: None}
_LOOKALIKES = str.maketrans("–—’Oo", "--'00")
_INITIALS = {"Y": "yes", "y": "yes", "N": "no", "n": "no"}
_GENOTYPE = re.compile(r"(?:([a-z])\1)+")
_YES = {"yes", "si", "sí", "sì"}


def cleaned(text: str) -> str:
    r"""Text without the differences that nobody can see.

    >>> cleaned(" Sunny\u00a0"), cleaned("na\u0303o") == "não"
    ('Sunny', True)
    """
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    return unguarded(text.strip())


def pattern_of(cell: str) -> str:
    """What a cell has in common with others: D1 and D2 are alike, and so are 5.1 and 70."""
    return "" if cell == "?" else NUMBER if is_number(cell) else re.sub(r"\d+", "#", cell)


def is_code(key: str, keys: Mapping[str, object]) -> bool:
    """Whether letter case may carry meaning, as in AA, Aa and AaBb. No beside Yes is a word."""
    if key == "no" and not _YES.isdisjoint(keys):
        return False
    return sum(map(str.isalpha, key)) <= 2 or bool(_GENOTYPE.fullmatch(key))


def strays(counts: Mapping[str, int]) -> tuple[dict[str, str], list[list[str]]]:
    """Each stray spelling with the usual one, and the groups of codes that differ only in case.

    >>> strays({"Sunny": 4, "sunny": 1, "Aa": 3, "AA": 1})
    ({'sunny': 'Sunny'}, [['Aa', 'AA']])
    """
    groups = defaultdict(list)
    for value in counts:
        groups[folded(value)].append(value)
    usual: dict[str, str] = {}
    codes = []
    for key, group in groups.items():
        if len(group) > 1 and is_code(key, groups):
            codes.append(group)
        else:
            commonest = max(group, key=counts.__getitem__)
            usual |= {value: commonest for value in group if value != commonest}
    return usual, codes


def typos(counts: Mapping[str, int]) -> dict[str, str]:
    """Each rare value that is one keystroke away from a more common one, or looks like it.

    >>> typos({"Sunny": 4, "Sunyn": 1, "aisle 1": 8, "aisle 2": 1})
    {'Sunyn': 'Sunny'}
    """
    by_count = sorted(counts, key=counts.__getitem__)
    usual = {_bare(value): value for value in by_count}
    lookalikes = {v: usual[_bare(v)] for v in counts if folded(v) != folded(usual[_bare(v)])}
    return lookalikes | {
        rare: common
        for common in by_count
        for rare, seldom in counts.items()
        if seldom < counts[common] and seldom <= max(1, counts[common] // 50)
        if _is_one_key_apart(folded(rare), folded(common))
    }


def _bare(value: str) -> str | Decimal:
    """The same for No and No., for 20-30 and 20–30, for 0 and O, and for Y and Yes."""
    value = re.sub(r"</?\w+>|(?<=\w)\.$", "", value)
    return loose(_INITIALS.get(value, value).translate(_LOOKALIKES))


def _is_one_key_apart(one: str, other: str) -> bool:
    if one == other or abs(len(one) - len(other)) > 1 or not 3 <= max(len(one), len(other)) <= 40:
        return False
    if one[:1] != other[:1] and len(one) < 5:
        return False  # none and one, cold and mold
    if re.findall(r"[\d<>=+-]", one) != re.findall(r"[\d<>=+-]", other):
        return False  # ranges and numbered things are meant to look alike
    shared = sum(block.size for block in SequenceMatcher(None, one, other).get_matching_blocks())
    return shared >= max(len(one), len(other)) - 1
