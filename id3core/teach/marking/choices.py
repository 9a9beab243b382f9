"""Mark a choice: of an attribute, of its threshold or subset, or of a leaf's class."""

import math
import re
from collections.abc import Mapping

import numpy as np

from id3core.data.names import Vocabulary
from id3core.errors import UserError
from id3core.explain.expansion import Candidate, Expansion
from id3core.explain.narration import why_no_candidate
from id3core.learn.picks import Pick
from id3core.learn.signs import CUTS, spelled
from id3core.learn.split import Split, Threshold, parse_branch
from id3core.learn.tree import Reason
from id3core.teach.marking.marker import CARRIED, RIGHT, Grade, Mark, mark_number, unreadable, wrong
from id3core.teach.marking.quantity import Own, Quantity, own_counts
from id3core.teach.marking.typed import Typed, read_number
from id3core.words import listed

USUAL_TIE_RULE = "first"  # unless the student has chosen another, either side of a tie is right


def mark_choice(
    name: str | None, expansion: Expansion, scores: Mapping[str, Typed] | None = None
) -> Mark:
    """The attribute to split on, or None for a leaf. `scores` has what was typed for each."""
    splits = expansion.reason in (Reason.SPLIT, Reason.PICKED_SPLIT)
    if name is None:
        return wrong(["stopped-early"]) if splits else RIGHT
    names = [column.name for column in expansion.tree.dataset.attributes]
    known = Vocabulary(names).name(name)
    if known is None:
        return unreadable(name, f"one of the attributes: {listed(names)}")
    # Under the MATLAB rules a node collapses only after its attribute has been chosen.
    if not splits and expansion.reason is not Reason.COLLAPSED:
        return wrong(["split-a-leaf"])
    chosen = expansion.candidate(known)
    if chosen is None:
        return wrong(["used-attribute"])
    if not chosen.possible:
        return Mark(Grade.WRONG, f"Not right. {why_no_candidate(chosen)}")
    if chosen in expansion.tied:
        if chosen is not expansion.best and expansion.tree.settings.attribute_tie != USUAL_TIE_RULE:
            return wrong(["tie-rule"])
        others = listed([each.name for each in expansion.tied if each is not chosen], 5)
        return Mark(Grade.RIGHT, f"Right. It ties with {others}.") if others else RIGHT
    if not chosen.contends and chosen.merit >= expansion.best.merit:
        return wrong(["below-average"])
    rivals = [each for each in expansion.candidates if each.contends or each is chosen]
    asked = {each.name: Quantity.score(each) for each in rivals}
    return _not_the_best(known, expansion.best.name, asked, scores or {}, "attribute")


def _not_the_best(
    chosen: str, best: str, asked: Mapping[str, Quantity], typed: Mapping[str, Typed], what: str
) -> Mark:
    """If the wrong one leads by the student's own scores, say which of them to put right."""
    criterion, score = asked[best].expansion.criterion, asked[best].name
    theirs = {
        name: number.value if (number := read_number(typed.get(name))) else quantity.exact
        for name, quantity in asked.items()
    }
    order = sorted(theirs.values(), reverse=not criterion.lowest_wins)
    if theirs[chosen] != order[0]:
        better = "lower" if criterion.lowest_wins else "higher"
        backwards = "highest-score" if criterion.lowest_wins else "lowest-score"
        names = [backwards] if theirs[chosen] == order[-1] else []
        return wrong(names, otherwise=f"Not right: another {what} has a {better} {score}.")

    pair = [name for name in asked if name in (chosen, best)]
    marks = {name: mark_number(typed.get(name), asked[name]) for name in pair}
    if astray := [name for name, mark in marks.items() if mark.verdict is Grade.WRONG]:
        advice = f"Put the {score} of {listed(astray)} right, and then choose again."
        return Mark(Grade.CARRIED, f"This follows from your numbers, but is not the best. {advice}")
    gap = abs(asked[chosen].exact - asked[best].exact)
    words = (
        f"As you have rounded them, {listed(pair)} are too close to tell apart, but they do not "
        f"tie. Work the {score} of each to {max(3, 1 - math.floor(math.log10(gap or 1)))} places, "
        "and then choose again."
    )
    return Mark(Grade.CARRIED, words)


