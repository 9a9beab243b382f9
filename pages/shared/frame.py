"""What surrounds every page: navigation, the browser's copy of the work, and error messages."""

import runpy
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from copy import copy
from functools import cache

import streamlit as st

from id3core.data.encode import NotBinary
from id3core.errors import UserError
from id3core.paths import APP
from id3core.teach.work import version_1
from pages.server import memory, streamlit_internals
from pages.shared import (
    browser_store,
    components,
    jobs,
    other_versions,
    outbox,
    panels,
    reader_notes,
    state,
    toolbar,
)

_TREE = (
    '<path d="M12 6L5 18M12 6l7 12" stroke="#7c63ee" stroke-width="2"/>'
    '<rect x="7" y="2" width="10" height="7" rx="1.5" fill="#7c63ee"/>'
    '<circle cx="5" cy="18" r="4" fill="#E69F00"/><circle cx="19" cy="18" r="4" fill="#0072B2"/>'
)
_ICON = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">{_TREE}</svg>'
_LOGO = (
    f'<svg xmlns="http://www.w3.org/2000/svg" width="98" height="24">{_TREE}<text x="30" y="19" '
    'font-family="Arial,sans-serif" font-size="17" font-weight="700" fill="#7c63ee" '
    'textLength="65" lengthAdjust="spacingAndGlyphs">ID3 Lab</text></svg>'  # in any font
)
_routed = ContextVar("routed", default="")  # the page's name in the address


def route(titles: dict[str, str]) -> None:
    streamlit_internals.never_ask_for_own_address()
    streamlit_internals.skip_idle_sessions()
    memory.start_collecting()
    st.set_page_config(page_title="ID3 Lab", page_icon=_ICON, layout="wide")
    st.logo(_LOGO, size="medium")
    pages = [copy(_page(name, title)) for name, title in titles.items()]  # a run marks its own
    # A default page loses its own path, so a hidden one stands in and forwards to /step.
    home = st.Page(_home, title="ID3 Lab", default=True, visibility="hidden")
    current = st.navigation([home, *pages], position="top")
    token = _routed.set(current.url_path)
    try:
        current.run()
    finally:
        _routed.reset(token)


@cache
def _page(name: str, title: str) -> st.Page:
    return st.Page(f"pages/{name}.py", title=title)


def _home() -> None:
    st.switch_page("pages/step.py", query_params=st.query_params.to_dict())


def page(layout: Callable[[], None]) -> None:
    """Run a page. It may raise UserError, and should return early rather than call st.stop."""
    if not _routed.get():
        # Where app.py is run as a plain script, a fresh server runs a linked page without it.
        runpy.run_path(str(APP))
        return
    progress, unseen = st.container(key="jobs"), st.container(key="unseen")
    kept = False

    def keep() -> None:
        nonlocal kept
        if not kept:
            kept = True
            with unseen:
                browser_store.keep()

    with unseen:
        components.assets()
    browser_store.begin(_routed.get())
    # The work is kept before a long wait, as the student may well leave or reload during it.
    with jobs.shown_in(progress, before_waiting=keep):
        state.finish_opening()
        outbox.deliver(browser_store.is_coming)
        _notices_and(layout)
    if kept and state.work().facts.unsent:
        st.rerun()  # it changed after the wait, and a run can send it only once
    keep()


def _notices_and(layout: Callable[[], None]) -> None:
    if news := state.work().take_news_of_rules():
        state.notify(news)
    if not browser_store.waiting():
        state.suit_rules_to_target()
    # Always there, so that a message coming or going does not rebuild the page below it.
    with st.container(key="notices"):
        for message in state.take_notices():
            panels.warning(message)
        if unkept := browser_store.warning():
            panels.warning(unkept)
        other_versions.notices()
    with st.container(key="page"):
        try:
            if not browser_store.waiting():
                _rename_old_branches()
                layout()
        except NotBinary as error:
            toolbar.offer_encoding(error)
        except UserError as error:
            reader_notes.page_error(error)


def _rename_old_branches() -> None:
    if state.work().get(version_1.OLD_NAMES):
        with suppress(UserError):  # the page will say why the table cannot be read
            version_1.rename_branches(state.work(), state.dataset())
