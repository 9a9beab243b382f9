"""Mark one answer, and say which mistake it matches. Practice, homework and `check` all use this.

    mark_count(typed, expansion, label)               rows of one class at a node
    mark_count(typed, expansion, label, candidate, branch)          ... or in one branch
    mark_number(typed, quantity, own)                 any Quantity, such as an entropy or a gain

`typed` is text or a float. `own` is the student's earlier numbers, so that an error carried
forward is marked once. Each returns a Mark; `MISTAKES[id]` has the words for a mistake.
`choices.py` marks what is chosen and not worked out.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum

from id3core.explain.books import BOOK_TOLERANCE, printed_gain
from id3core.explain.expansion import Candidate, Expansion
from id3core.formula import rounded
from id3core.teach.marking.calculation import Calculation, QuantityKind
from id3core.teach.marking.mistakes import (
    HABITS,
    MISTAKES,
    OF_WEIGHTS,
    advice_on,
    causes_of,
    done_with,
    miscounted,
    mistaken,
)
from id3core.teach.marking.quantity import Own, Quantity
from id3core.teach.marking.tolerance import (
    ROUGH_SLACK,
    Fit,
    Window,
    close_fit_of,
    fit_of,
    fit_windows,
    is_written_as,
)
from id3core.teach.marking.typed import (
    Number,
    Typed,
    half_unit,
    read_count,
    read_number,
    says_undefined,
    terms_of,
    text_of,
)

MOST_CELLS = 20_000  # in a bigger count table, redoing the sum with every mistake is too slow
ONE_PLACE_SLACK = 0.05 - half_unit(1)  # how much further a rounding to one place can be
WEIGHTED = (QuantityKind.REMAINDER, QuantityKind.GAIN, QuantityKind.RATIO)


class Grade(Enum):
    RIGHT = "right"
    CARRIED = "carried"  # the right method on the student's own earlier, wrong numbers
    UNSURE = "unsure"  # honest rounding and a mistake explain it equally, so nobody is blamed
    WRONG = "wrong"
    UNREADABLE = "unreadable"  # blank, too


@dataclass(frozen=True)
class Mark:
    verdict: Grade
    words: str  # plain text that may hold the table's names; it never gives the answer away
    mistakes: tuple[str, ...] = ()  # every id that matches a wrong answer, the closest first
    calculations: tuple[Calculation, ...] = ()  # the arithmetic that gives the student's number

    @property
    def credit(self) -> bool:
        return self.verdict in (Grade.RIGHT, Grade.CARRIED)


RIGHT = Mark(Grade.RIGHT, "Right.")
CARRIED = Mark(Grade.CARRIED, "This follows from your earlier numbers, so it is not a new mistake.")


def mark_number(typed: Typed, quantity: Quantity, own: Own | None = None) -> Mark:
    number, own = read_number(typed), own or Own()
    if number is None:
        counts = quantity.candidate.table if quantity.candidate else quantity.expansion.counts
        zero = not counts[quantity.branch].all() and quantity.expansion.criterion.symbol == "H"
        if zero and says_undefined(typed):
            return wrong(["zero-log"])
        return unreadable(typed, "a number, such as 0.25, or arithmetic, such as 1 - 3/4")
    cells = quantity.candidate.table.size if quantity.candidate else 0
    too_big = quantity.branch is None and cells > MOST_CELLS
    methods = [] if too_big else _methods_written(typed, quantity, own)
    # Arithmetic shows its method, even where its result happens to be close.
    if methods and all(each.mistake for each in methods):
        return wrong([each.mistake for each in methods], methods)
    if number.rounds(quantity.exact):
        return RIGHT
    if too_big:
        close = number.rounds(quantity.exact, BOOK_TOLERANCE)
        return _nearly(number, quantity, []) if close else wrong([])

    right = quantity.calculation()
    near, theirs = fit_of(number, right), quantity.calculation(own)
    changed = abs(theirs.value() - right.value()) > 1e-12
    follows = fit_of(number, theirs) if changed else Fit.NONE
    errors = _earlier_errors(quantity, own)
    starts = [right, theirs] if changed else [right]
    if errors and follows > near and follows >= Fit.CAREFUL:
        return replace(CARRIED, calculations=(theirs,))
    if own.method:
        # Their other answers have settled what would otherwise be in doubt.
        usual = [done_with(own.method, start) for start in starts]
        usual = [each for each in usual if fit_of(number, each) > max(near, follows)]
        if usual:
            return wrong([own.method], usual)

    attempts = [each for start in starts for each, _ in mistaken(start)]
    exact = [each for each in attempts if number.rounds(each.value())]
    if errors and follows > near and not exact:
        return replace(CARRIED, calculations=(theirs,))
    if honest := max(near, Fit.NONE if errors else follows):
        if methods:
            return _nearly(number, quantity, [])
        likely = [each for each in exact if each.mistake != "other-criterion"]
        if honest is Fit.ROUGH and likely and (errors or not own.branches):
            return _unsure(likely)
        return _nearly(number, quantity, exact)
    return _by_mistake(number, quantity, attempts, errors)


def comparisons(quantity: Quantity, places: int) -> list[list[Window]]:
    """All that `mark_number` compares a plain decimal with, when there are no earlier numbers.

    Each list holds the numbers that pass one comparison. Two numbers that pass the same ones get
    the same mark, if they have the same places or both have three or more.
    """
    right, half = quantity.calculation(), half_unit(places)
    found = fit_windows(right, places)
    found.append([Window([quantity.exact] if places == 1 else [], half + ONE_PLACE_SLACK)])
    printed = printed_gain(quantity.candidate) if quantity.candidate else None
    found.append([Window([printed[1]] if printed else [], 0)])
    for attempt, value in mistaken(right):
        found += [*fit_windows(attempt, places), [Window([value], half + ROUGH_SLACK)]]
    return found + [[Window([each.value()], half)] for each in miscounted(right)]


def _methods_written(typed: Typed, quantity: Quantity, own: Own) -> list[Calculation]:
    """The ways of weighting the branches, right or wrong, that typed arithmetic spells out."""
    if quantity.kind not in WEIGHTED or len(terms := terms_of(typed)) < 2:
        return []
    starts = quantity.calculation(), quantity.calculation(own)
    ways = [done_with(name, start) for start in starts for name in ("", *OF_WEIGHTS)]
    return [each for each in ways if is_written_as(terms, each)]


def _by_mistake(
    number: Number, quantity: Quantity, attempts: list[Calculation], errors: list[Mark]
) -> Mark:
    """For a number that the right method does not give. The closest fits are named first."""
    fits = [(close_fit_of(number, each), each) for each in attempts]
    matches = [each for fit in (Fit.EXACT, Fit.CAREFUL) for how, each in fits if how is fit]
    habits = {name for error in errors for name in error.mistakes if name in HABITS}
    if repeated := [each for each in attempts if each.mistake in habits and fit_of(number, each)]:
        return replace(CARRIED, calculations=(repeated[0],))
    if not matches and number.places > 2:  # at two places, something would fit nearly any number
        near = [each for each in attempts if number.rounds(each.value(), ROUGH_SLACK)]
        matches = [each for each in near if fit_of(number, each)]
    if not matches and number.places > 1:
        slips = miscounted(quantity.calculation())
        matches = [each for each in slips if number.rounds(each.value())][:1]
    names = [each.mistake for each in matches]
    if number.places == 1 and number.rounds(quantity.exact, ONE_PLACE_SLACK):
        names.insert(0, "few-places")
    mark = wrong(names, matches, _no_match(quantity))
    if names == ["miscount"] and number.places == 2 and quantity.kind is not QuantityKind.IMPURITY:
        doubt = "With only two decimal places, this match may be a coincidence."
        return replace(mark, words=f"{mark.words} {doubt}")
    return mark


def _earlier_errors(quantity: Quantity, own: Own) -> list[Mark]:
    """The marks of those wrong numbers of the student's that this quantity is built on."""
    expansion, candidate, kind = quantity.expansion, quantity.candidate, quantity.kind
    right, theirs = quantity.calculation(), quantity.calculation(own)
    parts: list[tuple[Typed, Quantity]] = []
    if candidate and kind not in (QuantityKind.IMPURITY, QuantityKind.SPLIT_INFORMATION):
        parts += [(t, Quantity.branch_impurity(candidate, b)) for b, t in own.branches.items()]
    if candidate:
        parts.append((own.impurity, Quantity.impurity(expansion)))
    if kind is QuantityKind.RATIO:
        steps = {QuantityKind.GAIN: own.gain, QuantityKind.SPLIT_INFORMATION: own.split_information}
        parts += [(typed, replace(quantity, kind=step)) for step, typed in steps.items()]
    marks = [mark_number(typed, part) for typed, part in parts if text_of(typed)]
    if (right.counts, right.table) != (theirs.counts, theirs.table):
        marks.append(wrong([]))
    return [mark for mark in marks if mark.verdict is Grade.WRONG]


