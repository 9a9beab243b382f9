"""Why two trees differ at one place. The first is ours; the second may be a student's.

A cause is named only when it is proved: by equal scores, or by `proof.removes`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from id3core.explain.decision_words import verdict
from id3core.explain.expansion import Expansion
from id3core.explain.narration import class_counts, decision
from id3core.formula import PLACES, apart, rounded
from id3core.learn.options import PRUNING_METHODS
from id3core.learn.rules import TIE_RULES
from id3core.learn.settings import Settings
from id3core.learn.tree import Reason
from id3core.teach.compare.audit import Audit, Method, audited, is_majority, is_right_for_empty
from id3core.teach.compare.bugs import SHARED_LIST, either
from id3core.teach.compare.difference import Difference, Parting, differences
from id3core.teach.compare.proof import (
    RULES,
    STOPPING_RULES,
    Rule,
    on_offer,
    removes,
    rival,
    with_empty_branch,
    would_choose,
)
from id3core.teach.compare.read.encoders import PANDAS_MISSING, lost_to_pandas, pandas_trap
from id3core.words import agreeing, counted

UNEXPLAINED = "Unexplained on this table"
_PANDAS = "A value that pandas lost"
_GOES = "this difference disappears"


@dataclass(frozen=True)
class Cause:
    title: str
    text: str
    slip: bool = False  # a mistake, and not a point on which courses or settings differ


def cause(difference: Difference, places: int = PLACES) -> Cause:
    ours, theirs = map(Expansion, difference.trees, difference.nodes)
    audit = difference.audit
    if audit and (mistake := _mistake(difference, audit, theirs, places)):
        return Cause(UNEXPLAINED, mistake.text) if audit.in_doubt else mistake
    found = (
        _either_is_right(difference, ours, theirs, places)
        or _pruning(difference, ours, theirs)
        or _one_rule(difference, ours, theirs, places)
    )
    return replace(found, text=" ".join([found.text, *_other_ways(difference, found, places)]))


def _other_ways(difference: Difference, found: Cause, places: int) -> Iterator[str]:
    """Rule sets that grow the same tree may each have their own reason at this place."""
    titles = {found.title}
    for tree in difference.alike:
        alike = differences(difference.trees[0], tree, same_rows=True)
        same = next((each for each in alike if each.nodes[0] == difference.nodes[0]), None)
        if same and not same.extra and (other := cause(same, places)).title not in titles:
            titles.add(other.title)
            yield f"The {tree.settings.rule_set.title} rules get this another way. {other.text}"


# Differences of rules


def _either_is_right(
    difference: Difference, ours: Expansion, theirs: Expansion, places: int
) -> Cause | None:
    """Where the rows do not decide: a branch with no rows, or a tie."""
    if difference.extra:
        owner, child = difference.extra
        tree = difference.trees[owner]
        if tree.counts[child].any():
            return None
        return Cause("An empty branch", f"No row comes to that branch. {_habits(difference)}")
    if difference.kind is Parting.LABEL and not (ours.size or theirs.size):
        above = class_counts(ours.tree, ours.tree.counts[ours.tree.parent[ours.node]])
        text = f"No row comes here, and the parent has {above}."
        if None in (each.tree.class_name(each.node) for each in (ours, theirs)):
            return Cause("An empty branch", f"{text} {_habits(difference)}")
        ours, theirs = (Expansion(e.tree, int(e.tree.parent[e.node])) for e in (ours, theirs))
    elif difference.kind is Parting.LABEL:
        text = f"The leaf has {class_counts(ours.tree, ours.counts)}."
    if difference.kind is Parting.LABEL:
        labels = [difference.trees[side].class_name(difference.nodes[side]) for side in (0, 1)]
        if all(_is_commonest(each, label) for each in (ours, theirs) for label in labels):
            return Cause("A leaf-label rule", f"{text} That is a tie, so either class is right.")
    elif ours.chosen and theirs.chosen and _is_tie(difference, ours, theirs):
        best, other = ours.chosen, theirs.chosen
        rule = TIE_RULES[ours.tree.settings.attribute_tie].attribute
        return Cause(
            "A tie",
            f"{best.title} and {other.title} have the same {ours.criterion.score_name}, "
            f"{rounded(best.score, places)}, so either is right. Here a tie goes to "
            f"{rule if best.name != other.name else 'the first'}.",
        )
    return None


def _is_commonest(node: Expansion, label: str | None) -> bool:
    classes = node.tree.dataset.classes
    return label in classes and is_majority(node.counts, classes.index(label))


def _is_tie(difference: Difference, ours: Expansion, theirs: Expansion) -> bool:
    """Only if both trees' rules see a tie. One of them may prefer its own split for a reason."""
    views = [(ours, ours), (ours, theirs), (theirs, ours), (theirs, theirs)]
    return all(would_choose(*each) for each in views)


