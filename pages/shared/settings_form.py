"""A widget for each setting, from the one description of them. The toolbar and Compare share it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from id3core.errors import UserError
from id3core.explain.setting_help import setting_help
from id3core.learn.options import OPTIONS
from id3core.learn.prune import pruners
from id3core.learn.settings import Settings
from id3core.words import listed
from pages.shared import panels, state

Keep = Callable[[Settings], None]
_APART = "rules", "positive"


def in_force(settings: Settings | None = None) -> Settings:
    """These settings, or else the student's own, as they apply to the table on show."""
    settings = settings or state.work().settings
    try:
        return settings.suited(state.dataset())
    except UserError:  # the page says why the table cannot be read, below its toolbar
        return settings


def field(name: str, settings: Settings, keep: Keep, key: str, **looks: Any) -> None:
    """`keep` is given the new settings. An emptied box goes back to the rule set's default."""
    shown = in_force(settings)
    option, value = shown.options[name], getattr(shown, name)

    def change(value: Any) -> None:
        changes = {name: getattr(Settings, name) if value is None else value}
        try:
            if name == "rules":
                # A change of page can report the rules again, which must not undo other settings.
                keep(settings if value == shown.rules else settings.choosing(value))
            else:  # a rule set that does not suit the table gives way to the one on show
                keep(settings.changing(rules=shown.rules, **changes))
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


@contextmanager
def with_help(line: str) -> Iterator[None]:
    """A control, and then its line of help."""
    with st.container(gap=None):
        yield
        st.caption(panels.literal(line))


def _explained(name: str, settings: Settings, keep: Keep, key: str, **looks: Any) -> None:
    """A setting that has no effect under the others is locked, and shows what holds instead."""
    shown = setting_help(name, in_force(settings), state.dataset())
    with with_help(shown.line):
        if shown.in_effect:
            label = OPTIONS[name].label
            st.selectbox(label, [shown.in_effect], disabled=True, key=f"{key} locked {name}")
        else:
            field(name, settings, keep, key, **looks)


def form(settings: Settings, keep: Keep, key: str, classes: Sequence[str]) -> DeltaGenerator:
    """All but the rule set, in two columns. What few courses need is folded away.

    Returns the first column, for any controls that the page adds.
    """
    shown = in_force(settings)
    names = [name for name in shown.options if shown.uses(name) and name not in _APART]
    with st.container(gap="xsmall"):
        left, right = st.columns(2)
        for name in names:
            option = OPTIONS[name]
            if not option.rare:
                with right if option.kind is not str and not option.pruners else left:
                    _explained(name, settings, keep, key)
        if len(classes) > 2 or shown.positive:
            classes = [*classes[:100], *filter(None, [settings.positive])]
            titles = {name: f"{name} against the rest" for name in classes}
            looks = {"titles": titles, "index": None, "placeholder": "All"}
            with right:
                _explained("positive", settings, keep, key, **looks)
        with st.expander("Ties, thresholds and more", key=f"{key} more"):
            columns = st.columns(2)
            for position, name in enumerate(name for name in names if OPTIONS[name].rare):
                with columns[position % 2]:
                    _explained(name, settings, keep, key)
    return left


def panel(settings: Settings, keep: Keep) -> DeltaGenerator:
    """The toolbar's Settings: the rule set in words, and the form. Returns as `form` does."""
    shown = in_force(settings)
    rules, usual = shown.rule_set, Settings(shown.rules)
    with st.container(width=560, gap="xsmall", key="settings-panel"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{panels.literal(rules.title)} rules**", width="stretch")
            st.button("Reset the settings", on_click=keep, args=[usual], disabled=not shown.changed)
        with st.container(gap="xsmall", key="settings-scroller"):
            changed = listed([OPTIONS[name].label for name in shown.changed])
            about = [rules.summary, rules.limits, changed and f"You have changed: {changed}."]
            st.caption(panels.literal(" ".join(filter(None, about))))
            column = form(settings, keep, "setting", state.dataset().classes)
            if chosen := pruners(shown):
                st.caption(panels.literal(" ".join(pruner.statement for pruner in chosen)))
    return column
