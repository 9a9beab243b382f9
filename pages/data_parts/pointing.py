"""Show a file as it was typed, and let the user point at its cells or the gaps between its words.

Every click is saved as a choice for the table in use at once, whether it can be read yet or not.
"""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from id3core.data import edit
from id3core.data.read.cell_range import CellRange
from id3core.data.read.reader import Reading
from id3core.data.read.typed_lines import TypedLines
from id3core.data.read.word_gaps import Reach, after_click, word_lines
from id3core.data.source import ReadOptions
from id3core.errors import UserError
from id3core.words import counted, listed
from pages.data_parts import arrivals, opening, pointing_tables
from pages.server.pool import Stopped
from pages.shared import components, outbox, panels, pointer, reader_notes, state
from pages.shared.pointer import Pointer

INSTRUCTIONS = {
    "join": "**Click + between two words that belong together.** Click ¦ to separate them again.",
    "range": "**Click the first cell of the table, and then the last.** Include the header.",
}
REACHES: dict[Reach, str] = {
    "words": "Every row with the same words",
    "column": "Every row with as many cells",
    "row": "Only that row",
}


def _typed() -> TypedLines | None:
    return pointer.lines_of(state.work().source, state.work().options)


def _outcome() -> Reading | UserError:
    try:
        return state.reading()
    except Stopped:
        raise
    except UserError as error:
        return error


def opened() -> tuple[Pointer, TypedLines] | None:
    """It also opens by itself on a table that cannot be read, unless the editor wrote that."""
    source, options = state.work().source, state.work().options
    if not pointer.current() and isinstance(_outcome(), UserError):
        tools = [] if edit.written_grid(source, options) else pointer.tools_for(source, options)
        if tools:
            pointer.resume(tools[0])
    now = pointer.current()
    typed = _typed() if now else None
    return (now, typed) if now and typed else None


def receive(message: dict[str, Any]) -> None:
    """One click, which the outbox brings."""
    if message["do"] == "select":
        _select(message["range"])
    elif typed := _typed():
        options = state.work().options
        click = (message[name] for name in ("line", "gap", "join", "reach"))
        _choose(after_click(word_lines(typed, options), options, *click))


def _select(cells: str) -> None:
    chosen = str(CellRange.parse(cells)) if cells.strip() else None
    if chosen != state.work().options.range:
        _choose(replace(state.work().options, range=chosen, validation_rows=()))


def _select_typed(cells: str) -> None:
    try:
        _select(cells)
    except UserError as error:
        state.notify(str(error))


def _choose(options: ReadOptions) -> None:
    work = state.work()
    options = arrivals.carried_over(options, work.source)
    if (now := pointer.current()) and options != work.options:
        now.past.append(work.options)
    work.set_options(work.table, options)


def _undo(now: Pointer) -> None:
    if now.past:
        reader_notes.read_again(now.past.pop())


def _done() -> None:
    pointer.stop()
    arrivals.attempt(state.work().source, state.work().options)


def view(now: Pointer, typed: TypedLines) -> None:
    outcome = _outcome()
    if not typed.has_spaces:
        now.tool = "range"
    readable = isinstance(outcome, Reading)
    with st.container(
        horizontal=True, vertical_alignment="center", gap="xsmall", key="pointing-top"
    ):
        st.markdown(INSTRUCTIONS[now.tool], width="stretch")
        st.button("Undo", on_click=_undo, args=[now], disabled=not now.past)
        if now.options_before:
            st.button("Cancel", on_click=pointer.cancel)
        st.button("Done", type="primary", on_click=_done, disabled=not readable)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        _table(now, typed, readable)
    with right:
        _tool_choices(now, typed)
        _say(outcome, now)


def _table(now: Pointer, typed: TypedLines, readable: bool) -> None:
    options = state.work().options
    if now.tool == "join":
        html = pointing_tables.words(word_lines(typed, options), mark_lengths=not readable)
    else:
        html = pointing_tables.cells(typed, typed.range_in_use(options))
    data = {"html": html, "reach": now.reach, **outbox.stamp()}
    components.mount("pointing", key="pointing", data=data)


def _tool_choices(now: Pointer, typed: TypedLines) -> None:
    if now.tool == "join":
        change = partial(setattr, now, "reach")
        panels.bound(st.radio, "A click changes", now.reach, change, key="reach", titles=REACHES)
        return
    cells = typed.range_in_use(state.work().options)
    panels.bound(
        st.text_input,
        "Or type the range of cells",
        str(cells or ""),
        _select_typed,
        key="typed range",
        placeholder="2:16" if typed.spaced else "A2:E16",
        width=210,
    )


def _say(outcome: Reading | UserError, now: Pointer) -> None:
    """What is read now, or else what stands in the way and the other ways to settle it."""
    source, options = state.work().source, state.work().options
    if isinstance(outcome, Reading):
        names = [column.name for column in outcome.columns]
        size = f"{counted(len(outcome.dataset), 'row')} and {counted(len(names), 'column')}"
        st.success(panels.literal(f"The table has {size}: {listed(names)}."))
    else:
        reader_notes.refusal(outcome, options, _choose, "pointing")
    with st.container(horizontal=True, gap="xsmall"):
        for tool in pointer.tools_for(source, options):
            if tool != now.tool:
                st.button(pointer.TOOLS[tool], on_click=pointer.start, args=[tool])
        if not isinstance(outcome, Reading):
            opening.offer_editor(source, options)
    if isinstance(outcome, UserError):
        opening.another_way(source, options)
