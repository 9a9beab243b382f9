"""Every form that a tree can be saved in, for the page and the command line alike."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from id3core.learn.tree import Tree
from id3core.render import diagram, program, text


class Format(NamedTuple):
    title: str
    suffix: str
    write: Callable[[Tree], str | bytes]


def _lines(lines: Callable[[Tree], Iterable[str]]) -> Callable[[Tree], str]:
    return lambda tree: "".join(f"{text.one_line(line)}\n" for line in lines(tree))


FORMATS = {
    "svg": Format("SVG", "svg", partial(diagram.picture, form="svg")),
    "png": Format("PNG", "png", partial(diagram.picture, form="png")),
    "pdf": Format("PDF", "pdf", partial(diagram.picture, form="pdf")),
    "dot": Format("DOT", "dot", diagram.to_dot),
    "text": Format("Text", "txt", _lines(text.tree_lines)),
    "rules": Format("If-then rules", "rules.txt", _lines(text.rule_lines)),
    "json": Format("JSON", "json", text.tree_json),
    "python": Format("Python function", "py", program.python_function),
    "dict": Format("Nested dictionary", "dict.txt", program.nested_dict_text),
}


def export(tree: Tree, form: str) -> bytes:
    written = FORMATS[form].write(tree)
    return written.encode() if isinstance(written, str) else written


def format_of(file_name: str) -> str | None:
    """The format that a file's name asks for. ".rules.txt" is more telling than ".txt"."""
    fitting = [name for name, f in FORMATS.items() if file_name.lower().endswith(f".{f.suffix}")]
    return max(fitting, key=lambda name: len(FORMATS[name].suffix), default=None)


def folding_note(tree: Tree, form: str) -> str | None:
    most = diagram.MOST_DRAWN.get(form, len(tree))
    if len(tree) <= most:
        return None
    return (
        f"{FORMATS[form].title} shows the top {most:,} of {len(tree):,} nodes and marks the folds. "
        "DOT, text and JSON hold them all."
    )
