"""The Step page's one component. The browser steps by itself, through runs that are made here."""

from dataclasses import dataclass, field
from hashlib import sha256
from secrets import token_hex
from typing import Any

from id3core.explain.steps import Step, Steps
from id3core.learn.picks import Pick
from id3core.render.runs import are_slow, packed_run, run_length
from id3core.teach.work.facts import as_key
from id3core.teach.work.model import Position
from pages.shared import browser_store, components, jobs, outbox, state

AT_ONCE_UP_TO = 256  # steps; a browser holds all of so small a tree
MOST_RUNS = 8  # in one reply


@dataclass
class _Screen:
    """What this browser was last known to show. It may since have stepped on."""

    move: str = ""  # changes whenever Python, rather than the browser, changes the step
    story: str = ""  # the steps that it has been sent some of
    wanted: list[int] = field(default_factory=list)  # the runs that it is waiting for
    timeline: Any = None
    number: int = 0


def _screen() -> _Screen:
    return state.local("screen", _Screen)


def _timeline() -> Any:
    return state.work().table, state.tree_key(), state.work().order


def receive(message: outbox.Body) -> None:
    if "pick" in message:
        _pick(message)
        return
    screen, work = _screen(), state.work()
    if message["move"] != screen.move or screen.timeline != _timeline():
        return  # it was sent about other steps than these
    step = _step_at(message["step"])
    work.position = Position(step.number, step.place, bool(message["hidden"]))
    screen.number, screen.wanted = step.number, list(map(int, message["runs"][:MOST_RUNS]))


def _step_at(number: int) -> Step:
    steps = state.steps()
    return steps.at(min(max(int(number), 1), len(steps)))


def _pick(message: outbox.Body) -> None:
    """The step keeps its place, the node's decision, in the tree that grows from the pick."""
    work, place = state.work(), message.get("place")  # a step with a very long path has none
    path = as_key(place[0]) if place else _step_at(message["step"]).place[0]
    # Picks further down belonged to the old split.
    picks = {at: pick for at, pick in work.picks.items() if at[: len(path)] != path}
    if message["pick"] != "undo":
        picks[path] = Pick(message.get("name"))
    work.picks = picks


def _make_run(steps: Steps, numbers: range, story: str) -> str:
    work = state.work()
    tree, order, places, predict = steps.final, work.order, work.places, work.predict
    if not are_slow(steps):
        return packed_run(steps, numbers, places, predict)

    def pack(_: object) -> str:
        return packed_run(Steps(tree, order), numbers, places, predict)

    return jobs.result("run", (story, numbers), pack, "Calculating the steps", quick=True)


def stage() -> None:
    work, screen, step, timeline = state.work(), _screen(), state.step(), _timeline()
    if (screen.timeline, screen.number) != (timeline, step.number):
        screen.timeline, screen.number, screen.move = timeline, step.number, token_hex(4)
    steps = step.steps
    story = sha256(repr((timeline[1:], work.places, work.predict)).encode()).hexdigest()[:16]
    length = run_length(steps)
    starts = range(1, len(steps) + 1, length)
    at_once = len(steps) <= AT_ONCE_UP_TO and len(starts) <= MOST_RUNS
    if story != screen.story:
        # A class shares a bundled table's runs. Others are new work, so this step's goes first.
        shared = work.source.bundled and not work.picks
        screen.wanted = (
            [*range(len(starts))] if at_once and shared else [(step.number - 1) // length]
        )

    def run(start: int) -> str:
        numbers = range(start, min(start + length, len(steps) + 1))
        return state.cached("run", (story, start), lambda: _make_run(steps, numbers, story))

    data = {
        "story": {"name": story, "total": len(steps), "runLength": length, "atOnce": at_once},
        "runs": [run(starts[index]) for index in screen.wanted if 0 <= index < len(starts)],
        "step": step.number,
        "hidden": work.position.hidden,
        "move": screen.move,
        **outbox.stamp(),
        "predict": work.predict,
        "visit": browser_store.visit_id(),
        "viewId": browser_store.view_id(),
    }
    components.mount("stage", key="stage", data=data)
    # Each run is sent once. If it goes astray, the browser asks again.
    screen.story, screen.wanted = story, []
