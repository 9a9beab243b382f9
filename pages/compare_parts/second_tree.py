"""The Compare page's controls for the second tree. What is chosen is kept with the work."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from id3core.data.dataset import Dataset
from id3core.errors import UserError
from id3core.learn.rules import RULE_SETS
from id3core.learn.settings import OPTIONS, Settings
from id3core.teach.compare.read.pasted import MOST_CHARACTERS
from id3core.teach.work.facts import FactKind
from pages.shared import panels, settings_form, state

KINDS = {
    "pasted": "My tree",
    "rules": "Other rules",
    "settings": "Other settings",
    "picks": "My splits",
}
_PLACEHOLDER = """{'Outlook': {'Overcast': 'Yes', 'Rain': {'Wind': …
or
Outlook = Sunny
|  Humidity = High: No"""


def _for_these_classes(changes: dict[str, Any], dataset: Dataset) -> dict[str, Any]:
    """The changes serve every table, so they may name a class of another one."""
    foreign = changes.get("positive") not in (None, *dataset.classes)
    return changes | {"positive": None} if foreign else changes


KIND = FactKind("compare kind", str, page="compare")
RULES = FactKind("compare rules", str, page="compare")
CHANGES = FactKind(
    "compare settings",
    dict[str, bool | str | int | float | None],
    page="compare",
    in_link=_for_these_classes,
)
TEXT = FactKind("compare text", str)


def _choice(
    widget: Callable[..., Any],
    label: str,
    kept: FactKind[str],
    titles: Mapping[str, str],
    **looks: Any,
) -> str:
    """A kept choice, or the first on offer if what is kept is not one of them."""
    current = next((key for key in titles if key == state.work().get(kept)), next(iter(titles)))
    looks |= {"key": kept.name, "titles": titles}
    panels.bound(widget, label, current, partial(state.work().put, kept), **looks)
    return current


def tabs(label: str, kept: FactKind[str], titles: Mapping[str, str]) -> str:
    return _choice(
        st.segmented_control, label, kept, titles, required=True, label_visibility="collapsed"
    )


def kind() -> str:
    return tabs(f"Compare {state.work().settings.rule_set.algorithm}'s tree with", KIND, KINDS)


def keep_text(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        state.notify(f"That text is over the limit of {MOST_CHARACTERS:,} characters.")
    else:
        state.work().put(TEXT, text)


def pasted() -> str:
    """One text serves every table, since a student may paste first and choose the table after."""
    text = state.work().get(TEXT) or ""
    looks = {"height": 112, "placeholder": _PLACEHOLDER, "label_visibility": "collapsed"}
    panels.bound(
        st.text_area, "Your tree, as it is printed", text, keep_text, key="compare_text", **looks
    )
    return text


def other_rules() -> Settings:
    now = state.work().settings
    titles = {name: rules.choice for name, rules in RULE_SETS.items() if name != now.rules}
    rules = _choice(st.selectbox, "The other rule set", RULES, titles)
    st.caption(RULE_SETS[rules].summary)
    return now.changing(rules=rules)


def changed(kept: Mapping[str, Any] | None, usual: Mapping[str, Any]) -> Settings:
    """The chosen settings with some kept changes, or with the usual ones if none will do."""
    now = state.work().settings
    if kept is not None:
        with suppress(UserError):
            return now.changing(**{name: kept[name] for name in OPTIONS if name in kept})
    return now.changing(**usual)


def other_settings() -> Settings:
    now = state.work().settings
    usual = {"criterion": "gain_ratio" if now.criterion == "gain" else "gain"}
    settings = changed(state.work().get(CHANGES), usual)

    def keep(new: Settings) -> None:
        state.work().put(CHANGES, {n: v for n, v in vars(new).items() if v != getattr(now, n)})

    def form() -> None:
        with st.container(width=460):
            settings_form.form(settings, keep, "second", state.dataset().classes)

    with st.container(horizontal=True, gap="xsmall"):
        for name in ("criterion", "prune"):
            settings_form.field(name, settings, keep, "second main")
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        for name in ("max_depth", "min_gain"):
            settings_form.field(name, settings, keep, "second main")
        panels.popover("More", "second settings", form)
    return settings
