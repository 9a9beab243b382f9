"""Mark one student's homework answers, following their own choices down the tree.

A script is marked once to find the student's method, and then again with that in mind.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from id3core.data.names import Vocabulary, folded
from id3core.errors import UserError
from id3core.explain.alternatives import alternatives_of
from id3core.explain.books import BOOK_TOLERANCE
from id3core.explain.expansion import Candidate, Expansion
from id3core.learn.measures import TIE
from id3core.learn.picks import Pick, Picks
from id3core.learn.signs import COMPARISON
from id3core.learn.tree import Reason, Tree
from id3core.teach.compare.difference import Difference, Parting, differences
from id3core.teach.compare.read.pasted import read_tree
from id3core.teach.homework.answers import Answer, right_answer
from id3core.teach.homework.assignment import Assignment
from id3core.teach.homework.menu_tree import MenuTree
from id3core.teach.homework.method import Given, OwnMethod, likeliest_method, second_mistake
from id3core.teach.homework.problems import MOST_WAYS, NO_CLASS_TEXT, Problem
from id3core.teach.homework.questions import HomeworkQuestion
from id3core.teach.marking import choices, marker
from id3core.teach.marking.marker import CARRIED, RIGHT, Grade, Mark
from id3core.teach.marking.mistakes import HABITS, done_with
from id3core.teach.marking.quantity import Own, Quantity
from id3core.teach.marking.tolerance import fit_of
from id3core.teach.marking.typed import Number, read_number

MOST_TREES = 200  # that are tried, of those that ties leave open
_RIGHT_METHOD = OwnMethod()
_FOLLOWS = Mark(Grade.CARRIED, "This is right for the tree that you chose.")
_OWN_TIE = Mark(Grade.RIGHT, "Right, for the attribute that you chose in a tie.")
_ROUNDED = Mark(Grade.RIGHT, "Right, if you round the steps to two decimal places.")
_UNFINISHED = Mark(Grade.WRONG, "The tree is not finished.")
_WRONG_CLASS = Mark(Grade.WRONG, "Not right. Follow the example's values to a leaf.")


def right_answers(assignment: Assignment) -> list[str]:
    return [right_answer(each, assignment.problem) for each in assignment.questions]


def mark_script(assignment: Assignment, answers: Sequence[Answer]) -> list[Mark]:
    def marked(method: OwnMethod) -> tuple["_Script", list[Mark]]:
        script = _Script(assignment.problem, method)
        asked = zip(assignment.questions, answers, strict=True)
        return script, [script.mark(*pair) for pair in asked]

    script, marks = marked(_RIGHT_METHOD)
    if any(mark != RIGHT for mark in marks) and (method := likeliest_method(script.numbers)):
        script, marks = marked(method)
    if script.paid_for and (method := second_mistake(script.numbers, script.paid_for[0])):
        _, explained = marked(method)
        # Finding a second mistake explains more, and never takes a mark away.
        pairs = zip(marks, explained, strict=True)
        marks = [old if old.credit and not new.credit else new for old, new in pairs]
    return marks


def _every_split(candidate: Candidate) -> list[Candidate]:
    """The attribute at each of its thresholds or subsets, by which a student may have scored it."""
    if not candidate.possible:
        return []
    ways, count = alternatives_of(candidate, MOST_WAYS)
    splits = [candidate.using(way.split) for way in ways if way.tried and count <= MOST_WAYS]
    expansion = candidate.expansion
    if expansion.criterion.ratio and not expansion.selection.ratio_within_attribute:
        splits = [each for each in splits if each.gain > candidate.gain - TIE]
    return splits or [candidate]


def _pick(candidate: Candidate) -> Pick:
    assert candidate.split
    return Pick.of(candidate.split)


def _best(marks: Iterable[Mark], method: str) -> Mark:
    """Where an answer can be read in several ways, the kindest, and then the best explained."""
    order = list(Grade).index
    return min(marks, key=lambda m: (order(m.verdict), method not in m.mistakes, not m.mistakes))


class _Reading(NamedTuple):
    """Choices that the student may have made. Naming an attribute leaves its threshold open."""

    picks: Picks
    strayed: bool = False  # whether ID3 could not have made them


class _Script:
    """What the student has said so far. Each answer is filed under its question's `row`."""

    def __init__(self, problem: Problem, method: OwnMethod = _RIGHT_METHOD) -> None:
        self.problem, self.method = problem, method
        self.readings = [_Reading({})]
        self.impurity: dict[int | None, str] = {}
        self.scores: dict[int | None, dict[str, str]] = {}
        self.chosen: dict[int | None, str | None] = {}
        self.numbers: list[Given] = []
        self.paid_for: list[str] = []  # the habits that have cost their one mark
        self.base_two = False  # whether an entropy of theirs was right, which rules a habit out
        self._every_split = cache(_every_split)
        self._problems: dict[frozenset, Problem] = {frozenset(): problem}

    def mark(self, question: HomeworkQuestion, typed: Answer) -> Mark:
        if question.kind == "tree" or isinstance(typed, MenuTree):
            return self._whole_tree(typed)
        marks = [self._under(each, question, typed) for each in self.readings]
        mark = _best(marks, self.method.mistake)
        explained = mark.verdict is Grade.CARRIED or self.method.mistake in mark.mistakes
        if mark.credit or explained:  # their answer shows which readings are the true ones
            pairs = zip(self.readings, marks, strict=True)
            self.readings = [r for r, m in pairs if m.credit or self.method.mistake in m.mistakes]
        self._remember(question, typed, mark)
        if mark.verdict is not Grade.RIGHT and any(each.strayed for each in self.readings):
            # Whatever tree they have grown, the key's own answer is never marked wrong.
            by_key = _Script(self.problem)._at(question.node(self.problem), question, typed)
            # With a known mistake behind it, a number that is merely near the key's is chance.
            near = question.kind in ("impurity", "score") and by_key != RIGHT
            if by_key.verdict is Grade.RIGHT and not (near and mark.mistakes):
                mark = by_key

        # A wrong base or a lost minus sign costs one mark, however many answers it runs through.
        if mark.verdict is Grade.WRONG and set(self.paid_for) & set(mark.mistakes):
            mark = CARRIED
        if question.kind == "impurity" or not self.base_two:
            self.paid_for += [name for name in mark.mistakes[:1] if name in HABITS]
        return mark

    def _grown(self, picks: Picks) -> Problem:
        new = replace(self.problem, picks=picks)  # its tree is grown only when it is asked for
        return self._problems.setdefault(frozenset(picks.items()), new)

    def _best_splits(self, candidates: Sequence[Candidate], method: OwnMethod) -> list[Candidate]:
        """The splits on these attributes that tie for first place when scored by this method."""
        running = [each for each in candidates if each.contends] or candidates
        splits = [split for each in running for split in self._every_split(each)]
        if len(splits) < 2:
            return splits
        merits = [each.merit for each in splits]
        if method.mistake:
            sign = -1 if self.problem.settings.measure.lowest_wins else 1
            merits = [sign * method.worked(Quantity.score(each)).value() for each in splits]
        top = max(merits) - method.slack
        return [split for split, merit in zip(splits, merits, strict=True) if merit > top]

    def _under(self, reading: _Reading, question: HomeworkQuestion, typed: str) -> Mark:
        mark = self._at(question.node(self._grown(reading.picks)), question, typed)
        if question.kind == "class" and mark.verdict is Grade.WRONG:
            for method in dict.fromkeys((self.method, _RIGHT_METHOD)):
                leaves = islice(self._leaves(reading.picks, question, method), MOST_TREES)
                if any(self._class(leaf, typed).credit for leaf in leaves):
                    mark = _FOLLOWS if method.mistake else _OWN_TIE
        return _FOLLOWS if reading.strayed and mark.credit else mark

    def _leaves(
        self, picks: Picks, question: HomeworkQuestion, method: OwnMethod
    ) -> Iterator[Expansion]:
        """Where the example ends, in each tree that they may have grown on from these picks."""
        end = question.node(self._grown(picks))
        for node in end.tree.lineage(end.node):
            here = Expansion(end.tree, node)
            chooses = not end.tree.is_leaf(node) or here.reason is Reason.COLLAPSED
            if chooses and (path := end.tree.path(node)) not in picks:
                for split in self._best_splits(here.candidates, method):
                    yield from self._leaves({**picks, path: _pick(split)}, question, method)
                return
        yield end

    def _at(self, expansion: Expansion, question: HomeworkQuestion, typed: str) -> Mark:
        if question.kind == "class":
            return self._class(expansion, typed)
        if question.kind == "attribute":
            return self._attribute(expansion, question, typed)
        own = Own(impurity=self.impurity.get(question.row), method=self.method.mistake)
        asked, *rivals = self._quantities(expansion, question, self.method)
        mark = marker.mark_number(typed, asked, own)
        settled = (
            mark == RIGHT or mark.verdict is Grade.CARRIED or self.method.mistake in mark.mistakes
        )
        if not settled and (number := read_number(typed)):
            # By their method, another threshold or another runner-up may come first.
            # And the marker knows one mistake at a time.
            unknown_to_it = [asked, *rivals] if self.method.habit else rivals
            workings = [self.method.worked(each) for each in unknown_to_it]
            others = (w for w in workings if abs(w.value() - asked.exact) > BOOK_TOLERANCE)
            if any(fit_of(number, each) for each in others):
                return self._by_their_method(number, expansion, question, own)
        return _ROUNDED if mark.verdict is Grade.UNSURE else mark

    def _by_their_method(
        self, number: Number, expansion: Expansion, question: HomeworkQuestion, own: Own
    ) -> Mark:
        """If the habit alone gives it, even from their own impurity, it is no second mistake."""
        if habit := self.method.habit:
            for quantity in self._quantities(expansion, question, OwnMethod(habit)):
                for start in (quantity.calculation(), quantity.calculation(own)):
                    if number.rounds(done_with(habit, start).value(), BOOK_TOLERANCE):
                        return marker.wrong([habit])
        return marker.wrong([self.method.mistake])

    def _quantities(
        self, expansion: Expansion, question: HomeworkQuestion, method: OwnMethod
    ) -> list[Quantity]:
        """What a question asks for, to someone who scores splits by this method."""
        if question.kind == "impurity" or not expansion.tied:
            return [Quantity.impurity(expansion)]
        chosen = self.chosen.get(question.row)
        asked = question.quantity(expansion, chosen)
        if not method.mistake or asked.candidate is None:
            return [asked]
        taken = expansion.candidate(chosen) or expansion.best
        others = [each for each in expansion.candidates if each is not taken]
        rivals = self._best_splits([asked.candidate] if question.attribute else others, method)
        rivals = [each for each in rivals if each is not asked.candidate]
        return [asked, *(replace(asked, candidate=each) for each in rivals)]

    def _whole_tree(self, answer: Answer) -> Mark:
        """A choice that has already cost a mark, or their method, costs nothing more here."""
        try:
            if isinstance(answer, str):
                pasted = read_tree(answer, self.problem.dataset, self.problem.settings)
                theirs, doubt = pasted.tree, pasted.doubt
            elif answer.finished:
                theirs, doubt = answer.with_rows(), ""
            else:
                return _UNFINISHED
        except UserError as error:
            return Mark(Grade.UNREADABLE, str(error))
        if (by_the_rules := self._first_fault(theirs, {}, _RIGHT_METHOD)) is None:
            return RIGHT
        ways = product(self.readings, (_RIGHT_METHOD, self.method))
        faults = [self._first_fault(theirs, reading.picks, method) for reading, method in ways]
        if None in faults:
            return _FOLLOWS
        if doubt:  # the difference may be in how the text was read
            return Mark(Grade.UNREADABLE, doubt)
        first = faults[0] if self.readings[0].strayed else by_the_rules
        assert first
        return Mark(Grade.WRONG, f"Not right. {first.words('the right tree', 'yours')}")

    def _first_fault(self, theirs: Tree, picks: Picks, method: OwnMethod) -> Difference | None:
        """Where their tree first leaves every tree that can grow on from these picks."""
        ours = self._grown(picks).tree
        for difference in differences(ours, theirs, same_rows=True):
            node, their_node = Expansion(ours, difference.nodes[0]), difference.nodes[1]
            label = theirs.class_name(their_node)
            if difference.kind is Parting.LABEL and choices.mark_label(label, node).credit:
                continue  # a tied majority
            if difference.path in picks or ours.is_leaf(node.node) or theirs.is_leaf(their_node):
                return difference
            faults = [
                self._first_fault(theirs, {**picks, difference.path: _pick(split)}, method)
                for split in self._best_splits(node.candidates, method)
                if split.name == theirs.column(their_node).name
            ]
            return None if None in faults else next(iter(faults), difference)
        return None

    def _class(self, leaf: Expansion, typed: str) -> Mark:
        tree = leaf.tree
        short = [name for name in tree.dataset.classes if folded(name[:1]) == folded(typed)]
        name: str | None = short[0] if len(short) == 1 else typed  # Y will do for Yes
        if folded(typed) in (NO_CLASS_TEXT, "none", "null"):
            name = Vocabulary(tree.dataset.classes).name(typed)
        if not tree.is_leaf(leaf.node):  # no branch has the example's value, so it stops here
            leaf = Expansion(tree.cut(np.array([leaf.node])), leaf.node)
        mark = choices.mark_label(name, leaf)
        return _WRONG_CLASS if mark.verdict is Grade.WRONG else mark

    def _attribute(self, expansion: Expansion, question: HomeworkQuestion, typed: str) -> Mark:
        names = self._named(typed, expansion)
        leaf = folded(typed) in ("leaf", "none", *map(folded, self.problem.dataset.classes))
        name = names[0] if names else None if leaf else typed
        mark = choices.mark_choice(name, expansion, self.scores.get(question.row))
        if mark.verdict is Grade.CARRIED:
            return CARRIED  # the marker's words ask for another try
        if mark.verdict is Grade.WRONG and "split-a-leaf" not in mark.mistakes:
            habit_alone = OwnMethod(self.method.habit, slack=self.method.slack)
            for method in (each for each in (habit_alone, self.method) if each.mistake):
                if name in [each.name for each in self._best_splits(expansion.candidates, method)]:
                    return marker.wrong([method.mistake])
        return mark

    def _named(self, typed: str, expansion: Expansion) -> list[str]:
        """The attributes meant, without any threshold after them."""
        names = Vocabulary([column.name for column in self.problem.dataset.attributes])
        if (whole := names.name(typed)) is not None:
            return [whole]
        parts = re.split(r"(?i)\s(?:or|and)\s|[,;/&](?!\d)", typed)
        meant = [name for part in parts if (name := names.name(COMPARISON.split(part)[0]))]
        # Naming both sides of a tie is an answer. Naming two that do not tie is a hedge.
        tied = {each.name for each in expansion.tied}
        sound = len(meant) == len(parts) and (len(meant) == 1 or tied.issuperset(meant))
        return meant if sound else []

    def _remember(self, question: HomeworkQuestion, typed: str, mark: Mark) -> None:
        expansion = question.node(self._grown(self.readings[0].picks))
        if question.kind in ("impurity", "score") and (number := read_number(typed)):
            self.numbers.append(Given(number, mark, partial(self._quantities, expansion, question)))
        if question.kind == "impurity":
            self.impurity[question.row] = typed
            self.base_two |= mark.verdict is Grade.RIGHT and expansion.impurity > 0
        elif question.kind == "score" and question.attribute:
            self.scores.setdefault(question.row, {})[question.attribute] = typed
        elif question.kind == "attribute":
            names = self._named(typed, expansion)
            self.chosen[question.row] = names[0] if names else None
            further = [new for old in self.readings for new in self._choose(old, question, names)]
            # A choice that nothing explains may be a slip of the pen, with ID3's tree below it.
            if not further or not (mark.credit or self.method.mistake in mark.mistakes):
                further += self.readings
            self.readings = further[:MOST_TREES]

    def _choose(
        self, old: _Reading, question: HomeworkQuestion, names: list[str]
    ) -> Iterator[_Reading]:
        """A reading for each split that the student may mean by naming these attributes."""
        expansion = question.node(self._grown(old.picks))
        named = [[each] for each in expansion.candidates if each.name in names]
        splits = [
            s
            for one in named
            for m in (self.method, _RIGHT_METHOD)
            for s in self._best_splits(one, m)
        ]
        path, best = (
            expansion.tree.path(expansion.node),
            self._best_splits(expansion.tied, _RIGHT_METHOD),
        )
        for pick in dict.fromkeys(map(_pick, splits)):
            yield _Reading({**old.picks, path: pick}, old.strayed or pick not in map(_pick, best))
