"""Courses disagree about ID3's corner cases. A rule set records one course's answers."""

from dataclasses import dataclass
from typing import Literal

TIE = 1e-12  # scores this close are equal, so that float noise decides nothing


@dataclass(frozen=True)
class RuleSet:
    name: str
    title: str
    summary: str
    stop_below: float = 0.0  # a best gain under this makes a leaf; 0 splits even at zero gain
    mixed_leaf: Literal["majority", "first_row"] = "majority"
    empty_branch: Literal["parent_majority", "omit", "collapse", "no_class"] = "parent_majority"
    binary_only: bool = False


RULE_SETS = {
    rules.name: rules
    for rules in (
        RuleSet(
            "textbook",
            "Textbook",
            "As in Mitchell and in Russell & Norvig: splits even at zero gain, and gives an "
            "empty branch its parent's majority.",
        ),
        RuleSet(
            "r",
            "R",
            "Stops at zero gain, labels a mixed leaf by its first row, and makes no empty branch.",
            stop_below=TIE,
            mixed_leaf="first_row",
            empty_branch="omit",
        ),
        RuleSet(
            "matlab",
            "MATLAB",
            "Two values per column. A split with an empty branch becomes a majority leaf.",
            empty_branch="collapse",
            binary_only=True,
        ),
        RuleSet(
            "weka",
            "Weka",
            "As Weka's Id3: stops at zero gain, and gives an empty branch no class.",
            stop_below=1e-6,
            empty_branch="no_class",
        ),
    )
}
