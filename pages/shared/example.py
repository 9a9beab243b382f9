"""Classify an example by hand, with any tree."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from id3core.data.dataset import MISSING_TEXT
from id3core.explain.example import Answer, ExampleField, Walk, follow
from id3core.explain.targets import words_for
from id3core.learn.tree import Tree
from pages.shared import panels, state

MOST_FIELDS = 12


def classify(tree: Tree, changed: Callable[[], None] = lambda: None) -> Walk:
    """Ask for the values that the tree tests, one after another, as far as they lead."""
    examples = state.local("examples", dict[str, dict[str, Answer]])
    example = examples.setdefault(state.work().data_key, {})
    walk = follow(tree, example)

    def answer(name: str, value: Answer) -> None:
        example[name] = value
        changed()

    def clear() -> None:
        example.clear()
        changed()

    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        for index, field in enumerate(walk.fields[-MOST_FIELDS:]):
            _ask(
                field,
                "" if index else words_for(tree.dataset).TRY_AN_EXAMPLE,
                partial(answer, field.name),
            )
        if walk.fields and walk.fields[0].answer is not None:
            st.button("Clear", on_click=clear, type="tertiary", key="clear the example")
    return walk


def _ask(field: ExampleField, lead: str, answer: Callable[[Answer], None]) -> None:
    name = panels.literal(field.name)
    label = f"**{lead}:** {name}" if lead else name
    ask = partial(panels.bound, label=label, change=answer, width=270 if lead else 160)
    if field.choices:
        looks: dict[str, Any] = {"options": field.choices, "index": None, "placeholder": "Choose"}
        ask(st.selectbox, current=field.answer, key=f"example value {field.name}", **looks)
        return
    missing = field.answer == MISSING_TEXT
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", width="content"):
        ask(
            st.number_input,
            current=None if missing else field.answer,
            key=f"example number {field.name}",
            value=None,
            format="%g",
            placeholder=MISSING_TEXT if missing else "A number",
        )
        panels.bound(
            st.checkbox,
            "Missing",
            missing,
            lambda ticked: answer(MISSING_TEXT if ticked else None),
            key=f"example missing {field.name}",
        )
