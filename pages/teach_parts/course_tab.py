"""The Teach page's tab for the self-study course, as a file to post."""

import streamlit as st

from id3core.progress import Progress
from id3core.teach.course.file import course_file, course_package
from pages.shared import jobs
from pages.teach_parts import files

ABOUT = """The whole Lessons page as one file, with every question checked. Students need no server,
and it works on a phone."""
AS_PAGE = """For a web site, such as GitHub Pages. Give students the link, because an iPhone cannot
run a downloaded file. Progress stays in each student's browser."""
AS_PACKAGE = """For a learning platform, such as Moodle or Canvas. The platform keeps each student's
progress, and is told of completion and a score."""


def tab() -> None:
    with st.container(width=640):
        st.markdown(ABOUT)
        made = jobs.on_request("Make the course", "course", _files, "Making the course")
        if not made:
            return
        page, package = made
        files.download("Download the web page", page, "course.html")
        st.caption(AS_PAGE)
        files.download("Download the SCORM package", package, "course.zip")
        st.caption(AS_PACKAGE)


def _files(progress: Progress) -> tuple[bytes, bytes]:
    return course_file(progress), course_package()