def _habits(difference: Difference) -> str:
    """What the two trees' rules do with an empty branch."""
    one, two = (tree.settings for tree in difference.trees)
    if difference.audit or with_empty_branch(one) == with_empty_branch(two):
        return (
            "Programs differ here: an empty branch may get its parent's majority class, get no "
            "class, or be left out."
        )
    return " ".join(f"The {e.rule_set.title} rules {with_empty_branch(e)}." for e in (one, two))


def _pruning(difference: Difference, *nodes: Expansion) -> Cause | None:
    for side, node in enumerate(nodes):
        settings = node.tree.settings
        if difference.kind is Parting.STOP and node.reason in (Reason.PRUNED, Reason.STOPPED_EARLY):
            why = f"by “{PRUNING_METHODS[settings.prune]}” pruning"
            why = why if settings.prunes else "because it corrects no training row"
            text = f"Both trees made a split here. One then removed its split, {why}."
            return Cause("Pruning", text)
        is_raised = node.tree.pruning and node.chosen and not node.chosen.entry.tied
        if is_raised and removes(difference, side, settings, side):
            text = "Pruning moved a split up from below, in place of the split that was made here."
            return Cause("Pruning", f"{text} Without pruning, {_GOES}.")
    return None


def _one_rule(difference: Difference, ours: Expansion, theirs: Expansion, places: int) -> Cause:
    both = [tree.settings for tree in difference.trees]
    facts, audit = _facts(difference, ours, theirs, places), difference.audit
    tries = [(rule, side, both[1 - side]) for rule in RULES for side in (0, 1)]
    if audit:  # a student need not stop where the chosen rules do, and may stop at zero gain
        tries += [(rule, 0, Settings(e)) for e in ("textbook", "weka") for rule in STOPPING_RULES]
    for rule, side, source in tries:
        changed = rule.taken_from(source, both[side])
        if changed is None or difference.kind not in rule.decides:
            continue
        is_known = not (side and audit and audit.method.encoded)
        if is_known and removes(difference, side, changed, side):
            whose = _rule_set_with(rule, both[side]) or ("chosen", "other")[side]
            text = f"The {whose} rules {rule.says(both[side])}. If they {rule.says(changed)}"
            model = _rule_set_with(rule, source)
            text += f", as the {model} rules do" if model and model not in text else ""
            return Cause(rule.title, f"{facts} {text}, {_GOES}.")
    if (other_data := _other_data(difference)) and _follows_from_data(difference):
        title, text = other_data
        return Cause(title, f"{facts} {text} If both learn from the same data, {_GOES}.")
    return Cause(UNEXPLAINED, f"{facts} No single change to the rules removes this difference.")


def _rule_set_with(rule: Rule, settings: Settings) -> str | None:
    """The title of the settings' rule set, unless this rule was changed from its default."""
    return None if rule.taken_from(Settings(settings.rules), settings) else settings.rule_set.title


