"""The row at the top of a page: the dataset, the rules, the other settings, and saving."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from id3core.data.catalogue import CATALOGUE
from id3core.data.encode import NotBinary
from id3core.explain.steps import ORDERS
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
        label = "Settings *(changed)*" if settings_form.in_force().changed else "Settings"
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
        state.turn_to,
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
    with settings_form.panel(state.work().settings, _keep), st.container(horizontal=True):
        with settings_form.with_help("For display only."):
            _view(st.selectbox, "Decimal places", "places", options=PLACES_CHOICES)
        if stepping:
            with settings_form.with_help("Which node is next."):
                _view(st.selectbox, "Order", "order", titles=ORDERS)


def offer_encoding(error: NotBinary) -> None:
    """The MATLAB rules cannot take this table as it is; one click makes it fit."""
    panels.warning(error)
    classes = state.dataset().classes
    positive = state.work().settings.positive
    if len(classes) > 2 and not positive:
        positive = st.selectbox("Class to learn against the rest", classes, width=300)
    changes = {"one_hot": True, "positive": positive}
    st.button("Encode the table", type="primary", on_click=state.change_settings, kwargs=changes)
