"""Our styles and scripts find Streamlit's elements by names that it does not promise to keep."""

import re
from pathlib import Path

import streamlit

from id3core.paths import SITE

ENGLISH = "Connection error"  # its dialog has no name of its own
# A test id or a class, such as stMain, and an attribute, such as data-test-connection-state.
NAME = re.compile(r"\b(?:st[A-Z]\w+|data-test-[a-z-]+|data-retained)")


def text_of(folder, *patterns):
    files = [file for pattern in patterns for file in folder.rglob(pattern)]
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def test_every_name_that_we_rely_on_is_still_in_streamlit():
    ours = "".join(text_of(SITE / each, "*.css", "*js", "*.html") for each in ("id3core", "pages"))
    theirs = text_of(Path(streamlit.__file__).parent / "static", "*.js")
    quoted = set(re.findall(rf"""["'` ]({NAME.pattern})(?=["'` ])""", theirs))
    starts = set(re.findall(r'\^="?(st[A-Z]\w+)', ours))
    names = set(NAME.findall(ours)) - starts
    assert "stMainBlockContainer" in names  # the search does find them
    assert names - quoted == set()
    assert [start for start in starts if not any(n.startswith(start) for n in quoted)] == []
    assert ENGLISH in ours
    assert ENGLISH in theirs
