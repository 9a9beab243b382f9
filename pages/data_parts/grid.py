"""The table on the Data page, to read or to edit. grid.js draws it, and sends what is done."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from id3core.data.read.reader import Reading
from pages.shared import browser_store, components, state

Action = dict[str, Any]


@dataclass
class _Inbox:
    confirmed: int = 0  # the serial number of the last action received


def show(
    names: Sequence[str],
    rows: Sequence[Sequence[str]],
    reading: Reading | None,
    ticked: Collection[int] | None,
    act: Callable[[list[Action]], None],
    editing: bool = False,
    **more: Any,
) -> None:
    """`ticked` is None for no tick boxes. `act` gets each action once, in order."""
    inbox = state.local("grid inbox", _Inbox)

    def receive() -> None:
        sent = st.session_state["grid"].get("actions") or ()
        # After a dropped connection, the table may not be back yet. They will be sent again.
        table = state.work().table
        fresh = [a for a in sent if a["serial"] > inbox.confirmed and a["table"] == table]
        if fresh:
            inbox.confirmed = fresh[-1]["serial"]
            act(fresh)

    about = {}
    if reading:
        about = {c.name: {"numeric": c.numeric, "role": reading.role(c)} for c in reading.columns}
    data = {
        "table": state.work().table,
        "version": state.work().source.key,
        "restored": browser_store.restored(),
        "confirmed": inbox.confirmed,
        "columns": [{"name": name, **about.get(name, {})} for name in names],
        "rows": rows,
        "ticked": None if ticked is None else sorted(ticked),
        "editing": editing,
        "message": "",
    }
    components.mount("grid", key="grid", data=data | more, on_actions_change=receive)
