"""Each setting's words and limits, given once for the page, the command line and Compare.

The choices in `OPTIONS` are those for classes. `OFFERED` has what suits each kind of target.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any, NamedTuple

from id3core.errors import UserError
from id3core.learn.measures import CRITERIA, NUMBER_CRITERIA
from id3core.learn.missing import POLICIES
from id3core.learn.rules import NUMBER_RULE_SETS, RULE_SETS, TIE_RULES
from id3core.learn.target import CLASSES, NUMBERS
from id3core.words import listed


class Option(NamedTuple):
    label: str
    help: str  # one short line
    kind: type = str
    choices: Mapping[str, str] | None = None  # each with its title
    low: float = 0
    high: float = math.inf
    step: float = 1
    pruners: tuple[str, ...] = ()  # if there are any, it matters only to them
    rare: bool = False  # a page folds it away, since a beginner does not need it

    def offers(self, value: Any) -> bool:
        return self.choices is None or value in self.choices

    def check(self, value: Any) -> None:
        what = self.label[0].lower() + self.label[1:]
        if self.choices and not (isinstance(value, str) and value in self.choices):
            choices = listed(list(self.choices))
            raise UserError(f"There is no {what} choice “{value}”. The choices are {choices}.")
        if self.kind in (int, float):
            check_within(what, value, Integral if self.kind is int else Real, self.low, self.high)


def check_within(what: str, value: float, kind: type, low: float, high: float = math.inf) -> None:
    if not (isinstance(value, kind) and low <= value <= high and value < 2**53):
        number = "a whole number" if kind is Integral else "a number"
        span = f"from {low}" + (f" to {high}" if high < math.inf else " up")
        raise UserError(f"The {what} must be {number} {span}, not {value!r}.")


def _titles(table: Mapping[str, Any]) -> dict[str, str]:
    return {name: each.title for name, each in table.items()}


PRUNING_METHODS = {
    "none": "None",
    "reduced_error": "Reduced-error",
    "early_stop": "Stop early by validation",
    "chi_square": "Chi-square",
    "pessimistic": "Pessimistic (C4.5)",
    "pessimistic_plain": "Pessimistic (Witten)",
    "cost_complexity": "Cost-complexity",
    "cp": "Cost-complexity (rpart)",
}
_MIDPOINTS = {"class_changes": "Where the class changes", "all": "Every midpoint"}
_TIES = _titles(TIE_RULES)
_PRUNE_TIES = {"cut": "Cut the split", "keep": "Keep the split"}
OPTIONS = {
    "rules": Option(
        "Rule set",
        "The book or program that your course uses.",
        choices={name: rules.choice for name, rules in RULE_SETS.items()},
    ),
    "criterion": Option(
        "Criterion", "The score that chooses each split.", choices=_titles(CRITERIA)
    ),
    "missing": Option(
        "Missing values", "Where a row with no value goes.", choices=_titles(POLICIES)
    ),
    "prune": Option("Pruning", "How to remove splits that overfit.", choices=PRUNING_METHODS),
    "significance": Option(
        "Significance level",
        "A split needs a p-value below this.",
        float,
        low=0.0001,
        high=0.9999,
        step=0.01,
        pruners=("chi_square",),
    ),
    "validation": Option(
        "Validation share",
        "The share of rows kept for validation.",
        float,
        low=0.05,
        high=0.95,
        step=0.05,
        pruners=("reduced_error", "early_stop"),
    ),
    "prune_tie": Option(
        "Tie rule for validation",
        "If a split and a leaf do equally well.",
        choices=_PRUNE_TIES,
        pruners=("reduced_error",),
    ),
    "confidence": Option(
        "Confidence factor",
        "A lower value prunes more.",
        float,
        low=0.0001,
        high=0.5,
        step=0.05,
        pruners=("pessimistic",),
    ),
    "z": Option(
        "Bound z",
        "A higher value prunes more.",
        float,
        high=10,
        step=0.01,
        pruners=("pessimistic_plain",),
    ),
    "alpha": Option(
        "Cost of a leaf",
        "α, in mistakes or squared error. Higher prunes more.",
        float,
        step=0.5,
        pruners=("cost_complexity",),
    ),
    "cp": Option(
        "Complexity parameter",
        "rpart's cp. Higher prunes more.",
        float,
        high=1,
        step=0.01,
        pruners=("cp",),
    ),
    "max_depth": Option("Maximum depth", "A node this deep is a leaf. The root is 0.", int),
    "min_rows": Option("Minimum rows to split", "A node with fewer rows is a leaf.", int, low=1),
    "min_gain": Option("Minimum gain", "No split is made for a lower gain.", float, step=0.01),
    "min_cv": Option(
        "Minimum coefficient of variation",
        "A leaf if SD ÷ mean is lower. 0.1 is 10%.",
        float,
        step=0.05,
    ),
    "min_branch": Option(
        "Minimum rows in a branch", "At least two branches need this many.", int, rare=True
    ),
    "midpoints": Option(
        "Thresholds", "Which ones to try for a number.", choices=_MIDPOINTS, rare=True
    ),
    "attribute_tie": Option(
        "Tie rule for attributes", "Which wins if scores are equal.", choices=_TIES, rare=True
    ),
    "label_tie": Option(
        "Tie rule for classes", "Which wins if counts are equal.", choices=_TIES, rare=True
    ),
    "seed": Option("Seed", "Change it for other random samples.", int, rare=True),
    "positive": Option("Classes", "Learn one class against all the others."),
    "one_hot": Option("One-hot encode the attributes", "A 0-or-1 attribute for each value.", bool),
}


def _offered(without: tuple[str, ...], **changes: dict[str, Any]) -> dict[str, Option]:
    kept = {name: option for name, option in OPTIONS.items() if name not in without}
    return {name: option._replace(**changes.get(name, {})) for name, option in kept.items()}


FOR_ANY_TARGET = _offered((), criterion={"choices": _titles(CRITERIA | NUMBER_CRITERIA)})
_FOR_ANY_LOSS = "none", "reduced_error", "early_stop", "cost_complexity", "cp"
OFFERED = {
    CLASSES.name: _offered(("min_cv",)),
    NUMBERS.name: _offered(
        ("significance", "confidence", "z", "midpoints", "label_tie", "positive"),
        rules={"choices": {name: rules.choice for name, rules in NUMBER_RULE_SETS.items()}},
        criterion={"choices": _titles(NUMBER_CRITERIA)},
        prune={"choices": {name: PRUNING_METHODS[name] for name in _FOR_ANY_LOSS}},
        alpha={"help": "α, in squared error. Higher prunes more."},
    ),
}
