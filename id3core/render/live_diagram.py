"""A diagram for the page's script: the SVG, and what it needs to know about each node."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from hashlib import sha256
from typing import Any

from id3core.explain.node_state import histories, on_show
from id3core.explain.steps import Step
from id3core.learn.tree import Tree
from id3core.render.diagram import counts_lines, node_title, to_dot
from id3core.render.run_graphviz import inline_svg
from id3core.render.visible_nodes import VisibleNodes

# The same DOT gives the same SVG, and only someone who has the DOT can ask for it.
_svg = lru_cache(maxsize=16)(inline_svg)


def _facts(tree: Tree, node: int) -> dict[str, Any]:
    title = node_title(tree, node)
    return {
        "id": f"n{node}",
        "parent": f"n{tree.parent[node]}",
        "where": tree.condition(node) if node else "Root",
        "counts": counts_lines(tree, node),
        "outcome": f"leaf, {title}" if tree.is_leaf(node) else f"split on {title}",
    }


def _more(tree: Tree, child: int) -> dict[str, Any]:
    return {"id": f"m{child}", "parent": f"n{tree.parent[child]}", "where": "More branches"}


def _drawing(dot: str, nodes: list[dict[str, Any]]) -> dict[str, Any]:
    svg = _svg(dot)
    return {"key": sha256(repr((svg, nodes)).encode()).hexdigest()[:16], "svg": svg, "nodes": nodes}


def viewer_drawing(
    tree: Tree, view: VisibleNodes, remarks: Mapping[int, Sequence[str]] | None = None
) -> dict[str, Any]:
    nodes: list[dict[str, Any]] = [
        _facts(tree, node) | {"opens": not tree.is_leaf(node), "folded": node in view.folded}
        for node in view.nodes
    ]
    for node, facts in zip(view.nodes, nodes, strict=True):
        facts["counts"] += (remarks or {}).get(node, ())
    nodes += [_more(tree, child) | {"opens": True, "folded": True} for child in view.neighbours]
    return _drawing(to_dot(tree, view, remarks=remarks), nodes)


def stage_drawing(step: Step, view: VisibleNodes) -> dict[str, Any]:
    """The tree on show, with each node's history, from which the script shows it at any step."""
    tree, steps = on_show(step).tree, step.steps
    lives = histories(step, [*view.nodes, *view.neighbours])
    nodes = [
        _facts(tree, node) | {"history": lives[node], "majority": node_title(tree, node, "pruned")}
        for node in view.nodes
    ]
    for child in view.neighbours:
        appears = next(number for number, state in lives[child] if state != "unseen")
        nodes.append(_more(tree, child) | {"history": [(0, "unseen"), (appears, "decided")]})
    for node, facts in zip(lives, nodes, strict=True):
        facts["first"] = int(steps.first[node if tree is steps.tree else tree.origin[node]])
    return _drawing(to_dot(tree, view), nodes)
