"""A screen as it is written: one idea, its picture, and one thing to do."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any, Literal, NamedTuple

from id3core.teach.course.format import Control, CourseFigure, Screen
from id3core.teach.course.prose import Prose, prose_html
from id3core.teach.course.questions import QuestionDraft


class Chooser(NamedTuple):
    """A control, with the value that each of its options stands for."""

    kind: Literal["buttons", "slider", "steps"]
    label: str
    titles: Mapping[Any, str]  # by value
    start: int = 0

    def control(self) -> Control:
        options = list(self.titles.values())
        return Control(kind=self.kind, label=self.label, options=options, start=self.start)


def buttons(label: str, options: Iterable[Any]) -> Chooser:
    """`options` are the values, or a mapping from each value to its title."""
    return Chooser("buttons", label, _titles(options))


def slider(label: str, options: Iterable[Any], start: Any = None) -> Chooser:
    titles = _titles(options)
    return Chooser("slider", label, titles, 0 if start is None else list(titles).index(start))


def steps(label: str, count: int) -> Chooser:
    return Chooser("steps", label, {at: f"{at + 1} of {count}" for at in range(count)})


def _titles(options: Iterable[Any]) -> Mapping[Any, str]:
    return options if isinstance(options, Mapping) else {each: str(each) for each in options}


def changing(draw: Callable[..., str], *choosers: Chooser) -> CourseFigure:
    """A figure with a picture for every combination of the controls' values."""
    combinations = product(*(each.titles for each in choosers))
    states = [str(draw(*values)) for values in combinations]
    return CourseFigure(controls=[each.control() for each in choosers], states=states)


@dataclass(frozen=True)
class ScreenDraft:
    name: str
    title: str
    figure: CourseFigure | str  # or one picture
    text: Prose
    questions: tuple[QuestionDraft, ...] = ()
    is_problem: bool = False
    table: str = ""

    def prepared(self, part: str, known: Collection[str]) -> Screen:
        """`known` are terms whose meanings the text need not carry."""
        figure = self.figure
        if isinstance(figure, str):
            figure = CourseFigure(controls=[], states=[str(figure)])
        return Screen(
            id=f"{part}/{self.name}",
            title=self.title,
            figure=figure,
            text=str(prose_html(self.text, known)),
            questions=[each.prepared() for each in self.questions],
            is_problem=self.is_problem,
            table=self.table,
        )


def screen(
    name: str,
    title: str,
    figure: CourseFigure | str,
    text: Prose,
    *questions: QuestionDraft,
    table: str = "",
) -> ScreenDraft:
    return ScreenDraft(name, title, figure, text, questions, table=table)


def problem(
    name: str, title: str, figure: CourseFigure | str, text: Prose, *questions: QuestionDraft
) -> ScreenDraft:
    return ScreenDraft(name, title, figure, text, questions, is_problem=True)
