"""Text as an outline: its lines, each with the lines that are nested in it."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from html import unescape

from id3core.errors import UserError
from id3core.learn.signs import COMPARISON
from id3core.teach.compare.read.nested import Group, longest_dictionary

LONGEST_LINE = 2_000  # of indented text, after the indentation


@dataclass(eq=False, repr=False)
class Line:
    text: str
    number: int = 0  # 0 where the text is not laid out in lines
    below: list["Line"] = field(default_factory=list)
    after_blank: bool = False


def outlines(text: str, is_name: Callable[[str], bool]) -> Iterator[list[Line]]:
    """The ways to see the text as an outline, the likeliest first."""
    text = re.sub(r"\x1b\[[\d;]*m", "", text)  # a terminal's colours
    if re.search(r"^[ \t]*(graph|flowchart) (TD|TB|LR)\b", text, re.M):
        yield _graph(*_mermaid(text))
    elif graph := re.search(r"^[ \t]*(strict )?digraph\b[^{]{0,100}\{.*\}", text, re.M | re.S):
        from id3core.render.run_graphviz import parsed

        yield _graph(*parsed(graph[0]))
    elif nodes := re.search(r"^NODES = \[\n(.*?)^\]", text, re.M | re.S):
        yield _node_table(nodes[1])
    elif re.match(r'\s*\{\s*"version": 1,\s*"nodes"', text):
        yield _records(text)
    elif re.match(r"\s*(\{|[(\[]['\"].*?['\"],\s*\{)", text) or re.search(
        r"\{[^{}:]*:(?:[^{}]*:)?\s*[{\[](?!\d)", text
    ):
        yield _dictionary(longest_dictionary(text))
    else:
        lines = list(_numbered(text))
        margin = _MARGIN if any(map(is_name, "-+*")) else _MARGIN_WITH_BULLETS
        yield _indented(lines, margin, is_name)
        yield _indented(lines, _BLANK_MARGIN, is_name)


# Indented text

_DRAWING = (
    r"[\s|¦°\u2500-\u257f]|[-=_~*+#.:`\\]{2,}>*|[-=]>|>(?!\s*[-=.\d])|[→↳⇒]|:(?=\s\s)|[-*]\b(?!\d)"
)
_MARGIN = re.compile(rf"(?:{_DRAWING})*")
_MARGIN_WITH_BULLETS = re.compile(rf"(?:{_DRAWING}|[-+*•] )*")
_BLANK_MARGIN = re.compile(r"[\s|│]*")
_DEPTH = re.compile(r"(?<=(?:\|  ){40})\[(\d{1,6})\] ")  # where ID3 Lab stops indenting
_RPART = re.compile(r"\s*(\d{1,12})\) (.*?[^<> ]) +[\d.e+]+ +[\d.e+]+ (\S.*?) \([\d. e-]+\)[ *]*")
_NO_BRANCH = "# no branch for this value"


def _numbered(text: str) -> Iterator[tuple[int, str]]:
    """The lines, with the habits of rpart and of Python put into plain words."""
    lines = text.splitlines()
    start = next((n for n, line in enumerate(lines) if line == "def classify(row):"), 0)
    for number, line in enumerate(lines[start:], start + 1):
        if len(line.lstrip("| \t")) > LONGEST_LINE:
            raise UserError(f"Line {number:,} is over the limit of {LONGEST_LINE:,} characters.")
        is_root_in_r = number > 1 and re.match(r"1  +\w", line) and "¦" in text
        if is_root_in_r or re.match(r"\d+ +[¦°]", line):
            line = re.sub(r"^\d+", lambda digits: " " * len(digits[0]), line)  # R's row numbers
        if line.rstrip(" *").endswith(")") and (node := _RPART.fullmatch(line)):
            # The children of node n are 2n and 2n + 1.
            line = f"{' ' * int(node[1]).bit_length()}{node[2]}: {node[3]}"
        elif answer := re.fullmatch(r"(\s*)-+> ?((True|False):?)\s*", line):
            line = answer[1] + answer[2]  # what follows is indented less than the arrow is long
        elif _NO_BRANCH in line:
            continue
        elif re.match(r"[\s}]*((el)?if|else|return|def)\b", line):
            line = _plain_code(line)
            if _NO_BRANCH in "".join(lines[number : number + 1]):  # the branch goes on unindented
                line = line.replace("if not (", "if (", 1)
        elif re.match(r"\s+# |# This is not \S+ tree: ", line):
            continue
        yield number, line.replace(" or missing)", ")").expandtabs()


def _plain_code(line: str) -> str:
    """Where a branch also takes the missing values is left to the settings."""
    line = re.sub(r"\s#\s[^'\"]*$|(?<=:)\s*#.*", "", line)
    line = re.sub(r"\.equals\w*\(", " == (", line)
    line = re.sub(r" or (math\.isnan\(.*?\]\)|row\[.*\] is None)(?=\)?:$)", "", line)
    line = re.sub(r"math\.isnan\((.*?\])\)", r"\1 is missing", line)
    return re.sub(r"(?<=\] is )(not )?None\b", r"\1missing", line)


def _indented(
    lines: list[tuple[int, str]], margin: re.Pattern[str], is_name: Callable[[str], bool]
) -> list[Line]:
    above = [(-1, Line(""))]
    blank = {number for number, text in lines if not text.strip()}
    for number, text in lines:
        indent = _width(margin, text, is_name)
        content = text[indent:].rstrip()
        if depth := _DEPTH.match(text, indent):
            indent, content = indent + int(depth[1]), text[depth.end() :]
        if content:
            while indent <= above[-1][0]:
                above.pop()
            above[-1][1].below.append(line := Line(content, number, [], number - 1 in blank))
            above.append((indent, line))
    return above[0][1].below


def _width(margin: re.Pattern[str], text: str, is_name: Callable[[str], bool]) -> int:
    end = found.end() if (found := margin.match(text)) else 0
    # In "---- (3)", the last dash may be the class.
    last = text[:end].rstrip()
    counts = re.fullmatch(r"(?:[(\[](\d[^<>]*|\w+ ?= ?\d[^<>]*)[)\]])?\s*", text[end:])
    if last[-1:] in ("+", "-") and is_name(last[-1]) and counts and not is_name(counts[1] or ""):
        return len(last) - 1
    # In "-->60" and "--> 2.5", the > may belong to the branch.
    sign = re.search(r"> ?$", text[:end])
    if not (sign and (number := re.match(r"=? ?-?[\d.]+(?![\w…-])", text[end:]))):
        return end
    is_threshold = "." in number[0][:-1] and not is_name(number[0])
    return sign.start() if is_threshold or is_name(f">{number[0]}") else end


# Dictionaries, JSON and DOT

Entry = tuple[str | Group, str | Group]  # a key and its value


def _dictionary(whole: Group) -> list[Line]:
    top = Line("")
    waiting = [(top, whole)]
    for line, group in waiting:
        keys: list[str | Group] = [""] * len(group.items)
        items = group.items
        if group.bracket == "{":
            keys, items = items[::2], items[1::2]
        elif len(items) == 2 and COMPARISON.search(line.text):  # {"x <= 2": [if so, if not]}
            keys = ["true", "false"]
        for key, item in _with_test(list(zip(keys, items, strict=True))):
            if isinstance(key, Group):
                raise UserError("A key of the dictionary is itself a dictionary or a list.")
            if isinstance(item, Group):
                line.below.append(Line(key))
                waiting.append((line.below[-1], item))
            else:
                line.below.append(Line(f"{key}: {item}" if key else item))
    return top.below


def _with_test(entries: list[Entry]) -> list[Entry]:
    """Joins {"feature": 2, "threshold": 1.5} into one test."""
    plain = {key: item for key, item in entries if isinstance(item, str) and item != "None"}
    name = next((key for key in plain if re.match("feature|attr|index|col", str(key))), None)
    number = next((key for key in ("threshold", "split_value", "cutoff") if key in plain), None)
    if name is None or number is None:
        return entries
    attribute = f"x[{plain[name]}]" if plain[name].isdigit() else plain[name]
    others = [entry for entry in entries if entry[0] not in (name, number)]
    return [("", f"{attribute} <= {plain[number]}"), *others]


def _records(text: str) -> list[Line]:
    """ID3 Lab's JSON, in which each node names its parent."""
    nodes: dict[int, Line] = {}
    try:
        for node in json.loads(text)["nodes"]:
            nodes[node["id"]] = line = Line(str(node["attribute"] or node["label"] or "no class"))
            if node["parent"] is not None:
                nodes[node["parent"]].below.append(Line(str(node["branch"]), below=[line]))
        return [nodes[0]]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise UserError("This starts like ID3 Lab's JSON, but is damaged or cut short.") from None


