"""The diagram of a tree, as DOT."""

from collections.abc import Callable, Collection, Mapping, Sequence
from html import escape

import numpy as np

from id3core.explain.node_state import State
from id3core.explain.targets import words_for
from id3core.learn.tree import Tree
from id3core.render.colours import ACCENT, INK, LINE, PAPER
from id3core.render.run_graphviz import FONT
from id3core.render.short_names import shortened, told_apart
from id3core.render.targets import looks_for
from id3core.render.text import one_line
from id3core.render.visible_nodes import VisibleNodes, top_view

_BAR_WIDTH = 64
STYLES = {  # of a node in each state, in Graphviz's words
    "unseen": "invis",
    "waiting": "dashed",
    "open": "dashed",
    "decided": "filled",
    "pruned": "filled",
    "gone": "invis",
}


def to_dot(
    tree: Tree,
    view: VisibleNodes | None = None,
    state: Callable[[int], State] = lambda node: "decided",
    lit: Collection[int] = (),
    remarks: Mapping[int, Sequence[str]] | None = None,
    caption: str = "",
) -> str:
    """Open and unseen nodes keep their room, so every stage of growth has the same layout.

    `remarks` are further lines inside the nodes, and the `caption` goes under the tree.
    """
    import graphviz  # text output should not wait for this import

    view = view or top_view(tree, size=len(tree))
    font = {"fontname": FONT, "fontcolor": INK, "color": LINE}
    dot = graphviz.Digraph(
        graph_attr={"ordering": "out", "nodesep": "0.14", "ranksep": "0.2"},
        node_attr={**font, "shape": "box", "margin": "0.07,0.04", "fontsize": "14"},
        edge_attr={**font, "fontsize": "13", "arrowhead": "none", "headport": "n"},
    )
    if caption:
        dot.attr(label=f"<{label_text(caption)}>", fontsize="12", **font)
    gaps = {(gap.start - gap.step, gap.step): gap for gap in view.gaps}  # by the node beside each

    def more(beside: int, side: int, word: str) -> None:
        if gap := gaps.get((beside, side)):
            name = f"m{gap[0]}"
            dot.node(name, f"{len(gap):,} {word} branches", id=name, style="dotted")
            dot.edge(f"n{tree.parent[beside]}", name, id=f"e{gap[0]}", style="dotted")

    for node in view.nodes:
        more(node, -1, "earlier")
        now = state(node)
        style = STYLES[now]
        colour = node_colour(tree, node) if shown_as_leaf(tree, node, now) else None
        dot.node(
            f"n{node}",  # ids are generated, so the user's text is only ever inside a label
            _node_label(tree, node, now, node in view.folded, (remarks or {}).get(node, ())),
            id=f"n{node}",
            style=f"{style},rounded" if colour else style,
            fillcolor=f"{colour}30" if colour else PAPER,
            color=ACCENT if node in lit else colour,
            penwidth="2.5" if node in lit else "1.3",
        )
        if node != view.nodes[0]:
            dot.edge(
                f"n{tree.parent[node]}",
                f"n{node}",
                f"< {label_text(_branch_label(tree, node))} >",
                id=f"e{node}",
                style="invis" if style == "invis" else None,
                color=ACCENT if node in lit else None,
            )
        more(node, 1, "more")
    return dot.source


def label_text(text: str) -> str:
    """The user's text, made safe for an HTML-like label."""
    text = shortened(text)
    # Graphviz expands \N, \G and the like even in HTML labels, and takes \\ for one backslash.
    return escape(one_line(text), quote=False).replace("\\", "\\\\") or " "


def _branch_label(tree: Tree, node: int) -> str:
    siblings = map(tree.branch_label, tree.children(int(tree.parent[node])))
    return told_apart(tree.branch_label(node), siblings)


def _short_title(tree: Tree, node: int, state: State) -> str:
    title = node_title(tree, node, state)
    if state == "pruned" or tree.is_leaf(node):
        return told_apart(title, tree.dataset.classes)
    return told_apart(title, (column.name for column in tree.dataset.attributes))


def shown_as_leaf(tree: Tree, node: int, state: State) -> bool:
    return state == "pruned" or (state == "decided" and tree.is_leaf(node))


def node_title(tree: Tree, node: int, state: State = "decided") -> str:
    if state == "pruned" or tree.is_leaf(node):
        return words_for(tree.dataset).leaf_name(tree, node)
    return tree.column(node).name


def _node_label(tree: Tree, node: int, state: State, folded: bool, remarks: Sequence[str]) -> str:
    lines = [*counts_lines(tree, node), *remarks]
    clear = ' color="#ffffff00"' if STYLES[state] == "dashed" else ""
    rows = [
        f"<font{clear}><b>{label_text(_short_title(tree, node, state))}</b></font>",
        _share_bar(tree, node),
        *(f'<font point-size="12">{label_text(line)}</font>' for line in lines),
    ]
    if folded:
        rows.append(f'<font point-size="12"><b>+ {tree.subtree_size[node] - 1:,} below</b></font>')
    body = "".join(f"<tr><td>{row}</td></tr>" for row in rows)
    return f'<<table border="0" cellspacing="0" cellpadding="1">{body}</table>>'


def _share_bar(tree: Tree, node: int) -> str:
    parts = looks_for(tree.dataset).node_bar(tree, node) or [(1, f"{LINE}40")]
    sizes = np.array([size for size, _ in parts])
    edges = np.round(np.append(0, sizes.cumsum()) * _BAR_WIDTH / sizes.sum())
    widths = np.diff(edges).astype(int).tolist()
    cells = "".join(
        f'<td width="{width}" height="6" bgcolor="{colour}"></td>'
        for width, (_, colour) in zip(widths, parts, strict=True)
        if width
    )
    # Left to fill a wide node, Graphviz would stretch every part by the same amount.
    size = f'fixedsize="true" width="{_BAR_WIDTH}" height="6"'
    return f'<table border="0" cellspacing="0" cellpadding="0" {size}><tr>{cells}</tr></table>'


def node_colour(tree: Tree, node: int) -> str:
    """Its colour as a leaf."""
    return looks_for(tree.dataset).node_colour(tree, node)


def counts_lines(tree: Tree, node: int) -> list[str]:
    """What a node says of its rows."""
    return looks_for(tree.dataset).node_lines(tree, node)
