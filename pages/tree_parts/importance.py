"""Attribute importance, folded away below the tree."""

import streamlit as st

from id3core.learn.tree import Tree
from id3core.render import html
from id3core.render.importance import Importance
from pages.shared import panels, state


def show(tree: Tree) -> None:
    if len(tree) == 1:
        return
    box = st.expander("Attribute importance", key="importance", on_change="rerun")
    if not box.open:
        return
    importance = Importance(tree, state.work().places)
    left, right = box.columns(2, gap="medium")
    with left:
        table = html.table_panel(importance.table())
        panels.show(table + html.notes_panel(importance.notes()), "importance table")
    with right:
        parts = importance.calculation()
        worked = (html.titled(title, html.formulas_panel(formulas)) for title, formulas in parts)
        panels.show("".join(worked), "importance calculation")
