"""Prove a cause: change one rule, grow the node again, and see whether the difference goes."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, fields, replace
from typing import NamedTuple

import numpy as np

from id3core.data.dataset import Column
from id3core.errors import UserError
from id3core.explain.expansion import Candidate, Expansion, rows_at
from id3core.formula import plain
from id3core.learn.grow import grow
from id3core.learn.picks import Pick
from id3core.learn.rules import RuleSet
from id3core.learn.settings import Settings
from id3core.learn.tree import Tree
from id3core.teach.compare.difference import Difference, Parting

LONGEST_PATH = 40  # nodes that are grown again; a numeric tree may be thousands deep


@dataclass(frozen=True)
class _Mixed(Settings):
    """Settings whose rule set may be none of the named ones."""

    mixed: RuleSet | None = None

    def __post_init__(self) -> None:
        """Every part comes from settings that were checked."""

    @property
    def rule_set(self) -> RuleSet:
        return self.mixed or super().rule_set


class Rule(NamedTuple):
    """One thing on which two trees' rules can disagree."""

    title: str
    names: tuple[str, ...]  # the fields of Settings or of RuleSet that hold it
    says: Callable[[Settings], str]  # ends "These rules ..."
    decides: Collection[Parting] = tuple(Parting)

    def taken_from(self, source: Settings, into: Settings) -> Settings | None:
        """`into` with this one rule as `source` has it, or None if they agree on it."""
        own = {each.name: getattr(into, each.name) for each in fields(Settings)}
        changed, rules = dict(own), into.rule_set
        for name in self.names:
            if name in own:
                changed[name] = getattr(source, name)
            else:
                rules = replace(rules, **{name: getattr(source.rule_set, name)})
        return None if (changed, rules) == (own, into.rule_set) else _Mixed(**changed, mixed=rules)


def _limit(name: str, lowest: float | None, some: str, none: str) -> Callable[[Settings], str]:
    def says(settings: Settings) -> str:
        value = getattr(settings, name)
        return none if value == lowest else some.format(plain(value))

    return says


def _either(name: str, yes: str, no: str) -> Callable[[Settings], str]:
    return lambda settings: yes if getattr(settings.rule_set, name) else no


_EMPTY_BRANCH = {
    "parent_majority": "give an empty branch its parent's majority class",
    "no_class": "give an empty branch no class",
    "omit": "leave out an empty branch",
    "collapse": "make a leaf in place of a split that has an empty branch",
}


def with_empty_branch(settings: Settings) -> str:
    if settings.rule_set.categories.groups_values:
        return "make branches only for the values that have rows"
    return _EMPTY_BRANCH[settings.rule_set.empty_branch]


def _with_mixed_leaf(settings: Settings) -> str:
    if settings.rule_set.mixed_leaf == "first_row":
        return "give a mixed leaf the class of its first row"
    return "give a mixed leaf its majority class"


def _kind_of_split(settings: Settings) -> str:
    if settings.rule_set.categories.groups_values:
        return "split an attribute's values into two groups"
    return "make a branch for each value"


def _thresholds(settings: Settings) -> str:
    return "try every midpoint" if settings.midpoints == "all" else "try only class changes"


def _selection(settings: Settings) -> str:
    return f"choose a split as {settings.rule_set.algorithm} does, by {settings.measure.score_name}"


_STOP, _SPLITS = [Parting.STOP], [Parting.STOP, Parting.ATTRIBUTE, Parting.THRESHOLD]
_ROWS, _ZERO_GAIN = "A minimum number of rows", "The zero-gain rule"
# fmt: off
STOPPING_RULES = (
    Rule("A depth limit", ("max_depth",),
         _limit("max_depth", None, "stop at depth {}", "have no depth limit"), _STOP),
    Rule(_ROWS, ("min_rows",),
         _limit("min_rows", 2, "need {} rows for a split", "split a node of any size"), _STOP),
    Rule("A minimum gain", ("min_gain",),
         _limit("min_gain", 0, "need a gain of {}", "need no minimum gain"), _STOP),
    Rule(_ZERO_GAIN, ("stop_below",),
         _either("stop_below", "stop at zero gain", "split even at zero gain"), _STOP),
    Rule(_ZERO_GAIN, ("stops_at_equal_rows",),
         _either("stops_at_equal_rows", "stop at equal rows", "split equal rows"), _STOP),
    Rule("An empty branch", ("empty_branch",), with_empty_branch, _STOP),
)
RULES = (
    *STOPPING_RULES,
    Rule(_ROWS, ("min_branch",),
         _limit("min_branch", 0, "need {} rows in each of two branches", "allow any branch size"),
         _SPLITS),
    Rule("A leaf-label rule", ("mixed_leaf",), _with_mixed_leaf, [Parting.LABEL]),
    Rule("Another kind of split", ("categories",), _kind_of_split, _SPLITS),
    Rule("Another criterion", ("criterion",),
         lambda each: f"choose a split by {each.measure.score_name}", _SPLITS),
    Rule("Another criterion", ("criterion", "selection", "algorithm"), _selection, _SPLITS),
    Rule("Missing values", ("missing",),
         lambda each: f"use “{each.policy.title}” for missing values"),
    Rule("Other thresholds", ("midpoints",), _thresholds, _SPLITS),
)
# fmt: on