def _nearly(number: Number, quantity: Quantity, also: list[Calculation]) -> Mark:
    exact = f"the exact value is {rounded(quantity.exact, 6)}"
    is_gain = quantity.kind is QuantityKind.GAIN
    printed = printed_gain(quantity.candidate) if is_gain and quantity.candidate else None
    if printed and printed[1] == number.value:
        return Mark(Grade.RIGHT, f"Right, as printed in {printed[0]}; {exact}.")
    words = f"Right, allowing for rounding in earlier steps; {exact}."
    if also:
        words += f" You would also get your number by {causes_of([c.mistake for c in also])}."
    return Mark(Grade.RIGHT, words)


def _unsure(likely: list[Calculation]) -> Mark:
    names = tuple(dict.fromkeys(each.mistake for each in likely))
    words = (
        "Rounding to two decimal places in earlier steps gives this number, so your method may be "
        f"right. You would also get it by {causes_of(names)}. {MISTAKES['rounded-early'].advice}"
    )
    return Mark(Grade.UNSURE, words, ("rounded-early", *names))


def _no_match(quantity: Quantity) -> str:
    parts = {
        QuantityKind.IMPURITY: "the class counts",
        QuantityKind.SPLIT_INFORMATION: "each branch's counts",
        QuantityKind.RATIO: "the gain and the split information",
    }.get(quantity.kind, f"each branch's counts and {quantity.expansion.criterion.impurity_name}")
    return f"Not right, and no known mistake gives this number. Next, check {parts}."


