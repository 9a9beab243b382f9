"""The algorithm in pseudocode, as the settings have it, and the line that each step is on."""

from id3core.data.dataset import Column, Dataset
from id3core.explain.steps import Beat, Step
from id3core.explain.targets import words_for
from id3core.formula import plain
from id3core.learn.grow import least_minority, least_rows
from id3core.learn.prune import pruners
from id3core.learn.settings import Settings
from id3core.learn.split import Split, Threshold
from id3core.learn.tree import Reason

_NO_TABLE = Dataset("", (), Column.of_texts("", []))
_VALUES = {"omit": "for each value v of A in S:", "collapse": "for each v in 0, 1:"}
_LINE_OF_REASON = {
    Reason.SPLIT: "split",
    Reason.PICKED_SPLIT: "split",
    Reason.EMPTY: "empty",
    Reason.PURE: "pure",
    Reason.NO_ATTRIBUTES: "exhausted",
    Reason.MAX_DEPTH: "deep",
    Reason.FEW_ROWS: "few",
    Reason.ALMOST_PURE: "almost pure",
    Reason.LOW_VARIATION: "variation",
    Reason.EQUAL_ROWS: "equal",
    Reason.ZERO_GAIN: "zero",
    Reason.LOW_GAIN: "low",
    Reason.COLLAPSED: "collapse",
    Reason.NONE_ALLOWED: "none",
    Reason.STOPPED_EARLY: "early",
}


def pseudocode(settings: Settings, step: Step | None = None) -> dict[str, str]:
    """The lines, in order, each under a name. Those for the split suit the split in hand."""
    dataset = step.tree.dataset if step else _NO_TABLE
    attributes = dataset.attributes
    rules, criterion, in_force = settings.rule_set, settings.measure, pruners(settings)
    score, selection, kind = (
        criterion.score_name,
        settings.selection(dataset),
        _kind(step) if step else rules.categories,
    )
    words = words_for(dataset)
    own = words.PSEUDOCODE
    by_first_row = rules.mixed_leaf == "first_row"
    leaf = "leaf, first row's class" if by_first_row else f"leaf, the {words.LEAF_RULE}"
    empty = {"parent_majority": own["empty"], "no_class": "no class"}
    gain = criterion.gain_name
    loop, call = kind.pseudocode
    if not kind.reusable:
        loop = _VALUES.get(rules.empty_branch, loop)
    numeric = any(column.numeric for column in attributes)
    each = "each attribute's best split" if numeric or kind.reusable else "each attribute"
    can_be_empty = rules.empty_branch in empty and not rules.categories.reusable
    minority = least_minority(settings, dataset)
    least_variation = f"{plain(100 * settings.min_cv)}%"
    lines = {
        "rows": own["rows"],
        "empty": can_be_empty and f"if S is empty: leaf, {empty[rules.empty_branch]}",
        "pure": own["pure"],
        "exhausted": f"if no attribute is left: {leaf}",
        "deep": settings.max_depth is not None and f"if at depth {settings.max_depth}: {leaf}",
        "few": least_rows(settings) and f"if S has fewer than {least_rows(settings)} rows: {leaf}",
        "variation": settings.min_cv > 0 and f"if SD ÷ mean < {least_variation}: {leaf}",
        "almost pure": minority and f"if {own['minority']} have < {plain(minority)} rows: {leaf}",
        "equal": rules.stops_at_equal_rows and f"if the rows of S have equal values: {leaf}",
        "entropy": f"find the {criterion.impurity_name} of S",
        "candidate": f"find the {score} of {each}",
        "none": selection.refuses_splits and f"if no split is allowed: {leaf}",
        "contenders": selection.pseudocode,
        "zero": rules.stop_below > 0 and f"if the best {gain} is 0: {leaf}",
        "low": settings.min_gain > 0 and f"if the best {gain} < {plain(settings.min_gain)}: {leaf}",
        "collapse": rules.empty_branch == "collapse" and f"if the best has an empty branch: {leaf}",
        "early": next((pruner.pseudocode for pruner in in_force if pruner.early), None),
        "split": f"split on the {'lowest' if criterion.lowest_wins else 'best'}, A; {loop}",
        "recurse": f"    {rules.algorithm}({call})",
        "missing": any(column.has_missing for column in attributes) and settings.policy.pseudocode,
    } | {pruner.name: pruner.pseudocode for pruner in in_force if not pruner.early}
    return {name: line for name, line in lines.items() if isinstance(line, str)}


def _kind(step: Step) -> type[Split]:
    """That of the candidate in hand, or else the table's usual one."""
    if step.candidate and step.candidate.split:
        return type(step.candidate.split)
    numeric = all(column.numeric for column in step.tree.dataset.attributes)
    return Threshold if numeric else step.tree.settings.rule_set.categories


def current_line(step: Step) -> str | None:
    if step.beat is Beat.DECISION:
        return _LINE_OF_REASON.get(step.expansion.reason)
    if step.beat is Beat.PRUNE and (judged := step.judged()):
        return judged.pruner.name
    return None if step.beat is Beat.DONE else step.beat.value
