"""Mark a choice: of an attribute, of its threshold or subset, or of a leaf's class."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from id3core.data.dataset import Array
from id3core.data.names import Vocabulary
from id3core.errors import UserError
from id3core.explain.expansion import Candidate, Expansion
from id3core.explain.narration import why_no_candidate
from id3core.formula import rounded
from id3core.learn.conditions import parse_branch
from id3core.learn.picks import Pick
from id3core.learn.signs import CUTS, spelled
from id3core.learn.split import Split, Threshold
from id3core.learn.tree import Reason
from id3core.teach.marking.calculation import QuantityKind
from id3core.teach.marking.marker import CARRIED, RIGHT, Grade, Mark, mark_number, unreadable, wrong
from id3core.teach.marking.mistakes import MISTAKES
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
    """If the wrong one leads by the student's own scores, say which of them to correct."""
    if any(is_gini_index(typed.get(name), quantity) for name, quantity in asked.items()):
        gains = [name for name in asked if mark_number(typed.get(name), asked[name]).credit]
        typed = {name: text for name, text in typed.items() if name not in gains}
        asked = {name: replace(each, kind=QuantityKind.REMAINDER) for name, each in asked.items()}
    score = asked[best].name
    lowest_wins = asked[best].kind in (QuantityKind.REMAINDER, QuantityKind.ADJUSTED)
    theirs = {
        name: number.value if (number := read_number(typed.get(name))) else quantity.exact
        for name, quantity in asked.items()
    }
    order = sorted(theirs.values(), reverse=not lowest_wins)
    if theirs[chosen] == order[-1] != order[0]:
        return _backwards(asked[best], lowest_wins)
    if theirs[chosen] != order[0]:
        better = "lower" if lowest_wins else "higher"
        return Mark(Grade.WRONG, f"Not right: another {what} has a {better} {score}.")

    pair = [name for name in asked if name in (chosen, best)]
    marks = {name: mark_number(typed.get(name), asked[name]) for name in pair}
    if astray := [name for name, mark in marks.items() if mark.verdict is Grade.WRONG]:
        advice = f"Correct the {score} of {listed(astray)}, and then choose again."
        return Mark(Grade.CARRIED, f"This follows from your numbers, but is not the best. {advice}")
    gap = abs(asked[chosen].exact - asked[best].exact)
    words = (
        f"With your rounding, {listed(pair)} are too close to compare, but they are not equal. "
        f"Calculate the {score} of each to {max(3, 1 - math.floor(math.log10(gap or 1)))} decimal "
        "places, and then choose again."
    )
    return Mark(Grade.CARRIED, words)


def _backwards(score: Quantity, lowest_wins: bool) -> Mark:
    """For the worst choice of all, in the words of the score that the student compared."""
    name, end = ("highest-score", "highest") if lowest_wins else ("lowest-score", "lowest")
    taken = f"the {end} {score.name}"
    if _is_gini_gain(score):
        taken += ", which means the highest Gini index"
    words = f"This is what you get by taking {taken}. {MISTAKES[name].advice}"
    return Mark(Grade.WRONG, words, (name,))


def _is_gini_gain(quantity: Quantity) -> bool:
    return quantity.kind is QuantityKind.GAIN and quantity.expansion.criterion.symbol == "Gini"


def is_gini_index(typed: Typed, quantity: Quantity) -> bool:
    """Whether this is the right Gini index, given where the Gini gain was asked for."""
    if not _is_gini_gain(quantity) or mark_number(typed, quantity).credit:
        return False
    return mark_number(typed, replace(quantity, kind=QuantityKind.REMAINDER)).credit


def mark_score(typed: Typed, quantity: Quantity, own: Own) -> Mark:
    """Books that say "Gini" often score by the index and not the gain, and that is no mistake."""
    mark = mark_number(typed, quantity, own)
    if mark.credit or not _is_gini_gain(quantity):
        return mark
    as_index = mark_number(typed, replace(quantity, kind=QuantityKind.REMAINDER), own)
    if as_index.verdict is Grade.RIGHT:
        gain = rounded(quantity.exact)
        words = f"Right, as the Gini index, where the lowest is best. The Gini gain is {gain}."
        return Mark(Grade.RIGHT, words)
    return as_index if as_index.credit or (as_index.mistakes and not mark.mistakes) else mark


def read_threshold(typed: str, values: Array) -> float | None:
    """The t of "≤ t" that separates these values as the typed condition does.

    >>> values = np.array([70, 80, 85])
    >>> [read_threshold(each, values) for each in ("82", "x > 82%", "< 85", "≤ 85")]
    [82.0, 82.0, 82.5, 85.0]
    """
    number = read_number(re.sub(f"^.*{spelled(*CUTS)}", "", typed).strip().removesuffix("%"))
    if number is None:
        return None
    below = values[values < number.value]
    goes_above = re.search(spelled("<", ">=") + "(?!=)", typed)
    if goes_above and number.value in values and len(below):
        return float(below.max() + number.value) / 2
    return number.value


def read_split(typed: str, candidate: Candidate) -> Split | None:
    """A threshold such as "84" or "≤ 84", or a subset such as "low, medium", on this attribute."""
    if candidate.split is None:
        return None
    if candidate.column.numeric:
        cut = read_threshold(typed, candidate.column.take(candidate.expansion.rows).cells)
        return None if cut is None else Threshold(candidate.attribute, candidate.name, cut)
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
    """Which of an attribute's ways to split separates the node's rows as this split does."""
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
        some = f"some of the values here, separated by commas. The values are {values}"
        return unreadable(typed, "a number" if candidate.column.numeric else some)
    assert candidate.split is not None
    name, best = same_way(split, ways), same_way(candidate.split, ways) or ""
    if name is None:
        return Mark(Grade.WRONG, "Not right: all the rows here are on the same side of it.")
    asked = {title: Quantity.way(way) for title, way in ways.items()}
    if not ways[name].possible and ways[name].gain > 0:
        return wrong(["small-branch"])
    if abs(asked[name].exact - asked[best].exact) > candidate.expansion.selection.tolerance:
        return _not_the_best(name, best, asked, scores, what)
    words = "Right." if name == best else f"Right. It ties with {best}."
    if split != ways[name].split:
        rule = candidate.expansion.selection.threshold_is
        words += f" It makes the same branches as {name}, which is {rule}."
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
        return Mark(
            Grade.RIGHT, "Right. The most common classes are tied, so any of them is right."
        )
    theirs = own_counts(tuple(expansion.counts), (own or Own()).counts)
    if by_majority and theirs[label] == max(theirs) > 0:
        return CARRIED
    return wrong(["minority"] if by_majority else [])
