"""The whole tree in a code of version 1, which the posted file wrote as indented text.

The text is made of the table's own names and nothing else, so it is matched against them exactly:

    Outlook = Sunny
    |Humidity <= 77.5: Yes
    |Humidity > 77.5: ?
    Outlook in {Overcast, Rain}: Yes
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise, product

from id3core.teach.homework.menu_tree import MOST_LEVELS, MenuNode, MenuTree, Reached
from id3core.teach.homework.problems import Problem

MOST_READINGS = 16  # of a subset whose values themselves hold commas
Test = tuple[MenuNode, list[str]]  # a node with no children yet, and each branch's condition


def read_version_1_tree(text: str, problem: Problem) -> MenuTree | None:
    """None if the posted file of this problem could not have written the text."""
    root = _leaves(problem).get(text) or _split(text.split("\n"), problem, {}, 0)
    return MenuTree(root, problem) if root else None


def _leaves(problem: Problem) -> dict[str, MenuNode]:
    """By what follows the branch's condition."""
    chosen = {f": {name}": MenuNode(leaf=at) for at, name in enumerate(problem.class_choices)}
    return {": ?": MenuNode()} | chosen


def _split(lines: list[str], problem: Problem, reached: Reached, level: int) -> MenuNode | None:
    """The test that these lines describe. Its own branches have no bar before them."""
    for attribute, column in enumerate(problem.dataset.attributes):
        if level > MOST_LEVELS or not lines[0].startswith(f"{column.name} "):
            continue
        starts = [at for at, line in enumerate(lines) if line.startswith(f"{column.name} ")]
        blocks = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
        for node, conditions in _tests(attribute, blocks, problem, reached):
            if (found := _branches(conditions, blocks, problem)) is None:
                continue
            children: list[MenuNode | None] = [None] * len(conditions)
            for branch, (ending, below) in found.items():
                deeper = reached | {attribute: node.subsets[branch]} if node.subsets else reached
                child = _split(below, problem, deeper, level + 1) if below else ending
                if child is None:
                    return None
                children[branch] = child
            return replace(node, children=tuple(children))
    return None


def _branches(
    conditions: list[str], blocks: list[list[str]], problem: Problem
) -> dict[int, tuple[MenuNode, list[str]]] | None:
    """By branch, its leaf or else the lines below it. None unless every block is a branch."""
    found, waiting, leaves = {}, list(blocks), _leaves(problem)
    for branch, condition in enumerate(conditions):
        if not waiting or not waiting[0][0].startswith(condition):
            continue
        line, *below = waiting[0]
        ending = line.removeprefix(condition)
        if ending == "" or (ending in leaves and not below):
            found[branch] = leaves.get(ending, MenuNode()), [each[1:] for each in below]
            del waiting[0]
    return None if waiting else found


def _tests(
    attribute: int, blocks: list[list[str]], problem: Problem, reached: Reached
) -> Iterator[Test]:
    """Each test of the attribute that the first line could be a branch of."""
    column = problem.dataset.attributes[attribute]
    name, node = column.name, MenuNode(attribute=attribute)
    line = blocks[0][0].removeprefix(f"{name} ")
    endings = [""] if blocks[0][1:] else [*_leaves(problem), ""]
    tests = [line.removesuffix(ending) for ending in endings if line.endswith(ending)]
    values = reached.get(attribute, tuple(range(len(column.domain))))
    if column.numeric:
        for cut in (test.partition(" ")[2] for test in tests):
            threshold = "" if cut == "?" else cut
            yield replace(node, threshold=threshold), [f"{name} <= {cut}", f"{name} > {cut}"]
    elif not problem.groups_values:
        yield node, node.conditions(column)
    elif len(values) <= 2:
        node = replace(node, subsets=tuple((code,) for code in values))
        yield node, [f"{name} = {column.domain[code]}" for code in values]
    else:
        # The line is the first branch, unless the student left that one out.
        for is_first, test in product((True, False), tests):
            inside = test.removeprefix("in {").removesuffix("}")
            readings = _subsets(f"{inside}, " if inside else "", values, column.domain)
            for side in islice(readings, MOST_READINGS):
                rest = tuple(code for code in values if code not in side)
                node = replace(node, subsets=(side, rest) if is_first else (rest, side))
                yield node, node.conditions(column)


def _subsets(text: str, values: Sequence[int], domain: Sequence[str]) -> Iterator[tuple[int, ...]]:
    """Each choice of the values, in order, that gives the text when a comma follows each one."""
    if not text:
        yield ()
    for at, code in enumerate(values):
        if text.startswith(start := f"{domain[code]}, "):
            for rest in _subsets(text.removeprefix(start), values[at + 1 :], domain):
                yield code, *rest
