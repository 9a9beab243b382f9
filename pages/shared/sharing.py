"""Share a view, save or open work, and rename, remove or clear what the browser keeps."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import segno
import streamlit as st

from id3core.data.dataset import Dataset
from id3core.data.limits import MEGABYTE
from id3core.data.read.as_used import used_columns
from id3core.data.write import file_stem
from id3core.errors import UserError
from id3core.explain.steps import Steps
from id3core.learn.fit import fit
from id3core.learn.picks import Picks
from id3core.paths import ROOM_ADDRESS
from id3core.render.walkthrough import check_length, shareable, walkthrough, walkthrough_package
from id3core.teach.work import links, saved
from id3core.teach.work.model import LONGEST_NAME, View
from id3core.words import counted, listed
from pages.server import limits
from pages.shared import browser_store, jobs, panels, state

KEPT_HERE = (
    "This browser keeps your work, for this web address only. Safari clears it after seven days "
    "without a visit, so save important work."
)
LINK_CELLS = 100_000  # no bigger table packs small enough for a link
FRAME_PATH = "/~/+"  # where Streamlit Community Cloud puts the app, inside its own page


@dataclass
class _Menu:
    showing: str = ""  # "tables", "everything" to clear, the id of a table to remove, or ""
    files_opened: int = 0


def _menu() -> _Menu:
    return state.local("save menu", _Menu)


def _show(what: str) -> None:
    _menu().showing = what


def save_or_share() -> None:
    if not st.session_state.get("save popover"):
        _show("")
    panels.popover("Save or share", "save", _content)
    if st.session_state.pop("room code wanted", False):
        _room_code(os.environ[ROOM_ADDRESS])


def _content() -> None:
    with st.container(width=440, gap="xsmall"):
        if _menu().showing:
            _tables()
            return
        try:
            _share()
        except UserError:
            st.caption("A link can be made once this table can be read.")
        if browser_store.page() == "step":
            _walkthrough()
        st.space("xxsmall")
        _save()
        _open()
        if os.environ.get(ROOM_ADDRESS):
            wanted = {"room code wanted": True, "save popover": False}  # which would cover it
            st.button("Show the code for the room", on_click=st.session_state.update, args=[wanted])


def _share() -> None:
    work, reading, page = state.work(), state.reading(), browser_store.page()
    dataset, code = reading.dataset, None
    shared = partial(links.share, work, reading, page)
    small = links.is_public(work) or len(dataset) * (len(dataset.attributes) + 1) <= LINK_CELLS
    if small:
        code = saved.to_link(shared())
    if links.is_public(work):
        table = f"the name of the dataset, {work.title(work.source.name)}"
    else:
        rows = counted(len(dataset) + len(dataset.validation or ()), "row")
        names = listed([column.name for column in used_columns(reading)], 8)
        table = f"{rows} of {work.source.name}, in the columns {names} only"
    contains = f"It contains {table}, with your settings, splits and step. It contains no answers."
    if code is None:
        st.caption(panels.literal(f"This table is too big for a link, so send a file. {contains}"))
        label = "Save this table and step"
        st.download_button(
            label,
            lambda: saved.view_to_file(shared()),
            f"{file_stem(dataset.name)}-step.id3lab",
            on_click="ignore",
        )
        return
    with st.container(horizontal=True, wrap=False, gap="xsmall", key="share-link"):
        with st.container(width="content"):
            st.html('<button type="button" class="copy-link" aria-live="polite">Copy link</button>')
        st.code(f"{_site()}/{page}?table=shared#work={code}", language=None)
    st.caption(panels.literal(f"A link to this page as you see it. {contains}"))


def _walkthrough() -> None:
    work = state.work()
    try:
        check_length(state.steps())
    except UserError as error:
        st.caption(panels.literal(f"There is no walkthrough to save. {error}"))
        return
    shown = shareable(state.reading()), work.picks, replace(work.view)
    stem = f"{file_stem(work.source.name)}-walkthrough"
    with st.container(horizontal=True, gap="xsmall"):
        page = jobs.download(_walkthrough_file, walkthrough, *shown)
        st.download_button(
            "Save these steps as a web page", page, f"{stem}.html", "text/html", on_click="ignore"
        )
        package = jobs.download(_walkthrough_file, walkthrough_package, *shown)
        about = "The same page, as a package for a learning platform such as Moodle or Canvas."
        st.download_button("As SCORM", package, f"{stem}.zip", help=about, on_click="ignore")
    st.caption("One file with these steps, which works offline. It contains rows of the table.")


def _walkthrough_file(
    write: Callable[[Steps, int, bool], str | bytes], dataset: Dataset, picks: Picks, view: View
) -> str | bytes:
    steps = Steps(fit(dataset, view.settings, picks), view.order)
    return write(steps, view.places, view.predict)


def _site() -> str:
    """The address of the app, with any path that a proxy puts before the page's."""
    here = (st.context.url or "").rstrip("/").removesuffix(f"/{browser_store.page()}")
    return os.environ.get(ROOM_ADDRESS) or here.replace(FRAME_PATH, "")


