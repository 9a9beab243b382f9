"""Read ID3 Lab's own exports exactly. Their form is known, so no word in them is a guess."""

import ast
import json
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from html import unescape
from itertools import pairwise
from typing import Any, cast

from id3core.data.dataset import MISSING_TEXT, Column, Dataset
from id3core.data.encode import one_hot
from id3core.errors import UserError
from id3core.learn.conditions import parse_branch
from id3core.learn.signs import NUMBER
from id3core.render.diagram import label_text
from id3core.render.text import one_line
from id3core.teach.compare.read.encoders import without_one_hot
from id3core.teach.compare.read.nested import Group, longest_dictionary
from id3core.teach.compare.read.outline import LONGEST_LINE
from id3core.teach.compare.read.words import ELSE, NO_CLASS_TEXT, Test
from id3core.teach.compare.read.written import Written

_COUNTS = re.compile(r" \([\d./e-]+\)$")
_STRING = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_IS_MISSING = rf"math\.isnan\(row\[(?:{_STRING})\]\)|row\[(?:{_STRING})\] is None"
_PYTHON_TEST = re.compile(
    rf"(not )?(math\.isnan\()?row\[({_STRING})\]\)? ?(==|!=|in|is not|is|<=|>|) ?(.*?)"
    rf"(?: or (?:{_IS_MISSING}))?"
)
_NO_BRANCH = "# no branch for this value, so the majority here"
_DAMAGE = ValueError, LookupError, TypeError, AttributeError, SyntaxError, RecursionError


def own_tree(text: str, dataset: Dataset) -> tuple[Written, Dataset] | None:
    """The tree and the table whose names it uses, or None if the text is not one of ours."""
    text = re.sub(r"\A# .* by hand .*\n", "", text.replace("\r\n", "\n")).strip("\n")
    _, read, title = next(form for form in _FORMS if re.search(form[0], text))
    if (
        read in (_text, _rules)
        and max(len(e.lstrip("| ")) for e in text.split("\n")) > LONGEST_LINE
    ):
        return None
    try:
        plain = _Table(dataset)
        root = read(text, plain)
        if plain.fits or title:
            _check_whole(root)
        is_one_hot = any(column.indicates for column in dataset.attributes)
        # The Python of a one-hot tree differs from a plain one's only by its negations.
        plain.fits &= not (
            is_one_hot and title == "Python" and not re.search(r"\] (!=|is not)", text)
        )
        if not plain.fits and (is_one_hot or re.search(" is |!=", text)):
            with suppress(UserError):  # the table has too many values to encode
                other = _Table(without_one_hot(dataset) if is_one_hot else one_hot(dataset))
                if (other_root := read(text, other)) and other.fits:
                    return other_root, other.dataset
    except _DAMAGE:
        if title:
            raise UserError(f"This starts like ID3 Lab's {title}, but is damaged.") from None
        return None
    if any([each.test.sign for each in node.branches] == [ELSE, ELSE] for node in root.walk()):
        raise UserError("This export shortens long lists of values. Use the JSON export instead.")
    # Other programs write text and dictionaries too, so those are ours only if every name fits.
    return (root, dataset) if plain.fits or title else None


def _check_whole(root: Written) -> None:
    for node in root.walk():
        words = [node.test.attribute, *node.test.values, "" if node.branches else node.label]
        if not all(isinstance(word, str) for word in words):
            raise ValueError("a name or a leaf's class is missing")


