"""Tell the student when a table has two versions, and offer the older one from an opened file."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from id3core.teach.work import joining
from id3core.teach.work.model import SET_APART, TOLD, Work
from pages.shared import panels, state


def _older() -> dict[str, Work]:
    """By table, the opened file that has an older version of it."""
    return state.local("older versions", dict[str, Work])


def offer_older(opened: Work, tables: list[str]) -> None:
    _older().clear()
    _older().update(dict.fromkeys(tables, opened))


def notices() -> None:
    """Each stays until the student answers it."""
    work = state.work()
    for other in work.content_keys:
        table = work.get(SET_APART, table=other)
        if table in work.content_keys and not work.get(TOLD, table=other):
            _both_kept(table, other)
    for table, opened in list(_older().items()):
        _offer(table, opened)


def _both_kept(table: str, other: str) -> None:
    work = state.work()
    not_shown = table if work.table == other else other
    label = "Show the other one" if work.table in (table, other) else "Show it"
    words = (
        f"“{work.title(table)}” has two different versions, from two tabs or files. "
        f"Both are kept. The second is called “{work.title(other)}”."
    )
    with _notice(words, f"both kept {other}"):
        st.button(label, key=f"show {other}", on_click=work.turn_to, args=[not_shown])
        told = partial(work.put, TOLD, True, table=other)
        st.button("OK", key=f"told {other}", on_click=told)


def _offer(table: str, opened: Work) -> None:
    work = state.work()

    def dismiss() -> None:
        _older().pop(table, None)

    def open_copy() -> None:
        work.turn_to(joining.add_copy(work, opened, table, "older version"))
        dismiss()

    words = (
        f"The file has an older version of “{work.title(table)}”. Your newer version is unchanged."
    )
    with _notice(words, f"older {table}"):
        st.button("Open the older one as a copy", key=f"copy {table}", on_click=open_copy)
        st.button("No, thanks", key=f"no copy {table}", on_click=dismiss)


def _notice(words: str, key: str) -> DeltaGenerator:
    box = st.container(
        border=True, horizontal=True, vertical_alignment="center", gap="xsmall", key=key
    )
    box.markdown(f":material/difference: {panels.literal(words)}", width="content")
    return box
