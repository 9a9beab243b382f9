"""Courses disagree about ID3 and its successors. A rule set follows one book or program."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

import numpy as np

from id3core.data.dataset import Array
from id3core.learn.measures import TIE
from id3core.learn.selection import InOrderOfMeans, Quinlan, Selection
from id3core.learn.split import ByValue, OnCategory, Subsets


@dataclass(frozen=True)
class RuleSet:
    name: str  # stored in saved work and in links, so it never changes, and nor does its tree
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
    always_prunes: tuple[str, ...] = ()  # pruners that judge a grown tree, whatever the setting
    usual: Mapping[str, Any] = field(default_factory=dict)  # the settings that its source needs
    stops_at_equal_rows: bool = False  # a node is a leaf if no attribute has two values there
    limits: str = ""  # where its source may give another tree


_NO_PRUNING_OR_LIMITS = {"prune": "none", "min_rows": 2, "min_branch": 0}

_BOOKS = (
    RuleSet(
        "textbook",
        "Textbook",
        "Mitchell; Russell & Norvig (ID3)",
        "ID3 as in Mitchell and in Russell & Norvig: information gain, and a branch for each "
        "value. It splits even at zero gain, and gives an empty branch its parent's majority.",
        usual={"criterion": "gain"},
    ),
    RuleSet(
        "han",
        "Han & Kamber",
        "Han & Kamber (information gain)",
        "The book's first tree: information gain, and a branch for each value. For its two-way "
        "splits by the Gini index, choose CART.",
        usual={"criterion": "gain", "midpoints": "all"},
    ),
    RuleSet(
        "cart",
        "CART",
        "Breiman (CART); Han's Gini index",
        "Breiman's CART, and the Gini example of Han & Kamber: two-way splits by the Gini index, "
        "on thresholds and on subsets of values. The tree is grown in full.",
        algorithm="CART",
        categories=Subsets,
        usual={"criterion": "gini_index", "missing": "commonest"},
    ),
    RuleSet(
        "tan",
        "Tan",
        "Tan, Steinbach & Kumar (Gini)",
        "As in the book's exercises: a branch for each value, and the lowest Gini index wins. For "
        "its pessimistic error, prune by cost-complexity. For two-way splits, choose CART.",
        usual={"criterion": "gini_index", "midpoints": "all", "alpha": 0.5},
        stops_at_equal_rows=True,
    ),
    RuleSet(
        "witten",
        "Witten & Frank",
        "Witten & Frank (gain ratio)",
        "As the book calculates by hand: the gain and then the gain ratio, fractional rows for "
        "missing values, and pessimistic pruning with z = 0.69. For Weka's output, choose J48.",
        usual={
            "criterion": "gain_ratio",
            "missing": "fractional",
            "midpoints": "all",
            "prune": "pessimistic_plain",
            "z": 0.69,
        },
    ),
    RuleSet(
        "zhou",
        "Zhou",
        "Zhou (the watermelon book)",
        "As in Zhou's Machine Learning: information gain, and fractional rows for missing values. "
        "If you choose reduced-error pruning, a tie keeps the split.",
        usual={
            "criterion": "gain",
            "missing": "fractional",
            "midpoints": "all",
            "prune_tie": "keep",
        },
        stops_at_equal_rows=True,
        limits="The book breaks ties freely. In its pruning example, split the root on 脐部.",
    ),
)
_PROGRAMS = (
    RuleSet(
        "weka",
        "Weka Id3",
        "Weka's Id3",
        "Weka's Id3, which is not J48: it stops at zero gain, and gives an empty branch no class.",
        stop_below=1e-6,
        empty_branch="no_class",
        usual={"criterion": "gain", **_NO_PRUNING_OR_LIMITS},
        limits="Weka's Id3 accepts no numeric attributes and no missing values.",
    ),
    RuleSet(
        "c45",
        "C4.5",
        "Weka's J48 (Quinlan's C4.5)",
        "Quinlan's C4.5 as Weka's J48 runs it by default: gain ratio, fractional rows for missing "
        "values, and pessimistic pruning.",
        algorithm="C4.5",
        stop_below=1e-6,
        selection=Quinlan,
        always_prunes=("useless",),
        usual={
            "criterion": "gain_ratio",
            "missing": "fractional",
            "min_rows": 2,
            "min_branch": 2,
            "prune": "pessimistic",
            "confidence": 0.25,
        },
    ),
    RuleSet(
        "rpart",
        "rpart",
        "R's rpart",
        "CART as rpart runs it by default: a split needs 20 rows and a branch 7, and the tree is "
        "pruned with cp = 0.01. So a table of fewer than 20 rows gives one leaf.",
        algorithm="CART",
        stop_below=TIE,
        categories=Subsets,
        usual={
            "criterion": "gini_index",
            "missing": "commonest",
            "max_depth": 30,
            "min_rows": 20,
            "min_branch": 7,
            "prune": "cp",
            "cp": 0.01,
            "label_tie": "alphabetical",
        },
        limits="rpart's tree can differ where scores tie, or where values are missing, because "
        "ID3 Lab has no surrogate splits.",
    ),
    RuleSet(
        "sklearn",
        "scikit-learn",
        "Python's scikit-learn",
        "DecisionTreeClassifier as it runs by default, on one-hot encoded attributes: two-way "
        "splits by the Gini index. The tree is grown in full.",
        algorithm="CART",
        categories=Subsets,
        usual={
            "criterion": "gini_index",
            "missing": "commonest",
            "midpoints": "all",
            "one_hot": True,
            "label_tie": "alphabetical",
            **_NO_PRUNING_OR_LIMITS,
        },
        limits="scikit-learn's tree can differ where attributes tie, because it chooses at random, "
        "or where values are missing.",
    ),
)
_SCRIPTS = (
    RuleSet(
        "r",
        "R script",
        "id3.r (original script)",
        "One course's own ID3 script in R, which is not rpart. It stops at zero gain, gives a "
        "mixed leaf its first row's class, and makes no empty branch.",
        stop_below=TIE,
        mixed_leaf="first_row",
        empty_branch="omit",
        usual={"criterion": "gain", **_NO_PRUNING_OR_LIMITS},
    ),
    RuleSet(
        "matlab",
        "MATLAB script",
        "decision_tree.m (original script)",
        "One course's own ID3 script in MATLAB, which is not fitctree. Each column has two values, "
        "and a split with an empty branch becomes a majority leaf.",
        empty_branch="collapse",
        binary_only=True,
        usual={"criterion": "gain", **_NO_PRUNING_OR_LIMITS},
    ),
)
RULE_SETS = {rules.name: rules for rules in (*_BOOKS, *_PROGRAMS, *_SCRIPTS)}


def _for_numbers(name: str, criterion: str, summary: str, **changes: Any) -> RuleSet:
    """A rule set as it is for a target that is a number."""
    rules = RULE_SETS[name]
    usual = {**rules.usual, "criterion": criterion, "midpoints": "all", "label_tie": "first"}
    if usual.get("prune") == "pessimistic_plain":  # it needs a count of mistakes
        usual["prune"] = "none"
    return replace(rules, summary=summary, usual=usual, **changes)


_REDUCTION = (
    "ID3 for a number: standard deviation reduction, and a branch for each value. A leaf predicts "
    "its mean, and an empty branch its parent's."
)
_FRACTIONS = f"{_REDUCTION} A row with a missing value is shared between the branches."
# The other programs and scripts cannot predict a number.
NUMBER_RULE_SETS = {
    rules.name: rules
    for rules in (
        _for_numbers("textbook", "sdr", _REDUCTION),
        _for_numbers("han", "sdr", _REDUCTION, choice="Han & Kamber"),
        _for_numbers(
            "cart",
            "squared_error",
            "Breiman's regression tree: two-way splits by the squared error, on thresholds and on "
            "subsets of values. A leaf predicts its mean. The tree is grown in full.",
            choice="Breiman (CART); least squares",
        ),
        _for_numbers("tan", "sdr", _REDUCTION, choice="Tan, Steinbach & Kumar"),
        _for_numbers("witten", "sdr", _FRACTIONS, choice="Witten & Frank"),
        _for_numbers("zhou", "sdr", _FRACTIONS, limits=""),
        _for_numbers(
            "rpart", "squared_error", RULE_SETS["rpart"].summary, selection=InOrderOfMeans
        ),
        _for_numbers(
            "sklearn",
            "squared_error",
            "DecisionTreeRegressor as it runs by default, on one-hot encoded attributes: two-way "
            "splits by the squared error. The tree is grown in full.",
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
