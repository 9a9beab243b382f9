"""A lesson and its questions. Each knows how to mark an answer and how to explain the right one."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from id3core.data.dataset import number_text
from id3core.explain import working
from id3core.explain.expansion import Candidate, Expansion
from id3core.formula import Formula, rounded
from id3core.teach.marking.choices import read_threshold
from id3core.teach.marking.marker import RIGHT, Grade, Mark, mark_number, unreadable
from id3core.teach.marking.mistakes import MISTAKES
from id3core.teach.marking.quantity import Quantity
from id3core.teach.marking.typed import read_count, read_number
from id3core.teach.work.facts import FactKind
from id3core.teach.work.model import Work
from id3core.words import amount

LESSON = FactKind("lesson", str, page="lessons")  # the one on show
ANSWER = FactKind("lesson answer", str)  # by question


def answers_in(work: Work) -> dict[str, str]:
    return {key[0]: answer for key, answer in work.all(ANSWER).items()}


@dataclass(frozen=True)
class LessonQuestion:
    name: str  # answers are stored under it, so it must never change
    prompt: str
    mark: Callable[[str], Mark]
    answer: str
    moral: str  # shown once the answer is right, or has been asked for
    choices: Sequence[str] = ()  # none means that the answer is typed
    formulas: Sequence[Formula] = ()
    quantity: Quantity | None = None  # what is asked for, if mistakes in it can be named

    def given(self, answers: Mapping[str, object]) -> str:
        """The student's stored answer, if it is one that could have been given."""
        answer = answers.get(self.name)
        fits = isinstance(answer, str) and (not self.choices or answer in self.choices)
        return str(answer) if fits else ""

    def solved(self, answers: Mapping[str, object]) -> bool:
        return bool(self.given(answers)) and self.mark(self.given(answers)).credit


@dataclass(frozen=True)
class Lesson:
    title: str
    heading: str
    idea: str
    task: str  # what to do with the controls
    questions: list[LessonQuestion]
    dataset: str | None = None  # the bundled table to go on with, on Step or Practice

    def solved(self, answers: Mapping[str, object]) -> bool:
        return all(question.solved(answers) for question in self.questions)


def worked_question(
    name: str, prompt: str, about: Expansion | Candidate, moral: str
) -> LessonQuestion:
    """Asks for a node's impurity, or for a split's score."""
    if isinstance(about, Expansion):
        quantity = Quantity.impurity(about)
        formulas = [working.impurity_formula(about.counts, about.criterion)]
    else:
        quantity = Quantity.score(about)
        formulas = working.branch_formulas(about) if len(about.table) <= 3 else []
        formulas += working.score_formulas(about)
    mark, answer = partial(mark_number, quantity=quantity), rounded(quantity.exact)
    return LessonQuestion(name, prompt, mark, answer, moral, formulas=formulas, quantity=quantity)


def number_question(
    name: str, prompt: str, answer: float, hint: str, moral: str, unit: str = ""
) -> LessonQuestion:
    """`unit` is what is counted, such as "nodes", which an answer may name too."""

    def mark(typed: str) -> Mark:
        number = read_number(typed.lower().rstrip(" .").removesuffix(unit))
        too_short = number and answer % 1 and number.value == round(answer, 1)
        advice = MISTAKES["few-places"].advice if too_short else hint
        return _marked(typed, number and number.rounds(answer), advice)

    return LessonQuestion(name, prompt, mark, f"{answer:.3g}", moral)


def rows_question(
    name: str, prompt: str, rows: float, out_of: int, hint: str, moral: str
) -> LessonQuestion:
    """Asks how many of a table's rows. "22", "22 of 24" and "91.7%" are the same answer."""

    def mark(typed: str) -> Mark:
        count = read_count(typed, out_of)
        return _marked(typed, count and count.rounds(rows), hint)

    return LessonQuestion(name, prompt, mark, amount(rows), moral)


def percentage_question(
    name: str, prompt: str, share: float, hint: str, moral: str
) -> LessonQuestion:
    """The sign % may be left out, or the answer be given as a fraction."""

    def mark(typed: str) -> Mark:
        readings = [each for each in map(read_number, (typed, f"{typed}%")) if each]
        right = any(each.rounds(share) for each in readings)
        return _marked(typed, right if readings else None, hint)

    return LessonQuestion(name, prompt, mark, f"{100 * share:.3g}%", moral)


def threshold_question(
    name: str, prompt: str, best: Candidate, hint: str, moral: str
) -> LessonQuestion:
    """Any threshold that makes the same branches as the best one is right."""
    values = best.column.cells

    def mark(typed: str) -> Mark:
        cut = read_threshold(typed, values)
        same = None if cut is None else np.array_equal(values <= cut, values <= best.threshold)
        return _marked(typed, same, hint)

    return LessonQuestion(name, prompt, mark, number_text(best.threshold), moral)


def _marked(typed: str, right: bool | None, hint: str) -> Mark:
    """`right` is None for an answer that could not be read."""
    if right is None:
        return unreadable(typed, "a number")
    return RIGHT if right else Mark(Grade.WRONG, f"Not right. {hint}")


def choice_question(
    name: str, prompt: str, choices: Sequence[str], right: Collection[str], hint: str, moral: str
) -> LessonQuestion:
    def mark(choice: str) -> Mark:
        return _marked(choice, choice in right, hint)

    answer = next(choice for choice in choices if choice in right)
    return LessonQuestion(name, prompt, mark, answer, moral, choices)
