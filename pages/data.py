"""Pick, upload, paste or edit a table, and choose its class and attributes."""

from functools import partial

import streamlit as st

from id3core.data.catalogue import CATALOGUE
from id3core.data.edit import EDITING_LIMIT, can_edit
from id3core.data.read.reader import Reading
from id3core.words import counted
from pages.data_parts import arrivals, editor, grouping, notes, opening, overview, pointing
from pages.shared import frame, panels, settings_form, sharing, state, toolbar


def main() -> None:
    st.html(f'<style>:root {{ --upload-limit: "{opening.upload_limit()} MB"; }}</style>')
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="ways-in"):
        toolbar.dataset_picker(width=250)
        st.button(
            "Blank table", icon=":material/add:", key="blank table", on_click=editor.start_blank
        )
        opening.paste()
        opening.upload()
        sharing.save_or_share()
        arrow = ":material/arrow_forward:"
        onward = f"Step through {settings_form.in_force().rule_set.algorithm}"
        if st.button(onward, type="primary", icon=arrow, icon_position="right"):
            st.switch_page("pages/step.py")
    with st.container():
        opening.waiting_table()
    if pointed_at := pointing.opened():
        pointing.view(*pointed_at)
        return
    # The grid keeps its place in the layout, so that it keeps its scroll and its cursor.
    left, right = st.columns([3, 2], gap="medium")
    above, cells = left.container(key="above-grid"), left.container()
    if editor.is_open():
        with cells:
            editor.table()
        with right:
            editor.outcome()
        return
    reading, source = state.reading(), state.work().source
    entry = CATALOGUE.get(source.name) if source.bundled else None
    with above:
        summary(reading, entry.teaches if entry else "")
    with cells:
        overview.table(reading)
        if entry:
            st.caption(panels.literal(f"{entry.credit}."))
    with right:
        overview.class_column(reading)
        overview.attributes(reading)
        with st.container(gap="xsmall"):  # or a note coming or going would close the fold below
            notes.show(reading, partial(arrivals.attempt, source))
            overview.pointing_tools(reading)
        grouping.show(reading)
        overview.how_it_was_read(reading)


def summary(reading: Reading, teaches: str) -> None:
    dataset = reading.dataset
    size = f"{counted(len(dataset), 'row')}, {counted(len(dataset.attributes), 'attribute')}"
    if dataset.validation:
        size += f", {counted(len(dataset.validation), 'validation row')}"
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown(f"**{size}.** {panels.literal(teaches)}", width="stretch")
        st.button(
            "Edit",
            icon=":material/edit:",
            on_click=editor.start,
            disabled=not can_edit(reading),
            help=None if can_edit(reading) else EDITING_LIMIT,
        )


frame.page(main)
