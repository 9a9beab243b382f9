"""The finished tree: look at it, classify an example, read its rules, download it."""

from functools import partial
from itertools import islice

import streamlit as st

from id3core.data.write import file_stem
from id3core.explain import tree_notes
from id3core.explain.example import Walk, prediction
from id3core.explain.targets import words_for
from id3core.learn.tree import Tree
from id3core.render import html
from id3core.render.export import DIAGRAMS, FORMATS, export, folding_note
from id3core.render.regions import regions_svg
from id3core.render.targets import looks_for
from id3core.render.text import rule_lines
from pages.shared import example, frame, jobs, panels, reader_notes, state, toolbar
from pages.tree_parts import diagram, importance, scatter, sketchpad

MOST_RULES = 200
IN_PROCESS_UP_TO = 150  # nodes; a bigger export would hold up other students' steps


def main() -> None:
    toolbar.toolbar()
    reader_notes.guesses()
    tree = state.tree()
    with st.container(gap="xsmall"):  # always there, so that the diagram is not rebuilt
        panels.own_splits_notice(tree)
        walk = example.classify(tree, diagram.refold)
        if walk.row:
            st.markdown(f"**{panels.literal(prediction(tree, walk.row, state.work().places))}**")
    with st.container(horizontal=True, vertical_alignment="center", key="tree-caption"):
        view = diagram.controls(tree, walk)
        chosen = scatter.chosen(tree)
        panels.popover("Download", "download", partial(downloads, tree, chosen))
    with st.container(key="tree-and-scatter"):
        left, *right = st.columns([3, 2] if chosen else 1)
        with left:
            diagram.show(tree, walk, view, chosen.names if chosen else {})
        if chosen:
            with right[0]:
                scatter.show(tree, chosen, walk)
    votes(tree, walk)
    rules(tree)
    importance.show(tree)
    sketchpad.show(tree.dataset)


def votes(tree: Tree, walk: Walk) -> None:
    if walk.row and len((stops := tree.follow(walk.row)).node) > 1:
        looks = looks_for(tree.dataset)
        st.subheader(looks.SHARED_TITLE, anchor=False)
        with st.container(width=900):
            panels.show(html.table_panel(looks.shared_table(stops, state.work().places)), "vote")


def rules(tree: Tree) -> None:
    st.subheader("If-then rules", anchor=False)
    lines = state.cached(
        "rules", state.tree_key(), lambda: "\n".join(islice(rule_lines(tree), MOST_RULES))
    )
    caption = f"Each rule is one leaf. {words_for(tree.dataset).brackets(tree)}"
    if tree.leaves > MOST_RULES:
        caption += f" These are the first {MOST_RULES}; the download has all {tree.leaves:,}."
    st.caption(caption)
    note = tree_notes.overruled(tree)  # inside the box, since the box has a button to copy it
    st.code(f"# {note}\n{lines}" if note else lines, language=None, wrap_lines=True)


def downloads(tree: Tree, chosen: scatter.Scatter | None) -> None:
    places, stem = diagram.places(), file_stem(tree.dataset.name)
    small = len(tree) <= IN_PROCESS_UP_TO and jobs.is_small(tree.dataset)
    later, shape = partial if small else jobs.download, tree.without_rows()
    with st.container(horizontal=True, width=380):
        for name, form in FORMATS.items():
            needs_rows = tree.picks or (places and name in DIAGRAMS)
            write = later(export, tree if needs_rows else shape, name, places)
            st.download_button(form.title, write, f"{stem}-tree.{form.suffix}", on_click="ignore")
        if chosen:
            draw = partial(regions_svg, tree, chosen.plane, chosen.top)
            st.download_button("Scatter", draw, f"{stem}-scatter.svg", on_click="ignore")
        for note in filter(None, (folding_note(tree, name) for name in ("svg", "png"))):
            st.caption(note)


frame.page(main)
