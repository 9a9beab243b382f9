"""Entropy, gain and the rest, from a table of counts alone."""

import streamlit as st

from id3core.data.classes_only import NeedsClasses, with_classes
from id3core.errors import UserError
from id3core.render.html import formulas_panel, table_panel
from id3core.teach.calculator.counts import CRITERIA_SHOWN
from id3core.teach.calculator.grid import CountGrid
from id3core.teach.work.model import PLACES_CHOICES
from pages.calculator_parts import boxes
from pages.shared import frame, panels, state

_PARTS = "S is all the rows, and A is the split."
NOTES = {
    "gain_ratio": f"{_PARTS} H is entropy, in bits. The remainder is the weighted entropy.",
    "gini": f"{_PARTS} Books call the remainder the split's Gini index. The lowest is best.",
    "error": f"{_PARTS} The error is the fraction of rows that are not in the majority class.",
}


def main() -> None:
    left, right = st.columns([5, 8], gap="medium")
    with left:
        st.subheader("Calculate from counts", anchor=False)
        note_on_classes()
        try:
            grid = boxes.stored()
        except UserError as error:  # stored text that is too large for the boxes
            panels.error(error)
            st.code(state.work().get(boxes.COUNTS), language=None, height=150)
            grid = CountGrid([])
        boxes.show(grid)
    with right:
        results(grid)


def note_on_classes() -> None:
    """The calculator needs no table, but a student may have come with one for regression."""
    try:
        with_classes(state.dataset(), "The calculator")
    except NeedsClasses as refusal:
        st.caption(panels.literal(refusal))
    except UserError:
        pass  # the other pages say why the table cannot be read


def results(grid: CountGrid) -> None:
    if grid.doubt:
        st.info("The results appear after you choose Names or Counts.")
        return
    try:
        counts = grid.counts()
    except UserError as error:
        st.info(panels.literal(error))  # usually the student has just not finished typing
        return
    work = state.work()
    for name, tab in zip(CRITERIA_SHOWN, st.tabs(list(CRITERIA_SHOWN.values())), strict=True):
        with tab:
            panels.show(formulas_panel(counts.formulas(name, work.places)), name)
            st.caption(NOTES[name])
    with st.container(horizontal=True, gap="medium"):
        with st.container(width=420):
            panels.show(table_panel(counts.count_table()), "count table")
        panels.bound(
            st.selectbox,
            "Decimal places",
            work.places,
            lambda places: setattr(work, "places", places),
            key="places",
            options=PLACES_CHOICES,
            width=120,
        )


frame.page(main)