def read_split(typed: str, candidate: Candidate) -> Split | None:
    """A threshold such as "84" or "≤ 84", or a subset such as "low, medium", on this attribute."""
    if candidate.split is None:
        return None
    if candidate.column.numeric:
        number = read_number(re.sub(f"^.*{spelled(*CUTS)}", "", typed))
        return Threshold(candidate.attribute, candidate.name, number.value) if number else None
    # Of "{low, medium} | {high}", one side says it all.
    values = re.split(r"}|\|", typed)[0].rpartition("{")[2]
    dataset = candidate.expansion.tree.dataset
    for text in (typed, f"{{{values}}}", f"{{{','.join(values.split())}}}"):
        try:
            pick = Pick.of(*parse_branch(dataset, candidate.attribute, text))
        except UserError:
            continue
        split = pick.applied(candidate.split)
        # A subset that parts nothing leaves the best split as it was, and is no answer.
        return None if split is candidate.split else split
    return None


def same_way(split: Split, ways: Mapping[str, Candidate]) -> str | None:
    """Which of an attribute's ways to split parts the node's rows as this split does."""
    for name, way in ways.items():
        column = way.column.take(way.expansion.rows)
        if way.split and np.array_equal(way.split.route(column), split.route(column)):
            return name
    return None


def mark_split(
    typed: str, candidate: Candidate, ways: Mapping[str, Candidate], scores: Mapping[str, Typed]
) -> Mark:
    """A threshold or a subset. `ways` has every one by its title, and `scores` what was typed."""
    what = "threshold" if candidate.column.numeric else "subset"
    if (split := read_split(typed, candidate)) is None:
        values = listed(candidate.column.domain)
        some = f"some of the values here, with commas between: it has {values}"
        return unreadable(typed, "a number" if candidate.column.numeric else some)
    assert candidate.split is not None
    name, best = same_way(split, ways), same_way(candidate.split, ways) or ""
    if name is None:
        return Mark(Grade.WRONG, "Not right: every row here falls on the same side of it.")
    asked = {title: Quantity.way(way) for title, way in ways.items()}
    if not ways[name].possible and ways[name].gain > 0:
        return wrong(["small-branch"])
    if abs(asked[name].exact - asked[best].exact) > candidate.expansion.selection.tolerance:
        return _not_the_best(name, best, asked, scores, what)
    words = "Right." if name == best else f"Right. It ties with {best}."
    if split != ways[name].split:
        rule = candidate.expansion.selection.threshold_is
        words += f" It parts the rows as {name} does, which is {rule}."
    return Mark(Grade.RIGHT, words)


def mark_label(name: str | None, expansion: Expansion, own: Own | None = None) -> Mark:
    """A leaf's class, or None for no class."""
    tree, classes = expansion.tree, expansion.tree.dataset.classes
    known = None if name is None else Vocabulary(classes).name(name)
    if name is not None and known is None:
        return unreadable(name, f"one of the classes: {listed(classes)}")
    if not tree.is_leaf(expansion.node):
        return wrong(["stopped-early"])
    if known == tree.class_name(expansion.node):
        return RIGHT
    if known is None:
        return wrong([], otherwise="Not right: under these rules this leaf has a class.")

    label, rules = classes.index(known), tree.settings.rule_set
    counts = expansion.counts if expansion.size else tree.counts[tree.parent[expansion.node]]
    by_majority = (
        rules.mixed_leaf == "majority" if expansion.size else tree.label[expansion.node] >= 0
    )
    if math.isclose(counts[label], counts.max()):
        if not by_majority:
            return wrong(["other-rules"])
        if tree.settings.label_tie != USUAL_TIE_RULE:
            return wrong(["tie-rule"])
        return Mark(Grade.RIGHT, "Right. The majority is tied, so either class will do.")
    theirs = own_counts(tuple(expansion.counts), (own or Own()).counts)
    if by_majority and theirs[label] == max(theirs) > 0:
        return CARRIED
    return wrong(["minority"] if by_majority else [])
