"""What the Teach page's tabs share: uploads, downloads and messages.

Names and marks go only into this session's own memory: never into a shared cache, the work that
the browser keeps, or a file.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from id3core.data.source import Source
from id3core.errors import UserError
from id3core.words import listed
from pages.server import limits
from pages.shared import panels, state

CLASS_LIST = "Class list (optional)"
NAMED_FILES = 3  # of those that are held; the rest are counted


@contextmanager
def errors_here() -> Iterator[None]:
    """Show a message beside the controls that caused it, not at the foot of the page."""
    try:
        yield
    except UserError as error:
        panels.error(error)


def held() -> dict[str, list[Source]]:
    """The uploads, by their labels."""
    return state.local("teach files", dict[str, list[Source]])


def upload(label: str, help_text: str, many: bool = False, megabytes: int = 20) -> list[Source]:
    """An uploader whose files outlast a change of tab, which would empty the widget itself.

    With `many`, more files can be added to those that are held.
    """
    uploads = held()
    sources = uploads.get(label, [])
    if sources:
        with st.container(gap=None):
            st.caption(label)
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                st.text(listed([each.name for each in sources], NAMED_FILES), width="stretch")
                st.button(
                    "Remove", key=f"remove {label}", on_click=uploads.__setitem__, args=[label, []]
                )
        if not many:
            return sources
    # A new key gives a new, empty widget, whose files are not taken a second time.
    rounds = state.local("teach upload rounds", Counter[str])
    key = f"upload {label} {rounds[label]}"

    def keep() -> None:
        if added := state.take_uploads(key):
            uploads[label] = list(dict.fromkeys([*sources, *added]))
            rounds[label] += 1

    most = min(megabytes, limits.of_host().upload_mb)
    options: Any = {"accept_multiple_files": many, "max_upload_size": most}
    shown = f"Add more {label.lower()}" if sources else label
    st.file_uploader(shown, key=key, on_change=keep, help=help_text, **options)
    return sources


def download(label: str, content: bytes, name: str, primary: bool = True, **options: Any) -> None:
    options = {"on_click": "ignore", "type": "primary" if primary else "secondary"} | options
    st.download_button(label, content, name, icon=":material/download:", **options)
