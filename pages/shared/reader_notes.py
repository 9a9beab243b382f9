"""What the reader asks or assumed, with its likely answers ready to click. On every page."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from id3core.data.classes_only import NeedsClasses
from id3core.data.notes import Note, Pointing, Question
from id3core.data.source import ReadOptions
from id3core.errors import UserError
from id3core.teach.work.facts import FactKind
from pages.server.pool import Stopped
from pages.shared import browser_store, panels, pointer, state

Answer = Callable[[ReadOptions], Any]
AGREED = FactKind("agreed guess", bool, "table")  # by the note's text
MOST_PILLS = 12


def show(
    note: Note, options: ReadOptions, answer: Answer, key: str, lead: str = "", own: bool = False
) -> DeltaGenerator:
    """Draw a note made under `options`, and return its row, which can take more buttons.

    If it is about the student's `own` table, the one in use, it can lead on to pointing.
    """
    row = st.container(
        horizontal=True, vertical_alignment="center", gap="xsmall", key=f"reader-note-{key}"
    )
    with row:
        st.markdown(panels.literal(lead + note.text), width="stretch")
        in_pills = note.classes if len(note.classes) <= MOST_PILLS else ()
        for label, chosen in note.answers.items():
            if chosen.target in in_pills and chosen == options.predicting(chosen.target):
                continue
            button: dict[str, Any] = {"key": f"answer {key} {label}", "size": "small", "wrap": True}
            st.button(panels.literal(label), on_click=answer, args=(chosen,), **button)
        if own and note.pointing and note.pointing in pointer.tools(state.reading()):
            _offer_pointing(note.pointing, key)
        if note.classes:

            def choose(name: str) -> None:
                answer(options.predicting(name))

            class_picker("The class is", note.classes, None, choose, f"class {key}")
    return row


def _offer_pointing(tool: Pointing, key: str) -> None:
    start: dict[str, Any] = {"on_click": pointer.start, "args": [tool], "size": "small"}
    pressed = st.button(pointer.TOOLS[tool], key=f"point {key}", **start)
    if pressed and browser_store.page() != "data":
        st.switch_page("pages/data.py")


def class_picker(
    label: str, names: Sequence[str], current: str | None, choose: Callable[[str], Any], key: str
) -> None:
    """Any column is one click away, unless there are too many to show."""
    if len(names) <= MOST_PILLS:
        pills: dict[str, Any] = {"format_func": panels.literal, "required": True, "wrap": True}
        panels.bound(st.pills, label, current, choose, key=f"{key} pills", options=names, **pills)
    else:
        box: dict[str, Any] = {"index": 0 if current else None, "placeholder": "Choose a column"}
        panels.bound(st.selectbox, label, current, choose, key=key, options=names, width=300, **box)


def refusal(
    error: UserError, options: ReadOptions, answer: Answer, key: str, lead: str = ""
) -> None:
    """Why a table cannot be read: a question if the user can settle it, and else an error."""
    if isinstance(error, Question):
        show(error.note, options, answer, key, lead)
    else:
        panels.error(f"{lead}{error}")


def read_again(options: ReadOptions) -> None:
    """Answer for the table in use. The answer stands even if it leads to another question."""
    with state.changing_target():
        state.work().set_options(state.work().table, options)


def page_error(error: UserError) -> None:
    """What stopped a page. A table that is still being typed can be corrected from there."""
    if isinstance(error, NeedsClasses):
        st.info(panels.literal(f"{error} Choose another table, or see this tree on Step and Tree."))
        return
    try:
        state.reading()
    except Stopped:
        panels.error(error)
    except UserError as unread:
        lead = f"{state.work().source.name} cannot be read yet. "
        refusal(unread, state.work().options, read_again, "page", lead)
        if browser_store.page() != "data":
            st.page_link("pages/data.py", label="Open it on the Data page", icon=":material/edit:")
    else:
        panels.error(error)


def guesses() -> None:
    """What was assumed on the way to this tree. They come one at a time, to leave it room."""
    work = state.work()
    notes = [note for note in state.reading().guesses if not work.get(AGREED, note.text)]
    with st.container(key="guesses"):  # always there, so that the page below is not rebuilt
        if not notes:
            return
        lead = f"1 of {len(notes)}: " if len(notes) > 1 else ""
        note = replace(notes[0], classes=())  # its answers have the likely ones, in less room
        with show(note, work.options, read_again, "guess", lead, own=True):
            agree: dict[str, Any] = {"on_click": work.put, "args": (AGREED, True, notes[0].text)}
            st.button("OK", type="tertiary", size="small", **agree)
