"""The lecturer's kit: a worked solution, individual homework, marking, and the course."""

import streamlit as st

from pages.shared import frame
from pages.teach_parts import course_tab, homework_tab, marking_tab, solution_tab

TABS = {
    "Worked solution": solution_tab.tab,
    "Homework": homework_tab.tab,
    "Marking": marking_tab.tab,
    "Course": course_tab.tab,
}


def main() -> None:
    tabs = st.tabs(list(TABS), key="teach tab", on_change="rerun")
    for tab, layout in zip(tabs, TABS.values(), strict=True):
        if tab.open:
            with tab:
                layout()


frame.page(main)
