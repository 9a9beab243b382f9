"""Rows that count more than once, and rows set apart for validation. Few tables have either."""

from dataclasses import replace
from secrets import token_hex

import streamlit as st

from id3core.data.read import choices
from id3core.data.read.reader import HEAD_ROWS, Reading
from pages.data_parts import arrivals, opening
from pages.shared import panels, state

_NONE, _TICKED, _FILE = "None", "Rows that I tick in the table", "Another file"
_SHEET = "The sheet "


def weight(reading: Reading) -> None:
    names = choices.possible_weights(reading)
    if not names:
        return
    column = reading.dataset.weight
    panels.bound(
        st.selectbox,
        "Weight: a column that counts how often each row occurs",
        column and column.name,
        lambda name: arrivals.change(replace, weight=name or ""),
        key="weight",
        options=names,
        index=None,
        placeholder="None",
    )


def _begun() -> dict[str, str]:
    """By table, the kind of validation rows that was chosen, though none may be named yet."""
    return state.local("validation begun", dict[str, str])


def _kind() -> str:
    work = state.work()
    if work.options.validation_rows:
        return _TICKED
    if work.options.validation_set:
        return _FILE
    if work.options.validation_sheet:
        return _SHEET + work.options.validation_sheet
    return _begun().get(work.table, _NONE)


def ticked() -> list[int] | None:
    """The ticked rows, from 0, or None if rows are not being ticked."""
    return [row - 1 for row in state.work().options.validation_rows] if _kind() == _TICKED else None


def tick(ticks: dict[int, bool]) -> None:
    _begun()[state.work().table] = _TICKED  # the boxes stay when the last tick goes
    arrivals.change(choices.with_ticks, ticks)


def _choose(kind: str) -> None:
    sheet = kind.removeprefix(_SHEET) if kind.startswith(_SHEET) else None
    _begun()[state.work().table] = _NONE if sheet else kind
    arrivals.change(choices.with_validation_from, sheet=sheet)


def validation(reading: Reading) -> None:
    form, kind = reading.form, _kind()
    sheets = [_SHEET + name for name in form.sheets if name != form.sheet]
    panels.bound(
        st.radio,
        "Validation rows: used for pruning, not for training",
        kind,
        _choose,
        key="validation",
        options=list(dict.fromkeys([_NONE, _TICKED, _FILE, *sheets, kind])),
        format_func=panels.literal,
    )
    if kind == _FILE:
        _upload()
    if reading.dataset.validation:
        st.caption("To use them, choose a method under Settings → Pruning on the Step page.")
    elif kind == _TICKED:
        long = len(reading.dataset) > HEAD_ROWS
        st.caption(
            f"Tick any of the first {HEAD_ROWS:,} rows." if long else "No row is ticked yet."
        )


def _upload() -> None:
    keys = state.local("validation uploader", lambda: [token_hex()])
    st.file_uploader(
        "A table with the same columns", key=keys[0], max_upload_size=opening.upload_limit()
    )
    for file in state.take_uploads(keys[0]):
        keys[0] = token_hex()  # a new key empties the uploader
        arrivals.change(choices.with_validation_from, file=file)
        st.rerun()
