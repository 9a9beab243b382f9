"""Every private Streamlit name that the app uses.

Each only saves memory, time or a request, so where a release lacks one, the app warns and goes on.
tests/pages/server/test_streamlit_internals.py says whether a release still has them all.
"""

import logging
from collections.abc import Callable
from functools import partial, wraps
from importlib import import_module
from typing import Any

lost: set[str] = set()


def _optional(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def guarded(*arguments: Any) -> Any:
        try:
            return function(*arguments)
        except (ImportError, AttributeError, TypeError) as error:
            if function.__name__ not in lost:
                lost.add(function.__name__)
                message = "ID3 Lab does without %s in this version of Streamlit (%s)."
                logging.getLogger(__name__).warning(message, function.__name__, error)
            return None

    return guarded


@_optional
def runtime() -> Any:
    """The object that components are registered with, or None outside a server."""
    module = import_module("streamlit.runtime")
    return module.get_instance() if module.exists() else None


@_optional
def never_ask_for_own_address() -> None:
    """Streamlit would ask an outside host for it when a foreign page tries to connect."""
    module: Any = import_module("streamlit.net_util")
    module.get_external_ip  # noqa: B018 (a name that is gone must be noticed)
    module.get_external_ip = lambda: None


@_optional
def drop_upload(file_id: str) -> None:
    """Streamlit would keep its own copy of an upload all session."""
    if context := import_module("streamlit.runtime.scriptrunner").get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)


@_optional
def drop_expired_sessions() -> None:
    """Streamlit lets go of an expired session only when another one leaves."""
    if server := runtime():
        expire = server._session_mgr._session_storage._cache.expire
        server._get_async_objs().eventloop.call_soon_threadsafe(expire)


class _SessionsWithNews:
    """The session manager, as the loop that sends messages should see it."""

    def __init__(self, manager: Any) -> None:
        self.manager, self.wake = manager, manager._message_enqueued_callback
        self.news: set[str] = set()
        for each in manager.list_active_sessions():
            self._listen_to(each.session)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.manager, name)

    def _listen_to(self, session: Any) -> None:
        session._message_enqueued_callback  # noqa: B018 (a name that is gone must be noticed)
        session._message_enqueued_callback = partial(self._hear, session.id)
        self._hear(session.id)  # it may have some already

    def _hear(self, session_id: str) -> None:
        self.news.add(session_id)
        self.wake()

    def connect_session(self, **arguments: Any) -> str:
        session_id = self.manager.connect_session(**arguments)
        self._listen_to(self.manager.get_session_info(session_id).session)
        return session_id

    def list_active_sessions(self) -> list[Any]:
        heard = [self.news.pop() for _ in range(len(self.news))]  # other threads may be adding
        return list(filter(None, map(self.manager.get_active_session_info, heard)))


@_optional
def skip_idle_sessions() -> None:
    """To send anything, Streamlit would flush every session: a quarter of its work in a crowd."""

    @_optional
    def listen_for_news() -> None:  # on the event loop, so that no session connects meanwhile
        if not isinstance(server._session_mgr, _SessionsWithNews):
            server._session_mgr = _SessionsWithNews(server._session_mgr)

    if (server := runtime()) and not isinstance(server._session_mgr, _SessionsWithNews):
        server._get_async_objs().eventloop.call_soon_threadsafe(listen_for_news)
