"""Build a tree by hand, and learn what went wrong in any number."""

import streamlit as st

from pages.shared import frame, panels, practice_desk, state, toolbar


def main() -> None:
    practice_desk.take_actions()
    with toolbar.toolbar():
        st.button("New problem", on_click=practice_desk.new_problem)
        panels.popover("Start again", "start again", confirm)
        if state.work().settings.prune != "none":
            st.caption("Practice leaves out pruning.", width="content")
    practice_desk.desk()


def confirm() -> None:
    def clear() -> None:
        practice_desk.start_again()
        st.session_state["start again popover"] = False

    st.text("This clears your answers for this table under these settings.")
    st.button("Clear my answers", type="primary", on_click=clear)


frame.page(main)
