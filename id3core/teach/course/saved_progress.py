"""A student's progress in the course, as the app's saved work holds it."""

from typing import TypedDict

from id3core.teach.course import earlier
from id3core.teach.work.facts import FactKind
from id3core.teach.work.model import Work

LESSON = FactKind("lesson", str, page="lessons")  # a screen's id, or an earlier release's lesson
ANSWER = FactKind("lesson answer", str)  # by question
SHOWN = FactKind("lesson answer shown", bool)  # by question: the student has asked for the answer


class CourseAnswer(TypedDict):
    text: str
    shown: bool


def place_in(work: Work) -> str:
    place = work.get(LESSON) or ""
    return place if "/" in place else earlier.screen_of(place)


def answers_in(work: Work) -> dict[str, str]:
    return {key[0]: text for key, text in work.all(ANSWER).items()}


def answers_to_show(work: Work) -> dict[str, CourseAnswer]:
    texts = earlier.answers_of(answers_in(work))
    shown = {key[0] for key, is_shown in work.all(SHOWN).items() if is_shown}
    return {
        question: CourseAnswer(text=texts.get(question, ""), shown=question in shown)
        for question in sorted(texts.keys() | shown)
    }


def keep_answer(work: Work, question: str, answer: CourseAnswer) -> None:
    work.put(ANSWER, answer["text"], question)
    if answer["shown"]:
        work.put(SHOWN, True, question)
    else:
        work.drop(SHOWN, question)
