"""Upload a second table. It is kept only once it can be used, so a bad file replaces nothing."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from secrets import token_hex

import streamlit as st

from id3core.data.encode import NotBinary
from id3core.data.notes import Question
from id3core.data.read.detect import is_saved_work
from id3core.data.source import ReadOptions, Source
from id3core.errors import UserError
from pages.evaluate_parts import evaluating as chosen
from pages.evaluate_parts.evaluating import OtherTable
from pages.server import limits
from pages.server.pool import Stopped
from pages.shared import panels, reader_notes, sharing, state

_WHAT = {"test": "a test set", "predict": "rows"}
_ON_DATA = "To correct the file, upload it on the Data page. You can then choose it here."


@dataclass
class _Waiting:
    table: OtherTable
    error: UserError | None = None  # until it has been checked


@dataclass
class _Uploads:
    key: str = field(default_factory=token_hex)  # a new one empties the uploader
    waiting: dict[tuple[str, str], _Waiting] = field(default_factory=dict)  # by table and purpose


def _uploads() -> _Uploads:
    return state.local("evaluate uploads", _Uploads)


def button(purpose: str) -> None:
    panels.popover(f"Upload {_WHAT[purpose]}", f"upload {purpose}", partial(_uploader, purpose))


def _uploader(purpose: str) -> None:
    key = f"evaluate upload {purpose} {_uploads().key}"

    def take() -> None:
        for file in state.take_uploads(key):
            _uploads().key = token_hex()
            st.session_state[f"upload {purpose} popover"] = False
            try:
                _receive(file, purpose)
            except UserError as error:
                state.notify(f"{file.name}: {error}")

    st.file_uploader(
        "A table with the same column names, in any order",
        key=key,
        on_change=take,
        max_upload_size=limits.of_host().upload_mb,
        width=330,
    )


def _receive(upload: Source, purpose: str) -> None:
    work = state.work()
    if upload.content and is_saved_work(upload.content):
        sharing.open_work_file(upload.content)
    elif upload.content == work.source.content and purpose == "test":
        advice = " Choose one of its other sheets." if chosen.origin().sheets else ""
        raise UserError(f"This is the training table, so it would make an unfair test.{advice}")
    else:
        own = work.options_for(upload)
        table = OtherTable(upload.name, upload, replace(own, join=own.join or work.options.join))
        _uploads().waiting[work.table, purpose] = _Waiting(table)


def settle(purpose: str, check: Callable[[OtherTable], object]) -> None:
    """Keep the last upload if it passes the check, or else say what stands in the way."""
    work = state.work()
    if not (waiting := _uploads().waiting.get((work.table, purpose))):
        return
    table = waiting.table
    try:
        if not waiting.error:
            check(table)
    except NotBinary:
        raise  # the frame offers the encoding
    except Stopped as stopped:
        state.notify(f"{table.title} is not in use. {stopped}")
        dismiss(purpose)
        return
    except UserError as error:
        waiting.error = error.with_traceback(None)  # which would keep the rows in memory
    if waiting.error:
        _refusal(waiting.error, table, purpose)
        return
    dismiss(purpose)
    name = work.add(table.source)
    if table.options != work.options_of(name):
        chosen.tables(purpose)[name].read_with(table.options)
    chosen.choose(**{purpose: name})


def _refusal(error: UserError, table: OtherTable, purpose: str) -> None:
    waiting, place = _uploads().waiting, (state.work().table, purpose)

    def answer(options: ReadOptions) -> None:
        waiting[place] = _Waiting(table._replace(options=options))

    with st.container(border=True, gap="xsmall"):
        lead = f"{table.title} is not in use. "
        reader_notes.refusal(error, table.options, answer, f"upload-{purpose}", lead)
        if isinstance(error, Question) and error.note.pointing:
            st.caption(_ON_DATA)
        st.button("Discard this file", key=f"discard {purpose}", on_click=dismiss, args=[purpose])


def dismiss(purpose: str) -> None:
    _uploads().waiting.pop((state.work().table, purpose), None)
