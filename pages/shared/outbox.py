"""Take the messages of the page's scripts, in order and once each. outbox.mjs sends them.

A batch holds all that the browser has no receipt for, so any batch may be lost or repeated.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, TypedDict

import streamlit as st

from id3core.errors import UserError
from id3core.teach.work.model import VIEW, View
from pages.shared import state

CARRIER = "browser store"  # the key of the component that brings the batches
STORE = "store"  # the receiver that goes before the others, since it brings the student's work
# Each has a function `receive`. It is imported when needed, because any page may be open.
RECEIVERS = {
    "calculator": "pages.calculator_parts.boxes",
    "grid": "pages.data_parts.editor",
    "lessons": "pages.lessons_parts.course",
    "pointing": "pages.data_parts.pointing",
    "practice": "pages.practice_parts.worksheet",
    "stage": "pages.step_parts.stage",
    "ticks": "pages.data_parts.grid_ticks",
    "viewer": "pages.shared.panels",
}

Body = dict[str, Any]


class Message(TypedDict):
    to: str
    stream: str  # the tab that wrote it, and its receiver
    serial: int
    body: Body
    view: str  # what the student saw
    lasting: bool  # whether it may come from an earlier session


@dataclass
class _Inbox:
    answered: int = 0  # the number of the latest batch
    queue: list[Message] = field(default_factory=list)
    queued: dict[str, int] = field(default_factory=dict)  # the last serial of each stream
    taken: dict[str, int] = field(default_factory=dict)
    # After a lost connection, the stopped run may go on for a moment beside the new one.
    turn: threading.Lock = field(default_factory=threading.Lock)

    def mark_taken(self, message: Message) -> None:
        self.taken[message["stream"]] = message["serial"]
        self.queue.remove(message)


def _inbox() -> _Inbox:
    return state.local("outbox", _Inbox)


def stamp() -> dict[str, Any]:
    """For a component's data: the messages that the data shows, and the view that it is of.

    The parts of a page arrive one by one, so only a part's own data says what the student saw.
    """
    return {"receipt": dict(_inbox().taken), "view": VIEW.dump(state.work().view)}


def answered() -> int:
    return _inbox().answered


def tables_awaited() -> set[str]:
    views = map(_view_of, list(_inbox().queue))
    return {view.table for view in views if view}


def collect(visit: str, to_store: Callable[[Body], None]) -> None:
    """Queue what is new, and give the store its own messages."""
    inbox, carried = _inbox(), st.session_state.get(CARRIER) or {}
    # After a lost connection, Streamlit repeats a batch that was meant for the last session.
    batches = [
        batch
        for batch in map(carried.get, ("batch", "parcel"))
        if batch and batch["visit"] == visit
    ]
    with inbox.turn:
        for batch in sorted(batches, key=lambda batch: batch["number"]):
            for message in batch["messages"]:
                if message["serial"] > inbox.queued.get(message["stream"], 0):
                    inbox.queued[message["stream"]] = message["serial"]
                    inbox.queue.append(message)
            inbox.answered = max(inbox.answered, batch["number"])
        for message in [each for each in inbox.queue if each["to"] == STORE]:
            to_store(message["body"])
            inbox.mark_taken(message)


def deliver(is_coming: Callable[[str], bool]) -> None:
    """Give each message to its receiver. One waits while its table is on its way."""
    inbox, held_up = _inbox(), set()
    with inbox.turn:
        for message in list(inbox.queue):
            if message["to"] == STORE:  # a newer run has queued it
                continue
            view = _view_of(message)
            if message["stream"] in held_up or is_coming((view or state.work().view).table):
                held_up.add(message["stream"])
                continue
            try:
                _hand_over(message, view)
            except Exception:  # which Streamlit's signal to end a run is not
                inbox.mark_taken(message)  # or it would break every later visit too
                raise
            inbox.mark_taken(message)


def _view_of(message: Message) -> View | None:
    return VIEW.load(message["view"]) if message["lasting"] else None


def _hand_over(message: Message, view: View | None) -> None:
    work = state.work()
    if view and not work.holds(view.table):
        return  # the student has removed it
    if view and (view.table, view.settings) != (work.table, work.settings):
        work = work.seen_as(view)
    with state.uninterrupted(work):
        try:
            import_module(RECEIVERS[message["to"]]).receive(message["body"])
        except UserError as error:
            state.notify(str(error))