class _Table:
    """Turns what an export says into tests, and notes whether all of it is in the table."""

    def __init__(self, dataset: Dataset) -> None:
        self.dataset, self.fits = dataset, True
        self.columns = {column.name: index for index, column in enumerate(dataset.attributes)}
        self.names = _spellings(self.columns)
        self.classes = _spellings([NO_CLASS_TEXT, *dataset.classes])
        self.values: dict[str, dict[str, str]] = {}

    def label(self, text: str | None) -> str:
        self.fits &= text is None or text in self.classes
        return NO_CLASS_TEXT if text is None else self.classes.get(text, text)

    def test(self, name: str, branch: str) -> Test:
        """From an attribute, and the name or the label of a branch."""
        if name in self.names and (test := self._test(self.names[name], branch)):
            return test
        self.fits = False
        return _cut(name, branch) or Test(name, "=", (branch,))

    def condition(self, text: str) -> Test | None:
        """As in "Wind = Weak". A name may itself hold a space or a sign, so each cut is tried."""
        for cut in re.finditer(r" (?:= |in (?=\{)|is (?=missing$|known$)|(?=[≤>] ))", text):
            name, branch = self.names.get(text[: cut.start()]), text[cut.end() :]
            if cut[0] == " is " and branch == "missing":
                branch = MISSING_TEXT
            if name and (test := self._test(name, branch)):
                return test
        return None

    def _column(self, name: str) -> Column:
        return self.dataset.attributes[self.columns[name]]

    def _test(self, name: str, branch: str) -> Test | None:
        if name not in self.values:
            self.values[name] = _spellings(self._column(name).domain)
        values = self.values[name]
        if branch in values or branch == MISSING_TEXT:
            return Test(name, "=", (values.get(branch, MISSING_TEXT),))
        if self._column(name).numeric:
            return Test(name, "=", (branch,)) if branch == "known" else _cut(name, branch)
        if branch.startswith("{") and (subset := _pieces(branch[1:-1], ", ", values.get)):
            return Test(name, "=", tuple(subset))
        if re.fullmatch(r"\{.*(….*| more)\}", branch):  # a shortened list: what the other leaves
            return Test(name, ELSE)
        with suppress(UserError):  # any further kind of split
            split, number = parse_branch(self.dataset, self.columns[name], branch)
            if split.branch_name(number) == branch:
                return Test(name, "=", tuple(split.subset(number)))
        return None

    def python(self, code: str) -> Test:
        negated, is_nan, key, sign, operand = _PYTHON_TEST.fullmatch(code).groups()  # type: ignore[union-attr]
        name = ast.literal_eval(key)
        if is_nan or sign in ("<=", ">"):
            missing_or_known = "known" if negated else MISSING_TEXT
            return self.test(name, missing_or_known if is_nan else f"{sign} {operand}")
        value, holds = ast.literal_eval(operand) or MISSING_TEXT, sign not in ("!=", "is not")
        for column in self.dataset.attributes:  # the code tests the columns from before one-hot
            if column.indicates == (name, value):
                return Test(column.name, "=", (str(int(holds)),))
        values = value if sign == "in" else (value,)
        self.fits &= holds and all(self.test(name, each) for each in values)
        return Test(name, "=" if holds else "!=", tuple(values))


def _spellings(names: Collection[str]) -> dict[str, str]:
    """Each name by the ways in which it is written."""
    alike = defaultdict(list)  # a diagram shortens long names, and numbers any that then look alike
    for name in names:
        alike[_from_dot(label_text(name))].append(name)
    found = {short: group[0] for short, group in alike.items()}
    found |= {f"{s} ({at})": e for s in alike if "…" in s for at, e in enumerate(alike[s], 1)}
    return found | {spell(name): name for spell in (one_line, str) for name in names}


def _cut(name: str, branch: str) -> Test | None:
    found = re.fullmatch(rf"(<=|≤|>) (-?{NUMBER})", branch)
    return Test(name, found[1].replace("≤", "<="), (found[2],)) if found else None


def _pieces(text: str, joint: str, read: Callable[[str], Any]) -> list[Any] | None:
    """The parts of a list in which a part may itself hold the joint."""
    words = text.split(joint)
    ending_at: dict[int, tuple[int, Any]] = {}  # by where a part ends: its start, and itself
    for end in range(1, len(words) + 1):
        for start in range(max(end - 8, 0), end):
            if (not start or start in ending_at) and (part := read(joint.join(words[start:end]))):
                ending_at.setdefault(end, (start, part))
    parts, end = [], len(words)
    while end in ending_at:
        end, part = ending_at[end]
        parts.append(part)
    return parts[::-1] or None


