"""Every choice that shapes a tree, apart from the data and a student's own picks."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, ClassVar

from id3core.data.dataset import Array, Dataset
from id3core.errors import UserError
from id3core.learn.measures import Criterion
from id3core.learn.missing import POLICIES, MissingPolicy
from id3core.learn.options import FOR_ANY_TARGET, OFFERED, OPTIONS, Option
from id3core.learn.rules import NUMBER_RULE_SETS, RULE_SETS, TIE_RULES, RuleSet
from id3core.learn.selection import Selection
from id3core.learn.target import CLASSES, NUMBERS, Target, target_of
from id3core.words import listed

BY_RULES: Any = None  # the rule set's own choice
# What those settings are where the rule set makes no choice.
_OTHERWISE = {
    "criterion": "gain",
    "missing": "branch",
    "max_depth": None,
    "min_rows": 2,
    "prune": "none",
    "one_hot": False,
    "min_branch": 0,
    "midpoints": "class_changes",
    "label_tie": "first",
    "prune_tie": "cut",
}


@dataclass(frozen=True)
class Settings:
    """As chosen and stored, for any table. `suited` gives those in force for one table."""

    rules: str = "textbook"
    criterion: str = BY_RULES
    missing: str = BY_RULES
    max_depth: int | None = BY_RULES  # the root is at depth 0
    min_rows: int = BY_RULES
    min_gain: float = 0.0
    prune: str = BY_RULES
    significance: float = 0.05
    validation: float = 0.33
    seed: int = 0
    one_hot: bool = BY_RULES
    positive: str | None = None
    min_branch: int = BY_RULES
    confidence: float = 0.25
    z: float = 0.69
    alpha: float = 0.5
    midpoints: str = BY_RULES
    attribute_tie: str = "first"
    label_tie: str = BY_RULES
    prune_tie: str = BY_RULES
    cp: float = 0.01
    min_cv: float = 0.0

    target: ClassVar[Target] = CLASSES
    rule_sets: ClassVar[Mapping[str, RuleSet]] = RULE_SETS

    def __post_init__(self) -> None:
        OPTIONS["rules"].check(self.rules)
        if self.rules not in self.rule_sets:
            raise UserError(_refusal("rules", self.rules, self.target))
        for name, value in vars(self).items():
            if value is not getattr(Settings, name):
                FOR_ANY_TARGET[name].check(value)
        for name, value in (_OTHERWISE | dict(self.rule_set.usual)).items():
            if getattr(self, name) is BY_RULES:
                object.__setattr__(self, name, value)

    @property
    def rule_set(self) -> RuleSet:
        return self.rule_sets[self.rules]

    @property
    def measure(self) -> Criterion:
        return self.target.criteria.get(self.criterion) or self.usual.measure

    @property
    def policy(self) -> MissingPolicy:
        return POLICIES[self.missing]

    def selection(self, dataset: Dataset) -> Selection:
        return self.rule_set.selection(dataset, self.measure, self.policy, self.min_branch)

    def attribute_preference(self, dataset: Dataset) -> Array:
        """The attributes' positions, from the one that wins every tie."""
        return TIE_RULES[self.attribute_tie].preference([each.name for each in dataset.attributes])

    def class_preference(self, dataset: Dataset) -> Array:
        """The classes' positions, from the one that wins every tied vote."""
        return TIE_RULES[self.label_tie].preference(dataset.classes)

    @property
    def usual(self) -> Settings:
        """This rule set's defaults."""
        return _usual(self.rules, self.target.name)

    @property
    def options(self) -> Mapping[str, Option]:
        """The settings that make sense for the kind of target, each with its choices and words."""
        return OFFERED[self.target.name]

    def suited(self, dataset: Dataset) -> Settings:
        """The settings in force for a table. What does not apply to it goes back to its default."""
        kind = _KINDS[target_of(dataset).name]
        chosen, offered = {"rules": self.rules, **self.changed}, OFFERED[kind.target.name]
        kept = {
            name: value
            for name, value in chosen.items()
            if name in offered and offered[name].offers(value)
        }
        if kind.target is not self.target:
            return kind(**kept)
        defaults = {name: getattr(self.usual, name) for name in chosen.keys() - kept.keys()}
        return replace(self, **defaults) if defaults else self

    @property
    def changed(self) -> dict[str, Any]:
        """What differs from this rule set's defaults. With `rules`, it says it all."""
        own = vars(self)
        return {name: own[name] for name, usual in vars(self.usual).items() if own[name] != usual}

    def changing(self, **changes: Any) -> Settings:
        """As `replace`, but other rules bring their own defaults for whatever was not changed."""
        chosen: dict[str, Any] = {"rules": self.rules, **self.changed, **changes}
        return _KINDS[self.target.name](**chosen)

    def choosing(self, rules: str) -> Settings:
        """Other rules, with all that their source needs. Any other changed setting stays."""
        OPTIONS["rules"].check(rules)
        needed = dict(self.rule_sets.get(rules, RULE_SETS[rules]).usual)
        if self.rule_set.binary_only:  # the encoding was only for those rules
            needed = {"one_hot": BY_RULES, "positive": None} | needed
        return self.changing(rules=rules, **needed)

    @property
    def prunes(self) -> bool:
        """Whether a way of pruning is chosen. A rule set may tidy its tree even if none is."""
        return self.prune != "none"

    def uses(self, name: str) -> bool:
        """Whether a setting has any effect, given the others."""
        option = self.options.get(name)
        return option is not None and (not option.pruners or self.prune in option.pruners)

    @property
    @lru_cache(maxsize=64)  # noqa: B019 (settings are small, and Practice asks many times a run)
    def unpruned(self) -> Settings:
        """Exercises by hand are about growth, on every row, so they leave out the pruning."""
        aside = {name: getattr(Settings, name) for name, each in OPTIONS.items() if each.pruners}
        return self.changing(prune="none", seed=0, **aside)


class NumberSettings(Settings):
    """Those in force where the target is a number."""

    target = NUMBERS
    rule_sets = NUMBER_RULE_SETS


_KINDS = {kind.target.name: kind for kind in (Settings, NumberSettings)}


@lru_cache
def _usual(rules: str, target: str) -> Settings:
    return _KINDS[target](rules)


def check_offered(given: Mapping[str, Any], dataset: Dataset) -> None:
    """Refuse a setting that was asked for by name, and makes no sense for this table's target."""
    target = target_of(dataset)
    offered = OFFERED[target.name]
    for name, value in given.items():
        if name not in OPTIONS or value == getattr(Settings, name):
            continue
        if name not in offered or not offered[name].offers(value):
            raise UserError(_refusal(name, value, target))


def _refusal(name: str, value: Any, target: Target) -> str:
    option = OFFERED[target.name].get(name)
    tree = f"a tree that predicts {target.name}"
    if option is None:
        return f"The setting “{name}” does not apply to {tree}."
    choices = listed(list(option.choices or ()))
    return (
        f"The {option.label.lower()} “{value}” does not apply to {tree}. The choices are {choices}."
    )
