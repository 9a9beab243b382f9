"""Build a tree by hand, and learn what went wrong in any number."""

import streamlit as st

from id3core.data.classes_only import with_classes
from id3core.learn.prune import pruners
from id3core.teach.practice.answers import PRUNING
from pages.practice_parts import worksheet
from pages.shared import frame, panels, state, toolbar


def main() -> None:
    with toolbar.toolbar():
        st.button("New problem", on_click=worksheet.new_problem)
        panels.popover("Start again", "start again", confirm)
        if pruners(state.work().settings):
            stage = "Prune" if worksheet.is_pruning() else "Grow"
            options = {
                "options": ["Grow", "Prune"],
                "required": True,
                "label_visibility": "collapsed",
            }
            panels.bound(
                st.segmented_control, "Stage", stage, turn_to, key="practice stage", **options
            )
    with_classes(state.dataset(), "Practice")
    worksheet.show()


def turn_to(stage: str) -> None:
    state.work().put(PRUNING, stage == "Prune")


def confirm() -> None:
    def clear() -> None:
        worksheet.start_again()
        st.session_state["start again popover"] = False

    st.text("This deletes your answers for this table with these settings.")
    st.button("Clear my answers", type="primary", on_click=clear)


frame.page(main)
