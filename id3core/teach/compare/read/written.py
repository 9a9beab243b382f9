"""An outline as a tree in the printout's own words, without the output around it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from id3core.errors import UserError
from id3core.teach.compare.read.outline import Line
from id3core.teach.compare.read.phrases import Said, Scanner
from id3core.teach.compare.read.words import ELSE, Test, Words, is_measure
from id3core.words import listed

MOST_NODES = 5_000
MOST_OPEN = 30  # places that a line with no indentation of its own may go back to
NO_TEST = Test("", ELSE)  # the root's
FORM = "Write one branch on each line, as in “Wind = Weak: Yes”, and indent the branches below it."


class NotRead(UserError):
    def __init__(self, why: str) -> None:
        super().__init__(f"This form is not read, or the tree is from another table. {why} {FORM}")


@dataclass(eq=False, repr=False)
class Written:
    """A node, with the test that leads to it."""

    test: Test = NO_TEST
    line: int = 0
    branches: list["Written"] = field(default_factory=list)
    label: str | None = None
    named_leaves: int = 0  # at or below it, that end in one of the table's classes
    leaves: int = 0
    doubt: str = ""  # a sign that the text was misread here, as a sentence

    def branch(self, test: Test, line: Line) -> "Written":
        self.branches.append(Written(test, line.number))
        return self.branches[-1]

    def walk(self) -> list["Written"]:
        """It and every node below it, parents first."""
        nodes = [self]
        for node in nodes:
            nodes += node.branches
        return nodes

    def first_doubt(self) -> str:
        return next((node.doubt for node in self.walk() if node.doubt), "")

    def fault(self, message: str) -> UserError:
        return UserError(f"Line {self.line:,}: {message}" if self.line else message)


class Place(NamedTuple):
    """Where the next line belongs."""

    node: Written
    attribute: str | None = None  # named already, so that a line need only give a value
    asker: Written | None = None  # the parent, if the test that leads here may be a question


def written_tree(outline: list[Line], words: Words, is_code: bool) -> Written:
    reader = _Reader(words, is_code)
    root = reader.tree(outline)
    _count_leaves(root, words)
    while len(root.branches) == 1 and _is_heading(root.branches[0], words):
        root.branches = root.branches[0].branches
    every_branch = root.branches
    root.branches = max(reader.runs(root), key=lambda run: _worth(run, words), default=[])
    if root.label is not None and not any(each.named_leaves for each in root.branches):
        root.branches = []
    kept = {node.test for node in root.walk()}
    for each in every_branch:
        is_part = each.named_leaves > 1 or (each.named_leaves and _is_named(each.test, words))
        if is_part and each.test not in kept:
            root.doubt = _not_understood(each.line, each.test.attribute)
    numbers = [node.line for node in root.walk()[1:]] or [0]
    for number, name in reader.skipped:
        if min(numbers) <= number <= max(numbers):
            root.doubt = root.doubt or _not_understood(number, name)
    if reader.prose and not root.branches:
        root.doubt = "Only one leaf was found in the text."
    if not root.branches and root.label is None:
        raise UserError(
            f"There is no tree in this text, or its form is not read. {FORM} Use the names of the "
            f"table: its attributes are {listed(words.attributes.names)}."
        )
    nodes = root.walk()
    if len(nodes) > MOST_NODES * 4:  # rules repeat the tests that they share
        raise UserError(f"This tree is over the limit of {MOST_NODES:,} nodes.")
    for node in nodes:
        if not node.branches and node.label is None:
            if doubt := root.first_doubt():
                raise NotRead(doubt)
            raise node.fault(
                f"The branch for {node.test.attribute} has no leaf. End it with a class, as in "
                "“Wind = Weak: Yes”, or indent the lines below it."
            )
    return root


class _Reader:
    def __init__(self, words: Words, is_code: bool) -> None:
        self.words, self.is_code = words, is_code
        self.waiting: list[tuple[list[Line], Place]] = []
        self.blank: set[int] = set()  # the numbers of such lines
        self.prose: set[int] = set()  # and of those that say nothing of the tree
        self.skipped: list[tuple[int, str]] = []  # such lines that name a value or a class

    def tree(self, outline: list[Line]) -> Written:
        """Everything that looks like a branch. It does not recurse, since trees may be deep."""
        root = Written()
        self.waiting.append((outline, Place(root)))
        for lines, place in self.waiting:
            reading = [self.read(lines, place, top=place.node is root)]
            while reading:
                if under_heading := next(reading[-1], None):
                    reading.append(self.read(*under_heading, top=place.node is root))
                else:
                    reading.pop()
        return root

    def read(
        self, lines: list[Line], place: Place, top: bool
    ) -> Iterator[tuple[list[Line], Place]]:
        """Lines with one indentation. A line that ends in the air is carried on by the next.

        What is nested in a line waits until its siblings are read, unless it goes on with the same
        node, as under a heading. That is yielded, to be read at once.
        """
        opened = [place]
        for line in lines:
            scanner = Scanner(line.text, self.words, bool(line.below))
            if top and (line.after_blank or line.number - 1 in self.prose):
                # Output that comes before the tree must not be left open.
                tests = scanner.phrases(opened[-1].attribute).tests
                may_go_on = opened[-1].attribute or self.is_code
                if not (may_go_on and tests and scanner.is_known(tests[0])):
                    opened[:] = [place]
            at = self._turn(scanner, line, opened, len(lines))
            said = self._settle(scanner, line, opened, at)
            if len(said.tests) > 1 and scanner.starts_with("test", "example", "sample", "query"):
                said = Said()  # a row that the program went on to classify
            end = self._follow(said, scanner, line, opened[-1])
            if (said.tests or said.label) and not end.node.doubt:
                end.node.doubt = _doubt(line, said, scanner.passed_over(said, at), end.node)
            if line.after_blank:
                self.blank.add(line.number - 1)
            if not (said.tests or said.attribute or said.label or at or scanner.wordless()):
                self.prose.add(line.number)
                self.skipped += [(line.number, name) for name in scanner.passed_over(said, 0)]
            if line.below and self._are_siblings(said, line.below[0]):
                yield line.below, opened[-1]
            elif line.below and end.node is opened[-1].node:
                yield line.below, end
            elif line.below:
                self.waiting.append((line.below, end))
            elif end.node is opened[-1].node:
                opened[-1] = end
            elif end.node.label is None:
                opened.append(end)
            is_finished = (line.below or end.node.label) and not end.attribute
            if is_finished and len(opened) > 1 and end == opened[-1]:
                opened.pop()
            del opened[1:-MOST_OPEN]

    def _are_siblings(self, said: Said, below: Line) -> bool:
        """A leaf, then another value of its attribute, indented only to line up with it."""
        if not (said.label and len(said.tests) == 1 and said.tests[0].sign == "="):
            return False
        tests = Scanner(below.text, self.words, bool(below.below)).phrases(None).tests
        if not tests or tests[0][:2] != said.tests[0][:2]:
            return False
        return not set(tests[0].values) <= set(said.tests[0].values)

    def _turn(self, scanner: Scanner, line: Line, opened: list[Place], siblings: int) -> int:
        """Take up a line that says "else", "true" or "false". Return where the rest starts."""
        if scanner.starts_with("else", "otherwise", "default"):
            while len(opened) > 1 and not _is_open(opened[-1].node):
                opened.pop()
            said = scanner.phrases(None)
            if opened[-1].node.branches and not said.tests:
                opened.append(Place(_otherwise(opened[-1].node, line)))
            return 0
        asked = [i for i, each in enumerate(opened) if each.asker and not each.attribute]
        if asked and (side := scanner.side()):
            del opened[asked[-1] + 1 :]
            node, _, asker = opened[-1]
            assert asker is not None
            opened.append(Place(node if side[0] else _otherwise(asker, line)))
            return side[1]
        # A question with no word on its two sides: the first line is for yes, the second for no.
        node, _, asker = opened[0]
        if asker and siblings == 2 and len(asker.branches) == 1 and not self.is_code:
            tests = scanner.phrases(opened[0].attribute).tests
            taken = node.label is not None or bool(node.branches)
            if taken and not (tests and _continues(node, tests[0])):
                opened.append(Place(_otherwise(asker, line)))
        return 0

    def _settle(self, scanner: Scanner, line: Line, opened: list[Place], at: int) -> Said:
        """What the line says. The open places that it does not belong to are closed."""
        said = scanner.phrases(opened[-1].attribute, at)
        under = {opened[-1].attribute: said}
        for index in reversed(range(len(opened))):
            node, attribute, _ = opened[index]
            there = under[attribute] = under.get(attribute) or scanner.phrases(attribute, at)
            if not there.tests:
                continue
            test = there.tests[0]
            is_value = self.words.values(test.attribute).look_up(test.values[0])
            is_leaf = said.label and not there.label and not there.attribute and not line.below
            if _continues(node, test) and (there.explicit or (is_value and not is_leaf)):
                del opened[index + 1 :]
                return there
        goes_on = scanner.starts_with("if", "elif", "else", "return")
        if self.is_code and goes_on and (said.tests or said.label) and _is_open(opened[-1].node):
            # What follows an "if" that returns is its "else".
            opened.append(Place(_otherwise(opened[-1].node, line)))
        return said

    def _follow(self, said: Said, scanner: Scanner, line: Line, place: Place) -> Place:
        """Add what the line says to the tree, and return where the line ends."""
        node = place.node
        for test in said.tests:
            place = Place(node.branch(test, line), asker=node if said.explicit else None)
            node = place.node
        label = said.label or (None if line.below else said.strange)
        if said.attribute:
            return place._replace(attribute=said.attribute)
        if said.strange and line.below and self._are_values(line.below, said.strange):
            return place._replace(attribute=said.strange)
        replaces_guess = said.label and not self.words.classes.look_up(node.label or "")
        is_leaf = node.test.attribute or (said.label and scanner.wordless())
        if label and is_leaf and (node.label is None or replaces_guess):
            node.label = label
        return place

    def _are_values(self, lines: list[Line], attribute: str) -> bool:
        """Whether these lines are the branches of an attribute that the table lacks."""
        said = [Scanner(e.text, self.words, bool(e.below)).phrases(attribute) for e in lines[:20]]
        return all(
            each.tests and not each.explicit and (line.below or each.label or each.strange)
            for each, line in zip(said, lines, strict=False)
        ) and (len(said) > 1 or not lines[0].number)

    def runs(self, root: Written) -> Iterator[list[Written]]:
        """The root's branches, in groups that could each be one tree."""
        run: list[Written] = []
        seen: set[Test] = set()
        for branch in sorted(root.branches, key=lambda each: each.line):
            if run and self._breaks(run[-1], branch, branch.test in seen):
                yield run
                run, seen = [], set()
            run.append(branch)
            seen.add(branch.test)
        yield run

    def _breaks(self, last: Written, branch: Written, repeated: bool) -> bool:
        gap = range(max(node.line for node in last.walk()) + 1, branch.line)
        after_prose, after_blank = (not each.isdisjoint(gap) for each in (self.prose, self.blank))
        is_other = last.test.attribute != branch.test.attribute
        if is_other and not (last.named_leaves and branch.named_leaves):
            return True
        # Rules, a line each, repeat their first tests and may have blank lines between them.
        are_rules = all(node.line == each.line for each in (last, branch) for node in each.walk())
        parted = after_blank and not (are_rules and (last.branches or branch.branches))
        return (is_other or repeated) and (after_prose or parted)


