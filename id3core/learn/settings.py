"""Every choice that shapes a tree, apart from the data and a student's own picks."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from numbers import Integral, Real

from id3core.errors import UserError
from id3core.learn.measures import CRITERIA
from id3core.learn.rules import RULE_SETS, RuleSet
from id3core.words import listed

MISSING_POLICIES = {
    "branch": "Their own branch",
    "commonest": "Commonest value at the node",
    "drop": "Drop the row",
}
PRUNING_METHODS = {"none": "None", "reduced_error": "Reduced-error", "chi_square": "Chi-square"}


@dataclass(frozen=True)
class Settings:
    rules: str = "textbook"
    criterion: str = "gain"
    missing: str = "branch"
    max_depth: int | None = None  # the root is at depth 0
    min_rows: int = 2  # a node with fewer rows is not split
    min_gain: float = 0.0
    prune: str = "none"
    significance: float = 0.05  # for chi-square pruning
    validation: float = 0.33  # the share of rows that reduced-error pruning sets aside
    seed: int = 0  # chooses those rows
    one_hot: bool = False  # a yes-or-no attribute for each value of a many-valued one
    positive: str | None = None  # learn this class against the rest

    def __post_init__(self) -> None:
        _one_of("rule set", self.rules, RULE_SETS)
        _one_of("criterion", self.criterion, CRITERIA)
        _one_of("way to treat missing values", self.missing, MISSING_POLICIES)
        _one_of("pruning method", self.prune, PRUNING_METHODS)
        if self.max_depth is not None:
            check_within("maximum depth", self.max_depth, Integral, 0)
        check_within("minimum number of rows", self.min_rows, Integral, 1)
        check_within("minimum gain", self.min_gain, Real, 0)
        check_within("significance level", self.significance, Real, 0.0001, 0.9999)
        check_within("validation share", self.validation, Real, 0.05, 0.95)
        check_within("seed", self.seed, Integral, 0)

    @property
    def rule_set(self) -> RuleSet:
        return RULE_SETS[self.rules]


def _one_of(what: str, value: str, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise UserError(f"There is no {what} “{value}”. The choices are {listed(list(choices))}.")


def check_within(what: str, value: float, kind: type, low: float, high: float = math.inf) -> None:
    if not (isinstance(value, kind) and low <= value <= high and value < 2**53):
        number = "a whole number" if kind is Integral else "a number"
        span = f"from {low}" + (f" to {high}" if high < math.inf else " up")
        raise UserError(f"The {what} must be {number} {span}, not {value!r}.")
