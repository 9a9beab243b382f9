"""A student's own tree, pasted as a nested dictionary or as indented text."""

import re
from collections.abc import Iterator

from id3core.data.dataset import MISSING_TEXT, Dataset
from id3core.errors import UserError
from id3core.learn.settings import Settings
from id3core.learn.tree import Tree
from id3core.teach.compare.names import SIGN, Names, quoted
from id3core.teach.compare.nested import Group, read_nested
from id3core.teach.compare.sketch import Node, Sketch

MOST_CHARACTERS = 200_000
LONGEST_LINE = 2_000  # of indented text, after the indentation

_TEST = re.compile(rf"{SIGN}|==?| is missing")
_ARROW = re.compile(r":|->|=>|→")
_INDENT = re.compile(r"(?P<bars>(?:\|-{2,}|[\s|│├└─])*)(?:\[(?P<depth>\d{1,6})\] )?")
_ROW_COUNTS = re.compile(r" ?\([\d.]+(/[\d.]+)?\)$")
_BANNER = re.compile(r"id3|j48 (un)?pruned tree|[-=\s|]*|```\w*", re.IGNORECASE)
_FOOTER = re.compile(r"Number of Leaves|Size of the tree|Time taken|=== ")
_TRUTH = {"true": 0, "yes": 0, "false": 1, "no": 1}
_OPPOSITE = {"<=": ">", "≤": ">", "<": ">=", ">": "<=", ">=": "<", "≥": "<"}


def read_tree(text: str, dataset: Dataset, settings: Settings) -> Tree:
    """The tree that the text describes, with the dataset's rows counted at each node."""
    if len(text) > MOST_CHARACTERS:
        raise UserError(f"This text is over the limit of {MOST_CHARACTERS:,} characters.")
    sketch = Sketch(dataset)
    # A dictionary opens with a key and a colon; a value such as {a} in indented text does not.
    if re.search(r"\{\s*(['\"‘“]|[^{}:\n]{1,200}:\s*[{\[])", text) or text.lstrip()[:1] == "{":
        _read_dictionary(read_nested(text), sketch)
    else:
        _read_lines(text, sketch)
    return sketch.tree(settings)


def _read_dictionary(whole: Group, sketch: Sketch) -> None:
    waiting: list[tuple[Node, str | Group]] = [(sketch.root, whole)]
    for node, item in waiting:
        match item:
            case str(label) | Group("[", [str(label)]):
                sketch.leaf(node, label)
            case Group("{", [str(test), Group() as below]) if below.items:
                for attribute, value, subtree in _branches(test, below, sketch.names):
                    waiting.append((sketch.branch(node, attribute, value), subtree))
            case Group(items=items):
                start = next((f" at {quoted(i)}" for i in items if isinstance(i, str)), "")
                raise UserError(
                    f"The dictionary has the wrong shape{start}. A split has one key, its "
                    "attribute, as in {'Wind': {'Weak': 'Yes', 'Strong': 'No'}}."
                )


def _branches(test: str, below: Group, names: Names) -> Iterator[tuple[str, str, str | Group]]:
    """From {attribute: {value: subtree}}, or {"x <= 2": [if so, if not]} and its like."""
    keys, subtrees = list(map(str, below.items[::2])), below.items[1::2]
    if below.bracket == "[":
        keys, subtrees = ["true", "false"], below.items
    sign = None if names.attributes.find(test) is not None else re.search(SIGN, test)
    if sign and len(keys) == len(subtrees) and all(key.lower() in _TRUTH for key in keys):
        sides = sign[0] + test[sign.end() :], _OPPOSITE[sign[0]] + test[sign.end() :]
        test, keys = test[: sign.start()].strip(), [sides[_TRUTH[key.lower()]] for key in keys]
    elif below.bracket == "[" or any(isinstance(key, Group) for key in below.items[::2]):
        raise UserError(f"The branches of {quoted(test)} must be a dictionary of its values.")
    for key, subtree in zip(keys, subtrees, strict=True):
        yield test, key, subtree


def _tree_lines(text: str) -> Iterator[tuple[int, str]]:
    """The numbered lines, less all that Weka prints around a tree."""
    lines = text.split("\n")
    start = next((n for n, line in enumerate(lines, 1) if "=== Classifier model" in line), 0)
    for number, line in enumerate(lines[start:], start + 1):
        if _FOOTER.match(line.lstrip()):
            return
        if not _BANNER.fullmatch(line.strip()):
            yield number, line.rstrip().expandtabs(4)


def _read_lines(text: str, sketch: Sketch) -> None:
    above = [((-1, 0), sketch.root)]  # the nodes on the way down, each with its line's indentation
    unfinished = None  # the line before, if its branch still needs something below it
    for number, line in _tree_lines(text):
        indent = _INDENT.match(line)
        assert indent is not None
        depth = len(indent["bars"]), int(indent["depth"] or 0)
        if unfinished and depth <= above[-1][0]:
            break
        while depth <= above[-1][0]:
            above.pop()
        try:
            node = _read_line(line[indent.end() :], above[-1][1], sketch)
        except UserError as error:
            raise UserError(f"Line {number:,}: {error}") from None
        above.append((depth, node))
        unfinished = number if node.label is None else None
    if unfinished:
        raise UserError(
            f"Line {unfinished:,}: this branch leads nowhere. End it with a class, as in "
            "“Wind = Weak: Yes”, or indent the lines below it."
        )
    if len(above) == 1:
        raise UserError("There is no tree in this text.")


def _read_line(line: str, node: Node, sketch: Sketch) -> Node:
    """Names may hold = or : themselves, so each way to cut the line is tried against the table."""
    if len(line) > LONGEST_LINE:
        raise UserError(f"It is over the limit of {LONGEST_LINE:,} characters for a line.")
    names, signs = sketch.names, list(_TEST.finditer(line))
    known = (s for s in signs if names.attributes.find(line[: s.start()].strip()) is not None)
    sign = next(known, None)
    if sign is None and (leaf := re.match(r"(class)?\s*(:|->|=>|→)", line)):
        sketch.leaf(node, _label(line[leaf.end() :], names))
        return node
    if not signs:
        if names.classes.find(line) is None:
            raise UserError(
                f"{quoted(line)} is not a branch. Write one a line, as in “Wind = Weak: Yes”, "
                "or paste a nested dictionary."
            )
        sketch.leaf(node, line)
        return node
    sign = sign or signs[0]
    attribute = line[: sign.start()].strip()
    start = {"=": "", "==": "", " is missing": MISSING_TEXT}.get(sign[0], sign[0])
    value, label = _value_and_label(start + line[sign.end() :], names.attribute(attribute), names)
    child = sketch.branch(node, attribute, value)
    if label:
        sketch.leaf(child, _label(label, names))
    return child


def _value_and_label(rest: str, attribute: int, names: Names) -> tuple[str, str]:
    cuts = [(rest[: m.start()].strip(), rest[m.end() :].strip()) for m in _ARROW.finditer(rest)]
    for value, label in [(rest.strip(), ""), *reversed(cuts[:20])]:
        if names.values(attribute).find(value) is not None:
            return value, label
    return cuts[0] if cuts else (rest.strip(), "")


def _label(text: str, names: Names) -> str:
    """Without the (rows/mistakes) that may follow it."""
    text = text.strip()
    return text if text in names.classes.exact else _ROW_COUNTS.sub("", text)
