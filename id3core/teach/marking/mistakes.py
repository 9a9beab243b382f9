"""The mistakes that students make, and the number that each one leaves behind."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from id3core.learn.measures import CRITERIA
from id3core.teach.marking.calculation import LOST_MINUS, Calculation, Counts, QuantityKind

# In a bigger table one row hardly moves the answer, and some miscount would fit any number.
MISCOUNT_ROWS, MISCOUNT_CELLS = 60, 16


class Mistake(NamedTuple):
    title: str
    cause: str  # completes "This is what you get by ..."
    advice: str


_BASE = "Use base 2. On a calculator, log₂ x = log x ÷ log 2."
_SIGN = "The log of a proportion is negative. The minus sign in front makes the entropy positive."
_WEIGHTS = "Multiply each branch by its weight: its number of rows ÷ the node's number of rows."
MISTAKES = {
    "log10": Mistake("Logarithm to base 10", "taking logarithms to base 10", _BASE),
    "ln": Mistake("Natural logarithm", "taking natural logarithms (ln)", _BASE),
    "unweighted-sum": Mistake(
        "Branches added with no weights", "adding the branches with no weights", _WEIGHTS
    ),
    "unweighted-mean": Mistake(
        "Plain mean of the branches",
        "taking the plain mean of the branches (their average with no weights)",
        _WEIGHTS,
    ),
    "count-weights": Mistake(
        "Weighted by counts", "weighting the branches by counts instead of proportions", _WEIGHTS
    ),
    "root-weights": Mistake(
        "Weights from the whole table",
        "dividing each branch's size by the size of the whole table",
        _WEIGHTS,
    ),
    "pure-is-one": Mistake(
        "Pure set scored as 1",
        "giving 1 to rows that all have the same class",
        "Rows of one class are not mixed, so their value is 0.",
    ),
    "added": Mistake(
        "Remainder added",
        "adding the remainder",
        "Subtract it: gain = the value before the split − the remainder.",
    ),
    "remainder": Mistake(
        "Remainder given as the gain",
        "stopping at the remainder",
        "There is one more step: subtract it from the value before the split.",
    ),
    "root-entropy": Mistake(
        "Root's value reused",
        "reusing the root's value at this node",
        "Calculate it again at each node, from the rows that reach that node.",
    ),
    "lost-minus": Mistake(
        "Lost minus sign",
        "leaving out the minus sign of the entropy",
        _SIGN,
    ),
    "log10-lost-minus": Mistake(
        "Base 10 and lost minus sign",
        "taking logarithms to base 10 and leaving out the minus sign of the entropy",
        f"{_BASE} {_SIGN}",
    ),
    "ln-lost-minus": Mistake(
        "Natural logarithm and lost minus sign",
        "taking natural logarithms (ln) and leaving out the minus sign of the entropy",
        f"{_BASE} {_SIGN}",
    ),
    "no-one-minus": Mistake(
        "“1 −” left out",
        "leaving out the “1 −” at the start of the formula",
        "Subtract from 1, so that rows of one class give 0.",
    ),
    "zero-log": Mistake(
        "0 log 0 taken as undefined",
        "asking a calculator for log 0",
        "0 × log 0 is taken as 0, so leave out any class that has no rows.",
    ),
    "even-is-half": Mistake(
        "50/50 given entropy 0.5",
        "giving a 50/50 split an entropy of 0.5",
        "Two classes of equal size are as mixed as possible: the entropy is 1 bit.",
    ),
    "miscount": Mistake("One row miscounted", "miscounting one row", "Count again, row by row."),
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
        "subtracting the weighted branches from the value before the split",
        "That is the gain. This question asks only for the weighted sum of the branches.",
    ),
    "unscaled": Mistake(
        "Gain not scaled for missing values",
        "stopping at the gain on the rows that have a value",
        "Multiply it by the proportion of the node's rows that have a value.",
    ),
    "uncorrected": Mistake(
        "Threshold's cost left out",
        "leaving out C4.5's cost for a threshold",
        "From the gain, subtract log₂(number of thresholds tried) ÷ the node's number of rows.",
    ),
    "no-weights": Mistake(
        "Rows' weights ignored",
        "counting each row once",
        "Each row has a weight, so add the weights.",
    ),
    "other-criterion": Mistake(
        "Another criterion",
        "using another measure of impurity",
        "Check which measure the question asks for.",
    ),
    "few-places": Mistake(
        "Too few decimal places",
        "rounding to one decimal place",
        "Give two decimal places or more.",
    ),
    "rounded-early": Mistake(
        "Rounded too early",
        "rounding to two decimal places in earlier steps",
        "Write proportions as fractions, and keep three decimal places or more until the end.",
    ),
    "lowest-score": Mistake(
        "Lowest gain chosen",
        "taking the lowest gain",
        "A gain says how much less mixed the rows become, so the highest is best.",
    ),
    "highest-score": Mistake(
        "Highest impurity chosen",
        "taking the highest remainder",
        "This score is the impurity that remains after the split, so the lowest is best.",
    ),
    "below-average": Mistake(
        "Gain below the average",
        "taking the highest gain ratio of all",
        "C4.5 compares only the attributes whose gain is at least the average gain.",
    ),
    "small-branch": Mistake(
        "Branch with too few rows",
        "making a branch with fewer rows than these rules allow",
        "Skip a split unless two of its branches have the minimum number of rows.",
    ),
    "tie-rule": Mistake(
        "Tie rule not followed",
        "making another choice in a tie",
        "The settings have a rule for ties, so follow it.",
    ),
    "other-choice": Mistake(
        "Numbers swapped",
        "calculating the number that another box asks for",
        "Check what this box asks for.",
    ),
    "training-error": Mistake(
        "Training mistakes used",
        "using the mistakes on the training rows",
        "The bigger tree never does worse on those, so this pruning method uses another number.",
    ),
    "used-attribute": Mistake(
        "Attribute used twice",
        "reusing an attribute from higher in the tree",
        "All the rows here have the same value of it, so it cannot separate them.",
    ),
    "split-a-leaf": Mistake(
        "Split where the rules stop",
        "splitting where these rules stop",
        "Check the reasons to stop before you choose an attribute. For example, rows of one class "
        "need no split.",
    ),
    "stopped-early": Mistake(
        "Stopped too early",
        "making a leaf too soon",
        "The classes here are mixed, and an attribute is still available.",
    ),
    "minority": Mistake(
        "Minority class as the label",
        "taking a class that is not the most common",
        "A leaf takes its most common class. A leaf with no rows takes its parent's.",
    ),
    "other-rules": Mistake(
        "Another course's rule",
        "taking the majority class, as the textbook does",
        "The selected rule set labels this leaf in another way.",
    ),
}

# Made once in an impurity, these run through every later number.
HABITS = ("log10", "ln", *LOST_MINUS, "no-one-minus")
OF_WEIGHTS = ("unweighted-sum", "unweighted-mean", "count-weights", "root-weights")
_OF_ENTROPY = ("log10", "ln", *LOST_MINUS, "even-is-half")
_OF_GAIN = (*OF_WEIGHTS, "added", "remainder", "root-entropy")
_BY_KIND = {
    QuantityKind.IMPURITY: ("pure-is-one", "root-entropy", "other-criterion"),
    QuantityKind.REMAINDER: ("pure-is-one", *OF_WEIGHTS, "gain-as-remainder", "other-criterion"),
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
    names = [*_OF_ENTROPY] if right.entropy else ["no-one-minus"]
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


@lru_cache(maxsize=64)  # one question is marked for many answers
def mistaken(right: Calculation) -> Sequence[tuple[Calculation, float]]:
    """`right` done again with each mistake that would change its result, and that result."""
    names, value = possible_mistakes(right), right.value()
    if (right.given_before or 0) > 0:
        names = [name for name in names if name not in LOST_MINUS]  # their entropy has its sign
    attempts = [_mistaken(name, right) for name in names]
    if right.kind in (QuantityKind.GAIN, QuantityKind.RATIO) and right.entropy:
        # The node's entropy is often copied from the book or an earlier line, and so is right.
        slips, before = ("log10", "ln", "even-is-half"), right.before()
        attempts += [replace(right, mistake=name, given_before=before) for name in slips]
    results = ((each, each.value()) for each in attempts)
    return [(each, result) for each, result in results if abs(result - value) > 1e-9]


@lru_cache(maxsize=64)
def miscounted(right: Calculation) -> Sequence[Calculation]:
    """`right` with one row left out, counted twice, or put under the wrong class."""
    alone = right.kind is QuantityKind.IMPURITY
    table = (right.counts,) if alone else right.table
    if sum(map(sum, table)) > MISCOUNT_ROWS or len(table) * len(table[0]) > MISCOUNT_CELLS:
        return []
    found = []
    for wrong in _one_row_out(table):
        if alone:
            found.append(replace(right, mistake="miscount", counts=wrong[0]))
        else:
            moved = sum(map(sum, wrong)) == sum(right.sizes)
            counts = right.counts if moved else tuple(map(sum, zip(*wrong, strict=True)))
            found.append(replace(right, mistake="miscount", counts=counts, table=wrong))
    return found


def _one_row_out(table: Sequence[Counts]) -> Iterator[tuple[Counts, ...]]:
    labels = range(len(table[0]))
    changes = [{true: -1, taken: 1} for true, taken in permutations(labels, 2)]
    changes += [{label: step} for label in labels for step in (-1, 1)]
    for change in changes:
        for branch, counts in enumerate(table):
            if counts[next(iter(change))] >= 1:
                wrong = tuple(count + change.get(label, 0) for label, count in enumerate(counts))
                yield (*table[:branch], wrong, *table[branch + 1 :])
