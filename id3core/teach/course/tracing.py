"""Run `textbook.id3` and record it line by line, for the code lesson to play back."""

import inspect
import sys
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from id3core.data.dataset import Dataset
from id3core.formula import rounded
from id3core.learn import textbook
from id3core.learn.tree import Path
from id3core.words import counted, listed

LINES, _FIRST_LINE = inspect.getsourcelines(textbook.id3)
_ROW_NAME = None  # the key of an example's name, which can be no column's

_SHOWN = "examples attributes default classes majority before gain best others value branches"
# What each line does, by how it begins. The fields are the function's variables.
_SENTENCES = {
    "classes": "List the class of each row here.",
    "majority": "The most common class here is {majority}.",
    "if not examples": "Is the list of rows empty?",
    "return default": "This leaf has no rows, so it takes its parent's majority, {default}.",
    "if len": "Are the rows all of one class?",
    "return classes": "The rows are pure, so this is a leaf: {classes[0]}.",
    "if not attributes": "Has every attribute been used?",
    "return majority": "No attribute is left, so this leaf takes the majority, {majority}.",
    "before": "Calculate the entropy of these rows.",
    "gain": "For each attribute, subtract its remainder from that entropy.",
    "best": "{best} has the highest gain, so this node asks about it.",
    "others": "The branches may not ask about {best} again.",
    "branches =": "Begin with no branches.",
    "for value": "Take the next value of {best}, if there is one.",
    "branches[": "Call id3 on the rows where {best} is {value}.",
    "return {": "Every branch is done. Return this node, with everything below it.",
}
_RETURNED = "That call has finished. Its result is now the branch {value}."


@dataclass
class Moment:
    """One call of `id3`, just after one of its lines has run."""

    path: Path
    line: int  # from 1
    returned: bool = False  # from the call that this line makes
    variables: dict[str, Any] = field(default_factory=dict)
    changed: tuple[str, ...] = ()

    @property
    def code(self) -> str:
        return LINES[self.line - 1].strip()

    @property
    def where(self) -> str:
        return ", ".join(map(" = ".join, self.path)) or "The root"

    @property
    def sentence(self) -> str:
        words = next(words for start, words in _SENTENCES.items() if self.code.startswith(start))
        return (_RETURNED if self.returned else words).format_map(self.variables)

    def shown(self) -> dict[str, str]:
        """The variables, short enough to read."""
        shown = {}
        for name, value in self.variables.items():
            if name == "examples":
                names = listed([example[_ROW_NAME] for example in value], most=14)
                value = f"{counted(len(value), 'row')}: {names}".removesuffix(": ")
            elif name == "gain":
                value = ", ".join(f"{each}: {rounded(gain)}" for each, gain in value.items())
            elif name == "before":
                value = rounded(value)
            elif isinstance(value, list):
                value = ", ".join(value) or "[]"
            if text := str(value):
                shown[name] = text if len(text) <= 160 else f"{text[:160]}…"
        return shown


def trace(dataset: Dataset) -> list[Moment]:
    moments: list[Moment] = []
    calls: list[Moment] = []  # the latest moment of each call that is under way

    def finish(frame: FrameType) -> None:
        """Python reports a line before it runs, so its results are read at the next report."""
        moment, now = calls[-1], dict(frame.f_locals)
        now = {name: now[name] for name in _SHOWN.split() if name in now}
        if "branches" in now:
            now["branches"] = dict(now["branches"])  # the one thing that changes in place
        moment.changed = tuple(name for name in now if now[name] != moment.variables.get(name))
        moment.variables = now

    def begin(line: int, returned: bool = False) -> None:
        calls[-1] = Moment(calls[-1].path, line, returned, calls[-1].variables)
        moments.append(calls[-1])

    def watch(frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code is not textbook.id3.__code__:
            return None
        line = frame.f_lineno - _FIRST_LINE + 1
        if event == "call":
            path: Path = ()
            if calls:
                caller = calls[-1]
                path = (*caller.path, (caller.variables["best"], caller.variables["value"]))
            calls.append(Moment(path, line))
        elif event == "return":
            finish(frame)
            calls.pop()
            if calls:
                begin(calls[-1].line, returned=True)
        elif line != calls[-1].line:  # a comprehension reports its line again and again
            finish(frame)
            begin(line)
        return watch

    columns = (*dataset.attributes, dataset.target)
    examples: list[Any] = [
        {_ROW_NAME: dataset.row_labels.text(row)} | {each.name: each.text(row) for each in columns}
        for row in range(len(dataset))
    ]
    values = {column.name: list(column.domain) for column in columns}
    debugger = sys.gettrace()
    sys.settrace(watch)
    try:
        textbook.id3(examples, list(values)[:-1], dataset.target.name, values)
    finally:
        sys.settrace(debugger)
    return moments
