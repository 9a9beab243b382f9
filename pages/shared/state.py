"""Session state and caches. No other file keeps anything between runs, but for widgets."""

import threading
import time
from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

import streamlit as st
from cachetools import LRUCache
from streamlit.typing import UploadedFile

from id3core.data.dataset import Dataset
from id3core.data.read.reader import Reading, read
from id3core.data.source import ReadOptions, Source
from id3core.errors import UserError
from id3core.explain.steps import Step, Steps
from id3core.learn.fit import fit
from id3core.learn.options import OPTIONS
from id3core.learn.picks import Picks
from id3core.learn.settings import NumberSettings, Settings
from id3core.learn.tree import Tree
from id3core.teach.work.model import SETTINGS, Work
from id3core.words import listed
from pages.server import streamlit_internals
from pages.shared import jobs

T = TypeVar("T")


@dataclass
class _Entry:
    result: Any = None
    making: threading.Lock = field(default_factory=threading.Lock)


_shared: dict[str, LRUCache[Hashable, _Entry]] = {}  # one for each name
_SHARED_SIZE, _SHARED_RUNS = 64, 1_000  # a run of steps is 10 to 80 kB
_NOTICE_SECONDS = 8
_TURN_SECONDS = 10
_IN_UNITS_OF_TARGET = "alpha", "min_gain"
_shared_lock = threading.Lock()
_at_hand: ContextVar[dict[str, Any] | None] = ContextVar("locals at hand", default=None)


def local(name: str, make: Callable[[], T]) -> T:
    """A mutable thing for this session only: it outlives a page switch, but not a refresh."""
    at_hand = _at_hand.get()
    if at_hand and name in at_hand:
        return at_hand[name]
    try:
        thing = st.session_state[f"local {name}"]
    except KeyError:
        thing = st.session_state.setdefault(f"local {name}", make())
    if at_hand:
        at_hand[name] = thing
    return thing


@contextmanager
def uninterrupted(shown: Work) -> Iterator[None]:
    """For a change that must not stop halfway. `work()` gives `shown` meanwhile.

    Streamlit ends a replaced run when that next uses the session, so each local is fetched once.
    """
    token = _at_hand.set({"work": shown, "notices": _notices(), "latest": _latest()})
    try:
        yield
    finally:
        _at_hand.reset(token)


def forget_locals(but: Collection[str]) -> None:
    for key in map(str, list(st.session_state)):
        if key.startswith("local ") and key.removeprefix("local ") not in but:
            del st.session_state[key]


def work() -> Work:
    """The student's work. Change it in place; the browser keeps a copy after every full run."""
    return local("work", Work)


def _notices() -> dict[str, float | None]:
    """When each was first shown."""
    return local("notices", dict[str, float | None])


def notify(message: str) -> None:
    """Show a warning at the top of the next run. For callbacks, which should draw nothing."""
    _notices()[message] = None


def take_notices() -> list[str]:
    """Each lasts long enough to be read, since the browser starts runs of its own accord."""
    notices, now = _notices(), time.monotonic()
    for message, shown in list(notices.items()):
        if shown is None:
            notices[message] = now
        elif now - shown > _NOTICE_SECONDS:
            del notices[message]
    return list(notices)


def _latest() -> dict[str, tuple[Hashable, Any]]:
    return local("latest", dict[str, tuple[Hashable, Any]])


def cached(name: str, key: Hashable, make: Callable[[], T], public: bool | None = None) -> T:
    """`make()`, remembered. The key must cover all that it depends on, and nobody may change it.

    Public results, by default those for a bundled dataset, are shared by all visitors. Anything
    else stays in this session, which keeps only the latest under each name.
    """
    latest = _latest()
    if name in latest and latest[name][0] == key:
        return latest[name][1]
    latest.pop(name, None)  # let go of a big result before making the next
    public = work().source.bundled if public is None else public
    result = _made_once(name, key, make) if public else make()
    latest[name] = key, result
    return result


def _made_once(name: str, key: Hashable, make: Callable[[], T]) -> T:
    """A class asks for the same thing at the same moment. One makes it, and the rest wait."""
    with _shared_lock:
        if name not in _shared:
            _shared[name] = LRUCache(_SHARED_RUNS if name == "run" else _SHARED_SIZE)
        entry = _shared[name].setdefault(key, _Entry())
    # A long wait has no progress bar and no Cancel, so it ends in making the thing after all.
    in_turn = entry.result is None and entry.making.acquire(timeout=_TURN_SECONDS)
    try:
        if entry.result is None:
            entry.result = make()
        return entry.result
    finally:
        if in_turn:
            entry.making.release()


