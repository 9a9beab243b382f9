"""The Tree page's diagram, whose splits open and fold where they stand."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import streamlit as st

from id3core.explain import tree_notes
from id3core.explain.example import Walk
from id3core.learn.tree import Tree
from id3core.render.visible_nodes import MOST_UNFOLDED, VisibleNodes, opening, top_view, unfolded
from id3core.teach.work.facts import FactKind
from pages.shared import panels, state
from pages.tree_parts import scatter

SCORES = FactKind("tree scores", bool, page="tree")
MOST_ACROSS = 20  # leaves that can be read side by side
MOST_DOWN = 8  # and levels, one above another
BESIDE_SCATTER = 15  # nodes of a folded tree that can be read in the width that is left


@dataclass
class Folds:
    opened: dict[int, int] | None = None  # as `unfolded` takes it; None until a node is clicked
    focus: int | None = None


def _folds() -> Folds:
    """What is open belongs to this tree, and starts afresh with another."""
    return state.cached("folds", state.tree_key(), Folds, public=False)


def refold(opened: dict[int, int] | None = None, focus: int | None = None) -> None:
    _folds().opened, _folds().focus = opened, focus


def places() -> int | None:
    """The decimal places of the nodes' scores, if they are shown."""
    return state.work().places if state.work().get(SCORES) else None


def _everything(tree: Tree) -> dict[int, int]:
    return dict.fromkeys(tree.split_nodes.tolist(), 0)


def _opened(tree: Tree, walk: Walk) -> dict[int, int]:
    if (opened := _folds().opened) is not None:
        return opened
    if tree.leaves <= MOST_ACROSS and tree.height <= MOST_DOWN:
        return _everything(tree)
    if lit := walk.lit:
        return dict.fromkeys(lit, 0) | opening(tree, lit)
    top = top_view(tree, size=BESIDE_SCATTER) if scatter.is_shown(tree) else top_view(tree)
    return opening(tree, top.nodes)


def controls(tree: Tree, walk: Walk) -> VisibleNodes:
    """What the diagram holds, and the ways to change that. Returns the part to draw."""
    focus = _folds().focus
    view = unfolded(tree, _opened(tree, walk), max(walk.nodes) if focus is None else focus)
    pruned = f", pruned from {len(tree.grown):,} nodes" if len(tree.grown) > len(tree) else ""
    notes = [f"{tree_notes.tree_summary(tree)}{pruned}.", *tree_notes.rows_not_used(tree)]
    if top := view.nodes[0]:
        notes.append(f"This part starts {tree.depth[top]:,} levels down.")
    if view.folded:
        notes.append("Click a split to open or close it.")
    st.text(" ".join(notes), width="stretch")
    if view.folded and len(tree) <= MOST_UNFOLDED:
        st.button("Open all", on_click=refold, args=[_everything(tree)], type="tertiary")
    if _folds().opened is not None:
        st.button("Reset the view", on_click=refold, type="tertiary")
    work = state.work()
    label = "Show {} and {}".format(*tree_notes.score_names(tree.settings.measure))
    panels.bound(st.toggle, label, bool(places()), partial(work.put, SCORES), key=SCORES.name)
    return view


def show(tree: Tree, walk: Walk, view: VisibleNodes, names: Mapping[int, str]) -> None:
    """`names` are those of the leaves' rectangles in the scatter."""
    opened, digits = _opened(tree, walk), places()

    def clicked(name: str) -> None:
        node = int(name[1:])
        if name[0] == "m":  # it stands for more branches of a wide split
            refold(opened | opening(tree, [node]), node)
        elif node in view.folded:
            refold(opened | {node: 0}, node)
        else:
            refold({split: first for split, first in opened.items() if split != node}, node)

    remarks = {node: [names[node]] if node in names else [] for node in view.nodes}
    if digits:
        known: dict[int, list[str]] = state.cached(
            "node scores", (state.tree_key(), digits), dict, public=False
        )
        for node in view.nodes:
            if node not in known:
                known[node] = tree_notes.node_scores(tree, node, digits)
            remarks[node] = known[node] + remarks[node]
    panels.tree_viewer(tree, "tree", walk.lit, 420, view, clicked, remarks, _folds().focus)
