"""The Teach page's first tab: a worked solution of the current tree."""

from dataclasses import replace
from functools import partial

import streamlit as st

from id3core.data.dataset import Dataset
from id3core.data.write import file_stem
from id3core.explain import narration
from id3core.learn.fit import fit
from id3core.learn.picks import Picks
from id3core.progress import Progress
from id3core.render.visible_nodes import top_view
from id3core.render.walkthrough import shareable
from id3core.teach.solution.extent import MOST_STEPS, Extent
from id3core.teach.solution.forms import SUFFIXES, solution_file
from id3core.words import counted
from pages.shared import jobs, panels, state, toolbar
from pages.teach_parts import files

MOST_SUBTREES = 300
FORMS = {
    "html": ("Handout", "One HTML file. Print it, or save it as PDF."),
    "latex": ("LaTeX", "The same, as source that you can edit."),
    "print": (
        "Slides",
        "A 16:9 page for each step. Open the file, and print it as a PDF.",
    ),
}


def tab() -> None:
    toolbar.toolbar(stepping=True)
    work = state.work()
    with st.container():  # always there, so that what follows is not rebuilt
        panels.own_splits_notice(state.tree())
    side, picture = st.columns([1, 2], gap="medium")
    grown = state.steps().tree
    with side, files.errors_here():
        form = st.radio(
            "Format",
            FORMS,
            format_func=lambda name: FORMS[name][0],
            captions=[caption for _, caption in FORMS.values()],
            key="solution format",
            persist_state="session",
        )
        extent = _chosen_extent()
        with picture:
            view = top_view(grown, extent.top, min(len(extent.nodes), panels.WHOLE_UP_TO))
            panels.tree_viewer(grown, "solution tree", height=440, view=view)
        key = state.tree_key(), extent.top, extent.depth, work.order, work.places, form
        note = f"{counted(len(extent.numbers), 'step')}, each with its calculation."
        if grown is not state.tree():
            note += " The picture is the tree before pruning; the last steps prune it."
        if extent.unworked and extent.depth == extent.deepest:
            note += f" The limit is {MOST_STEPS} steps, so choose a subtree to go deeper."
        st.caption(note)
        make = partial(_file, extent, shareable(state.reading()), dict(work.picks), form)
        made = jobs.on_request("Make the solution", key, make, "Making the solution")
        if made:
            stem = file_stem(state.dataset().name)
            files.download("Download the solution", made, f"{stem}-solution.{SUFFIXES[form]}")


def _file(extent: Extent, dataset: Dataset, picks: Picks, form: str, progress: Progress) -> bytes:
    """The same tree, from the table without any names of people, since the file is given out."""
    tree = fit(dataset, extent.tree.settings, picks)
    return solution_file(replace(extent, tree=tree), form, progress)


def _chosen_extent() -> Extent:
    """The choice belongs to this tree, and starts afresh with another."""
    work, grown = state.work(), state.steps().tree
    chosen: dict[str, int] = state.cached("solution extent", state.tree_key(), dict, public=False)

    def choose_top(node: int) -> None:
        chosen.clear()
        chosen["top"] = node

    whole = Extent(state.tree(), chosen.get("top", 0), None, work.order, work.places)
    key = state.tree_key(), whole.top, work.order, work.places
    extent = state.cached("solution subtree", key, lambda: whole)
    deepest = max(extent.deepest, 1)
    left, right = st.columns([2, 1])
    with left:
        panels.bound(
            st.selectbox,
            "Start at",
            extent.top,
            choose_top,
            key="solution top",
            options=grown.split_nodes[:MOST_SUBTREES].tolist() or [0],
            format_func=partial(narration.where, grown, most=8),
        )
    depth = chosen.get("depth", deepest)
    with right:
        change = partial(chosen.__setitem__, "depth")
        options = range(1, deepest + 1)
        panels.bound(st.selectbox, "Depth", depth, change, key="solution depth", options=options)
    return state.cached("solution depth", (key, depth), lambda: replace(extent, depth=depth))
