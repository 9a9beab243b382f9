"""The kinds of question. Each holds a real marker, from which its feedback is prepared."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from markupsafe import Markup

from id3core.data.dataset import number_text
from id3core.explain import working
from id3core.explain.expansion import Candidate
from id3core.formula import Formula, plain, rounded
from id3core.teach.course.answer_tables import Comparisons, Marker, answer_tables
from id3core.teach.course.format import CourseQuestion, Feedback
from id3core.teach.course.prose import BASIC_WORDS, Block, Prose, folded, prose_html
from id3core.teach.marking.calculation import QuantityKind
from id3core.teach.marking.feedback import arithmetic_html
from id3core.teach.marking.marker import (
    RIGHT,
    Grade,
    Mark,
    comparisons,
    mark_number,
    unreadable,
    wrong,
)
from id3core.teach.marking.quantity import Quantity
from id3core.teach.marking.tolerance import Window
from id3core.teach.marking.typed import Number, half_unit, read_number

Mistakes = Mapping[float, str]  # the number that each known mistake gives, and what to say of it


@dataclass(frozen=True)
class QuestionDraft:
    id: str
    prompt: Prose
    mark: Marker
    answer: str
    explanation: Prose
    choices: Sequence[str] = ()
    comparisons: Comparisons | None = None  # for a typed number
    quantity: Quantity | None = None  # where the marker can show a mistake's arithmetic
    picture: str = ""

    def showing(self, picture: str) -> "QuestionDraft":
        return replace(self, picture=picture)

    def with_last_sum_only(self) -> "QuestionDraft":
        """For a question whose earlier steps are given, or need no working."""
        assert isinstance(self.explanation, tuple)
        *_, last_sum, remark = self.explanation
        return replace(self, explanation=(last_sum, remark))

    def prepared(self) -> CourseQuestion:
        if self.comparisons:
            tables, marks = answer_tables(self.mark, self.comparisons)
        else:
            tables, marks = [], list(map(self.mark, self.choices))
        return CourseQuestion(
            id=self.id,
            prompt=str(prose_html(self.prompt, BASIC_WORDS)),
            picture=str(self.picture),
            choices=list(self.choices),
            tables=tables,
            feedback=list(map(self.feedback, marks)),
            answer=self.answer,
            explanation=str(prose_html(self.explanation, BASIC_WORDS)),
        )

    def feedback(self, mark: Mark) -> Feedback:
        words = mark.words
        if mark.verdict is Grade.WRONG and not words.startswith("Not right"):
            words = f"Not right. {words}"  # a named mistake does not itself say so
        html = Markup("<p>{}</p>").format(words)
        if self.quantity and mark.calculations:
            html += folded("Compare the two calculations", arithmetic_html(mark, self.quantity))
        if mark.verdict is Grade.UNSURE:
            return Feedback(verdict="unsure", html=str(html))
        return Feedback(verdict="right" if mark.credit else "wrong", html=str(html))


def _not_right(hint: str) -> Mark:
    return Mark(Grade.WRONG, f"Not right. {hint}")


def choice_question(
    id: str,
    prompt: Prose,
    choices: Sequence[str],
    right: Collection[str],
    hint: str,
    explanation: Prose,
) -> QuestionDraft:
    """One hint serves for every wrong choice."""
    hints = {choice: "" if choice in right else hint for choice in choices}
    return idea_question(id, prompt, hints, explanation)


def idea_question(
    id: str, prompt: Prose, hints: Mapping[str, str], explanation: Prose
) -> QuestionDraft:
    """`hints` says what is wrong with each choice, and is empty for a right one."""

    def mark(choice: str) -> Mark:
        return _not_right(hints[choice]) if hints[choice] else RIGHT

    answer = next(choice for choice, hint in hints.items() if not hint)
    return QuestionDraft(id, prompt, mark, answer, explanation, list(hints))


def worked_question(
    id: str, prompt: Prose, quantity: Quantity, remark: str = "", before: Sequence[Block] = ()
) -> QuestionDraft:
    """Asks for an impurity or a score. `before` is the working that leads up to its formula."""
    return QuestionDraft(
        id,
        prompt,
        partial(mark_number, quantity=quantity),
        rounded(quantity.exact),
        (*before, *_working(quantity), remark),
        comparisons=partial(comparisons, quantity),
        quantity=quantity,
    )


def _working(quantity: Quantity) -> list[Formula]:
    split, criterion = quantity.candidate, quantity.expansion.criterion
    if split is None:
        return [working.impurity_formula(quantity.expansion.counts, criterion)]
    if (branch := quantity.branch) is not None:
        label = split.branch_label(branch)
        return [working.impurity_formula(split.table[branch], criterion, of=label)]
    if quantity.kind is QuantityKind.SPLIT_INFORMATION:
        return working.ratio_formulas(split.sizes, split.gain, split.title)[:1]
    if quantity.kind is QuantityKind.REMAINDER:
        return [working.remainder_formula(split.table, criterion, split.title)]
    return working.score_formulas(split)


def number_question(
    id: str,
    prompt: Prose,
    answer: float,
    hint: str,
    explanation: Prose,
    mistakes: Mistakes | None = None,
) -> QuestionDraft:
    marker = _NumberMarker(answer, hint, mistakes or {})
    return marker.question(id, prompt, plain(round(answer, 3)), explanation)


def rows_question(
    id: str,
    prompt: Prose,
    rows: float,
    out_of: int,
    hint: str,
    explanation: Prose,
    mistakes: Mistakes | None = None,
) -> QuestionDraft:
    """Asks how many of some rows. "22", "22 of 24" and "91.7%" are the same answer."""
    marker = _NumberMarker(rows, hint, mistakes or {}, share=rows / out_of)
    return marker.question(id, prompt, plain(rows), explanation)


def share_question(
    id: str,
    prompt: Prose,
    share: float,
    hint: str,
    explanation: Prose,
    mistakes: Mistakes | None = None,
) -> QuestionDraft:
    """Asks for a percentage or a fraction. "62.5", "62.5%" and "5/8" are the same answer."""
    marker = _NumberMarker(share, hint, mistakes or {}, in_percent=True)
    return marker.question(id, prompt, f"{plain(round(100 * share, 1))}%", explanation)


@dataclass(frozen=True)
class _NumberMarker:
    """For a number that is not an impurity or a score, and so has its own few known mistakes."""

    answer: float
    hint: str
    mistakes: Mistakes
    share: float | None = None  # the answer as a share of all the rows, which is right too
    in_percent: bool = False  # whether a percentage may be typed without its sign

    def mark(self, typed: str) -> Mark:
        if (number := read_number(typed)) is None:
            return unreadable(typed, "a number")
        if self._gives(number, self.answer):
            return RIGHT
        if self.share is not None and number.places and number.rounds(self.share):
            return RIGHT
        for result, advice in self.mistakes.items():
            if self._gives(number, result):
                return _not_right(advice)
        if number.places == 1 and number.value == round(self.answer, 1):
            return wrong(["few-places"])
        return _not_right(self.hint)

    def _gives(self, number: Number, result: float) -> bool:
        percentage = Number(number.value / 100, number.places + 2)
        return number.rounds(result) or (self.in_percent and percentage.rounds(result))

    def comparisons(self, places: int) -> list[list[Window]]:
        half, results = half_unit(places), [self.answer, *self.mistakes]
        found = [[Window([each], half)] for each in (*results, self.share or 0)]
        found.append([Window([round(self.answer, 1)], 0)])
        if self.in_percent:
            found += [[Window([100 * each], 100 * half_unit(places + 2))] for each in results]
        return found

    def question(self, id: str, prompt: Prose, answer: str, explanation: Prose) -> QuestionDraft:
        return QuestionDraft(id, prompt, self.mark, answer, explanation, (), self.comparisons)


def threshold_question(
    id: str, prompt: Prose, best: Candidate, hint: str, explanation: Prose
) -> QuestionDraft:
    """Any threshold that makes the same branches as the best one is right, with or without %."""
    assert best.neighbours
    low, high = best.neighbours
    ends = [low, high, low / 100, high / 100]

    def mark(typed: str) -> Mark:
        if (number := read_number(typed)) is None:
            return unreadable(typed, "a number")
        same = low <= number.value < high or low / 100 <= number.value < high / 100
        return RIGHT if same else _not_right(hint)

    def sides(places: int) -> list[list[Window]]:
        """For each end, the numbers from it up to far above the highest."""
        return [[Window([end + high], high)] for end in ends]

    return QuestionDraft(id, prompt, mark, number_text(best.threshold), explanation, (), sides)
