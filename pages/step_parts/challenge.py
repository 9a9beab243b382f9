"""The Step page's "Beat ID3": the student's own splits against ID3's and the smallest tree."""

import streamlit as st

from id3core.data.classes_only import NeedsClasses, with_classes
from id3core.learn.prune import pruners
from id3core.learn.tree import Tree
from id3core.render.html import table_panel
from id3core.teach.compare.smallest import NoSmallest, smallest_tree, standing
from id3core.teach.compare.views import size_table
from pages.shared import panels, settings_form, state

HOW = (
    "Can your choices give a smaller tree than {0}'s? At any decision you can split on another "
    "attribute, or make a leaf. {0} builds the rest."
)


def own_splits() -> None:
    """There is nothing to compare until the student has changed a split."""
    work = state.work()
    if work.picks:
        label = f"Beat {settings_form.in_force().rule_set.algorithm} ({len(work.picks)})"
        panels.popover(label, "challenge", _content)


def _content() -> None:
    work = state.work()
    try:
        with_classes(state.dataset(), "This challenge")
    except NeedsClasses as refusal:
        st.text(str(refusal), width=320)
        st.button("Clear my splits", on_click=setattr, args=(work, "picks", {}))
        return
    id3, own = state.id3_tree(), state.tree()
    key = state.reading_key(), work.settings
    smallest = state.cached("smallest", key, _search)
    algorithm = work.settings.rule_set.algorithm
    trees = {f"{algorithm}'s": id3, "Yours": own}
    with st.container(width=470, gap="small"):
        st.markdown(HOW.format(algorithm))
        show = False
        with st.container(horizontal=True, vertical_alignment="center"):
            if isinstance(smallest, Tree):
                trees["Smallest"], show = smallest, st.toggle("Show a smallest tree")
            st.button("Clear my splits", on_click=setattr, args=(work, "picks", {}))
        if show:
            panels.tree_viewer(trees["Smallest"], "smallest", height=300)
            return
        panels.show(table_panel(size_table(trees)), "sizes")
        if isinstance(smallest, Tree):
            st.info(standing(own, id3, smallest))
        else:
            st.caption(panels.literal(smallest))


def _search() -> Tree | str:
    """The smallest tree, or why there is none to show."""
    if pruners(state.work().settings):
        return "Turn pruning off to look for the smallest tree that classifies every row correctly."
    try:
        return smallest_tree(state.dataset(), state.work().settings)
    except NoSmallest as reason:
        return str(reason)
