"""A student's method: the mistake that their numbers bear out together, if there is one.

One number may fit several mistakes, or honest rounding too, so no number is judged alone.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from id3core.explain.books import BOOK_TOLERANCE
from id3core.teach.homework.problems import MARGIN
from id3core.teach.marking.calculation import Calculation, QuantityKind
from id3core.teach.marking.marker import RIGHT, Grade, Mark
from id3core.teach.marking.mistakes import HABITS, done_with, possible_mistakes
from id3core.teach.marking.quantity import Quantity
from id3core.teach.marking.tolerance import Fit, fit_of
from id3core.teach.marking.typed import Number


class OwnMethod(NamedTuple):
    mistake: str = ""  # none is the right method
    habit: str = ""  # a second mistake, made in every impurity, such as a wrong base
    # A problem has clear winners by the right method only. By a wrong one, rounding may decide
    # between scores that are this close.
    slack: float = 1e-9

    def worked(self, quantity: Quantity) -> Calculation:
        calculation = done_with(self.mistake, quantity.calculation())
        return _with_habit(self.habit, calculation) if self.habit else calculation


class Given(NamedTuple):
    """A number that the student gave."""

    number: Number
    mark: Mark
    quantities: Callable[[OwnMethod], list[Quantity]]  # what it may be, the one asked for first


def _with_habit(habit: str, calculation: Calculation) -> Calculation:
    """Each impurity follows the habit, unless the other mistake has a number of its own for it."""
    plain, by_habit = (replace(calculation, mistake=name) for name in ("", habit))
    if calculation.kind is QuantityKind.IMPURITY:
        return by_habit if calculation.value() == plain.value() else calculation
    impurities = ([each.before(), *each.branches()] for each in (calculation, plain, by_habit))
    before, *branches = (
        habitual if theirs == right else theirs
        for theirs, right, habitual in zip(*impurities, strict=True)
    )
    return replace(
        calculation,
        given_before=before,
        given_branches=dict(enumerate(branches)),
        given_split=by_habit.split(),
    )


def _possible(numbers: Sequence[Given]) -> list[str]:
    asked = (each.quantities(OwnMethod())[0].calculation() for each in numbers)
    return list(dict.fromkeys(name for each in asked for name in possible_mistakes(each)))


def _workings(given: Given, method: OwnMethod) -> list[Calculation]:
    return [method.worked(each) for each in given.quantities(method)]


def likeliest_method(numbers: Sequence[Given]) -> OwnMethod | None:
    """The mistake that most of their numbers speak for, if any has the evidence."""
    votes: Counter[str] = Counter()
    explained: Counter[str] = Counter()  # the wrong numbers that each one gives
    for name in _possible(numbers):
        for given in numbers:
            if votes[name] <= -4:
                break  # two right answers that it would have spoiled rule it out
            vote = _vote(given, _workings(given, OwnMethod(name)))
            votes[name] += vote
            explained[name] += vote > 0 and given.mark.verdict is not Grade.RIGHT
    likely = [name for name, count in votes.most_common() if count >= 2]
    if not likely:
        return None
    return _with_slack(OwnMethod(max(likely, key=explained.__getitem__)), numbers)


def _vote(given: Given, workings: list[Calculation]) -> int:
    """How strongly a number speaks for a mistake. A fit that needs rounding says less."""
    number, mark = given.number, given.mark
    if mark.verdict is Grade.RIGHT:
        if any(number.rounds(each.value()) for each in workings):
            return int(mark != RIGHT)  # it passed as rounding, so alone it proves nothing
        fits_rounded = mark != RIGHT and any(fit_of(number, each) for each in workings)
        return 0 if fits_rounded else -2
    if not any(each.mistake for each in workings):
        return 0
    if _gives(number, workings):
        return 2
    fit = max(fit_of(number, each) for each in workings)
    return int(fit > (Fit.NONE if workings[0].mistake in HABITS else Fit.ROUGH))


def _gives(number: Number, workings: list[Calculation]) -> bool:
    return any(number.rounds(each.value(), BOOK_TOLERANCE) for each in workings)


def second_mistake(numbers: Sequence[Given], habit: str) -> OwnMethod | None:
    """A mistake that, with their habit, gives two or more numbers that the habit alone does not."""
    left = [each for each in numbers if not _gives(each.number, _workings(each, OwnMethod(habit)))]
    left = [each for each in left if not each.mark.credit]
    if len(left) < 2:
        return None
    methods = [OwnMethod(name, habit) for name in _possible(numbers) if name not in HABITS]
    explained = {
        method: sum(_gives(each.number, _workings(each, method)) for each in left)
        for method in methods
    }
    best = max(methods, key=explained.__getitem__)
    return _with_slack(best, numbers) if explained[best] >= 2 else None


def _with_slack(method: OwnMethod, numbers: Sequence[Given]) -> OwnMethod:
    """It is wide if any of their numbers shows that they round to two places."""
    for given in numbers:
        number, working = given.number, method.worked(given.quantities(OwnMethod())[0])
        is_exact = number.places > 2 and _gives(number, [working])
        if not is_exact and fit_of(number, working):
            return method._replace(slack=MARGIN)
    return method._replace(slack=2 * BOOK_TOLERANCE)
