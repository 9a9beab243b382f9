"""Courses disagree about ID3 and its successors. A rule set records one course's answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np

from id3core.data.dataset import Array
from id3core.learn.measures import TIE
from id3core.learn.selection import Quinlan, Selection
from id3core.learn.split import ByValue, OnCategory, Subsets


@dataclass(frozen=True)
class RuleSet:
    name: str
    title: str  # fits "the ... rules" and "the ... tree"
    choice: str  # in a list to choose from: whose it is
    summary: str
    algorithm: str = "ID3"
    stop_below: float = 0.0  # a best gain under this makes a leaf; 0 splits even at zero gain
    mixed_leaf: Literal["majority", "first_row"] = "majority"
    empty_branch: Literal["parent_majority", "omit", "collapse", "no_class"] = "parent_majority"
    binary_only: bool = False
    categories: type[OnCategory] = ByValue  # how a categorical attribute splits
    selection: type[Selection] = Selection
    always_prunes: tuple[str, ...] = ()  # pruners that run first, whatever the setting
    usual: Mapping[str, Any] = field(default_factory=dict)  # its own defaults for the settings


RULE_SETS = {
    rules.name: rules
    for rules in (
        RuleSet(
            "textbook",
            "Textbook",
            "ID3: Mitchell, Russell & Norvig",
            "ID3 as in Mitchell and in Russell & Norvig, and as Han & Kamber and Zhou begin. It "
            "splits even at zero gain, and gives an empty branch its parent's majority.",
        ),
        RuleSet(
            "c45",
            "C4.5",
            "C4.5: Quinlan, Weka's J48",
            "Quinlan's C4.5 as Weka's J48 runs it, and as in Witten & Frank: gain ratio, "
            "fractional rows for missing values, and pessimistic pruning.",
            algorithm="C4.5",
            stop_below=1e-6,
            selection=Quinlan,
            always_prunes=("useless",),
            usual={
                "criterion": "gain_ratio",
                "missing": "fractional",
                "min_branch": 2,
                "prune": "pessimistic",
            },
        ),
        RuleSet(
            "cart",
            "CART",
            "CART: Breiman, Tan, Han, ISLR",
            "Breiman's CART, as in Tan, in Han & Kamber, in ISLR and in R's rpart: two-way splits "
            "by the Gini index, on thresholds and on subsets of values. It is not pruned.",
            algorithm="CART",
            categories=Subsets,
            usual={"criterion": "gini_index", "missing": "commonest"},
        ),
        RuleSet(
            "weka",
            "Weka Id3",
            "ID3: Weka's Id3",
            "As Weka's Id3, which is not its J48: stops at zero gain, and gives an empty branch "
            "no class.",
            stop_below=1e-6,
            empty_branch="no_class",
        ),
        RuleSet(
            "r",
            "R script",
            "ID3: a course's R script",
            "One course's ID3 script in R, which is not rpart: stops at zero gain, labels a mixed "
            "leaf by its first row, and makes no empty branch.",
            stop_below=TIE,
            mixed_leaf="first_row",
            empty_branch="omit",
        ),
        RuleSet(
            "matlab",
            "MATLAB script",
            "ID3: a course's MATLAB script",
            "One course's ID3 script in MATLAB, which is not fitctree: two values a column, and a "
            "split with an empty branch becomes a majority leaf.",
            empty_branch="collapse",
            binary_only=True,
        ),
    )
}


class TieRule(NamedTuple):
    title: str
    attribute: str  # ends "a tie goes to ..."
    label: str
    by_name: bool = False
    backwards: bool = False

    def preference(self, names: Sequence[str]) -> Array:
        """The positions of the names, from the one that wins every tie.

        >>> TIE_RULES["alphabetical_last"].preference(["b", "C", "a"]).tolist()
        [1, 0, 2]
        """
        order = np.arange(len(names))
        if self.by_name:
            order = np.array(
                sorted(range(len(names)), key=lambda at: (names[at].casefold(), names[at]))
            )
        return order[::-1] if self.backwards else order


_A_FIRST, _Z_FIRST = "the first in alphabetical order", "the last in alphabetical order"
TIE_RULES = {
    "first": TieRule("First in the table", "the leftmost", "the class seen first"),
    "last": TieRule("Last in the table", "the rightmost", "the class seen last", backwards=True),
    "alphabetical": TieRule("First alphabetically", _A_FIRST, _A_FIRST, by_name=True),
    "alphabetical_last": TieRule("Last alphabetically", _Z_FIRST, _Z_FIRST, True, True),
}