def wrong(
    names: Sequence[str], calculations: Sequence[Calculation] = (), otherwise: str = "Not right."
) -> Mark:
    names = tuple(dict.fromkeys(names))
    if not names:
        return Mark(Grade.WRONG, otherwise)
    start = (
        "This is what you get"
        if len(names) == 1
        else "More than one mistake is possible. You get this"
    )
    first = {each.mistake: each for each in reversed(calculations)}
    shown = tuple(first[name] for name in names if name in first)
    return Mark(Grade.WRONG, f"{start} by {causes_of(names)}. {advice_on(names)}", names, shown)


def unreadable(typed: Typed, wanted: str) -> Mark:
    text = text_of(typed)
    start = f"“{text[:40]}” cannot be read here." if text else "There is no answer."
    return Mark(Grade.UNREADABLE, f"{start} Give {wanted}.")


def mark_count(
    typed: Typed,
    expansion: Expansion,
    label: int,
    candidate: Candidate | None = None,
    branch: int | None = None,
) -> Mark:
    """`label` is an index into the dataset's classes."""
    right = Quantity(QuantityKind.IMPURITY, expansion, candidate, branch).calculation()
    counts = right.counts
    count = read_count(typed, sum(counts))
    fractional = any(each % 1 for each in counts)
    if count is None or (count.value % 1 and not fractional):
        return unreadable(typed, "a number of rows" if fractional else "a whole number of rows")
    if count.rounds(counts[label]):
        return RIGHT
    others = {"whole-table": right.at_root, "no-weights": right.unweighted}
    names = [name for name, other in others.items() if other and count.rounds(other.counts[label])]
    if count.rounds(counts[label] + 1) or count.rounds(counts[label] - 1):
        names.append("miscount")
    return wrong(names, otherwise="Not right. Count the rows again, one by one.")
