"""From a book's tree to its rectangles, and back, one cut at a time."""

from dataclasses import replace

import streamlit as st

from id3core.data.dataset import Dataset
from id3core.errors import UserError
from id3core.render.cut_plane import AXES, Sketch, sketch_plot, sketch_tree
from id3core.teach.work.facts import FactKind
from pages.shared import panels, state

SKETCH = FactKind("tree sketch", Sketch)
HOW = (
    "For an exercise that gives a tree or a partition, and no table. From a tree, make its cuts "
    "from the root down. From a partition, start with the line that crosses all of it."
)


def show(dataset: Dataset) -> None:
    if sum(column.numeric for column in dataset.attributes) >= 2:
        box = st.expander("Divide a plane yourself", key="sketchpad", on_change="rerun")
        if box.open:
            with box:
                _sketchpad()


def _sketchpad() -> None:
    work = state.work()
    sketch = work.get(SKETCH) or Sketch()
    st.caption(HOW)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        paths = {name: path for path, name in sketch.regions.items()}
        path = paths[st.selectbox("Region", paths, width=100, key="sketch region")]
        axis = AXES.index(st.selectbox("Cut on", AXES, width=100))
        at = st.number_input("At", value=0.5, format="%g", width=110)
        cut = st.button("Cut", type="primary")
        undo = st.button("Undo the last cut", disabled=not sketch.cuts)
        panels.bound(
            st.text_input,
            "The region's class or mean",
            sketch.labels.get(path, ""),
            lambda text: work.put(SKETCH, replace(sketch, labels={**sketch.labels, path: text})),
            key="sketch label",
            max_chars=20,
            width=190,
        )
    try:
        if cut or undo:
            work.put(SKETCH, sketch.cut(path, axis, at) if cut else sketch.undone())
            st.rerun()
    except UserError as error:
        panels.warning(error)
    panels.show(f'<div class="sketch">{sketch_tree(sketch)}{sketch_plot(sketch)}</div>', "sketch")
