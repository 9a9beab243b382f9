"""Two numeric attributes beside the tree, cut into its rectangles."""

from functools import partial
from typing import NamedTuple

import streamlit as st

from id3core.data.dataset import Dataset
from id3core.explain.example import Walk
from id3core.explain.expansion import Expansion
from id3core.explain.narration import where
from id3core.learn.tree import Tree
from id3core.render import regions
from id3core.render.regions import Plane
from id3core.teach.work.facts import FactKind
from pages.shared import panels, state


def _if_in_use(axes: tuple[str, str], dataset: Dataset) -> tuple[str, str] | None:
    return axes if set(axes) <= {column.name for column in regions.axes_of(dataset)} else None


SHOWN = FactKind("tree scatter", bool, page="tree")
AXES = FactKind("tree axes", tuple[str, str], per="table", page="tree", in_link=_if_in_use)


class Scatter(NamedTuple):
    plane: Plane
    top: int  # the node whose rows are drawn
    names: dict[int, str]


def _tops() -> dict[Plane, int]:
    return state.cached("scatter tops", state.tree_key(), dict, public=False)


def is_shown(tree: Tree) -> bool:
    """Until the student says otherwise, it is on if the tree cuts any number."""
    if (wanted := state.work().get(SHOWN)) is None:
        return regions.plane_of(tree) is not None
    return wanted and len(regions.numbers_of(tree.dataset)) >= 2


def chosen(tree: Tree) -> Scatter | None:
    """Offers the scatter if the table has two numbers."""
    work, numbers = state.work(), regions.numbers_of(tree.dataset)
    if len(numbers) < 2:
        return None
    shown = is_shown(tree)
    panels.bound(st.toggle, "Scatter", shown, partial(work.put, SHOWN), key=SHOWN.name)
    if not shown:
        return None
    axes = set(work.get(AXES) or ()) & {regions.axes_of(tree.dataset)[i].name for i in numbers}
    plane = regions.plane_named(tree, work.get(AXES) or () if len(axes) == 2 else ())
    top = _tops().get(plane, regions.tops(tree, plane)[0])
    return Scatter(plane, top, regions.region_names(tree, plane, top))


def show(tree: Tree, scatter: Scatter, walk: Walk) -> None:
    plane, attributes = scatter.plane, regions.axes_of(tree.dataset)
    numbers = regions.numbers_of(tree.dataset)
    across = [index for index in numbers if index < len(tree.dataset.attributes)]

    def choose(axis: int, attribute: int) -> None:
        pair = list(plane[::-1] if attribute in plane and plane[axis] != attribute else plane)
        pair[axis] = attribute  # choosing the other axis's attribute has swapped the two
        state.work().put(AXES, (attributes[pair[0]].name, attributes[pair[1]].name))

    with st.container(gap="xsmall"):
        with st.container(horizontal=True, gap="xsmall"):
            for axis, label in enumerate(["x-axis", "y-axis"]):
                panels.bound(
                    st.selectbox,
                    label,
                    plane[axis],
                    partial(choose, axis),
                    key=f"scatter {label}",
                    titles={i: attributes[i].name for i in (numbers if axis else across)},
                )
        current = walk.nodes[-1] if len(walk.nodes) > 1 else None
        top, names = Expansion(tree, scatter.top), scatter.names
        picture = regions.regions_panel(top, plane, current=current, height=270, names=names)
        panels.show(picture, "scatter")
        if len(tops := regions.tops(tree, plane)) > 1:
            panels.bound(
                st.selectbox,
                "Rows at",
                scatter.top,
                partial(_tops().__setitem__, plane),
                key="scatter top",
                options=tops,
                format_func=partial(where, tree),
            )
