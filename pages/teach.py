"""The lecturer's kit: a worked solution, individual homework, and marking."""

import streamlit as st

from pages.shared import frame, teach_homework, teach_marking, teach_solution

TABS = {
    "Worked solution": teach_solution.tab,
    "Homework": teach_homework.tab,
    "Marking": teach_marking.tab,
}


def main() -> None:
    tabs = st.tabs(list(TABS), key="teach tab", on_change="rerun")
    for tab, layout in zip(tabs, TABS.values(), strict=True):
        if tab.open:
            with tab:
                layout()


frame.page(main)