def _text(text: str, table: _Table) -> Written:
    lines = [re.fullmatch(r"((?:\|  )*)(?:\[(\d+)\] )?(.*)", line) for line in text.split("\n")]
    rows = [(int(line[2] or len(line[1]) // 3), line[3]) for line in lines if line]
    path = [Written()]
    for number, ((depth, line), (next_depth, _)) in enumerate(pairwise([*rows, (0, "")]), 1):
        if next_depth > depth:
            test, label = table.condition(line), None
        else:
            test, label = _leaf(line, ": ", table.condition, table)
        if test is None and label and line.startswith(": ") and len(rows) == 1:
            return Written(label=label)
        if test is None:
            table.fits = False
            break
        path[depth].branches.append(node := Written(test, number, label=label))
        path[depth + 1 :] = [node]
    return path[0]


def _leaf(
    line: str, joint: str, read: Callable[[str], Any], table: _Table
) -> tuple[Any, str | None]:
    """What leads to a leaf, and its class. A student who edits the text may drop the counts."""
    label = None
    for text in (_COUNTS.sub("", line), line):
        for cut in re.finditer(f"(?={re.escape(joint)})", text):
            if name := table.classes.get(text[cut.start() + len(joint) :]):
                label = name
                if tests := read(text[: cut.start()]):
                    return tests, name
    return None, label


def _rules(text: str, table: _Table) -> Written:
    def condition(words: str) -> Test | None:
        joined = re.fullmatch(r"\((.*) or missing\)", words)  # the settings say where those rows go
        return table.condition(words) or (joined and table.condition(joined[1]))

    def conditions(start: str) -> list[Test] | None:
        return _pieces(start.removeprefix("IF ").removesuffix(" THEN"), " AND ", condition)

    root, joint = Written(), f" {one_line(table.dataset.target.name)} = "
    for number, line in enumerate(text.split("\n"), 1):
        node, (tests, label) = root, _leaf(line, joint, conditions, table)
        table.fits &= bool(tests or (label and text == line and line.startswith("ALWAYS")))
        for test in tests or ():
            node.branches.append(node := Written(test, number))
        node.label = label
    return root


def _dictionary(text: str, table: _Table) -> Written:
    root = Written()
    whole = longest_dictionary(text) if text.startswith("{") else str(ast.literal_eval(text))
    waiting: list[tuple[Written, Any]] = [(root, whole)]
    for node, item in waiting:
        if not isinstance(item, Group):
            node.label = table.label(None if item == "None" and item not in table.classes else item)
            continue
        name, branches = cast(Any, item.items)  # any other shape raises, and is not ours
        table.fits &= item.bracket == "{" and bool(branches.items) and branches.bracket == "{"
        for branch, below in zip(branches.items[::2], branches.items[1::2], strict=True):
            node.branches.append(Written(table.test(name, branch)))
            waiting.append((node.branches[-1], below))
    return root


def _json(text: str, table: _Table) -> Written:
    records = {record["id"]: record for record in json.loads(text)["nodes"]}
    nodes = {0: Written()}
    for number, record in records.items():
        if number:
            name = records[record["parent"]]["attribute"]
            tests = [table.test(name, each) for each in record.get("values", [record["branch"]])]
            node = Written(tests[0]._replace(values=sum((each.values for each in tests), ())))
            nodes[record["parent"]].branches.append(node)
            nodes[number] = node
        if record["attribute"] is None:
            nodes[number].label = table.label(record["label"])
    return nodes[0]


def _dot(text: str, table: _Table) -> Written:
    titles = dict(re.findall(r"(?m)^[ \t]*(n\d+) \[label=<.*?<b>([^<\n]*)</b>", text))
    edges = re.findall(r"(?m)^[ \t]*(n\d+) -> (n\d+) \[label=< (.*?) >", text)
    nodes = {"n0": Written()}
    for tail, head, label in edges:
        node = Written(table.test(_from_dot(titles[tail]), _from_dot(label)))
        nodes[tail].branches.append(node)
        nodes[head] = node
    for name, title in titles.items():
        if not nodes[name].branches:
            nodes[name].label = table.label(_from_dot(title))
    return nodes["n0"]


def _from_dot(label: str) -> str:
    return unescape(label.replace("\\\\", "\\"))


def _python(text: str, table: _Table) -> Written:
    """Nested ifs. After "if not", the branch goes on with no more indentation."""
    root = Written()
    by_indent = {4: root}
    lines = text[text.index("def classify(row):") :].split("\n")
    for line, following in pairwise([*lines, ""]):
        code, indent = line.strip(), len(line) - len(line.lstrip())
        if code.startswith("if "):
            goes_on = following.endswith(_NO_BRANCH)
            node = Written(table.python(code[len("if not (") : -2] if goes_on else code[3:-1]))
            by_indent[indent].branches.append(node)
            by_indent[indent if goes_on else indent + 4] = node
        elif code.startswith("return ") and not code.endswith(_NO_BRANCH):
            by_indent[indent].label = table.label(ast.literal_eval(code.removeprefix("return ")))
    return root


def _python_nodes(text: str, table: _Table) -> Written:
    """For a tree that shares rows out: a list of nodes, each followed by its branches."""
    nodes, number = {0: Written()}, -1
    for line in map(str.strip, text.partition("\nNODES = [\n")[2].partition("\n]")[0].split("\n")):
        if branch := re.fullmatch(r"\(lambda row: (.*), (\d+), \S+\),", line):
            nodes[number].branches.append(node := Written(table.python(branch[1])))
            nodes[int(branch[2])] = node
        elif line.startswith("("):
            number += 1
            if line.endswith("[]),"):
                nodes[number].label = table.label(ast.literal_eval(line[:-1])[0])
    return nodes[0]


# How each form is known, its reader, and its title if no other program writes the like.
_FORMS: Sequence[tuple[str, Callable[[str, _Table], Written], str]] = (
    (r'\A\s*\{\s*"version": 1,\s*"nodes"', _json, "JSON"),
    (r"(?m)^# Each node has its attribute or its class", _python_nodes, "Python"),
    (rf'\A"""A decision tree from ID3 Lab|{_NO_BRANCH}', _python, "Python"),
    (r"(?m)^[ \t]*n0 \[label=<<table", _dot, "DOT"),
    (r"\A(IF|ALWAYS) ", _rules, ""),
    (rf"(?s)\A(\{{['\"].*\}}|{_STRING})\Z", _dictionary, ""),
    ("", _text, ""),
)
