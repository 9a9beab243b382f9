"""The mistakes that students make, and the number that each one leaves behind."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from id3core.learn.measures import CRITERIA
from id3core.teach.marking.calculation import Calculation, Counts, QuantityKind

# In a bigger table one row hardly moves the answer, and some miscount would fit any number.
MISCOUNT_ROWS, MISCOUNT_CELLS = 60, 16


class Mistake(NamedTuple):
    title: str
    cause: str  # completes "This is what you get by ..."
    advice: str


_BASE = "Use base 2. On a calculator, log₂ x = log x ÷ log 2."
_WEIGHTS = "Multiply each branch by its share of the rows: its size over the node's size."
MISTAKES = {
    "log10": Mistake("Logarithm to base 10", "taking logarithms to base 10", _BASE),
    "ln": Mistake("Natural logarithm", "taking natural logarithms (ln)", _BASE),
    "unweighted-sum": Mistake(
        "Branches added with no weights", "adding up the branches with no weights", _WEIGHTS
    ),
    "unweighted-mean": Mistake(
        "Plain mean of the branches", "taking the plain mean of the branches", _WEIGHTS
    ),
    "count-weights": Mistake(
        "Weighted by counts", "weighting the branches by their counts, not their shares", _WEIGHTS
    ),
    "root-weights": Mistake(
        "Weights out of the whole table",
        "dividing each branch's size by the size of the whole table",
        _WEIGHTS,
    ),
    "pure-is-one": Mistake(
        "Pure set scored as 1",
        "giving 1 to rows that are all of one class",
        "Rows of one class are not mixed at all, so they score 0.",
    ),
    "added": Mistake(
        "Remainder added",
        "adding the remainder",
        "Subtract it: the gain is what you had before the split, less what is left after.",
    ),
    "remainder": Mistake(
        "Remainder given as the gain",
        "stopping at the remainder",
        "One step is left: subtract it from the figure before the split.",
    ),
    "root-entropy": Mistake(
        "Root's value reused",
        "reusing the root's value at this node",
        "Every node starts afresh from the rows that reach it.",
    ),
    "lost-minus": Mistake(
        "Lost minus sign",
        "losing the minus sign of the entropy",
        "The log of a share is negative; the minus in front makes the entropy positive.",
    ),
    "zero-log": Mistake(
        "0 log 0 taken as undefined",
        "asking a calculator for log 0",
        "0 × log 0 counts as 0, so leave out any class that has no rows.",
    ),
    "even-is-half": Mistake(
        "50/50 given entropy 0.5",
        "giving a 50/50 split an entropy of 0.5",
        "An even split of two classes is as mixed as they can be: 1 bit.",
    ),
    "miscount": Mistake(
        "One row miscounted", "miscounting one row", "Count again, ticking off each row."
    ),
    "whole-table": Mistake(
        "Whole table used",
        "using the whole table",
        "Use only the rows that reach this node.",
    ),
    "gain-as-ratio": Mistake(
        "Gain given as the ratio", "stopping at the gain", "Divide it by the split information."
    ),
    "gain-as-remainder": Mistake(
        "Gain given as the remainder",
        "subtracting the weighted branches from the figure before the split",
        "That is the gain. Here only the weighted sum of the branches is wanted.",
    ),
    "unscaled": Mistake(
        "Gain not scaled for missing values",
        "stopping at the gain on the rows that have a value",
        "Multiply it by those rows' share of the node.",
    ),
    "uncorrected": Mistake(
        "Threshold's cost left out",
        "leaving out C4.5's cost for a threshold",
        "From the gain, take log₂ of the number of thresholds tried, over the node's rows.",
    ),
    "no-weights": Mistake(
        "Rows' weights ignored",
        "counting each row once",
        "Each row counts for its weight, so add up the weights.",
    ),
    "other-criterion": Mistake(
        "Another criterion",
        "using another measure of impurity",
        "Check which criterion is in force.",
    ),
    "few-places": Mistake(
        "Too few decimal places", "rounding to one place", "Give two places or more."
    ),
    "rounded-early": Mistake(
        "Rounded too early",
        "rounding to two places on the way",
        "Keep the shares as fractions, and three places or more until the end.",
    ),
    "lowest-score": Mistake(
        "Lowest score chosen",
        "taking the lowest score",
        "The highest gain wins, which is the lowest remainder.",
    ),
    "highest-score": Mistake(
        "Highest score chosen",
        "taking the highest score",
        "This score is the impurity that is left, so the lowest wins.",
    ),
    "below-average": Mistake(
        "Gain under the average",
        "taking the highest gain ratio of all",
        "In C4.5, only attributes of at least average gain compete.",
    ),
    "small-branch": Mistake(
        "Branch with too few rows",
        "cutting off fewer rows than these rules allow",
        "Pass over any split that does not give two branches the minimum of rows.",
    ),
    "tie-rule": Mistake(
        "Other side of a tie",
        "taking the other side of a tie",
        "The settings name a rule for ties, so follow it.",
    ),
    "other-choice": Mistake(
        "Numbers swapped",
        "working out the number for another of the choices",
        "Check which choice this box asks about.",
    ),
    "training-error": Mistake(
        "Training mistakes used",
        "going by the mistakes on the training rows",
        "Those always favour the bigger tree, so this way of pruning does not go by them.",
    ),
    "used-attribute": Mistake(
        "Attribute used twice",
        "reusing an attribute from higher up",
        "All the rows here have the same value of it, so it cannot part them.",
    ),
    "split-a-leaf": Mistake(
        "Split where the rules stop",
        "splitting where these rules stop",
        "Go through the reasons to stop before you choose an attribute.",
    ),
    "stopped-early": Mistake(
        "Stopped too early",
        "making a leaf too soon",
        "The classes here are mixed, and an attribute can still be tried.",
    ),
    "minority": Mistake(
        "Minority class as the label",
        "taking a class that is not the commonest",
        "A leaf takes its commonest class; one with no rows takes its parent's.",
    ),
    "other-rules": Mistake(
        "Another course's rule",
        "taking the majority, as the textbook does",
        "The rule set in force labels this leaf in another way.",
    ),
}

# Made once in an entropy, these run through every later number.
HABITS = ("log10", "ln", "lost-minus")
_OF_WEIGHTS = ("unweighted-sum", "unweighted-mean", "count-weights", "root-weights")
_OF_GAIN = (*_OF_WEIGHTS, "added", "remainder", "root-entropy")
_BY_KIND = {
    QuantityKind.IMPURITY: ("pure-is-one", "root-entropy", "other-criterion"),
    QuantityKind.REMAINDER: ("pure-is-one", *_OF_WEIGHTS, "gain-as-remainder", "other-criterion"),
    QuantityKind.GAIN: ("pure-is-one", *_OF_GAIN, "other-criterion"),
    QuantityKind.ADJUSTED: (),
    QuantityKind.SPLIT_INFORMATION: (),
    QuantityKind.RATIO: ("pure-is-one", *_OF_GAIN, "gain-as-ratio"),
}


def causes_of(names: Sequence[str]) -> str:
    return ", or by ".join(dict.fromkeys(MISTAKES[name].cause for name in names))


def advice_on(names: Sequence[str]) -> str:
    return " ".join(dict.fromkeys(MISTAKES[name].advice for name in names))


def possible_mistakes(right: Calculation) -> list[str]:
    """The mistakes of method that can be made in this calculation."""
    names = [*HABITS, "even-is-half"] if right.entropy else []
    names += [name for name in _BY_KIND[right.kind] if right.root_counts or "root-" not in name]
    has_gain = right.kind in (QuantityKind.GAIN, QuantityKind.RATIO, QuantityKind.ADJUSTED)
    where_it_applies = {
        "whole-table": right.at_root,
        "no-weights": right.unweighted,
        "unscaled": has_gain and right.missing,
        "uncorrected": has_gain and right.correction,
    }
    return names + [name for name, applies in where_it_applies.items() if applies]


def done_with(name: str, right: Calculation) -> Calculation:
    """`right` done again with this mistake, or as it is where the mistake cannot be made."""
    return _mistaken(name, right) if name in possible_mistakes(right) else right


def _mistaken(name: str, right: Calculation) -> Calculation:
    if name == "root-entropy" and right.root_counts:
        return replace(right, mistake=name, counts=right.root_counts, given_before=None)
    if name == "whole-table" and right.at_root:
        return replace(right.at_root, mistake=name)
    if name == "no-weights" and right.unweighted:
        return replace(right.unweighted, mistake=name)
    if name == "other-criterion":
        return replace(right, mistake=name, criterion=CRITERIA["gini" if right.entropy else "gain"])
    return replace(right, mistake=name)


def mistaken(right: Calculation) -> Iterator[tuple[Calculation, float]]:
    """`right` done again with each mistake that would change its result, and that result."""
    names, value = possible_mistakes(right), right.value()
    if (right.given_before or 0) > 0:
        names = [name for name in names if name != "lost-minus"]  # their entropy has its sign
    attempts = [_mistaken(name, right) for name in names]
    if right.kind in (QuantityKind.GAIN, QuantityKind.RATIO) and right.entropy:
        # The node's entropy is often copied from the book or an earlier line, and so is right.
        slips, before = ("log10", "ln", "even-is-half"), right.before()
        attempts += [replace(right, mistake=name, given_before=before) for name in slips]
    results = ((each, each.value()) for each in attempts)
    return ((each, result) for each, result in results if abs(result - value) > 1e-9)


def miscounted(right: Calculation) -> Iterator[Calculation]:
    """`right` with one row left out, counted twice, or put under the wrong class."""
    alone = right.kind is QuantityKind.IMPURITY
    table = (right.counts,) if alone else right.table
    if sum(map(sum, table)) > MISCOUNT_ROWS or len(table) * len(table[0]) > MISCOUNT_CELLS:
        return
    for wrong in _one_row_out(table):
        if alone:
            yield replace(right, mistake="miscount", counts=wrong[0])
        else:
            moved = sum(map(sum, wrong)) == sum(right.sizes)
            counts = right.counts if moved else tuple(map(sum, zip(*wrong, strict=True)))
            yield replace(right, mistake="miscount", counts=counts, table=wrong)


def _one_row_out(table: Sequence[Counts]) -> Iterator[tuple[Counts, ...]]:
    labels = range(len(table[0]))
    changes = [{true: -1, taken: 1} for true, taken in permutations(labels, 2)]
    changes += [{label: step} for label in labels for step in (-1, 1)]
    for change in changes:
        for branch, counts in enumerate(table):
            if counts[next(iter(change))] >= 1:
                wrong = tuple(count + change.get(label, 0) for label, count in enumerate(counts))
                yield (*table[:branch], wrong, *table[branch + 1 :])
