"""Keep the student's work in their browser, and take in what it holds from other visits and tabs.

Both sides send only facts that are new, and contents that the other lacks. The browser's come
through the outbox. Those from here go in numbered batches, so that it can tell if one is lost.
"""

import base64
from copy import copy, deepcopy
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Any

import streamlit as st

from id3core.data import limits
from id3core.data.source import Source
from id3core.errors import UserError
from id3core.teach.work import facts, joining, links, saved, version_1, version_2
from id3core.teach.work.early import add_early_work, from_record
from id3core.teach.work.model import CONTENT, COPY, POSITION, VIEW, View, Work
from id3core.words import listed
from pages.server.limits import of_host
from pages.shared import components, other_versions, outbox, state

KEPT_BYTES = 10 * limits.MEGABYTE  # of one table, which must fit in one message to the server
_FORMAT = ("format", "")  # the browser stores its version beside the facts. Version 2 did not.


@dataclass
class _Visit:
    id: str = field(default_factory=lambda: token_hex(8))
    query: dict[str, str] = field(default_factory=lambda: st.query_params.to_dict())
    page: str = ""
    guess: Work | None = None  # what the address made of no work at all
    guess_record: dict[str, Any] | None = None  # the same, for the browser to keep with early work
    restored: bool = False
    under_way: bool = False  # whether the student began before that, and so keeps their view
    link_opened: bool = False
    sent: int = 0  # how many batches of changes have gone to it
    resending: bool = False  # whether the next batch is to hold every fact
    held: set[str] = field(default_factory=set)  # the contents that it has
    failing: bool = False  # whether its storage is full or forbidden
    late: bool = False  # whether its storage is keeping it waiting
    cleared: int = 0  # the time of the last clearing that this session has followed
    turns: int = 0  # how often a view has been put in place from outside


def _visit() -> _Visit:
    return state.local("visit", _Visit)


def visit_id() -> str:
    return _visit().id


def view_id() -> str:
    """Changes when the step that the browser shows is no longer the one to keep."""
    return f"{_visit().id} {_visit().turns} {state.work().table}"


def restored() -> bool:
    """Whether the browser has handed back the work of an earlier visit."""
    return _visit().restored


def page() -> str:
    return _visit().page


def begin(page: str) -> None:
    """Follow the address at once, so that the first paint need not wait for the browser."""
    visit, work = _visit(), state.work()
    visit.page = page
    outbox.collect(visit.id, _receive)
    if visit.guess is None:
        if "table" not in visit.query:
            _follow_address()
        visit.guess = deepcopy(work)
        visit.guess_record = {
            "facts": facts.to_rows(work.facts),
            "view": VIEW.dump(work.view),
            "query": visit.query,
        }
    elif not waiting() and not work.holds(work.table):
        name = work.title(work.table)
        state.notify(
            f"{name} was too big for the browser to keep. Open its file again to continue."
        )
        work.turn_to(View.table)


def _follow_address() -> None:
    try:
        links.follow_query(state.work(), _visit().query, page())
    except UserError as error:
        state.notify(str(error))
        _visit().query = {}


def _contents_needed() -> list[str]:
    work = state.work()
    tables = [work.table, *outbox.tables_awaited()]
    return [key for table in tables for key in work.all(CONTENT, table).values()]


def _wanted() -> list[str]:
    """The contents that only the browser has: the shown table's, then others if there is room."""
    work = state.work()
    keys = _contents_needed()
    if _room() > 0:
        keys += work.all(CONTENT).values()
    return [key for key in dict.fromkeys(keys) if key in _visit().held and key not in work.contents]


def _room() -> int:
    """A visit gets as much memory for kept tables as for one upload. The rest come when chosen."""
    at_hand = sum(len(table.content or b"") for table in state.work().contents.values())
    return of_host().upload_mb * limits.MEGABYTE - at_hand


