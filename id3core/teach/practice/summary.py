"""How a finished attempt went: each answer's first try, and what to review."""

from collections import Counter
from typing import NamedTuple

from id3core.teach.marking.marker import Grade
from id3core.teach.marking.mistakes import MISTAKES, Mistake
from id3core.teach.marking.typed import read_number
from id3core.teach.practice.answers import DECISION, Answer, Attempt


class Summary(NamedTuple):
    """Every answer is in exactly one of the six counts after `answered`, by its first try."""

    answered: int
    unaided: int  # right, with no hint before it
    helped: int  # right, after a hint
    carried: int  # it only followed from a wrong number
    unsure: int  # rounding or a mistake may have given it
    unreadable: int
    wrong: int
    mistakes: list[tuple[Mistake, int]]  # each with how often it matched, the commonest first
    unexplained: Counter[str]  # by kind of box: wrong answers that matched no mistake
    hinted: Counter[str]


def summary(attempt: Attempt) -> Summary:
    answers = [each for node in attempt.nodes for each in node.answers]
    given = [each for each in answers if each.typed or each.slipped or each.first]
    first = Counter(map(_first_try, given))
    helped = sum(_first_try(each) == Grade.RIGHT.value for each in given if _needed_a_hint(each))
    named = Counter(name for each in answers for name in each.mistakes if name in MISTAKES)
    named += Counter({"rounded-early": first[Grade.UNSURE.value]})
    return Summary(
        answered=len(given),
        unaided=first[Grade.RIGHT.value] - helped,
        helped=helped,
        carried=first[Grade.CARRIED.value],
        unsure=first[Grade.UNSURE.value],
        unreadable=first[Grade.UNREADABLE.value],
        wrong=first[Grade.WRONG.value],
        mistakes=[(MISTAKES[name], times) for name, times in named.most_common()],
        unexplained=Counter(
            each.box.kind for each in answers if each.slipped and not each.mistakes
        ),
        hinted=Counter(each.box.kind for each in answers if _needed_a_hint(each)),
    )


def _needed_a_hint(answer: Answer) -> bool:
    return answer.hints > answer.late_hints


def _first_try(answer: Answer) -> str:
    """Version 1 of the stored answers kept only whether each had ever been wrong."""
    if answer.first or answer.slipped:
        return answer.first or Grade.WRONG.value
    readable = answer.box == DECISION or read_number(answer.typed)
    return (Grade.RIGHT if readable else Grade.UNREADABLE).value
