"""Text as an outline: its lines, each with the lines that are nested in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape

from id3core.data.dataset import MISSING_TEXT
from id3core.errors import UserError
from id3core.learn.signs import COMPARISON
from id3core.teach.compare.read.nested import Group, longest_dictionary
from id3core.teach.compare.read.words import Words

LONGEST_LINE = 2_000  # of indented text, after the indentation


@dataclass(eq=False, repr=False)
class Line:
    text: str
    number: int = 0  # 0 where the text is not laid out in lines
    below: list["Line"] = field(default_factory=list)
    after_blank: bool = False


def outlines(text: str, words: Words) -> Iterator[list[Line]]:
    """The ways to see the text as an outline, the likeliest first."""
    text = re.sub(r"\x1b\[[\d;]*m", "", text)  # a terminal's colours
    if re.search(r"^[ \t]*(graph|flowchart) (TD|TB|LR)\b", text, re.M):
        yield _graph(*_mermaid(text))
    elif graph := re.search(r"^[ \t]*(strict )?digraph\b[^{]{0,100}\{.*\}", text, re.M | re.S):
        from id3core.render.run_graphviz import parsed

        yield _graph(*parsed(graph[0]))
    elif re.match(r"\s*(\{|[(\[]['\"].*?['\"],\s*\{)", text) or re.search(
        r"\{[^{}:]*:(?:[^{}]*:)?\s*[{\[](?!\d)", text
    ):
        yield _dictionary(longest_dictionary(text))
    else:
        lines = list(_numbered(text, words))
        margin = _MARGIN if any(map(words.has, "-+*")) else _MARGIN_WITH_BULLETS
        yield _indented(lines, margin, words)
        yield _indented(lines, _BLANK_MARGIN, words)
        yield _indented(lines, margin, words, slack=1)


# Indented text

_DRAWING = (
    r"[\s|¦°\u2500-\u257f]|[-=_~*+#.:`\\]{2,}>*|[-=]>|>(?!\s*[-=.\d])|[→↳⇒]|:(?=\s\s)|[-*]\b(?!\d)"
)
_MARGIN = re.compile(rf"(?:{_DRAWING})*")
_MARGIN_WITH_BULLETS = re.compile(rf"(?:{_DRAWING}|[-+*•] )*")
_BLANK_MARGIN = re.compile(r"[\s|│]*")
_RPART = re.compile(r"\s*(\d{1,12})\) (.*?[^<> ]) +[\d.e+]+ +[\d.e+]+ (\S.*?) \([\d. e-]+\)[ *]*")


def _numbered(text: str, words: Words) -> Iterator[tuple[int, str]]:
    """The lines, with the habits of R and of Python put into plain words."""
    for number, line in enumerate(text.splitlines(), 1):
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
        elif re.match(r"\s+# ", line) and not _without_comment(line, words):
            continue
        elif re.match(r"[\s}]*((el)?if|else|return|def)\b", line):
            line = re.sub(r"\.equals\w*\(", " == (", _without_comment(line, words))
        yield number, line.expandtabs()


def _without_comment(line: str, words: Words) -> str:
    """A name such as "# rooms" starts no comment."""
    for found in re.finditer(r"^\s*#|\s#(?=\s[^'\"]*$)|(?<=:)\s*#", line):
        if not words.name_length(line[found.end() - 1 :]):
            return line[: found.start()]
    return line


def _indented(
    lines: list[tuple[int, str]], margin: re.Pattern[str], words: Words, slack: int = 0
) -> list[Line]:
    """With `slack`, lines whose indentation differs by that much are still siblings."""
    above = [(-1 - slack, Line(""))]
    blank = {number for number, text in lines if not text.strip()}
    for number, text in lines:
        indent = _width(margin, text, words)
        if content := text[indent:].rstrip():
            while indent <= above[-1][0] + slack:
                above.pop()
            above[-1][1].below.append(line := Line(content, number, [], number - 1 in blank))
            above.append((indent, line))
    return above[0][1].below


def _width(margin: re.Pattern[str], text: str, words: Words) -> int:
    end = found.end() if (found := margin.match(text)) else 0
    # In "---- (3)", the last dash may be the class.
    last = text[:end].rstrip()
    counts = re.fullmatch(r"(?:[(\[](\d[^<>]*|\w+ ?= ?\d[^<>]*)[)\]])?\s*", text[end:])
    is_class = last[-1:] in ("+", "-") and words.has(last[-1])
    if is_class and counts and not words.has(counts[1] or ""):
        return len(last) - 1
    # In "-->60" and "|x| > 2", a name starts with what looked like the drawing.
    name_end = end + words.name_length(text[end:])
    for start in range(max(end - 3, 0), end):
        if not text[start].isspace() and start + words.name_length(text[start:]) > name_end:
            return start
    # In "--> 2.5", the > belongs to the threshold.
    sign, number = re.search(r"> ?$", text[:end]), re.match(r"=? ?-?\d*\.\d+\b(?![…-])", text[end:])
    return sign.start() if sign and number and name_end < end + number.end() else end


# Dictionaries, JSON and DOT

_Pair = tuple[str | Group, str | Group]  # a key and its value


def _dictionary(whole: Group) -> list[Line]:
    top = Line("")
    waiting = [(top, whole)]
    for line, group in waiting:
        keys: list[str | Group] = [""] * len(group.items)
        items = group.items
        if group.bracket == "{":
            keys, items = [key or MISSING_TEXT for key in items[::2]], items[1::2]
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


def _with_test(entries: list[_Pair]) -> list[_Pair]:
    """Joins {"feature": 2, "threshold": 1.5} into one test."""
    plain = {key: item for key, item in entries if isinstance(item, str) and item != "None"}
    name = next((key for key in plain if re.match("feature|attr|index|col", str(key))), None)
    number = next((key for key in ("threshold", "split_value", "cutoff") if key in plain), None)
    if name is None or number is None:
        return entries
    attribute = f"x[{plain[name]}]" if plain[name].isdigit() else plain[name]
    others = [entry for entry in entries if entry[0] not in (name, number)]
    return [("", f"{attribute} <= {plain[number]}"), *others]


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
    first, *rest = re.split(r"\\n|\n|<br/>", label)
    if rest and not re.search("<=|&le;", first) and re.match(r"(gini|entropy|samples) =", first):
        # A leaf of scikit-learn's. Without class_names, it has only the count of each class.
        if rest[-1].startswith("class = "):
            return _plain(rest[-1])
        counts = list(map(float, re.findall(r"\d+\.?\d*", label.partition("value =")[2])))
        return str(counts.index(max(counts))) if counts else ""
    # A test or a class may be broken over two lines, as in "Wind" and "<= 0.5".
    goes_on = rest and (first.endswith(":") or COMPARISON.match(rest[0].strip()))
    return _plain(f"{first} {rest[0]}" if goes_on else first)


def _plain(label: str) -> str:
    return unescape(label.replace("\\\\", "\\")).strip()
