"""Every form that a tree can be saved in, for the page and the command line alike."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from id3core.explain.tree_notes import node_scores, overruled
from id3core.learn.tree import Tree
from id3core.render import program, text
from id3core.render.diagram import to_dot
from id3core.render.run_graphviz import draw
from id3core.render.visible_nodes import top_view

MOST_DRAWN = {"svg": 1_500, "pdf": 1_500, "png": 400}  # nodes; a picture of more is folded
DIAGRAMS = (*MOST_DRAWN, "dot")


class Format(NamedTuple):
    title: str
    suffix: str
    write: Callable[[Tree], str] | None = None  # for a text in which # starts a comment


def _lines(lines: Callable[[Tree], Iterable[str]]) -> Callable[[Tree], str]:
    return lambda tree: "".join(f"{text.one_line(line)}\n" for line in lines(tree))


FORMATS = {
    "svg": Format("SVG", "svg"),
    "png": Format("PNG", "png"),
    "pdf": Format("PDF", "pdf"),
    "dot": Format("DOT", "dot"),
    "text": Format("Text", "txt", _lines(text.tree_lines)),
    "rules": Format("If-then rules", "rules.txt", _lines(text.rule_lines)),
    "json": Format("JSON", "json"),
    "python": Format("Python function", "py", program.python_function),
    "dict": Format("Nested dictionary", "dict.txt", program.nested_dict_text),
}


def export(tree: Tree, form: str, places: int | None = None) -> bytes:
    """With `places`, a diagram's nodes show their impurity and score, to that many places."""
    note = overruled(tree)
    if write := FORMATS[form].write:
        return (f"# {note}\n{write(tree)}" if note else write(tree)).encode()
    if form == "json":
        return text.tree_json(tree, note).encode()
    view = top_view(tree, size=MOST_DRAWN.get(form, len(tree)))
    scores = {node: node_scores(tree, node, places) for node in view.nodes} if places else {}
    dot = to_dot(tree, view, remarks=scores, caption=note)
    return dot.encode() if form == "dot" else draw(dot, form)


def format_of(file_name: str) -> str | None:
    """The format that a file's name asks for. ".rules.txt" is more telling than ".txt"."""
    fitting = [name for name, f in FORMATS.items() if file_name.lower().endswith(f".{f.suffix}")]
    return max(fitting, key=lambda name: len(FORMATS[name].suffix), default=None)


def folding_note(tree: Tree, form: str) -> str | None:
    most = MOST_DRAWN.get(form, len(tree))
    if len(tree) <= most:
        return None
    return (
        f"{FORMATS[form].title} shows about {most:,} of {len(tree):,} nodes, from the top, and "
        "marks where nodes are hidden. DOT, text and JSON have every node."
    )
