"""The questions on a homework sheet.

None names the root or any other answer. A lower node is named by a row that reaches it, so the
question still has an answer in the tree of a student who chose another root.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Literal

import numpy as np

from id3core.data.dataset import Array, Column, Dataset
from id3core.errors import UserError
from id3core.explain.expansion import Expansion
from id3core.learn.tree import Reason, Tree
from id3core.teach.homework.problems import (
    NO_CLASS_TEXT,
    Problem,
    asks_runner_up,
    can_be_asked,
    column_of,
)
from id3core.teach.homework.themes import TOPICS
from id3core.teach.marking.quantity import Quantity
from id3core.words import listed

AnswerKind = Literal["impurity", "score", "attribute", "class", "tree"]
MOST_EXAMPLES = 10_000  # combinations of values from which the case to classify is chosen


@dataclass(frozen=True)
class HomeworkQuestion:
    title: str  # its column in the answer spreadsheet, after the number
    text: str
    kind: AnswerKind
    row: int | None = None  # asks about the root's child that this row reaches; None is the root
    attribute: str | None = None  # whose score; None is the best besides the student's choice
    example: tuple[str, ...] = ()  # a value for each attribute

    def node(self, problem: Problem) -> Expansion:
        """The node of the problem's tree that the question is about."""
        tree = problem.tree
        if self.example:
            # In the finished tree, since C4.5 removes some splits after it has grown them.
            return Expansion(tree, int(tree.route(_columns(tree.dataset, [self.example]))[0]))
        below = map(problem.expansion, () if self.row is None else tree.children(0))
        return next((child for child in below if self.row in child.rows), problem.expansion(0))

    def quantity(self, expansion: Expansion, chosen: str | None = None) -> Quantity:
        if self.kind == "impurity":
            return Quantity.impurity(expansion)
        taken = expansion.candidate(chosen) or expansion.best
        others = [each for each in expansion.ranked(expansion.candidates) if each is not taken]
        return Quantity.score(expansion.candidate(self.attribute) or [*others, taken][0])


def questions_for(
    problem: Problem, random: np.random.Generator, topics: Collection[str]
) -> tuple[HomeworkQuestion, ...]:
    if not topics or not set(topics) <= set(TOPICS):
        raise UserError(f"Choose one or more of these questions: {listed(list(TOPICS))}.")
    if "below" in topics:
        topics = {*topics, "root"}  # those questions follow a branch from the student's own root
    barred = [each.name for each in problem.expansion(0).candidates if not each.possible]
    if barred and "scores" in topics:
        raise UserError(
            f"These rules allow no split on {listed(barred)}, so there is no score to ask for. "
            "Leave that out of the table, or do not ask for each attribute's score."
        )
    by_topic = _all_questions(problem, random)
    if questions := [each for topic in TOPICS if topic in topics for each in by_topic[topic]]:
        return tuple(questions)
    raise UserError("The tree has no split below the root. Choose other questions.")


def _all_questions(
    problem: Problem, random: np.random.Generator
) -> dict[str, list[HomeworkQuestion]]:
    tree, root, dataset = problem.tree, problem.expansion(0), problem.dataset
    impurity, score = root.criterion.impurity_name, root.criterion.score_name
    whole = f"What is the {impurity} of the whole table?"
    scores = []
    for column in dataset.attributes:
        at_best = ", at its best threshold" if column.numeric else ""
        if tree.settings.rule_set.categories.reusable and len(column.domain) > 2:
            at_best = ", for its best two-way split"
        text = f"What is the {score} of {column.name} at the root{at_best}?"
        scores.append(HomeworkQuestion(score, text, "score", attribute=column.name))

    splits = problem.splits_below_root
    ties = [split for split in splits if len(split.tied) > 1]
    below = []
    if splits:
        row = _telling_row(root, np.concatenate([split.rows for split in ties or splits]), random)
        follow = f"Follow row {row + 1} one branch down from your root."
        text = f"{follow} What is the {impurity} of all the rows at that node?"
        below.append(HomeworkQuestion(f"{impurity} below", text, "impurity", row))
        text = "Which attribute is tested there?"
        below.append(HomeworkQuestion("attribute below", text, "attribute", row))
    if splits and asks_runner_up(problem) and can_be_asked(problem):
        # The winner's own gain would often just repeat the entropy, since its branches are pure.
        text = f"Of the other attributes there, what is the {root.criterion.best} {score}?"
        below.append(HomeworkQuestion("runner-up below", text, "score", row))

    example = _example(tree, {split.node for split in ties}, random)
    values = [f"{c.name} = {value}" for c, value in zip(dataset.attributes, example, strict=True)]
    text = f"Which class does your finished tree give to {listed(values)}?"
    if problem.may_give_no_class:
        text += f" If it gives none, write “{NO_CLASS_TEXT}”."
    return {
        "impurity": [HomeworkQuestion(impurity, whole, "impurity")],
        "scores": scores,
        "root": [HomeworkQuestion("root", "Which attribute is at the root?", "attribute")],
        "below": below,
        "class": [HomeworkQuestion("class", text, "class", example=example)],
        "tree": [HomeworkQuestion("tree", "What is your finished tree?", "tree")],
    }


def _telling_row(root: Expansion, rows: Array, random: np.random.Generator) -> int:
    """A row whose branch is mixed under as many roots as can be, so that it rules out few."""
    mixed = np.zeros(len(root.rows))
    for candidate in (each for each in root.candidates if each.split):
        groups = candidate.rows_by_branch(len(candidate.table), len(mixed))
        for counts, group in zip(candidate.table, groups, strict=True):
            mixed[group] += np.count_nonzero(counts) > 1
    return int(max(random.permutation(rows), key=mixed.__getitem__))


def _example(tree: Tree, ties: set[int], random: np.random.Generator) -> tuple[str, ...]:
    """A case to classify. It passes no tie, and if it can, it is new and ends at an empty leaf."""
    columns = tree.dataset.attributes
    rows = [tuple(column.text(row) for column in columns) for row in range(len(tree.dataset))]
    choices = [
        [v for v in dict.fromkeys(values) if not column.numeric or float(v) not in tree.threshold]
        for column, values in zip(columns, zip(*rows, strict=True), strict=True)
    ]
    if prod(map(len, choices)) <= MOST_EXAMPLES:
        examples = list(product(*choices))
    else:
        drawn = (random.choice(values, MOST_EXAMPLES).tolist() for values in choices)
        examples = list(zip(*drawn, strict=True))
    leaves = tree.route(_columns(tree.dataset, examples))
    clear = [ties.isdisjoint(tree.lineage(node)) for node in range(len(tree))]
    ends = (tree.attribute < 0).tolist()
    empty, seen = (tree.reason == Reason.EMPTY).tolist(), set(rows)

    def worth(index: int) -> tuple[bool, bool, bool, bool, int]:
        leaf = leaves[index]  # or a split, if that has no branch for the example
        return ends[leaf], clear[leaf], empty[leaf], examples[index] not in seen, tree.depth[leaf]

    return examples[max(random.permutation(len(examples)), key=worth)]


def _columns(dataset: Dataset, examples: list[tuple[str, ...]]) -> list[Column]:
    cells = zip(dataset.attributes, zip(*examples, strict=True), strict=True)
    return [column_of(column.name, texts, column.numeric) for column, texts in cells]