def _let_go_of_spare_tables() -> None:
    """The largest first. No room may come of it, or they would be asked for again."""
    work = state.work()
    spare = work.contents.keys() & _visit().held - set(_contents_needed())
    for size, key in sorted(
        ((len(work.contents[k].content or b""), k) for k in spare), reverse=True
    ):
        if _room() + size <= 0:
            del work.contents[key]


def tables_on_offer() -> list[str]:
    """The student's tables whose rows are here or in the browser, oldest first."""
    work = state.work()
    in_browser = {table for table, key in work.content_keys.items() if key in _visit().held}
    return [table for table in work.names if table in in_browser or work.holds(table)]


def waiting() -> bool:
    """Whether the table to show has yet to come from the browser."""
    visit = _visit()
    # Only the stored work can tell the student's own choices and splits from a sender's.
    if visit.query.keys() & {"table", "read", "splits"} and not (visit.restored or visit.late):
        return True
    return _only_in_browser(state.work().table)


def _only_in_browser(table: str) -> bool:
    work, held = state.work(), _visit().held
    return any(
        key in held and key not in work.contents for key in work.all(CONTENT, table).values()
    )


def is_coming(table: str) -> bool:
    """Whether this table's rows may yet come from the browser."""
    visit = _visit()
    unknown = visit.late and not visit.restored and not state.work().holds(table)
    return unknown or _only_in_browser(table)


def _too_big() -> list[str]:
    work = state.work()
    big = [key for key, table in work.contents.items() if len(table.content or b"") > KEPT_BYTES]
    return [work.title(key[0]) for key, content in work.all(CONTENT).items() if content in big]


def warning() -> str | None:
    """Why some work would not outlive this page, if there is any."""
    advice = "Before you leave or reload the page, use “Save or share” to save your work."
    if _visit().late:
        return (
            "This browser's storage is not answering. Closing other ID3 Lab tabs may help. "
            f"Until it answers, earlier work may be missing and new work may be lost. {advice}"
        )
    if _visit().failing:
        return f"This browser's storage is full or turned off. {advice}"
    if names := _too_big():
        limit = KEPT_BYTES // limits.MEGABYTE
        return (
            f"The browser keeps no table over {limit} MB. It cannot keep {listed(names)}. {advice}"
        )
    return None


def open_saved(opened: links.SharedView | Work) -> None:
    work = state.work()
    if isinstance(opened, links.SharedView):
        links.follow(work, opened)
        _say_whose_view()
    else:
        other_versions.offer_older(opened, saved.open_work(work, opened))
        if opened.damaged:
            state.notify(
                "Some of this file's splits or answers are damaged. Everything else was opened."
            )
    _visit().turns += 1


def _say_whose_view() -> None:
    work = state.work()
    if work.get(COPY) is not None and (own := work.original_with_work()):
        state.notify(
            f"This is the sender's view. Yours is unchanged, and is called “{work.title(own)}”."
        )


def clear() -> None:
    state.work().clear()
    _visit().cleared = state.work().facts.cleared
    _forget_session()


def _forget_session() -> None:
    state.work().view = View()
    state.forget_locals(but=("work", "visit", "outbox", "save menu"))
    _visit().turns += 1


def _receive(message: outbox.Body) -> None:
    """A newer run can end this one halfway. It then comes again, which does no harm."""
    visit, work = _visit(), state.work()
    visit.held, visit.failing = set(message["held"]), bool(message["failing"])
    visit.late = bool(message["late"])
    hello, stored = message.get("hello"), facts.from_rows(message["facts"])
    contents = _contents_of(message["contents"])
    visit.held -= message["contents"].keys() - contents.keys()
    if hello:
        _restore(hello, stored, contents)
    else:
        work.contents |= contents
        joining.join(work, stored)
    if link := (hello or message).get("link"):
        _open_link(str(link))
    if not hello and work.facts.cleared != visit.cleared:
        _forget_session()
    _let_go_of_spare_tables()
    if message.get("resend"):
        work.facts.unsent, visit.resending = dict(work.facts), True
    visit.cleared = work.facts.cleared


