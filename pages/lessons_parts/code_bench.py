"""The code lesson: `textbook.id3`, played a line at a time from the student's own step."""

import streamlit as st

from id3core.errors import UserError
from id3core.teach.lessons import exhibits, tracing, views
from pages.shared import panels, state


def _recording() -> tuple[list[tracing.Moment], int, str]:
    """The moments, the one to start from, and a note of whose they are."""
    work = state.work()
    try:
        data = state.dataset()
        hindrance = tracing.why_not_traceable(data, work.settings, bool(work.picks))
    except UserError:
        hindrance = "Your table cannot be read"
    if hindrance:
        data = exhibits.table("play_tennis")
        moments = state.cached("trace", "play_tennis", lambda: tracing.trace(data), public=True)
        return moments, 0, f"{hindrance}, so this is PlayTennis."
    moments = state.cached("trace", state.tree_key(), lambda: tracing.trace(data))
    step = state.step()
    note = f"This is {work.title(work.table)}, from step {step.number} on the Step page."
    return moments, tracing.moment_of(step, moments), note


def show() -> None:
    moments, start, note = _recording()
    places = state.local("code places", dict[object, int])
    key = state.tree_key(), start
    at = places.get(key, start)

    def go(to: int) -> None:
        places.clear()
        places[key] = max(0, min(to, len(moments) - 1))

    def move(by: int) -> None:
        go(places.get(key, start) + by)  # not from `at`, which a quick second click finds stale

    calls = (n for n in range(at + 1, len(moments)) if moments[n].path != moments[at].path)
    last = len(moments) - 1
    with st.container(
        horizontal=True, vertical_alignment="center", gap="xsmall", key="code controls"
    ):
        st.button("Restart", on_click=go, args=[0], disabled=not at)
        st.button("Back", on_click=move, args=[-1], disabled=not at)
        st.button("Next line", on_click=move, args=[1], disabled=at == last, type="primary")
        st.button("Next node", on_click=go, args=[next(calls, last)], disabled=at == last)
    panels.show(views.code_panel(tracing.LINES, moments[at]), "code")
    st.caption(panels.literal(note))
