"""Read a typed condition, such as "Outlook=Sunny", as a split and one of its branches."""

import re

from id3core.data.dataset import MISSING_TEXT, Dataset
from id3core.data.names import Vocabulary
from id3core.errors import UserError
from id3core.learn.signs import CUTS, spelled
from id3core.learn.split import KINDS, ByValue, Known, Split
from id3core.words import listed

_NAME_END = re.compile(rf"(?={spelled('=', *CUTS)}|{{|$)")


def parse_branch(dataset: Dataset, attribute: int, text: str) -> tuple[Split, int]:
    """A split that has the branch so named, and the branch's number in it."""
    column, text = dataset.attributes[attribute], text.strip()
    for kind in KINDS:
        if parsed := kind.parse(attribute, column, text):
            return parsed
    name = column.name
    if text in (MISSING_TEXT, "missing"):
        split = (
            Known(attribute, name) if column.numeric else ByValue(attribute, name, column.domain)
        )
        return split, split.branches
    if column.numeric:
        raise UserError(f"{name} is a number. Write “{name}<=NUMBER” or “{name}>NUMBER”.")
    values = [*column.domain, *([MISSING_TEXT] if column.has_missing else [])]
    raise UserError(f"“{text}” names no value of {name}. It has {listed(values)}.")


def parse_attribute(dataset: Dataset, text: str) -> tuple[int, str]:
    """The attribute that some text starts with, and the rest. A name may itself hold = or >."""
    names = Vocabulary([column.name for column in dataset.attributes])
    ends = [len(text[: sign.start()].rstrip()) for sign in _NAME_END.finditer(text)]
    for end in reversed(ends):
        if (attribute := names.find(text[:end])) is not None:
            return attribute, text[end:]
    return dataset.index(text[: ends[0]]), ""


def parse_condition(dataset: Dataset, text: str) -> tuple[Split, int]:
    """Reads "Outlook=Sunny", "degrees<=26", "age in {youth, senior}" or "Wind is missing"."""
    attribute, rest = parse_attribute(dataset, text)
    return parse_branch(dataset, attribute, re.sub(rf"^\s*{spelled('=')}", "", rest))