def _restore(
    hello: dict[str, Any], stored: list[tuple[facts.Key, facts.Fact]], contents: dict[str, Source]
) -> None:
    """Start from the stored work, and add what was done before it came."""
    visit, work, old = _visit(), state.work(), version_1.from_entries(hello["old"])
    if not visit.restored:
        early = copy(work)
        work.facts, work.view, work.contents = facts.Facts(), View(), work.contents | contents
        work.facts.merge(old.facts)
        joining.join(work, stored)
        if work.facts.get(_FORMAT) is None:
            version_2.upgrade(work)
        for record in hello["early"]:  # of pages that were closed before storage had answered
            guess, done = from_record(record, _contents_of(record["contents"]))
            query = record["guess"]["query"]
            begun = add_early_work(work, guess, done, "dataset" in query, record["stepped"])
            visit.under_way = begun and query == visit.query
        addressed, moved = "dataset" in visit.query, visit.link_opened or bool(hello["stepped"])
        visit.under_way |= add_early_work(work, visit.guess or Work(), early, addressed, moved)
        visit.restored = True
    if not visit.under_way:
        _restore_view(hello, old.view)


def _contents_of(texts: dict[str, str]) -> dict[str, Source]:
    """Those that are not damaged."""
    tables = {key: _decoded(text) for key, text in texts.items()}
    return {key: table for key, table in tables.items() if table.key == key}


def _decoded(text: str) -> Source:
    try:
        return Source("", base64.b64decode(text))
    except (ValueError, TypeError):
        return Source("", b"")


def _restore_view(hello: dict[str, Any], old: View) -> None:
    """A tab that was here before goes back to its view. A new one follows its address."""
    visit, work = _visit(), state.work()
    visit.turns += 1
    own = VIEW.load(hello.get("view")) or work.get(version_1.TAB, hello.get("tab"))
    work.view = own or VIEW.load(hello.get("last")) or old
    work.tidy()  # its table may have been removed since
    if own is None and not hello.get("link"):
        _follow_address()
        if "dataset" in visit.query:
            _say_whose_view()


def _open_link(link: str) -> None:
    if not _visit().link_opened:
        try:
            open_saved(saved.from_link(link))
        except UserError as error:
            state.notify(str(error))
        else:
            _visit().link_opened = True


def keep() -> None:
    visit, work = _visit(), state.work()
    keepable = [
        key for key, table in work.contents.items() if len(table.content or b"") <= KEPT_BYTES
    ]
    visit.held &= set(work.all(CONTENT).values())
    contents, room = {}, 5 * KEPT_BYTES  # the browser says what it lacks, and so gets the rest
    for key in keepable:
        if key not in visit.held and room > 0:
            room -= len(content := work.contents[key].content or b"")
            contents[key] = base64.b64encode(content).decode()
    # If this run is ended before its batch leaves, the browser sees the gap and asks for all.
    news, work.facts.unsent, before = work.facts.unsent, {}, visit.sent
    visit.sent += bool(news or contents)
    visit.held |= contents.keys()
    whole, visit.resending = visit.resending, False
    data = {
        "visit": visit.id,
        "viewId": view_id(),
        "format": saved.VERSION,
        "now": facts.now(),
        "answered": outbox.answered(),
        **outbox.stamp(),
        "whole": whole,
        "guess": None if visit.restored else visit.guess_record,
        "waiting": waiting(),
        "batches": [before, visit.sent],
        "facts": facts.to_rows(list(news.items())),
        "contents": contents,
        "has": keepable,
        "wants": _wanted(),
        "positionKey": facts.as_json(work.key(POSITION)),
        "query": links.to_query(work, visit.page),
        "page": visit.page,
        "unkept": warning() is not None,
    }
    # Streamlit accepts only the values that have a callback. `begin` reads them.
    callbacks = {"on_batch_change": lambda: None, "on_parcel_change": lambda: None}
    components.mount("storeWork", key=outbox.CARRIER, data=data, **callbacks)
