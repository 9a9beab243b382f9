"""The Upload and Paste boxes, and what to do about a table that they could not read."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from secrets import token_hex

import streamlit as st

from id3core.data.read import choices
from id3core.data.read.detect import is_saved_work, rough_form
from id3core.data.read.formats import c45
from id3core.data.repair import repair_of
from id3core.data.source import ReadOptions, Source
from id3core.errors import UserError
from pages.data_parts import arrivals, editor, form_choices
from pages.server import limits
from pages.shared import jobs, pointer, reader_notes, sharing, state


@dataclass
class _Keys:
    """A new key empties a box. "Clear everything" forgets both."""

    upload: str = field(default_factory=token_hex)
    paste: str = field(default_factory=token_hex)


def _keys() -> _Keys:
    return state.local("opening keys", _Keys)


def upload_limit() -> int:
    return limits.of_host().upload_mb


def upload() -> None:
    key = f"upload {_keys().upload}"
    st.file_uploader(
        "Upload a table: CSV or other text, Excel, ODS, JSON, ARFF, Orange, C4.5 or MATLAB",
        accept_multiple_files=True,  # C4.5 keeps a table in two
        key=key,
        max_upload_size=upload_limit(),
        label_visibility="collapsed",
    )
    if not (files := state.take_uploads(key)):
        return
    _keys().upload = token_hex()
    try:
        source = _one_table(files)
        if source.content and is_saved_work(source.content):
            sharing.open_work_file(source.content)
        else:
            arrivals.attempt(source, _inherited(source))
    except UserError as error:
        state.notify(str(error))
    st.rerun()


def _one_table(files: list[Source]) -> Source:
    """A .names file belongs to the .data file that came with it, or just before it."""
    names = [file for file in files if file.name.lower().endswith(".names")]
    tables = [file for file in files if file not in names]
    if len(tables) > 1 or len(names) > 1:
        raise UserError("Upload one table at a time, or a .data file with its .names file.")
    if not names:
        return tables[0]
    waiting = arrivals.waiting()
    earlier = waiting.source if waiting else state.work().source
    if not tables and not earlier.name.lower().endswith((".data", ".test")):
        raise UserError(f"{names[0].name} only names the columns. Upload it with its .data file.")
    try:
        return c45.with_names(tables[0] if tables else earlier, names[0])
    except UserError as error:
        if not tables:
            raise
        state.notify(f"{names[0].name} was not used. {error}")
        return tables[0]


def _inherited(source: Source) -> ReadOptions | None:
    """The choices made for an earlier file of this name, of which this may be a corrected copy."""
    work = state.work()
    alike = re.compile(rf"(\(\d+\) )?{re.escape(source.name)}")  # as a later copy is named
    original = next((t for t in reversed(work.tables.values()) if alike.fullmatch(t.name)), None)
    options = original and work.options_for(original)
    if not original or not options or options == ReadOptions() or work.find(source):
        return None
    inherit = partial(choices.for_corrected_copy, options, original, source)
    with suppress(UserError):
        return jobs.read_file("choices", (source.key, options), source, inherit)
    return None


def paste() -> None:
    key = f"pasted {_keys().paste}"

    def use() -> None:
        arrivals.take_paste(st.session_state[key])
        st.session_state["paste popover"] = False

    popover = st.popover(
        "Paste", icon=":material/content_paste:", key="paste popover", on_change="rerun"
    )
    with popover, st.form("paste", border=False, width=520):
        st.text_area(
            "A table from a spreadsheet, a PDF or Markdown",
            key=key,
            height=240,
            placeholder="Outlook  Wind    Play\nSunny    Weak    No\nRain     Strong  Yes",
            persist_state="session",
        )
        st.form_submit_button("Use this table", type="primary", on_click=use)


def waiting_table() -> None:
    """Why the last table was not loaded, and every way to settle it."""
    if not (waiting := arrivals.waiting()):
        return
    source, options = waiting.source, waiting.options
    answer = partial(arrivals.attempt, source)
    with st.container(border=True, gap="xsmall"):
        reader_notes.refusal(waiting.error, options, answer, "waiting", f"{source.name}: ")
        with st.container(horizontal=True, gap="xsmall"):
            for tool in pointer.tools_for(source, options):
                start = partial(pointer.start_on, source, options, tool)
                st.button(pointer.TOOLS[tool], key=f"waiting {tool}", on_click=start)
            offer_editor(source, options)
            st.button("Keep the table below", on_click=arrivals.dismiss)
        another_way(source, options)


def another_way(source: Source, options: ReadOptions) -> None:
    key = source.name, source.key, options.encoding
    form = state.cached("rough form", key, partial(rough_form, source, options), public=False)
    if form.format in ("text", "workbook") and source.content:
        with st.expander("Read it another way", type="compact"):
            form_choices.show(source, options, replace(form, encoding=None), key="waiting")


def offer_editor(source: Source, options: ReadOptions) -> None:
    """Only where the editor would show a table."""
    typed = pointer.lines_of(source, options)
    if typed is None:
        return
    repair = state.cached(
        "repair", (source.key, options), partial(repair_of, typed, options), False
    )
    if repair:
        start = partial(editor.start_with, source, repair.grid, repair.advice)
        st.button("Correct it in the editor", on_click=start)