def _other_data(difference: Difference) -> tuple[str, str] | None:
    """How the tables that the two trees learned from differ."""
    one, two = (tree.dataset for tree in difference.trees)
    if difference.audit and difference.audit.method.encoded:
        encoding = difference.audit.method.encoding
        return "Another encoding", f"The second tree chose among two-way splits on {encoding}."
    if len({frozenset([*(c.name for c in e.attributes), *e.classes]) for e in (one, two)}) > 1:
        return "Another encoding", "The trees learn from differently encoded columns."
    if len(one) != len(two):
        sizes = f"One tree grows from {counted(len(one), 'row')} and the other from {len(two):,}."
        return "Different training rows", sizes
    if [c.has_missing for c in one.attributes] != [c.has_missing for c in two.attributes]:
        return "Missing values", "The second tree treats a missing category as one more value."
    return None


def _follows_from_data(difference: Difference) -> bool:
    """Whether the first tree's rules, on the second's table, do as the second does."""
    settings, audit = difference.trees[0].settings, difference.audit
    if not (audit and audit.method.encoded):
        return removes(difference, 0, settings, place=1)
    again = audited(audit.tree, Method(settings, audit.method.encoded), whole=True)
    return difference.nodes[1] not in again.wrong + again.early


def _facts(difference: Difference, ours: Expansion, theirs: Expansion, places: int) -> str:
    """The numbers that each tree went by."""
    if difference.extra:
        tree, child = difference.trees[difference.extra[0]], difference.extra[1]
        return f"That branch has {counted(tree.counts[child].sum(), 'row')}."
    if ours.chosen and theirs.chosen:
        rankings = _ranking(ours, theirs, places), _ranking(theirs, ours, places)
        return " ".join(dict.fromkeys(rankings))
    leaves = [each for each in (ours, theirs) if not each.chosen]
    if len(leaves) == 1:
        return decision(leaves[0], places)
    counts = dict.fromkeys(class_counts(e.tree, e.counts) if e.size else "no rows" for e in leaves)
    return f"The leaf has {' in one tree, and '.join(counts)}{' in the other' * (len(counts) - 1)}."


def _ranking(node: Expansion, other: Expansion, places: int) -> str:
    chosen, loser = node.chosen, rival(node, other)
    assert chosen is not None
    name, algorithm = node.criterion.score_name, node.tree.settings.rule_set.algorithm
    start = f"{chosen.title} has {name}"
    if algorithm != other.tree.settings.rule_set.algorithm:
        start = f"In {algorithm}, {start}"
    if loser is None or not on_offer(node, loser):
        return f"{start} {rounded(chosen.entry.score, places)}."
    top, own = apart(chosen.entry.score, loser.entry.score, places)
    remark = "" if loser.entry.competes else f" ({verdict(node.decision, loser.entry)})"
    return f"{start} {top} and {loser.title} has {own}{remark}."


# Mistakes


def _mistake(difference: Difference, audit: Audit, node: Expansion, places: int) -> Cause | None:
    """What the student's tree does here that its own method would not."""
    tree = node.tree
    if difference.extra:
        owner, child = difference.extra
        if owner:
            is_wrong = child in audit.wrong and not tree.counts[child].any()
            return _wrong_leaf(audit, Expansion(tree, child)) if is_wrong else None
        if node.node in audit.wrong and difference.trees[0].counts[child].any():
            return _left_out(node, difference.trees[0].branch_name(child))
        return None
    if node.node in audit.wrong:
        return _wrong_split(audit, node, places) if node.chosen else _wrong_leaf(audit, node)
    if node.node in audit.early and difference.kind is Parting.STOP:
        return _early_stop(audit, node, places)
    return None


def _you_would_get(what: str, bugs: list[str]) -> str:
    return f" You would get {what} {either(bugs)}." if bugs else ""


