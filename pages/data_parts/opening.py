"""Bring in a table. One that cannot be read waits, with its message, while the last one stays."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from id3core.data.edit import unused_name
from id3core.data.read import choices
from id3core.data.read.cells import Form
from id3core.data.read.detect import rough_form
from id3core.data.read.formats import c45
from id3core.data.source import SEPARATORS, ReadOptions, Source
from id3core.errors import UserError
from pages.data_parts import editor
from pages.server import limits
from pages.shared import jobs, panels, reader_notes, state

ENCODINGS = {
    "utf-8": "Unicode",
    "utf-16": "Unicode",
    "cp1252": "Western European",
    "mac-roman": "Western European, old Mac",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
}


@dataclass(frozen=True)
class _Waiting:
    source: Source
    options: ReadOptions
    error: UserError
    form: Form
    beside: str  # the dataset that was in use; turning to another puts this one away


@dataclass
class _Arrivals:
    waiting: _Waiting | None = None
    uploads: int = 0


def _arrivals() -> _Arrivals:
    return state.local("arrivals", _Arrivals)


def attempt(source: Source, options: ReadOptions | None = None) -> bool:
    """Use the table if it can be read, and say whether it could."""
    work = state.work()
    options = options or work.options_for(source)
    _arrivals().waiting = None
    try:
        state.use(source, options)
    except UserError as error:
        # The traceback would keep the half-read table in memory.
        bare = error.with_traceback(None)
        _arrivals().waiting = _Waiting(source, options, bare, rough_form(source), work.data_key)
        return False
    if work.settings.positive not in (None, *state.dataset().classes):
        state.change_settings(positive=None)
    return True


def change(changed: Callable[..., ReadOptions], *values: Any, **named: Any) -> None:
    """Read the table in use under `changed(options, ...)`, or say why not and change nothing."""
    try:
        attempt(state.work().source, changed(state.work().options, *values, **named))
    except UserError as error:
        state.notify(str(error))


def _carried_over(options: ReadOptions, source: Source, by_place: bool) -> ReadOptions:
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


def upload_limit() -> int:
    return limits.of_host().upload_mb


def upload() -> None:
    files = st.file_uploader(
        "Upload a table: CSV or other text, Excel, ODS, JSON, ARFF, Orange, C4.5 or MATLAB",
        accept_multiple_files=True,  # C4.5 keeps a table in two
        key=f"upload {_arrivals().uploads}",
        max_upload_size=upload_limit(),
        label_visibility="collapsed",
    )
    if not files:
        return
    _arrivals().uploads += 1  # a new key empties the uploader
    try:
        source = _one_table([state.take_upload(file) for file in files])
    except UserError as error:
        state.notify(str(error))
    else:
        attempt(source, _inherited(source))
    st.rerun()


def _one_table(files: list[Source]) -> Source:
    """A .names file belongs to the .data file that came with it, or just before it."""
    names = [file for file in files if file.name.lower().endswith(".names")]
    tables = [file for file in files if file not in names]
    if len(tables) > 1 or len(names) > 1:
        raise UserError("Upload one table at a time, or a .data file with its .names file.")
    if not names:
        return tables[0]
    waiting = _arrivals().waiting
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
    def use() -> None:
        name = unused_name("Pasted table", state.work().names.values())
        attempt(Source(name, st.session_state["pasted"].encode(errors="replace")))
        st.session_state["paste popover"] = False

    popover = st.popover(
        "Paste", icon=":material/content_paste:", key="paste popover", on_change="rerun"
    )
    with popover, st.form("paste", border=False, width=520):
        st.text_area(
            "A table from a spreadsheet, a PDF or Markdown",
            key="pasted",
            height=240,
            placeholder="Outlook  Wind    Play\nSunny    Weak    No\nRain     Strong  Yes",
            persist_state="session",
        )
        st.form_submit_button("Use this table", type="primary", on_click=use)


def waiting_table() -> None:
    """Why the last table was not loaded, and every way to settle it."""
    arrivals = _arrivals()
    if arrivals.waiting and arrivals.waiting.beside != state.work().data_key:
        arrivals.waiting = None
    if not (waiting := arrivals.waiting):
        return
    source, options, error = waiting.source, waiting.options, waiting.error
    answer = partial(attempt, source)
    with st.container(border=True, gap="xsmall"):
        reader_notes.refusal(error, options, answer, "waiting", f"{source.name}: ")
        if waiting.form.format in ("text", "workbook") and source.content:
            with st.expander("Read it another way", type="compact"):
                form_choices(source, options, waiting.form, key="waiting")
        with st.container(horizontal=True, gap="xsmall"):
            st.button("Keep the table below", on_click=setattr, args=(arrivals, "waiting", None))
            if waiting.form.format == "text" and source.content:
                st.button(
                    "Put it right in the editor", on_click=editor.start_on, args=(source, options)
                )


def form_choices(source: Source, options: ReadOptions, form: Form, key: str) -> None:
    """The decisions that turn bytes into cells, each open to being overruled."""

    def choice(label: str, name: str, titles: dict[Any, str]) -> None:
        chosen, found = getattr(options, name), getattr(form, name, None)
        known = found is not None and chosen is None
        auto = f"{titles.get(found, str(found)).partition(',')[0]} (auto)" if known else "Automatic"
        titles = {"auto": auto, **titles}
        shown = "auto" if chosen is None else chosen
        titles.setdefault(shown, str(chosen))

        def overrule(value: Any) -> None:
            changed = choices.with_form(options, form, **{name: None if value == "auto" else value})
            # Another sheet's columns are not these under other names.
            attempt(source, _carried_over(changed, source, by_place=name != "sheet"))

        # Streamlit keeps showing an option's old title unless the key changes with it.
        its_key = f"{key} {name} {auto}"
        panels.bound(st.selectbox, label, shown, overrule, key=its_key, titles=titles, width=210)

    with st.container(horizontal=True, gap="xsmall"):
        if form.sheets:
            choice("Sheet", "sheet", {name: name for name in form.sheets})
        if form.encoding or form.format == "text":
            choice("Encoding", "encoding", {e: f"{e}, {use}" for e, use in ENCODINGS.items()})
        if form.format == "text":
            separators = {name: name.capitalize().replace("-", " ") for name in SEPARATORS}
            choice("Separator", "separator", separators)
        if form.format in ("text", "workbook"):
            choice("First row", "header", {True: "Header", False: "Data"})
            choice("Decimal mark", "decimal", {".": "Point: 1.5", ",": "Comma: 1,5"})
