"""Small pieces of layout that several pages use."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

import streamlit as st

from id3core.explain.tree_notes import overruled
from id3core.learn.tree import Tree
from id3core.render.live_diagram import viewer_drawing
from id3core.render.visible_nodes import READABLE, VisibleNodes, path_view, top_view
from pages.server.pool import Stopped
from pages.shared import components, jobs, state

WHOLE_UP_TO = 32  # nodes; a bigger tree is folded
# Streamlit finds these after it has undone the escapes: emoji, web and mail addresses, arrows.
_RECOGNISED = re.compile(
    r":(?=[\w+-]+:|//)|w(?=w\.)|@(?=\w)|(?<!\S)(?:<(?=->?(?!\S))|[-<>~](?=[-=>](?!\S)))",
    re.IGNORECASE,
)


def literal(text: object) -> str:
    """Text for a place that reads Markdown, such as a label, so that it shows as typed."""
    disguised = _RECOGNISED.sub("\\g<0>\u2060", str(text))  # a word joiner, which has no width
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", disguised).replace("\n", " ")


def error(message: object) -> None:
    if isinstance(message, Stopped):
        warning(message)
        jobs.offer_retry()
    else:
        st.error(literal(message))


def warning(message: object) -> None:
    st.warning(literal(message))


def show(html: str, key: str) -> None:
    """Show HTML made by id3core.render, which escapes the user's text. st.html would strip SVG."""
    components.mount("panel", key=key, data=str(html))


def bound(
    widget: Callable[..., Any],
    label: str,
    current: Any,
    change: Callable[[Any], object],
    *,
    key: str,
    **options: Any,
) -> None:
    """A widget that shows a value kept elsewhere, so a page switch or a restore cannot lose it.

    In place of its options, `titles` may map each one to the text that is shown for it.
    """
    if (titles := options.pop("titles", None)) is not None:
        options |= {"options": list(titles), "format_func": titles.get}
    key = _key_showing(key, current)
    # Set every time: on another page the same key is a new widget, which knows only its default.
    st.session_state[key] = current

    def on_change() -> None:
        # Streamlit also calls this for a widget that has just gone, if the browser has yet to hear.
        nonlocal current
        if (chosen := st.session_state[key]) != current:
            change(chosen)
            current = chosen

    widget(label, key=key, on_change=on_change, **options)


def _key_showing(name: str, value: Any) -> str:
    """The widget's key, which is a new one whenever something else has changed its value.

    On a slow link the next click sends the old value again, and that must not count as a choice.
    """
    version = st.session_state.get(f"version of {name}", 0)
    shown = st.session_state.get(f"{name} {version}", value)
    if isinstance(shown, list):  # several choices, in the order that they were clicked
        shown, value = set(shown), set(value)
    if shown != value:
        version += 1
        st.session_state[f"version of {name}"] = version
    return f"{name} {version}"


def popover(label: str, key: str, content: Callable[[], None]) -> None:
    """Its content is built only while it is open, which keeps every other run short."""
    # A new label makes a new, closed popover, so an open one keeps the label that it had.
    if not st.session_state.get(f"{key} popover") or f"{key} label" not in st.session_state:
        st.session_state[f"{key} label"] = label
    box = st.popover(st.session_state[f"{key} label"], key=f"{key} popover", on_change="rerun")
    if box.open:
        with box:
            content()


def own_splits_notice(tree: Tree) -> None:
    """Says so if the student's own splits shaped the tree, and offers the way back."""
    if note := overruled(tree):
        with st.container(
            horizontal=True, vertical_alignment="center", gap="xsmall", key="own-splits"
        ):
            st.markdown(f"**{literal(note)}**", width="content")
            st.button("Clear my splits", on_click=setattr, args=(state.work(), "picks", {}))


def tree_viewer(
    tree: Tree,
    key: str,
    lit: Collection[int] = (),
    height: int = 440,
    view: VisibleNodes | None = None,
    on_click: Callable[[str], None] | None = None,
    remarks: Mapping[int, Sequence[str]] | None = None,
    focus: int | None = None,
) -> None:
    """A finished tree with zoom and pan. A big one is folded, to show the `lit` paths."""
    if view is None and lit:
        view = path_view(tree, lit, WHOLE_UP_TO)
    view = view or top_view(tree, size=len(tree) if len(tree) <= WHOLE_UP_TO else READABLE)
    if on_click:
        _on_click()[key] = on_click
    components.mount(
        "viewer",
        key=key,
        data={
            "drawing": viewer_drawing(tree, view, remarks),
            "lit": [int(node) for node in lit],
            "focus": focus,
            "height": height,
            "clickable": key if on_click else None,
        },
    )


def _on_click() -> dict[str, Callable[[str], None]]:
    return state.local("viewer clicks", dict[str, Callable[[str], None]])


def receive(click: dict[str, Any]) -> None:
    """From the outbox: a click on a node of a viewer."""
    if on_click := _on_click().get(click["key"]):
        on_click(str(click["id"]))