def _node_table(text: str) -> list[Line]:
    """ID3 Lab's Python for a tree that shares rows out: a list of nodes, each with its branches."""
    nodes: list[Line] = []
    branches: list[tuple[Line, int]] = []
    for line in map(str.strip, text.splitlines()):
        if nodes and (branch := re.fullmatch(r"\(lambda row: (.*), (\d{1,9}), \S+\),", line)):
            nodes[-1].below.append(Line(_plain_code(f"{branch[1]}:")))
            branches.append((nodes[-1].below[-1], int(branch[2])))
        elif line.startswith("("):
            nodes.append(Line(line[1:].partition(", {")[0] if line.endswith("[]),") else ""))
    if not nodes or sorted(child for _, child in branches) != list(range(1, len(nodes))):
        raise UserError("This starts like ID3 Lab's Python, but is damaged or cut short.")
    for test, child in branches:
        test.below.append(nodes[child])
    return nodes[:1]


def _mermaid(text: str) -> tuple[dict[str, str], list[tuple[str, str, str]]]:
    """Each node's label by its name, and the edges as (tail, head, label)."""
    shape = r"(\w{1,40})(?:[\[({]+(.*?)[\])}]+(?=\s|$|;|-))?"
    edge = re.compile(rf"{shape} *--(?: (.*?) --)?>(?: ?\|(.*?)\|)? *{shape}|{shape}")
    labels: dict[str, str] = {}
    edges = []
    for found in filter(None, (edge.match(line.strip()[:400]) for line in text.splitlines())):
        for name, label in (found.group(1, 2), found.group(5, 6), found.group(7, 8)):
            if name and (label or found[1]):
                labels[name] = label or labels.get(name, "")
        if found[1]:
            edges.append((found[1], found[5], found[3] or found[4] or ""))
    return labels, edges


