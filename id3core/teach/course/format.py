"""The course as the script receives it. `web/format.mjs` states the same types for the script.

Everything here is ready to show, and goes through `json.dumps` as it is. A field marked HTML is
safe markup, styled by `content.css`. Every other string is plain text. Progress is stored under
the ids of screens and questions, so an id must never change or be used again for something else.
"""

from typing import Literal, TypedDict


class Feedback(TypedDict):
    verdict: Literal["right", "wrong", "unsure"]  # only "right" solves the question
    html: str


class AnswerTable(TypedDict):
    """The feedback for every number that is typed with some number of decimal places.

    A number is looked up as `round(value * scale)`. If n edges are at or below that, its feedback
    is the question's `feedback[marks[n]]`.
    """

    scale: int
    edges: list[int]  # in rising order
    marks: list[int]  # one more than there are edges


class CourseQuestion(TypedDict):
    id: str
    prompt: str  # HTML
    picture: str  # HTML. If there is one, it replaces the screen's figure during this question.
    choices: list[str]  # none means that a number is typed
    tables: list[AnswerTable]  # by the places typed, from 0. The last one serves for more places.
    feedback: list[Feedback]  # for each choice in turn, or as the tables point to it
    answer: str  # a right answer, as it would be chosen or typed
    explanation: str  # HTML, shown once the answer is right or has been asked for


class Control(TypedDict):
    kind: Literal["buttons", "slider", "steps"]  # "steps" is Back and Next, through many states
    label: str
    options: list[str]
    start: int


class CourseFigure(TypedDict):
    controls: list[Control]
    states: list[str]  # HTML for each combination of options. The last control changes fastest.


class Screen(TypedDict):
    """Shown in this order: title, figure, its controls, text, and one question at a time."""

    id: str
    title: str
    figure: CourseFigure
    text: str  # HTML
    questions: list[CourseQuestion]  # several, when a tree is built node by node
    is_problem: bool  # one of the exam-style problems that end a part
    table: str  # a bundled table that the app can open on Step or Practice, or ""


class Heading(TypedDict):
    """What the list of contents knows of a part, before the part is prepared."""

    id: str
    title: str
    group: str  # such as "Week 1"
    # Only "main" parts are on the path of the Next button, and count for completion and score.
    kind: Literal["main", "side", "reference"]


class Part(TypedDict):
    id: str
    screens: list[Screen]  # each id is the part's id, a slash and a name