def grown_again(tree: Tree, node: int, settings: Settings) -> Expansion | None:
    """What these settings do at the node, before any pruning. None if they cannot reach it."""
    top, *below = lineage = tree.lineage(node)[-LONGEST_PATH:]
    table, skipped = tree.dataset, int(tree.depth[top])
    if skipped:
        rows, weights = rows_at(tree, top)
        table = replace(table.take(rows), weight=None if weights is None else Column("", weights))
    # The other branches need not grow.
    others = (child for above in lineage[:-1] for child in tree.children(above))
    picks = {tree.path(child)[skipped:]: Pick(None) for child in others if child != node}
    picks |= {tree.path(above)[skipped:]: Pick.of(tree.split(above)) for above in lineage[:-1]}
    stops_here = settings.max_depth is not None and settings.max_depth <= tree.depth[node]
    settings = replace(settings, max_depth=len(below) + (not stops_here))
    try:
        grown = grow(settings.policy.rows_kept(table), settings, picks)
    except UserError:  # every row has a missing value, and is dropped
        return None
    again = grown.find(tree.path(node)[skipped:])
    return None if again is None else Expansion(grown, again)


def removes(difference: Difference, side: int, settings: Settings, place: int) -> bool:
    """Whether, with these settings, one side would do as the other does.

    `place` is the side whose table and path are used.
    """
    again = grown_again(difference.trees[place], difference.nodes[place], settings)
    other = Expansion(difference.trees[1 - side], difference.nodes[1 - side])
    if again is None or again.tree.is_leaf(again.node) != other.tree.is_leaf(other.node):
        return False
    if difference.kind is Parting.LABEL:
        return again.tree.class_name(again.node) == other.tree.class_name(other.node)
    if difference.extra:
        owner, child = difference.extra
        names = map(again.tree.branch_name, again.tree.children(again.node))
        return (difference.trees[owner].branch_name(child) in names) == (owner != side)
    if other.tree.is_leaf(other.node):
        return True
    own = Expansion(difference.trees[side], difference.nodes[side])
    still_a_tie = would_choose(own, other) and would_choose(again, own)  # so nothing has changed
    return would_choose(again, other) and not still_a_tie


def rival(expansion: Expansion, other: Expansion) -> Candidate | None:
    """The split that another tree makes, scored on this node's rows and by its criterion."""
    if other.tree.is_leaf(other.node):
        return None
    split = other.tree.split(other.node)
    candidate = expansion.candidate(split.name)
    if candidate is None or candidate.split is None:
        return candidate
    same = split.on(candidate.attribute, candidate.column)
    return candidate.using(same) if same else candidate


def on_offer(expansion: Expansion, candidate: Candidate) -> bool:
    """Whether this node's rules make splits of that kind. For two values, the kinds agree."""
    if candidate.split is None or candidate.column.numeric:
        return candidate.split is not None
    values = np.unique(candidate.cells.cells[~candidate.cells.missing])
    categories = expansion.tree.settings.rule_set.categories
    return len(values) <= 2 or candidate.split.groups_values == categories.groups_values


def would_choose(expansion: Expansion, other: Expansion) -> bool:
    """Whether the other tree's split is the best here too, alone or in a tie."""
    candidate = rival(expansion, other)
    return candidate is not None and on_offer(expansion, candidate) and candidate.entry.tied
