"""Why two trees part where they do. The first is ours; the second may be a student's."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from id3core.explain.expansion import Expansion
from id3core.explain.narration import class_counts, decision
from id3core.formula import PLACES, apart
from id3core.learn.measures import TIE
from id3core.learn.rules import TIE_RULES, RuleSet
from id3core.learn.settings import PRUNING_METHODS
from id3core.learn.tree import Reason, Tree
from id3core.teach.compare.audit import is_majority, is_right_for_empty
from id3core.teach.compare.difference import Difference, Parting
from id3core.teach.compare.methods import with_gaps
from id3core.teach.compare.read.encoders import PANDAS_MISSING, pandas_trap
from id3core.teach.compare.split_causes import (
    Cause,
    is_two_way,
    lower_gain,
    other_kind,
    other_split,
    tolerance,
    used_up,
)
from id3core.words import amount, counted, listed

_LIMITS = {
    Reason.MAX_DEPTH: "A depth limit",
    Reason.FEW_ROWS: "A minimum number of rows",
    Reason.NONE_ALLOWED: "A minimum number of rows",
    Reason.LOW_GAIN: "A minimum gain",
    Reason.PRUNED: "Pruning",
    Reason.STOPPED_EARLY: "Pruning",
}
_PANDAS = "A value that pandas lost"


def cause(difference: Difference, places: int = PLACES) -> Cause:
    found = _cause(difference, places)
    if other_ways := list(_other_ways(difference, places)):
        return replace(found, text=" ".join([found.text, *other_ways]))
    if not found.slip:
        return found
    # What looks like a slip at this place may have a cause further back.
    if lost := difference.lost_value:
        start = f"Your branch nan stands for {lost}, so your program found no rows for it."
        return Cause(_PANDAS, f"{start} {pandas_trap(lost)}", slip=True)
    ours, theirs = difference.trees
    gaps = with_gaps(ours.dataset)
    if gaps and ours.settings.policy is not theirs.settings.policy:  # they change the scores
        return Cause("Missing values", _policies(difference, gaps))
    if difference.encoded:
        text = (
            "Dummy columns and codes offer only some of the splits, and yours is the best of those."
        )
        return Cause("Another encoding", text)
    return Cause("Unexplained on this table", found.text) if difference.in_doubt else found


def _other_ways(difference: Difference, places: int) -> Iterator[str]:
    """Rule sets that grow the same tree may each make this leaf for a reason of their own."""
    theirs, node = difference.trees[1], difference.nodes[1]
    reasons = {theirs.reason[node]}
    for tree in difference.alike if theirs.is_leaf(node) else ():
        if (same := tree.find(theirs.path(node))) is not None and tree.reason[same] not in reasons:
            reasons.add(tree.reason[same])
            why = decision(Expansion(tree, same), places)
            yield f"The {tree.settings.rule_set.title} rules get this leaf another way. {why}"


def _courses(difference: Difference, sentence: Callable[[RuleSet], str], usual: str) -> str:
    """What each of the two rule sets does. If they are the same, what courses do."""
    one, two = (tree.settings.rule_set for tree in difference.trees)
    if one == two:
        return usual
    return f"The {one.title} rules {sentence(one)}. The {two.title} rules {sentence(two)}."


def _with_empty_branch(rules: RuleSet) -> str:
    if rules.categories.groups_values:
        return "part only the values that have rows"
    return {
        "parent_majority": "give such a branch its parent's majority",
        "no_class": "give such a branch no class",
        "omit": "leave such a branch out",
        "collapse": "make a majority leaf in place of a split with such a branch",
    }[rules.empty_branch]


def _at_zero_gain(rules: RuleSet) -> str:
    return "stop there" if rules.stop_below else "split anyway, since two splits together may help"


def _with_mixed_leaf(rules: RuleSet) -> str:
    if rules.mixed_leaf == "first_row":
        return "take the class of the leaf's first row"
    if rules.binary_only:
        return "take the majority, and on a tie the class coded 0"
    return "take the majority"


def _cause(difference: Difference, places: int) -> Cause:
    ours, theirs = map(Expansion, difference.trees, difference.nodes)
    if found := _other_data(difference, ours, theirs):
        return found
    if difference.kind is Parting.BRANCH:
        return _branch(difference)
    if difference.kind is Parting.LABEL:
        return _label(difference, ours, theirs)
    if difference.kind is Parting.STOP:
        return _stop(difference, *_leaf_first(ours, theirs), places)
    return other_split(ours, theirs, places)


def _other_data(difference: Difference, ours: Expansion, theirs: Expansion) -> Cause | None:
    """Causes that lie in what the two trees were given to learn from."""
    one, two = (tree.settings for tree in difference.trees)
    columns = [{c.name for c in tree.dataset.attributes} for tree in difference.trees]
    if columns[0] != columns[1] or one.positive != two.positive:
        return Cause("Another encoding", "The trees learn from differently encoded columns.")
    sizes = [len(tree.dataset) for tree in difference.trees]
    if one.policy is two.policy:
        if sizes[0] == sizes[1]:
            return None
        return Cause(
            "Different training rows",
            f"Pruning by validation sets rows aside, so one tree grows from {sizes[0]:,} rows and "
            f"the other from {sizes[1]:,}.",
        )
    # A gap in any attribute that is tested on the way here, or here, changes the counts.
    tested = {
        tree.column(node).name: tree.column(node)
        for tree, place in zip(difference.trees, difference.nodes, strict=True)
        for node in tree.lineage(place)
        if not tree.is_leaf(node)
    }
    gaps = [name for name, column in tested.items() if column.has_missing]
    if sizes[0] == sizes[1] and not gaps:
        return None
    if difference.kind is Parting.STOP and _leaf_first(ours, theirs)[0].reason in _LIMITS:
        return None  # a limit or a pruner that made a leaf here is the nearer cause
    text = _policies(difference, gaps)
    if not np.isclose(ours.size, theirs.size):
        one_size, other_size = amount(ours.size), amount(theirs.size)
        text += f" The rows here come to {one_size} in one tree and {other_size} in the other."
    return Cause("Missing values", text)


def _policies(difference: Difference, gaps: list[str]) -> str:
    policies = " against ".join(f"“{tree.settings.policy.title}”" for tree in difference.trees)
    lacking = f"Some rows lack {listed(gaps, 3)}" if gaps else "Some rows have missing values"
    return f"{lacking}, and the trees treat them differently: {policies}."


def _leaf_first(ours: Expansion, theirs: Expansion) -> tuple[Expansion, Expansion]:
    return (ours, theirs) if ours.tree.is_leaf(ours.node) else (theirs, ours)


def _branch(difference: Difference) -> Cause:
    assert difference.extra is not None
    owner, child = difference.extra
    tree = difference.trees[owner]
    rows, condition = tree.counts[child].sum(), tree.condition(child)
    if not rows and not is_right_for_empty(tree, child):
        return _wrong_empty_branch(tree, child)
    if not rows:
        usual = (
            "The textbook still makes the branch, as a leaf with its parent's majority. Code that "
            "loops over just the values at the node leaves it out."
        )
        rules = _courses(difference, _with_empty_branch, usual)
        return Cause("An empty branch", f"No row here has {condition}. {rules}")
    has = f"{counted(rows, 'row')} here {'has' if rows == 1 else 'have'}"
    split = tree.split(tree.parent[child])
    if tree.branch[child] == split.branches:
        return Cause(
            "Missing values",
            f"{has} no value for {split.name}. Only one tree gives such rows their own branch.",
        )
    text = f"{has} {condition}, and nowhere to go."
    if (value := tree.branch_name(child)) in PANDAS_MISSING:
        return Cause(_PANDAS, f"{text} {pandas_trap(value)}", slip=True)
    return Cause("A branch left out", text, slip=True)


def _wrong_empty_branch(tree: Tree, node: int) -> Cause:
    above = tree.counts[tree.parent[node]]
    text = (
        f"No row comes here, so the leaf takes its parent's majority "
        f"({class_counts(tree, above)}), or no class at all. "
        f"{tree.class_name(node)} is not that majority."
    )
    if is_majority(tree.counts[0], tree.label[node]):
        text += " You would get it from the majority of the whole table."
    return Cause("A wrongly labelled empty branch", text, slip=True)


def _label(difference: Difference, ours: Expansion, theirs: Expansion) -> Cause:
    tree, node = theirs.tree, theirs.node
    if not ours.size and not is_right_for_empty(tree, node):
        return _wrong_empty_branch(tree, node)
    tie = TIE_RULES[ours.tree.settings.label_tie].label
    if not ours.size:
        above = class_counts(ours.tree, ours.tree.counts[ours.tree.parent[ours.node]])
        usual = (
            f"The textbook takes the parent's majority (on a tie, {tie}), and Weka gives no class."
        )
        rules = _courses(difference, _with_empty_branch, usual)
        return Cause("An empty branch", f"No row comes here, and the parent has {above}. {rules}")
    held = f"The leaf holds {class_counts(ours.tree, ours.counts)}"
    beaten = [e for e in (ours, theirs) if not is_majority(e.counts, e.tree.label[e.node])]
    if not beaten:
        usual = (
            f"Here a tie goes to {tie}. Courses also go by the leaf's first row, or the alphabet."
        )
        rules = _courses(difference, _with_mixed_leaf, usual)
        return Cause("A leaf-label rule", f"{held}: a tie, so either class is right. {rules}")
    majority = ours.tree.dataset.classes[int(ours.counts.argmax())]
    first_row = tree.dataset.target.text(theirs.rows[0])
    if all(each.tree.class_name(each.node) == first_row for each in beaten):
        rules = _courses(difference, _with_mixed_leaf, "The leaf should take the majority.")
        return Cause(
            "A leaf-label rule",
            f"{held}: the majority is {majority}, and the class of the first row, {first_row}. "
            f"{rules}",
            slip=any(each.tree.settings.rule_set.mixed_leaf == "majority" for each in beaten),
        )
    return Cause("A wrong leaf", f"{held}, so its class should be {majority}.", slip=True)


def _stop(difference: Difference, leaf: Expansion, split: Expansion, places: int) -> Cause:
    score, chosen = leaf.criterion.gain_name, split.chosen
    assert chosen is not None
    if leaf.reason in (Reason.PURE, Reason.EMPTY):
        if leaf.size and not is_majority(leaf.counts, leaf.tree.label[leaf.node]):
            return _label(difference, split, leaf)
        text = f"{decision(leaf, places)} This is checked before any split is looked for."
        return Cause("A needless split", text, slip=True)
    if split.reason is Reason.PICKED_SPLIT and not is_two_way(split):
        # A student may go past a limit, but the split must still be the best one.
        if split.candidate(chosen.name) is None or not split.tied:
            return used_up(chosen.name)
        if split.best.merit - chosen.merit > tolerance(split):
            return lower_gain(split, split.best, chosen, places)
    if leaf.reason in _LIMITS:
        return Cause(_LIMITS[leaf.reason], _limit_text(leaf, places))
    if leaf.reason is Reason.COLLAPSED:
        rules = _courses(difference, _with_empty_branch, "")
        return Cause("An empty branch", f"The best split here has a branch with no rows. {rules}")
    if is_two_way(leaf) != is_two_way(split) and leaf.reason is not Reason.PICKED_LEAF:
        return other_kind(leaf, split, places)
    held = class_counts(leaf.tree, leaf.counts)
    if leaf.reason is not Reason.PICKED_LEAF or not leaf.tied or leaf.best.merit < TIE:
        usual = "The textbook splits anyway, since two splits together may help. Weka's Id3 stops."
        rules = _courses(difference, _at_zero_gain, usual)
        text = f"The rows are mixed ({held}), but no attribute has any {score}. {rules}"
        return Cause("The zero-gain rule", text)
    best = f"{leaf.best.title} has {score} {apart(leaf.best.merit, 0, places)[0]}"
    text = f"The rows are still mixed ({held}), and {best}, so the tree goes on."
    return Cause("An early stop", f"{text} If you prune, choose that in Settings.", slip=True)


def _limit_text(leaf: Expansion, places: int) -> str:
    if leaf.reason is not Reason.PRUNED:
        return decision(leaf, places)
    if leaf.tree.pruning is None:
        return "The program's own limits or pruning left a leaf here, with the majority class."
    if not leaf.tree.settings.prunes:
        return "One tree grew a split here, and dropped it because it corrected no mistake."
    method = PRUNING_METHODS[leaf.tree.settings.prune]
    return f"One tree grew a split here, and its pruning, “{method}”, cut it back."