def _graph(labels: dict[str, str], edges: list[tuple[str, str, str]]) -> list[Line]:
    nodes = {name: Line(_node_text(label or name)) for name, label in labels.items()}
    roots = dict(nodes)
    for tail, head, label in edges:
        if roots.pop(head, None) is None:
            raise UserError("Two arrows lead to one node of this graph, so it is not a tree.")
        side = "false" if nodes[tail].below else "true"  # scikit-learn labels only the first two
        nodes[tail].below.append(Line(_plain(label) or side, below=[nodes[head]]))
    return list(roots.values())


def _node_text(label: str) -> str:
    if bold := re.search("<b>(.*?)</b>", label):
        return _plain(bold[1])
    first, *rest = re.split(r"\\n|\n|<br/>", label)
    if rest and not re.search("<=|&le;", first) and re.match(r"(gini|entropy|samples) =", first):
        # A leaf of scikit-learn's. Without class_names, it has only the count of each class.
        if rest[-1].startswith("class = "):
            return _plain(rest[-1])
        counts = list(map(float, re.findall(r"\d+\.?\d*", label.partition("value =")[2])))
        return str(counts.index(max(counts))) if counts else ""
    return _plain(first)


def _plain(label: str) -> str:
    return unescape(label.replace("\\\\", "\\")).strip()