def _wrong_leaf(audit: Audit, leaf: Expansion) -> Cause:
    tree, node = leaf.tree, leaf.node
    above, bugs = tree.parent[node], _you_would_get("your leaves", audit.label_bugs)
    if node and tree.attribute[above] in audit.read_as_nan:
        is_lost = tree.branch[node] == lost_to_pandas(tree.column(above))
        if is_lost and is_right_for_empty(tree, node, tree.counts[above]):
            value = tree.branch_name(node)
            text = f"Your branch nan stands for {value}, so your program found no rows for it."
            return Cause(_PANDAS, f"{text} {pandas_trap(value)}", slip=True)
    if not leaf.size:
        text = (
            "No row comes here, so the leaf takes its parent's majority class "
            f"({class_counts(tree, tree.counts[above])}), or no class. "
            f"{tree.class_name(node)} is not that class."
        )
        return Cause("A wrongly labelled empty branch", text + bugs, slip=True)
    right = tree.dataset.classes[int(leaf.counts.argmax())]
    if tree.settings.rule_set.mixed_leaf == "first_row":
        right = tree.dataset.target.text(leaf.rows[0])
    text = f"The leaf has {class_counts(tree, leaf.counts)}, so its class should be {right}."
    is_mixed = np.count_nonzero(leaf.counts) > 1
    return Cause("A wrong leaf", text + bugs if is_mixed else text, slip=True)


def _wrong_split(audit: Audit, node: Expansion, places: int) -> Cause:
    tree, chosen = node.tree, node.chosen
    assert chosen is not None
    if np.count_nonzero(node.counts) < 2:
        held = class_counts(tree, node.counts) if node.size else "no rows"
        text = f"This node has {held}, so it is a leaf. That is checked before any split is scored."
        return Cause("A needless split", text, slip=True)
    offered = node.candidate(chosen.name)
    if offered is None:
        text = f"{chosen.name} cannot separate these rows, because it was already used above."
        return Cause("An attribute used twice", text, slip=True)
    split, made = tree.split(node.node), tree.branch[tree.children(node.node)]
    lost = np.setdiff1d(split.route(chosen.cells), made)
    if chosen.entry.tied and len(lost) and lost[0] >= 0:
        return _left_out(node, split.branch_name(int(lost[0])))
    if chosen.entry.competes and not chosen.entry.tied:
        top, own = apart(node.best.score, chosen.score, places)
        name = node.criterion.score_name
        text = f"{chosen.title} has {name} {own}, but {node.best.title} has {top}."
    elif chosen.entry.tied:
        return Cause("A branch left out", "Some rows here have no branch to take.", slip=True)
    else:
        text = f"These rules do not take {chosen.title}: {verdict(node.decision, offered.entry)}."
    bugs = _you_would_get("all your splits", audit.bugs)
    return Cause("A lower-gain choice", text + bugs, slip=True)


def _left_out(node: Expansion, value: str) -> Cause:
    split = node.tree.split(node.node)
    branch = [split.branch_name(each) for each in range(split.branches + 1)].index(value)
    takes = split.route(node.tree.column(node.node).take(node.rows)) == branch
    rows = takes.sum() if node.weights is None else node.weights[takes].sum()
    text = f"{counted(rows, 'row')} here {agreeing(rows, 'has', 'have')} no branch to take"
    text += f": {split.condition(branch)}."
    if value in PANDAS_MISSING:
        return Cause(_PANDAS, f"{text} {pandas_trap(value)}", slip=True)
    return Cause("A branch left out", text, slip=True)


def _early_stop(audit: Audit, leaf: Expansion, places: int) -> Cause:
    if audit.method.encoded or not leaf.tied:
        best = "a split would separate them better"
    else:
        gain = apart(leaf.best.merit, 0, places)[0]
        best = f"{leaf.best.title} has {leaf.criterion.gain_name} {gain}"
    text = f"The rows are still mixed ({class_counts(leaf.tree, leaf.counts)}), and {best}."
    if audit.may_stop or audit.in_doubt:
        return Cause("An early stop", f"{text} A leaf is right here only with a limit or pruning.")
    text += " So the tree must go on. If you prune, choose that in Settings."
    bugs = [each for each in audit.bugs if each == SHARED_LIST]
    return Cause("An early stop", text + _you_would_get("your tree", bugs), slip=True)
