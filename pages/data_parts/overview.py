"""The table in use: its rows, its class, its attributes, and how it was read."""

from dataclasses import replace
from functools import partial

import streamlit as st

from id3core.data.read import choices
from id3core.data.read.reader import Reading
from id3core.data.source import ReadOptions
from id3core.explain.targets import words_for
from id3core.render.targets import looks_for
from id3core.words import listed
from pages.data_parts import arrivals, form_choices, grid, special_rows
from pages.shared import panels, pointer, reader_notes, state

KINDS = {True: "As a number", False: "As classes"}  # by `regression`
MOST_PILLS = 24


def _head(reading: Reading) -> tuple[list[str], list[list[str]]]:
    corner = reading.corner
    return state.cached("preview", state.reading_key(), lambda: (corner.names, corner.rows()))


def table(reading: Reading) -> None:
    names, rows = _head(reading)
    shown = [f"the first {len(rows):,} rows"] if len(reading.dataset) > len(rows) else []
    if len(reading.columns) > len(names):
        shown.append(f"the first {len(names)} columns")
    message = f"Only {listed(shown)} are shown." if shown else ""
    grid.show(names, rows, reading, special_rows.ticked(), message=message)


def class_column(reading: Reading) -> None:
    dataset = reading.dataset
    label = f"{words_for(dataset).ROLE.capitalize()} to predict"
    names = [column.name for column in reading.columns]
    choose = partial(arrivals.change, choices.with_target, reading)
    reader_notes.class_picker(label, names, dataset.target.name, choose, "class column")
    if choices.may_be_either(reading):
        panels.bound(
            st.segmented_control,
            "Predict it as",
            KINDS[dataset.target.numeric],
            lambda kind: arrivals.change(replace, regression=kind == KINDS[True]),
            key="kind of target",
            options=list(KINDS.values()),
            required=True,
            label_visibility="collapsed",
        )
    panels.show(looks_for(dataset).target_panel(dataset), key="class balance")


def attributes(reading: Reading) -> None:
    names = choices.possible_attributes(reading)
    used = [column.name for column in reading.dataset.attributes]
    use = partial(arrivals.change, choices.with_attributes, reading)
    if len(names) <= MOST_PILLS:
        panels.bound(
            st.pills,
            "Attributes: click one to use it or to leave it out",
            used,
            use,
            key="attributes",
            options=names,
            selection_mode="multi",
            wrap=True,
            format_func=panels.literal,
        )
        return
    panels.bound(
        st.multiselect,
        "Columns left out",
        sorted(set(names) - set(used), key=names.index),
        lambda left_out: use(set(names) - set(left_out)),
        key="left out",
        options=names,
        placeholder="None",
    )


def pointing_tools(reading: Reading) -> None:
    """For a table that was read wrongly. A note on a guess has its own button."""
    offered = {note.pointing for note in reading.guesses}
    with st.container(horizontal=True, gap="xsmall"):
        for tool in pointer.tools(reading):
            if tool not in offered:
                st.button(pointer.TOOLS[tool], on_click=pointer.start, args=[tool], size="small")


def how_it_was_read(reading: Reading) -> None:
    work = state.work()
    with st.expander("How this was read, and more choices"):
        if not work.source.bundled:
            form_choices.show(work.source, work.options, reading.form, key="read")
        panels.bound(
            st.multiselect,
            "Numeric columns; the rest are categories",
            [c.name for c in reading.columns if c.numeric and c is not reading.dataset.target],
            partial(arrivals.change, choices.with_numeric, reading),
            key="numeric columns",
            options=choices.possible_attributes(reading),
            placeholder="None",
        )
        if work.options.keep_case:
            panels.bound(
                st.checkbox,
                "Treat upper and lower case as different values",
                work.options.keep_case,
                lambda keep: arrivals.change(replace, keep_case=keep),
                key="keep case",
            )
        special_rows.weight(reading)
        special_rows.validation(reading)
        if work.options != ReadOptions():
            st.button("Undo my choices", on_click=arrivals.change, args=[lambda _: ReadOptions()])
