"""The Compare page's controls for the second tree. What is chosen is kept with the work."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import streamlit as st

from id3core.data.dataset import Dataset
from id3core.errors import UserError
from id3core.learn.options import OPTIONS
from id3core.learn.rules import RULE_SETS
from id3core.learn.settings import Settings
from id3core.teach.compare.read.pasted import MOST_CHARACTERS
from id3core.teach.work.facts import FactKind
from id3core.words import listed
from pages.shared import panels, settings_form, state

_PLACEHOLDER = """{'Outlook': {'Overcast': 'Yes', 'Rain': {'Wind': …
or
Outlook = Sunny
|  Humidity = High: No"""


def _for_these_classes(changes: dict[str, Any], dataset: Dataset) -> dict[str, Any]:
    """The changes serve every table, so they may name a class of another one."""
    foreign = changes.get("positive") not in (None, *dataset.classes)
    return changes | {"positive": None} if foreign else changes


# "pasted"; "settings", for CHANGES; "rules", for a rule set as it is; or "picks".
KIND = FactKind("compare kind", str, page="compare")
RULES = FactKind("compare rules", str, page="compare")
CHANGES = FactKind(
    "compare settings",
    dict[str, bool | str | int | float | None],
    page="compare",
    in_link=_for_these_classes,
)
TEXT = FactKind("compare text", str)


def tabs(
    label: str, current: str, titles: Mapping[str, str], keep: Callable[[str], None], key: str
) -> None:
    looks = {"titles": titles, "required": True, "label_visibility": "collapsed"}
    panels.bound(st.segmented_control, label, current, keep, key=key, **looks)


def _grown_kind() -> str:
    return "rules" if state.work().get(CHANGES) is None else "settings"


def is_pasted() -> bool:
    """Asks whether the second tree is the student's text, or is grown here."""
    pasted = state.work().get(KIND) not in ("rules", "settings", "picks")
    titles = {"pasted": "My own tree", "grown": "Other rules or splits"}

    def keep(tab: str) -> None:
        state.work().put(KIND, tab if tab == "pasted" else _grown_kind())

    tabs("Compare with", "pasted" if pasted else "grown", titles, keep, KIND.name)
    return pasted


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


def changed(kept: Mapping[str, Any] | None, usual: Mapping[str, Any]) -> Settings:
    """The chosen settings with some kept changes, or with the usual ones if none will do."""
    now = state.work().settings
    if kept is not None:
        with suppress(UserError):
            return now.changing(**{name: kept[name] for name in OPTIONS if name in kept})
    return now.changing(**usual)


def _kept_settings() -> Settings:
    work = state.work()
    now, kind = work.settings, work.get(KIND)
    if (_grown_kind() if kind == "picks" else kind) == "settings":
        criterion = "gain_ratio" if now.criterion == "gain" else "gain"
        return changed(work.get(CHANGES), {"criterion": criterion})
    others = [name for name in (work.get(RULES), "c45", "textbook") if name != now.rules]
    return now.changing(rules=next(name for name in others if name in RULE_SETS))


def _keep_settings(new: Settings) -> None:
    """Only what differs is kept, so that the rest follows the chosen settings."""
    now = state.work().settings
    plain = vars(now.changing(rules=new.rules)) | {"rules": now.rules}
    state.work().put(
        CHANGES, {name: each for name, each in vars(new).items() if each != plain[name]}
    )
    state.work().put(KIND, "settings")


def grown(has_picks: bool) -> Settings | None:
    """The second tree's settings, or None for the student's own splits from the Step page."""
    settings, uses_picks = _kept_settings(), has_picks and state.work().get(KIND) == "picks"

    def use_picks(wanted: bool) -> None:
        state.work().put(KIND, "picks" if wanted else _grown_kind())

    def form() -> None:
        with st.container(width=560):
            settings_form.form(settings, _keep_settings, "second", state.dataset().classes)

    if has_picks:
        label = "Use the splits that I chose on the Step page"
        panels.bound(st.checkbox, label, uses_picks, use_picks, key="compare picks")
    if uses_picks:
        return None
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        panels.bound(
            st.selectbox,
            "The second tree's rules",
            settings.rules,
            lambda rules: _keep_settings(state.work().settings.choosing(rules)),
            key=RULES.name,
            titles=OPTIONS["rules"].choices,
        )
        panels.popover("Its settings", "second settings", form)
    own = listed([OPTIONS[name].label for name in settings.changed])
    st.caption(panels.literal(settings.rule_set.summary + (f" Changed: {own}." if own else "")))
    return settings
