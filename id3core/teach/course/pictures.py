"""The course's pictures. Most are those of the other pages, made to stand alone on a phone."""

import re
from collections.abc import Collection, Iterable, Sequence

import numpy as np
from markupsafe import Markup

from id3core.data.dataset import Dataset, number_text
from id3core.explain.expansion import Candidate, Expansion
from id3core.explain.narration import where
from id3core.explain.node_state import State
from id3core.explain.tree_notes import rows_right
from id3core.formula import PLACES, rounded
from id3core.learn.measures import CRITERIA
from id3core.learn.tree import Tree
from id3core.render.colours import ACCENT, INK, LINE, PAPER, leaf_colour
from id3core.render.diagram import node_title, to_dot
from id3core.render.html import macro, table_panel
from id3core.render.plots import Plot
from id3core.render.run_graphviz import FONT, inline_svg
from id3core.render.split_picture import node_picture, split_picture
from id3core.render.tables import TextTable
from id3core.render.visible_nodes import VisibleNodes
from id3core.teach.course import students
from id3core.teach.course.prose import unbroken


def caption(text: str) -> Markup:
    """What a picture shows in its present state."""
    return Markup('<p class="shown">{}</p>').format(unbroken(text))


def table(header: Sequence[str], rows: Iterable[Iterable[object]], wrap: bool = False) -> Markup:
    html = table_panel(TextTable(header, [list(map(str, row)) for row in rows]))
    return Markup('<div class="{}">{}</div>').format("wrapping words" if wrap else "short", html)


def rows_table(rows: Dataset) -> Markup:
    columns = (rows.row_labels, *rows.attributes, rows.target)
    lines = ([column.text(row) for column in columns] for row in range(len(rows)))
    return table([column.name for column in columns], lines)


def marks(colours: Iterable[int], label: str) -> Markup:
    """A mark for each row, in the shapes and colours of every other picture."""
    each = Markup().join(macro("panels.html", "swatch", colour) for colour in colours)
    heap = Markup('<div class="tokens"><span aria-hidden="true">{}</span>{}</div>')
    return heap.format(each, label)


def yes_and_no(yes: int, no: int) -> Markup:
    return marks([1] * yes + [0] * no, f"{yes} Yes, {no} No")


def in_a_row(*pictures: str) -> Markup:
    return Markup('<div class="in-a-row">{}</div>').format(Markup().join(map(Markup, pictures)))


def node_marks(node: Expansion) -> Markup:
    return node_picture(node, PLACES, "counts")


def split_marks(split: Candidate, scored: bool = False) -> Markup:
    return split_picture(split, PLACES, scored=scored, measured=scored)


def tree_picture(tree: Tree, lit: Collection[int] = ()) -> Markup:
    """Each node shows the classes of its rows."""
    return drawing(to_dot(tree, lit=lit), _described(tree, tree.depth_first, _titles(tree)))


def growing_tree(
    tree: Tree, current: int, done: Collection[int] = (), keep_room: bool = False
) -> Markup:
    """The nodes that are `done`, and an empty box for each node that waits.

    By default, those before the current one are done. With `keep_room`, no node ever moves.
    """
    order = tree.depth_first.tolist()
    done = done or order[: order.index(current)]

    def state(node: int) -> State:
        if node in done:
            return "decided"
        return "open" if node == 0 or tree.parent[node] in done else "unseen"

    seen = tuple(node for node in range(len(tree)) if keep_room or state(node) != "unseen")
    dot = to_dot(tree, VisibleNodes(seen, frozenset()), state, tree.lineage(current))
    return drawing(dot, _described(tree, done, _titles(tree)))


def first_tree(tree: Tree, lit: Collection[int] = ()) -> Markup:
    """Only the questions and the answers, without the counts."""
    nodes = range(len(tree))
    fills = [f"{leaf_colour(tree, node)}50" if tree.is_leaf(node) else PAPER for node in nodes]
    return plain_tree(tree, _titles(tree), fills, lit)


def plain_tree(
    tree: Tree, titles: Sequence[str], fills: Sequence[str], lit: Collection[int] = ()
) -> Markup:
    import graphviz  # text output should not wait for this import

    font = {"fontname": FONT, "fontcolor": INK, "fontsize": "14"}
    dot = graphviz.Digraph(  # a wide tree is packed more tightly, to fit across a phone
        graph_attr={
            "ordering": "out",
            "nodesep": f"{1.1 / max(tree.leaves, 4):.2f}",
            "ranksep": "0.15",
        },
        node_attr={
            **font,
            "shape": "box",
            "width": "0.48",
            "height": "0.34",
            "margin": "0.07,0.03",
        },
        edge_attr={"arrowhead": "none"},
    )
    # A branch's name is a node on its line. Beside the line, it could belong to the next one.
    bare = {"shape": "plain", "width": "0", "height": "0", "fontsize": "12.5"}
    for node, (title, fill) in enumerate(zip(titles, fills, strict=True)):
        line = {"color": ACCENT, "penwidth": "3.5"} if node in lit else {"color": LINE}
        if tree.is_leaf(node):
            dot.node(str(node), title, **line, style="filled,rounded", fillcolor=fill)
        else:
            dot.node(str(node), f"{title}?", **line, style="filled", fillcolor=fill)
        if node:
            dot.node(f"b{node}", tree.branch_label(node), **bare)
            dot.edge(str(tree.parent[node]), f"b{node}", **line)
            dot.edge(f"b{node}", str(node), **line)
    return drawing(dot.source, _described(tree, tree.depth_first, titles))


