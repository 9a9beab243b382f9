"""Put a table to use. One that cannot be read waits, with its message, while the last one stays."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from id3core.data.edit import unused_name
from id3core.data.notes import Question
from id3core.data.read import choices
from id3core.data.source import ReadOptions, Source
from id3core.errors import UserError
from pages.shared import jobs, pointer, state


@dataclass(frozen=True)
class Waiting:
    source: Source
    options: ReadOptions
    error: UserError
    beside: str  # the dataset that was in use; turning to another puts this one away


@dataclass
class _Arrivals:
    waiting: Waiting | None = None


def _arrivals() -> _Arrivals:
    return state.local("arrivals", _Arrivals)


def waiting() -> Waiting | None:
    if (table := _arrivals().waiting) and table.beside != state.work().data_key:
        dismiss()
    return _arrivals().waiting


def dismiss() -> None:
    _arrivals().waiting = None


def attempt(source: Source, options: ReadOptions | None = None) -> None:
    """Use the table if it can be read, or if it only needs its words joined."""
    work = state.work()
    options = options or work.options_for(source)
    dismiss()
    try:
        state.use(source, options)
    except UserError as error:
        needs_joins = isinstance(error, Question) and error.note.pointing == "join"
        if needs_joins and "join" in pointer.tools_for(source, options):
            pointer.start_on(source, options, "join")
        else:
            # The traceback would keep the half-read table in memory.
            bare = error.with_traceback(None)
            _arrivals().waiting = Waiting(source, options, bare, work.data_key)
        return
    if work.settings.positive not in (None, *state.dataset().classes):
        state.change_settings(positive=None)


def take_paste(text: str) -> None:
    name = unused_name("Pasted table", state.work().names.values())
    attempt(Source(name, text.encode(errors="replace")))


def change(changed: Callable[..., ReadOptions], *values: Any, **named: Any) -> None:
    """Read the table in use under `changed(options, ...)`, or say why not and change nothing."""
    try:
        attempt(state.work().source, changed(state.work().options, *values, **named))
    except UserError as error:
        state.notify(str(error))


def carried_over(options: ReadOptions, source: Source, by_place: bool = False) -> ReadOptions:
    """The choices that still apply, now that the columns may have changed."""
    if options == choices.following(options, {}):
        return options
    old_names: list[str] = []
    with suppress(UserError):
        if by_place and state.work().source.name == source.name:
            old_names = [column.name for column in state.reading().columns]
    carry = partial(choices.carried_over, options, old_names, source)
    try:
        return jobs.read_file("choices", (source.key, options), source, carry)
    except UserError:  # reading will say why, and the choices wait for a form that works
        return options