def _save() -> None:
    work = state.work()
    with st.container(horizontal=True, gap="xsmall"):
        st.download_button(
            "Save all my work",
            lambda: saved.to_file(work),
            "my-work.id3lab",
            on_click="ignore",
            disabled=not saved.fits_a_file(work),
        )
        st.button("Rename, remove or clear", on_click=_show, args=["tables"])
    if not saved.fits_a_file(work):
        st.caption("Your tables are too big for one file. Remove one of the largest first.")
    if absent := [name for table, name in work.names.items() if not work.holds(table)]:
        note = f"The file will contain your answers for {listed(absent)}, but not the rows."
        st.caption(panels.literal(note))
    st.caption(KEPT_HERE)


def open_work_file(content: bytes) -> None:
    """Raises UserError, and changes nothing, if it is not saved work."""
    room = limits.of_host().memory_mb * MEGABYTE // 8  # a small file may unpack to any size
    browser_store.open_saved(saved.from_file(content, room))


def _open() -> None:
    key = f"saved work {_menu().files_opened}"  # a new key empties the uploader

    def open_file() -> None:
        for file in state.take_uploads(key):
            _menu().files_opened += 1
            st.session_state["save popover"] = False
            open_work_file(file.content or b"")

    st.file_uploader(
        "Open saved work",
        key=key,
        on_change=_noting_errors,
        args=[open_file],
        max_upload_size=limits.of_host().upload_mb,
    )


def _tables() -> None:
    work, showing = state.work(), _menu().showing
    if showing == "everything":
        question = "Delete every table, split and answer that this browser keeps, in all tabs?"
        _confirm(question, "Delete everything", _clear)
    elif showing in work.names:
        question = f"Remove {work.names[showing]}, with your splits and answers for it?"
        _confirm(question, "Remove the table", partial(_remove, showing))
    else:
        st.caption("Edit a name to change it." if work.names else "You have no tables yet.")
        for number, (table, name) in enumerate(reversed(work.names.items()), 1):
            with st.container(horizontal=True, wrap=False, gap="xsmall"):
                panels.bound(
                    st.text_input,
                    f"Name of table {number}",
                    name,
                    partial(_rename, table),
                    key=f"name of {table}",
                    label_visibility="collapsed",
                    max_chars=LONGEST_NAME,
                )
                st.button("Remove", key=f"remove {table}", on_click=_show, args=[table])
        with st.container(horizontal=True, gap="xsmall"):
            st.button("Back", on_click=_show, args=[""])
            st.button("Clear everything", on_click=_show, args=["everything"])
        st.caption("On a shared computer, save your work and then clear everything.")


def _confirm(question: str, label: str, action: Callable[[], None]) -> None:
    st.markdown(panels.literal(f"{question} You can undo this only by opening a saved file."))
    with st.container(horizontal=True, gap="xsmall"):
        st.button(label, type="primary", on_click=action)
        st.button("Cancel", on_click=_show, args=["tables"])


def _rename(table: str, name: str) -> None:
    _noting_errors(partial(state.work().rename, table, name))


def _remove(table: str) -> None:
    state.work().remove(table)
    _show("tables")


def _clear() -> None:
    browser_store.clear()
    st.session_state["save popover"] = False


def _noting_errors(action: Callable[[], None]) -> None:
    try:
        action()
    except UserError as error:
        state.notify(str(error))


@st.dialog("Join ID3 Lab")
def _room_code(address: str) -> None:
    st.image(segno.make_qr(address).png_data_uri(scale=12), width="stretch")
    st.title(panels.literal(address), anchor=False, text_alignment="center")
