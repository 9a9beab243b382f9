"""Group a numeric attribute into ranges. The reader's note then lists them, and undoes them."""

import streamlit as st

from id3core.data.read.ranges import MAX_RANGES, with_rule
from id3core.data.read.reader import Reading
from id3core.errors import UserError
from pages.shared import panels, state

WAYS = {"cuts": "Cut points", "width": "Equal widths", "count": "Equal counts"}


def show(reading: Reading) -> None:
    names = [column.name for column in reading.ungrouped.attributes if column.numeric]
    if not names:
        return
    with st.expander("Group a number into ranges"):
        name = st.selectbox("Attribute to group", names)
        way = st.segmented_control(
            "Group by",
            list(WAYS),
            format_func=WAYS.__getitem__,
            default="cuts",
            required=True,
            label_visibility="collapsed",
        )
        with st.form("grouping", border=False):
            row = st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall")
            if way == "cuts":
                rule = row.text_input(
                    "Cut points, each in the range below it", placeholder="30, 40"
                )
            else:
                rule = f"{way}:{row.number_input('Number of ranges', 2, MAX_RANGES, 3)}"
            if row.form_submit_button("Group", type="primary"):
                _group(name, rule)


def _group(name: str, rule: str) -> None:
    """A rule that cannot be used changes nothing, and its message stays beside it."""
    work = state.work()
    try:
        state.use(work.source, with_rule(work.options, name, rule))
    except UserError as error:
        panels.error(error)
    else:
        st.rerun()
