"""What a printout reveals about the library that made it. The tree is read without this."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from id3core.errors import UserError
from id3core.learn.settings import Settings

_NUMBER = r"\d+(?:\.\d+)?"
_SKLEARN = {"rules": "sklearn", "one_hot": False}  # its dummies are read back into attributes
_MANY_WAY = {"rules": "weka", "missing": "fractional"}


@dataclass(frozen=True)
class Program:
    name: str
    rounds: bool | None  # whether it prints its thresholds rounded, if that is known
    settings: Mapping[str, Any] = field(default_factory=dict)  # the nearest of ours
    rows: float | None = None  # how many it says that it learned from
    two_way: bool = True
    encodes: bool = False  # it takes only numbers, so categories were made dummies or codes
    is_followed: bool = True  # whether those settings choose splits as it does


# The programs that a heading reveals.
_HEADINGS = {
    "Id3": Program("Weka's Id3", False, {"rules": "weka"}, two_way=False),
    "CART Decision Tree": Program("Weka's SimpleCart", False, {"rules": "cart"}, is_followed=False),
    "RandomTree": Program("Weka's RandomTree", None, _MANY_WAY, two_way=False, is_followed=False),
    "REPTree": Program("Weka's REPTree", None, _MANY_WAY, two_way=False, is_followed=False),
    r"C5\.0 \[Release .*": Program(
        "C5.0", False, {"rules": "c45"}, two_way=False, is_followed=False
    ),
}


def program_of(text: str) -> Program | None:
    if "truncated branch of depth" in text:
        raise UserError(
            "scikit-learn has left out part of this tree. Print it again with "
            "export_text(tree, max_depth=100)."
        )
    leaves = re.findall(r"^[| ]*\|-+ (weights: \[.*\] )?class: ", text, re.MULTILINE)
    if len(leaves) == 1 or (leaves and " <= " in text):  # students copy the look, with =
        counts = " ".join(re.findall(r"weights: \[(.*?)\]", text))
        rows = _total(re.findall(_NUMBER, counts))
        return Program("scikit-learn", True, _SKLEARN, rows, encodes=True)
    if "digraph Tree" in text and (samples := re.search(r"samples = (\d+)(?![\d.%])", text)):
        return Program("scikit-learn", True, _SKLEARN, float(samples[1]), encodes=True)
    if root := re.search(r"^ *1\) root (\d+) ", text, re.MULTILINE):
        if "n, deviance, yval" in text:  # deviance ranks splits as information gain does
            return Program("R's tree", None, {"rules": "cart", "criterion": "gain"}, float(root[1]))
        return Program("rpart", None, {"rules": "rpart"}, float(root[1]))
    if kind := re.search(r"^[ \t]*J48 (un)?pruned tree", text, re.MULTILINE):
        return _j48(text, pruned=not kind[1])
    found = (each for line, each in _HEADINGS.items() if re.search(rf"(?m)^{line}\s*$", text))
    return next(found, None)


def _total(numbers: list[str]) -> float | None:
    return sum(map(float, numbers)) or None


def _j48(text: str, pruned: bool) -> Program:
    options = " ".join(re.findall(r"^(?:Options|Scheme):.*", text, re.MULTILINE))
    settings: dict[str, Any] = {"rules": "c45"} | ({} if pruned else {"prune": "none"})
    for switch, name, kind in (("C", "confidence", float), ("M", "min_branch", int)):
        if given := re.search(rf" -{switch} ({_NUMBER})", options):
            with suppress(ValueError):  # a number that J48 would have refused too
                Settings(**settings).changing(**{name: kind(given[1])})
                settings[name] = kind(given[1])
    leaves = re.findall(rf": .* \(({_NUMBER})(?:/[\d.]+)?\)\s*$", text, re.MULTILINE)
    return Program("J48", False, settings, _total(leaves), two_way=" -B" in options)
