"""The rules in force, said fully enough for a student to reach the same tree by hand."""

from collections.abc import Iterator

from id3core.data.dataset import Dataset
from id3core.explain.targets import words_for
from id3core.formula import plain
from id3core.learn.grow import least_minority, least_rows
from id3core.learn.prune import needs_validation, pruners
from id3core.learn.rules import TIE_RULES
from id3core.learn.settings import Settings
from id3core.learn.split import Threshold
from id3core.words import counted

_EMPTY_BRANCH = {
    "parent_majority": "A branch with no rows is a leaf with its parent's {}.",
    "omit": "A value with no rows at a node gets no branch.",
    "collapse": "A split that would have a branch with no rows becomes a majority leaf.",
    "no_class": "A branch with no rows is a leaf with no class.",
}


def rules_in_force(settings: Settings, dataset: Dataset, either_side: bool = False) -> list[str]:
    """With `either_side`, a tie between attributes is left to the student."""
    settings = settings.suited(dataset)
    rules, criterion = settings.rule_set, settings.measure
    tie = f"A tie goes to {TIE_RULES[settings.attribute_tie].attribute}."
    tie = "If attributes tie, take either." if either_side else tie
    stop = "Also stop" if rules.stop_below else "Split even"
    own = words_for(dataset).STATEMENT
    label = own["prediction"] if rules.mixed_leaf == "majority" else "first row's class"
    return [
        f"Split on the attribute with the {criterion.best} {criterion.score_name}. "
        f"{criterion.definition} {tie}",
        f"Stop when a node's rows have {own['pure']} or no attribute is left. {stop} when the best "
        f"{criterion.gain_name} is zero. {own['leaf']} takes its {label}.",
        *_splitting(settings, dataset),
        *_limits(settings, dataset),
        *_preparing(settings, dataset),
        *(pruner.statement for pruner in pruners(settings)),
    ]


def _splitting(settings: Settings, dataset: Dataset) -> Iterator[str]:
    rules, selection = settings.rule_set, settings.selection(dataset)
    numeric = [column.numeric for column in dataset.attributes]
    if not rules.categories.reusable:
        yield _EMPTY_BRANCH[rules.empty_branch].format(words_for(dataset).STATEMENT["prediction"])
    if rules.categories.statement and not all(numeric):
        yield rules.categories.statement
    if any(numeric):
        which = " where the class changes"
        if settings.midpoints == "all" or selection.tries_every_midpoint:
            which = ""
        elif settings.policy.moves_with_threshold and _has_missing(dataset):
            which += " (all of them, if some rows at the node lack the value)"
        yield (
            f"{Threshold.statement} Its candidate thresholds are the midpoints between "
            f"neighbouring values{which}, and its {settings.measure.score_name} is that of the "
            "best one."
        )
    yield from selection.statement()
    if settings.policy.always_stated or _has_missing(dataset):
        yield settings.policy.statement
    if dataset.weight:
        yield "Each row counts as many times as its weight says."
    if settings.label_tie != "first":
        yield f"A tied vote goes to {TIE_RULES[settings.label_tie].label}."


def _limits(settings: Settings, dataset: Dataset) -> Iterator[str]:
    if settings.min_branch:
        yield f"A split needs two branches of {counted(settings.min_branch, 'row')} or more."
    if settings.max_depth is not None:
        yield f"A node at depth {settings.max_depth} is a leaf."
    if rows := least_rows(settings):
        yield f"A node with fewer than {rows} rows is a leaf."
    if minority := least_minority(settings, dataset):
        outside = words_for(dataset).STATEMENT["outside"]
        yield f"A node is a leaf if less than {counted(minority, 'row')} {outside}."
    if settings.min_cv:
        yield (
            "A node is a leaf if its coefficient of variation, the standard deviation (dividing by "
            f"n) over the size of the mean, is under {plain(100 * settings.min_cv)}%."
        )
    if settings.rule_set.stops_at_equal_rows:
        yield "A node whose rows have the same value for every attribute is a leaf."
    if settings.min_gain:
        gain = settings.measure.gain_name
        yield f"A node whose best {gain} is under {plain(settings.min_gain)} is a leaf."


def _preparing(settings: Settings, dataset: Dataset) -> Iterator[str]:
    if settings.one_hot:
        yield "Attributes with more than two values are one-hot encoded."
    if settings.positive:
        yield f"The class {settings.positive} is learned against the rest."
    if needs_validation(settings) and not dataset.validation:
        yield f"{plain(100 * settings.validation)}% of the rows are kept for validation."


def _has_missing(dataset: Dataset) -> bool:
    return any(column.has_missing for column in dataset.attributes)
