"""A widget for each setting, from the one description of them. The toolbar and Compare share it."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from id3core.errors import UserError
from id3core.learn.settings import OPTIONS, Settings
from pages.shared import panels, state


def field(
    name: str, settings: Settings, keep: Callable[[Settings], None], key: str, **looks: Any
) -> None:
    """`keep` is given the new settings. An emptied box goes back to the rule set's default."""
    option, value = OPTIONS[name], getattr(settings, name)

    def change(value: Any) -> None:
        changes = {name: getattr(Settings, name) if value is None else value}
        try:
            keep(settings.choosing(value) if name == "rules" else settings.changing(**changes))
        except UserError as error:
            state.notify(str(error))

    widget: Callable[..., Any] = st.checkbox
    if option.kind is str:
        widget, looks = st.selectbox, {"titles": option.choices} | looks
    elif option.kind is not bool:
        number = option.kind
        widget, value = st.number_input, None if value is None else number(value)
        looks |= {"min_value": number(option.low), "step": number(option.step), "value": None}
        looks |= {"format": "%g"} if number is float else {"placeholder": "No limit"}
        looks |= {"max_value": number(option.high)} if option.high < float("inf") else {}
    panels.bound(widget, option.label, value, change, key=f"{key} {name}", **looks)


def form(
    settings: Settings, keep: Callable[[Settings], None], key: str, classes: Sequence[str]
) -> DeltaGenerator:
    """All but the rule set, in two columns. What few courses need is folded away.

    Returns the second column, for any controls that the page adds.
    """
    names = [name for name in OPTIONS if settings.uses(name) and name not in ("rules", "positive")]
    left, right = st.columns(2)
    for name in names:
        option = OPTIONS[name]
        if not option.rare:
            with left if option.choices or option.pruners else right:
                field(name, settings, keep, key)
    if len(classes) > 2 or settings.positive:
        classes = [*classes[:100], *filter(None, [settings.positive])]
        titles = {name: f"{name} against the rest" for name in classes}
        with left:
            field("positive", settings, keep, key, titles=titles, index=None, placeholder="All")
    with st.expander("Ties, thresholds and more", key=f"{key} more"):
        columns = st.columns(2)
        for position, name in enumerate(name for name in names if OPTIONS[name].rare):
            with columns[position % 2]:
                field(name, settings, keep, key)
    return right
