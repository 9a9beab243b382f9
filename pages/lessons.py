"""The self-study course: the same component as in the course's own file."""

import streamlit as st

from id3core.render.documents.html_file import to_html
from id3core.teach.course.formula_sheet import formula_sheet
from pages.lessons_parts import course
from pages.shared import frame


def main() -> None:
    course.follow_link()
    with st.container(gap=None, key="course"):
        course.show()
        # The styles show this only with the formula sheet, since Python hears of a move late.
        st.download_button(
            "Download to print",
            lambda: to_html([formula_sheet()]),
            "id3-formulas.html",
            key="print-formulas",
            on_click="ignore",
        )


frame.page(main)
