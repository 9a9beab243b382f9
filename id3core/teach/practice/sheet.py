"""The worksheet for one node: what it asks, and how the answers on it are marked."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from id3core.explain.alternatives import alternatives_of
from id3core.explain.expansion import Candidate, Expansion
from id3core.learn.split import Split
from id3core.teach.marking.calculation import QuantityKind
from id3core.teach.marking.choices import (
    mark_choice,
    mark_label,
    mark_score,
    mark_split,
    read_split,
    same_way,
)
from id3core.teach.marking.marker import CARRIED, Grade, Mark, mark_count, mark_number
from id3core.teach.marking.quantity import Own, Quantity
from id3core.teach.practice.answers import DECISION, Box, NodeAnswers

MOST_COUNTED = 24  # rows; in a bigger node the counts are given
MOST_COUNTED_CLASSES = 5
MOST_ATTRIBUTES = 50
MOST_BRANCHES = 40
MOST_LABELS = 20
MOST_WAYS = 24  # thresholds or subsets; of an attribute with more, the best is given
MOST_ROWS_TO_CHOOSE = 1000  # and so it is in a bigger node


@dataclass(frozen=True, eq=False)
class Sheet:
    """Its boxes, by kind:

    count, impurity    of the node, or of one branch of an attribute
    score              of an attribute's best split; `gain` and `split` lead to a gain ratio
    choice             an attribute's best threshold or subset
    way                the score of one of those, which `branch` names
    decision           the split or the leaf
    """

    expansion: Expansion
    settled: Mapping[str, Split] = field(default_factory=dict)  # choices that are marked right
    _ways: dict[str, dict[str, Candidate]] = field(default_factory=dict)

    @cached_property
    def classes(self) -> dict[str, int]:
        """Those that get a column. Of many classes, only the ones with rows here do."""
        names, counts = self.expansion.tree.dataset.classes, self.expansion.counts
        shown = range(len(names)) if len(names) <= 3 else np.flatnonzero(counts).tolist()
        return {names[index]: index for index in shown}

    @property
    def counting(self) -> bool:
        """Whether the student does the counting."""
        few_rows = 0 < len(self.expansion.rows) <= MOST_COUNTED
        return few_rows and len(self.classes) <= MOST_COUNTED_CLASSES

    @property
    def first_box(self) -> Box:
        if self.counting:
            return Box("count", label=next(iter(self.classes)))
        return Box("impurity") if self.expansion.size else DECISION

    @cached_property
    def candidates(self) -> dict[str, Candidate]:
        """In the table's order. Of very many, the best."""
        possible = tuple(each for each in self.expansion.candidates if each.possible)
        best = self.expansion.ranked(possible)[:MOST_ATTRIBUTES]
        offered = {each.name: each for each in possible if each in best}
        for name, split in self.settled.items():
            if split != offered[name].split:
                offered[name] = offered[name].using(split)
        return offered

    @property
    def labels(self) -> list[str]:
        """The classes offered for a leaf. Of very many, the commonest and the right one."""
        tree, node = self.expansion.tree, self.expansion.node
        commonest = np.argsort(-self.expansion.counts, kind="stable")[:MOST_LABELS].tolist()
        return [tree.dataset.classes[i] for i in sorted({*commonest, tree.label[node]}) if i >= 0]

    def ways(self, name: str) -> dict[str, Candidate]:
        """An attribute's thresholds or subsets by title, if the student is to choose among them."""
        if name not in self._ways:
            candidate, offered = self.expansion.candidate(name), {}
            if candidate and len(self.expansion.rows) <= MOST_ROWS_TO_CHOOSE:
                ways, count = alternatives_of(candidate, MOST_WAYS)
                plain = replace(candidate, tried=0)  # only the winner pays for the number tried
                if 1 < count <= MOST_WAYS and candidate.split in [way.split for way in ways]:
                    offered = {way.split.title: plain.using(way.split) for way in ways}
            self._ways[name] = offered  # only when it is whole, since a class shares a sheet
        return self._ways[name]

    def is_open(self, name: str) -> bool:
        """Whether this attribute's threshold or subset is still the student's to find."""
        return name not in self.settled and bool(self.ways(name))

    def title(self, name: str) -> str:
        return name if self.ways(name) else self.candidates[name].title

    def given(self, node: NodeAnswers) -> Sheet:
        """The sheet with each threshold or subset that the student has rightly chosen."""
        chosen = [each.box for each in node.answers if each.box.kind == "choice"]
        right = [b for b in chosen if self.has(b) and self.mark(b, node).verdict is Grade.RIGHT]
        splits = [way.split for box in right if (way := self._own_way(box.attribute or "", node))]
        settled = {split.name: split for split in splits if split}
        return replace(self, settled=settled) if settled else self

    def _own_way(self, name: str, node: NodeAnswers) -> Candidate | None:
        split = read_split(node.get(Box("choice", name)).typed, self.candidates[name])
        return self.ways(name).get(same_way(split, self.ways(name)) or "") if split else None

    def branches(self, name: str) -> dict[str, int]:
        """The branches to work on. Where the counts are given, empty ones need no row."""
        if self.is_open(name):
            return {}
        candidate = self.candidates[name]
        table = candidate.table
        every = self.counting and len(table) <= MOST_BRANCHES
        shown = range(len(table)) if every else np.flatnonzero(table.any(1)).tolist()
        return {candidate.branch_name(index): index for index in shown[:MOST_BRANCHES]}

    def ways_down(self) -> Iterator[tuple[str, str, str]]:
        """(attribute, branch, words) under every split alike, so that none is given away."""
        own_branch = self.expansion.tree.settings.policy.own_branch
        for name, candidate in self.candidates.items():
            for way in self.ways(name).values() or [candidate]:
                if split := way.split:
                    branches = list(range(min(split.branches, MOST_BRANCHES)))
                    yield from ((name, split.branch_name(b), split.condition(b)) for b in branches)
            if (split := candidate.split) and candidate.column.has_missing and own_branch:
                yield name, split.branch_name(split.branches), split.condition(split.branches)

    def has(self, box: Box) -> bool:
        """Whether a box, which may come from a saved file, is on this sheet."""
        if box.attribute is None:
            counted = box.kind == "count" and box.branch is None and box.label in self.classes
            has_rows = self.expansion.size > 0
            return box == DECISION or (has_rows and (counted or box == Box("impurity")))
        if box.attribute not in self.candidates:
            return False
        name, bare = box.attribute, box == Box(box.kind, box.attribute)
        match box.kind:
            case "gain" | "split" | "score":
                return bare
            case "choice":
                return bare and bool(self.ways(name))
            case "way":
                return box.branch in self.ways(name) and box.label is None
            case "count":
                return box.branch in self.branches(name) and box.label in self.classes
        return box.kind == "impurity" and box.branch in self.branches(name) and box.label is None

    def quantity(self, box: Box) -> Quantity:
        """What a box asks for. For a count, the impurity of the rows being counted."""
        if box.attribute is None:
            return Quantity.impurity(self.expansion)
        candidate = self.candidates[box.attribute]
        if box.kind == "way":
            return Quantity.way(self.ways(box.attribute)[box.branch or ""])
        if box.branch is not None:
            return Quantity.branch_impurity(candidate, self.branches(box.attribute)[box.branch])
        if box.kind in ("score", "choice"):
            return Quantity.score(candidate)
        return Quantity(QuantityKind(box.kind), self.expansion, candidate)

    def mark(self, box: Box, node: NodeAnswers) -> Mark:
        typed, name = node.get(box).typed, box.attribute or ""
        if box == DECISION:
            return self._mark_decision(typed, node)
        if box.kind == "choice":
            ways = self.ways(name)
            scores = {title: node.get(Box("way", name, title)).typed for title in ways}
            best = self.expansion.candidate(name) or self.candidates[name]
            return mark_split(typed, best, ways, scores)
        quantity = self.quantity(box)
        if box.label is not None:
            place = quantity.candidate, quantity.branch
            return mark_count(typed, self.expansion, self.classes[box.label], *place)
        own = self._own(node, None if box.kind == "way" else box.attribute)
        if box.kind not in ("score", "way"):
            return mark_number(typed, quantity, own)
        mark = mark_score(typed, quantity, own)
        way = self._own_way(name, node) if box.kind == "score" and not mark.credit else None
        if way and way.split:
            theirs = Quantity.score(self.candidates[name].using(way.split))
            return CARRIED if mark_score(typed, theirs, own).credit else mark
        return mark

    def _mark_decision(self, typed: str, node: NodeAnswers) -> Mark:
        kind, space, name = typed.partition(" ")
        if kind == "leaf":
            return mark_label(name if space else None, self.expansion, self._own(node, None))
        scores = {each: node.get(Box("score", each)).typed for each in self.candidates}
        return mark_choice(name, self.expansion, scores)

    def marks(self, node: NodeAnswers) -> dict[Box, Mark]:
        """Marked afresh each time, since putting one number right changes those built on it."""
        boxes = [each.box for each in node.answers if each.typed and self.has(each.box)]
        return {box: self.mark(box, node) for box in boxes}

    def _own(self, node: NodeAnswers, attribute: str | None) -> Own:
        branches = {} if attribute is None else self.branches(attribute)
        typed = {each.box: each.typed for each in node.answers if each.typed}

        def given(boxes: dict) -> dict:
            return {key: typed[box] for key, box in boxes.items() if box in typed}

        classes = self.classes if self.counting else {}
        cells = {
            (row, column): Box("count", attribute, branch, label)
            for branch, row in branches.items()
            for label, column in classes.items()
        }
        return Own(
            given({index: Box("count", label=label) for label, index in classes.items()}),
            typed.get(Box("impurity")),
            given(cells),
            given({row: Box("impurity", attribute, branch) for branch, row in branches.items()}),
            typed.get(Box("gain", attribute)),
            typed.get(Box("split", attribute)),
        )

    def name(self, box: Box) -> str:
        """Such as "entropy of Outlook = Sunny"."""
        if box == DECISION:
            return "split or leaf"
        quantity = self.quantity(box)
        what = quantity.name if box.label is None else f"count of {box.label}"
        if (candidate := quantity.candidate) is None:
            return f"{what} at this node"
        if box.kind == "choice":
            way = "threshold" if candidate.column.numeric else "subset"
            return f"best {way} of {candidate.name}"
        if quantity.branch is None:
            return f"{what} of {box.branch or self.title(candidate.name)}"
        word = "of" if box.label is None else "with"
        return f"{what} {word} {candidate.condition(quantity.branch)}"

    def question(self, box: Box) -> str:
        tree = self.expansion.tree
        if box == DECISION:
            algorithm = tree.settings.rule_set.algorithm
            return f"What does {algorithm} do here: split on an attribute, or make a leaf?"
        if box.kind == "score" and self.ways(box.attribute or ""):
            return f"What is the {self.name(box)}, at its best split?"
        if box.label is None:
            return f"What is the {self.name(box)}?"
        quantity, rows = self.quantity(box), "rows here"
        if quantity.candidate and quantity.branch is not None:
            rows = f"rows with {quantity.candidate.condition(quantity.branch)}"
        weighted = "" if self.expansion.weights is None else ", counting each row by its weight"
        return f"How many {rows} have {tree.dataset.target.name} = {box.label}{weighted}?"