def reading_of(source: Source, options: ReadOptions) -> Reading:
    key = source.name, source.key, options
    make = partial(jobs.read_file, "reading", key, source, lambda: read(source, options))
    return cached("reading", key, make, public=source.bundled)


def take_uploads(key: str) -> list[Source]:
    """The files in this uploader that have not been taken yet.

    A click during the run that took them sends them again, and Streamlit then marks them deleted.
    """
    chosen = st.session_state[key]
    offered = chosen if isinstance(chosen, list) else [chosen]
    files = [file for file in offered if isinstance(file, UploadedFile)]
    for file in files:
        streamlit_internals.drop_upload(file.file_id)
    return [Source(file.name, file.getvalue()) for file in files]


def use(source: Source, options: ReadOptions | None = None) -> None:
    """Make a table the current one. If it cannot be read, raise UserError and change nothing."""
    if options is None:
        options = work().options_for(source)
    # Going to another page ends this run in mid-read, and the next run then finishes the opening.
    opening = local("opening", list[tuple[Source, ReadOptions]])
    opening[:] = [(source, options)]
    with changing_target():
        try:
            reading_of(source, options)
        except Exception:  # which Streamlit's signal to end a run is not
            opening.clear()
            jobs.forget("reading")
            raise
        work().use(source, options)
        opening.clear()


def use_unread(source: Source, options: ReadOptions) -> None:
    """Make a table the current one, though the student has yet to make it readable."""
    with changing_target():
        work().use(source, options)


def turn_to(table: str) -> None:
    with changing_target():
        work().turn_to(table)


@contextmanager
def changing_target() -> Iterator[None]:
    """Around a change of table or of reading, to reset the settings that no longer suit it.

    An α for house prices, in squared dollars, would prune any tree of classes to one leaf.
    """
    now = work()
    names = [name for name in _IN_UNITS_OF_TARGET if name in now.settings.changed]
    table, before = now.table, _numeric_target() if names else None
    yield
    has_own_settings = now.table != table and now.get(SETTINGS) is not None
    if names and not has_own_settings and _numeric_target() != before:
        change_settings(**{name: getattr(Settings, name) for name in names})
        labels = listed([f"“{OPTIONS[name].label}”" for name in names])
        notify(f"The new target has other units, so {labels} went back to the default.")


def suit_rules_to_target() -> None:
    """Some rule sets cannot predict a number. The student is told which takes their place."""
    now = work()
    if now.settings.rules not in NumberSettings.rule_sets and _numeric_target() is not None:
        old, new = now.settings.rule_set, now.settings.suited(dataset()).rule_set
        change_settings(rules=new.name)
        notify(f"The {old.title} rules predict only classes, so the rule set is now {new.title}.")


def _numeric_target() -> str | None:
    """Its name. None for classes, and for a table that cannot be read yet."""
    try:
        target = dataset().target
    except UserError:
        return None
    return target.name if target.numeric else None


def finish_opening() -> None:
    for source, options in local("opening", list[tuple[Source, ReadOptions]])[:]:
        try:
            use(source, options)
        except UserError as error:
            notify(f"{source.name}: {error}")


def change_settings(**changes: Any) -> None:
    work().settings = work().settings.changing(**changes)


def reading() -> Reading:
    return reading_of(work().source, work().options)


def dataset() -> Dataset:
    return reading().dataset


def reading_key() -> Hashable:
    """For `cached`: changes whenever `reading()` does."""
    now = work()
    return now.source.name, now.source.key, now.options


def tree_key() -> Hashable:
    """For `cached`: changes whenever `tree()` does."""
    return reading_key(), work().settings, tuple(work().picks.items())


def tree() -> Tree:
    """The tree of the current data, settings and picks. May raise UserError."""
    return _grown("tree", tree_key(), work().settings, work().picks)


def id3_tree(settings: Settings | None = None, name: str = "id3 tree") -> Tree:
    """The tree with no picks, under the current settings or others."""
    now = work()
    settings = settings or now.settings
    if settings == now.settings and not now.picks:
        return tree()
    return _grown(name, (reading_key(), settings), settings, {})


def _grown(name: str, key: Hashable, settings: Settings, picks: Picks) -> Tree:
    data = dataset()

    def grow() -> Tree:
        work = partial(fit, data, settings, picks)
        return jobs.result(name, key, work, "Growing the tree", small=jobs.is_small(data))

    return cached(name, key, grow)


def steps() -> Steps:
    return cached("steps", (tree_key(), work().order), lambda: Steps(tree(), work().order))


def step() -> Step:
    return work().step_in(steps())
