"""The diagram of a tree, as DOT."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from html import escape

import numpy as np

from id3core.explain.narration import count_of
from id3core.explain.node_state import State
from id3core.learn.tree import Tree
from id3core.render.colours import ACCENT, INK, LINE, PAPER, class_colour, leaf_colour
from id3core.render.run_graphviz import FONT
from id3core.render.text import one_line
from id3core.render.visible_nodes import VisibleNodes, top_view
from id3core.words import amount

_LONGEST_LABEL = 80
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
        colour = leaf_colour(tree, node) if shown_as_leaf(tree, node, now) else None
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
    text = _shortened(text)
    # Graphviz expands \N, \G and the like even in HTML labels, and takes \\ for one backslash.
    return escape(one_line(text), quote=False).replace("\\", "\\\\") or " "


def _shortened(text: str) -> str:
    """A long text keeps both ends, since names often differ only at one of them."""
    if len(text) <= _LONGEST_LABEL:
        return text
    return f"{text[:45]}…{text[-25:]}"


def _told_apart(name: str, names: Iterable[str]) -> str:
    """One of some names, shortened, with its number among any that would then look the same."""
    short = _shortened(name)
    if short == name:
        return name
    alike = [each for each in names if _shortened(each) == short]
    return short if len(alike) < 2 else f"{short} ({alike.index(name) + 1})"


def _branch_label(tree: Tree, node: int) -> str:
    siblings = map(tree.branch_label, tree.children(int(tree.parent[node])))
    return _told_apart(tree.branch_label(node), siblings)


def _short_title(tree: Tree, node: int, state: State) -> str:
    title = node_title(tree, node, state)
    if state == "pruned" or tree.is_leaf(node):
        return _told_apart(title, tree.dataset.classes)
    return _told_apart(title, (column.name for column in tree.dataset.attributes))


def shown_as_leaf(tree: Tree, node: int, state: State) -> bool:
    return state == "pruned" or (state == "decided" and tree.is_leaf(node))


def node_title(tree: Tree, node: int, state: State = "decided") -> str:
    if state == "pruned" or tree.is_leaf(node):
        return tree.class_name(node) or "no class"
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
    counts, colour_of = tree.counts[node], tree.dataset.colour_of
    edges = np.round(np.append(0, counts.cumsum()) * _BAR_WIDTH / (counts.sum() or 1))
    widths = np.diff(edges).astype(int)
    parts = [
        (widths[index], class_colour(colour_of(index))) for index in np.flatnonzero(widths).tolist()
    ]
    cells = "".join(
        f'<td width="{width}" height="6" bgcolor="{colour}"></td>'
        for width, colour in parts or [(_BAR_WIDTH, f"{LINE}40")]
    )
    # Left to fill a wide node, Graphviz would stretch every part by the same amount.
    size = f'fixedsize="true" width="{_BAR_WIDTH}" height="6"'
    return f'<table border="0" cellspacing="0" cellpadding="0" {size}><tr>{cells}</tr></table>'


def counts_lines(tree: Tree, node: int) -> list[str]:
    """A node's class counts: on one line if that is short, since wide nodes make a tree small."""
    counts, classes = tree.counts[node], tree.dataset.classes
    present = np.flatnonzero(counts).tolist()
    named = present if len(present) <= 3 else [int(counts.argmax())]
    parts = [count_of(counts[index], _told_apart(classes[index], classes)) for index in named]
    if len(named) < len(present):
        parts.append(f"{amount(counts.sum() - counts.max())} other")
    line = ", ".join(parts) or "no rows"
    return [line] if len(line) <= 16 else parts
