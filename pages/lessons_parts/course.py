"""Hosts the course. The browser is sent each part once, and goes through it by itself."""

from dataclasses import dataclass, field

import streamlit as st

from id3core.data.source import Source
from id3core.render.scripts import joined
from id3core.teach.course import saved_progress
from id3core.teach.course.contents import HEADINGS
from id3core.teach.course.player import WEB, course_style, packed_part
from id3core.teach.course.saved_progress import CourseAnswer
from pages.shared import components, outbox, state

PART_IDS = [heading["id"] for heading in HEADINGS]
MOST_PARTS = 4  # in one reply, so that a list of contents fills in as they are prepared
_SCRIPT = f"""{joined([WEB / "player.mjs"])}
export default () => {{ window.id3course ??= {{ Outline, Player }}; }};"""
_STYLE = course_style()


@dataclass
class _Visit:
    wanted: list[str] = field(default_factory=list)  # the parts that the browser is waiting for
    begun: bool = False
    link: tuple[str, str] | None = None  # a page that the student has asked for, and its table


def _visit() -> _Visit:
    return state.local("course", _Visit)


def receive(message: outbox.Body) -> None:
    match message:
        case {"place": str(place)}:
            state.work().put(saved_progress.LESSON, place)
        case {"question": str(question), "text": str(text), "shown": bool(shown)}:
            saved_progress.keep_answer(state.work(), question, CourseAnswer(text=text, shown=shown))
        case {"parts": list(parts)}:
            _visit().wanted = [part for part in PART_IDS if part in parts][:MOST_PARTS]
        case {"page": "step" | "practice" as page, "table": str(table)}:
            _visit().link = page, table


def follow_link() -> None:
    visit = _visit()
    if visit.link is None:
        return
    (page, table), visit.link = visit.link, None
    state.use(Source(table))
    if page == "step":
        state.work().step = 1
    st.switch_page(f"pages/{page}.py")


def _packed(part: str) -> str:
    return state.cached("course part", part, lambda: packed_part(part), public=True)


def show() -> None:
    visit, place = _visit(), saved_progress.place_in(state.work())
    here = place.split("/")[0]
    if not visit.begun and here in PART_IDS:
        visit.wanted = [here]  # so that the first screen need not be asked for
    data = {
        "headings": HEADINGS,
        "parts": list(map(_packed, visit.wanted)),
        "place": place,
        "answers": saved_progress.answers_to_show(state.work()),
        **outbox.stamp(),
    }
    components.page_assets("course assets", _SCRIPT, _STYLE)
    components.mount("lessons", key="lessons", data=data)
    # If a part goes astray, the browser asks again.
    visit.begun = True
    visit.wanted = []
