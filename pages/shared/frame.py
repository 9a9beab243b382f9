"""What surrounds every page: navigation, the browser's copy of the work, and error messages."""

import runpy
from collections.abc import Callable
from contextvars import ContextVar

import streamlit as st

from id3core.data.encode import NotBinary
from id3core.errors import UserError
from id3core.paths import APP
from pages.shared import components, keeper, panels, state, toolbar, upkeep

_routed = ContextVar("routed", default=False)


def route(titles: dict[str, str]) -> None:
    upkeep.start()
    st.set_page_config(page_title="ID3 Lab", layout="wide")
    pages = [st.Page(f"pages/{name}.py", title=title) for name, title in titles.items()]
    # A default page loses its own path, so a hidden one stands in and forwards to /step.
    home = st.Page(_home, title="ID3 Lab", default=True, visibility="hidden")
    current = st.navigation([home, *pages], position="top")
    token = _routed.set(True)
    try:
        current.run()
    finally:
        _routed.reset(token)


def _home() -> None:
    st.switch_page("pages/step.py", query_params=st.query_params.to_dict())


def page(layout: Callable[[], None]) -> None:
    """Run a page. It may raise UserError, and should return early rather than call st.stop."""
    if not _routed.get():
        # On a server that has just started, Streamlit runs a linked page without app.py.
        runpy.run_path(str(APP))
        return
    unseen = st.container(key="unseen")
    with unseen:
        components.assets()
    keeper.begin()
    # Always there, so that a message coming or going does not rebuild the page below it.
    with st.container(key="notices"):
        for message in state.take_notices():
            panels.warning(message)
        if state.work().too_big_to_keep:
            st.warning(keeper.TOO_BIG)
    with st.container(key="page"):
        try:
            if not keeper.waiting():
                layout()
        except NotBinary as error:
            toolbar.offer_encoding(error)
        except UserError as error:
            panels.error(error)
    with unseen:
        keeper.keep()