def _doubt(line: Line, said: Said, unused: list[str], node: Written) -> str:
    """Whether a line with a test or a class says more than was read from it."""
    if node.test is NO_TEST:  # a skipped branch has one value, and a row of the table has more
        unused = unused if len(unused) == 1 else []
    elif said.label and said.label != node.label:
        unused = [said.label]
    return _not_understood(line.number, unused[0]) if unused else ""


def _not_understood(line: int, name: str) -> str:
    start = f"Line {line:,}" if line else "The text"
    return f"{start} names {name} in a way that was not understood."


def _is_heading(branch: Written, words: Words) -> bool:
    """In "This is my tree", the word "is" made a test."""
    return branch.test.sign == "=" and not words.has(branch.test.attribute) and branch.leaves > 1


def _is_open(node: Written) -> bool:
    return bool(node.branches) and node.branches[-1].test.sign != ELSE


def _otherwise(node: Written, line: Line) -> Written:
    return node.branch(Test(node.branches[-1].test.attribute, ELSE), line)


def _continues(node: Written, test: Test) -> bool:
    """Whether the test is another branch of the split that the node has begun."""
    if not node.branches or node.branches[-1].test.attribute != test.attribute:
        return False
    cuts = [each for each in (test, node.branches[-1].test) if each.is_cut]
    return len(cuts) < 2 or cuts[0].values == cuts[1].values


def _count_leaves(root: Written, words: Words) -> None:
    """On the way, drop what only looked like a branch, such as "Accuracy = 0.9"."""
    for node in reversed(root.walk()):
        node.branches = [b for b in node.branches if b.leaves or _is_named(b.test, words)]
        if node.branches:
            node.leaves = sum(each.leaves for each in node.branches)
            node.named_leaves = sum(each.named_leaves for each in node.branches)
        elif node.label is not None:
            node.named_leaves = int(words.classes.look_up(node.label) is not None)
            node.leaves = node.named_leaves or int(not is_measure(node.label))


def _is_named(test: Test, words: Words) -> bool:
    if test.sign == ELSE or not words.attributes.look_up(test.attribute):
        return False
    return test.is_cut or bool(words.values(test.attribute).look_up(test.values[0]))


def _worth(run: list[Written], words: Words) -> tuple[int, int, int]:
    """The tree is the run with the most branches that end in a class."""
    distinct = {(b.test, b.label) if not b.branches else b: b for b in run}.values()
    forks = len({branch.test for branch in run}) > 1
    leaves = sum(each.leaves for each in distinct)
    return forks and leaves > 0, sum(each.named_leaves for each in distinct) + leaves, len(run)
