"""The row at the top of a page: the dataset, the rules, the other settings, and saving."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from id3core.data.catalogue import CATALOGUE
from id3core.data.encode import NotBinary
from id3core.explain.steps import ORDERS
from id3core.learn.prune import pruners
from id3core.learn.settings import Settings
from id3core.teach.work.model import PLACES_CHOICES
from pages.shared import browser_store, panels, settings_form, sharing, state


def toolbar(stepping: bool = False) -> DeltaGenerator:
    """Draw the row, and return it so that the page can add controls of its own."""
    work = state.work()
    row = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="toolbar")
    with row:
        dataset_picker()
        looks = {"label_visibility": "collapsed", "width": 262}
        settings_form.field("rules", work.settings, _keep, "setting", **looks)
        label = "Settings *(changed)*" if work.settings.changed else "Settings"
        panels.popover(label, "settings", lambda: _settings(stepping))
        sharing.save_or_share()
    return row


def dataset_picker(width: int = 210) -> None:
    """The student's own tables, newest first, and then the bundled ones."""
    work = state.work()
    tables = dict.fromkeys([*reversed(browser_store.tables_on_offer()), *CATALOGUE, work.table])
    names = work.names
    titles = {table: names.get(table) or work.title(table) for table in tables}
    panels.bound(
        st.selectbox,
        "Dataset",
        work.table,
        work.turn_to,
        key="dataset",
        titles=titles,
        label_visibility="collapsed",
        width=width,
    )


def _keep(settings: Settings) -> None:
    state.work().settings = settings


def _view(widget: Callable[..., Any], label: str, name: str, **options: Any) -> None:
    def change(value: Any) -> None:
        setattr(state.work(), name, value)

    panels.bound(widget, label, getattr(state.work(), name), change, key=f"view {name}", **options)


def predict_switch() -> None:
    _view(st.toggle, "Predict first", "predict")


def _settings(stepping: bool) -> None:
    settings = state.work().settings
    st.caption(f"**{settings.rule_set.title} rules.** {settings.rule_set.summary}")
    with st.container(width=560):
        column = settings_form.form(settings, _keep, "setting", state.dataset().classes)
        with column, st.container(horizontal=True):
            _view(st.selectbox, "Decimal places", "places", options=PLACES_CHOICES)
            if stepping:
                _view(st.selectbox, "Order", "order", titles=ORDERS)
        in_force = pruners(settings)
        if any(pruner.needs_validation for pruner in in_force):
            column.caption(
                "Your own validation rows are used, so no share is set aside."
                if state.dataset().validation
                else "To name the validation rows yourself, open **How this was read** on Data."
            )
        if in_force:
            st.caption(" ".join(pruner.statement for pruner in in_force))
    if settings.changed:
        st.button("Reset the settings", on_click=_keep, args=[Settings(settings.rules)])


def offer_encoding(error: NotBinary) -> None:
    """The MATLAB rules cannot take this table as it is; one click makes it fit."""
    panels.warning(error)
    classes = state.dataset().classes
    positive = state.work().settings.positive
    if len(classes) > 2 and not positive:
        positive = st.selectbox("Class to learn against the rest", classes, width=300)
    changes = {"one_hot": True, "positive": positive}
    st.button("Encode the table", type="primary", on_click=state.change_settings, kwargs=changes)