def drawing(dot: str, description: str) -> Markup:
    # Two drawings may share a screen, and nothing here needs their ids.
    svg = re.sub(r' id="[^"]*"|\n', "", inline_svg(dot))
    html = Markup('<div class="drawing" role="img" aria-label="{}">{}</div>')
    return html.format(description, Markup(svg))


def _titles(tree: Tree) -> list[str]:
    return [node_title(tree, node) for node in range(len(tree))]


def _described(tree: Tree, nodes: Iterable[int], titles: Sequence[str]) -> str:
    """The tree in words, for a screen reader."""
    lines = [
        f"At {where(tree, node)}: {'' if tree.is_leaf(node) else 'ask '}{titles[node]}."
        for node in map(int, nodes)
    ]
    return " ".join(["A decision tree.", *lines])


def score_bars(candidates: Sequence[Candidate]) -> Markup:
    """Each attribute's score, as a number and as a bar."""
    longest = max(each.score for each in candidates) or 1
    line = Markup(
        '<tr><th scope="row">{}</th><td>{}</td>'
        '<td class="bar"><i style="width:{:.0%}"></i></td></tr>'
    )
    lines = (
        line.format(each.name, rounded(each.score), each.score / longest) for each in candidates
    )
    return Markup(
        '<table class="gains"><thead><tr><th scope="col">Attribute</th><th scope="col">{}</th>'
        "<td></td></tr></thead><tbody>{}</tbody></table>"
    ).format(candidates[0].expansion.criterion.score_name.capitalize(), Markup().join(lines))


def tree_and_fit(tree: Tree) -> Markup:
    right = f"{rows_right(tree):g} of {len(tree.dataset)} rows"
    return caption(f"{len(tree)} nodes. Right for {right}.") + first_tree(tree)


def accuracies(tree: Tree) -> Markup:
    """For a tree that was grown from the students."""
    training, test = (students.accuracy(tree, rows) for rows in (tree.dataset, students.unseen()))
    header = ["Leaves", "Training accuracy", "Test accuracy"]
    return readings(header, [tree.leaves, f"{training:.0%}", f"{test:.0%}"])


def readings(names: Sequence[str], values: Sequence[object]) -> Markup:
    """A few numbers to watch while a control is moved."""
    return Markup('<div class="readings">{}</div>').format(table(names, [values]))


def sorted_rows(split: Candidate, threshold: float | None = None) -> Markup:
    """Each value of a numeric attribute in order, under a mark for each row that has it."""
    data, cells = split.expansion.tree.dataset, split.column.cells
    values = np.unique(cells)
    first_above = None if threshold is None else values[values > threshold][0]
    stacks, described = [], []
    for value in values:
        labels = data.target.cells[cells == value].tolist()
        swatches = (macro("panels.html", "swatch", data.colour_of(each)) for each in labels)
        stack = Markup('<span class="{}">{}{}</span>')
        cut = "cut" if value == first_above else ""
        stacks.append(stack.format(cut, Markup().join(swatches), number_text(value)))
        described.append(f"{number_text(value)}: {', '.join(data.classes[k] for k in labels)}")
    key = Markup(" ").join(
        macro("panels.html", "swatch", colour) + name
        for colour, name in enumerate(data.classes_by_colour)
    )
    return Markup(
        '<div class="sorted" role="img" aria-label="{}">{}</div><p class="note key">{}: {}</p>'
    ).format("; ".join(described), Markup().join(stacks), f"Sorted by {split.name}. Play", key)


def impurity_curves(no: int, yes: int, *criteria: str) -> Markup:
    """The impurity of two classes against the share of one, with these counts marked."""
    shares, share = np.linspace(0, 1, 61), yes / (no + yes)
    measures = [CRITERIA[name] for name in criteria]
    title = "entropy, bits" if criteria == ("gain",) else "how mixed"
    plot = Plot("share of Yes", (0, 1), title, (0, 1.05), width=340, height=160)
    for measure, colour in zip(measures, (ACCENT, LINE), strict=False):
        heights = measure.impurity(np.column_stack([shares, 1 - shares]))
        plot.line(shares, heights, colour, name=measure.impurity_name if criteria[1:] else "")
    name, height = measures[0].impurity_name, float(measures[0].impurity([no, yes]))
    plot.line([0, share, share], [height, height, 0], INK, dashed=True)
    plot.dots([share], [height], INK)
    return Markup(plot.html(f"At a share of {share:.2f}, the {name} is {rounded(height)}."))
