"""The worksheet for one pruning decision: the numbers that decide it, and the decision."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from id3core.explain import narration
from id3core.formula import PLACES, rounded
from id3core.learn.prune import Judged, judged
from id3core.learn.prune.pruner import leaves_under
from id3core.learn.tree import Path, Pruning, Tree, Verdict
from id3core.teach.marking.marker import RIGHT, Grade, Mark, unreadable, wrong
from id3core.teach.marking.typed import read_number
from id3core.teach.practice.answers import DECISION, Box, NodeAnswers

CHOICES = {
    Verdict.KEEP: "Keep the split",
    Verdict.CUT: "Cut to a leaf",
    Verdict.RAISE: "Raise the largest branch",
}
# Estimates are worked from rates that have been rounded to two places.
SLACK, RELATIVE_SLACK = 0.0015, 0.012
# A figure in a book that its own formula does not give: (the exact one, the printed one).
MISPRINTS = {(0.449, 0.46): "Witten and Frank"}


def place_of(at: int) -> Path:
    """Where a decision's answers are filed. The first is where every attempt starts."""
    return (("decision", str(at)),) if at else ()


@dataclass(frozen=True, eq=False)
class PruningSheet:
    pruning: Pruning
    at: int  # the decision's number, from 0
    places: int = PLACES

    @cached_property
    def judged(self) -> Judged:
        return judged(self.pruning, self.at, self.places)

    @cached_property
    def tree(self) -> Tree:
        """As it stands. A split that is judged as it is made has only leaves below it."""
        tree, node = self.judged.tree, self.judged.node
        if not self.pruning.early:
            return tree
        return tree.cut(np.arange(node + 1, len(tree)))

    @property
    def node(self) -> int:
        return self.judged.node  # cutting lower down leaves its number as it was

    @property
    def leaves(self) -> list[int]:
        return leaves_under(self.tree, self.node).tolist()

    @property
    def validation_rows(self) -> list[int]:
        """Those that reach the node."""
        if (validation := self.pruning.validation) is None:
            return []
        stops = self.tree.follow(validation.attributes)
        below = [node for node in set(stops.node.tolist()) if self.node in self.tree.lineage(node)]
        return np.unique(stops.row[np.isin(stops.node, below)]).tolist()

    @property
    def numbers(self) -> dict[Box, float]:
        return {Box("pruning", label=name): x for name, x in self.judged.judgement.compared.items()}

    @property
    def choices(self) -> list[str]:
        """Raising is on offer where it has a number to go by, as it has if it could win."""
        return list(CHOICES.values())[: max(2, len(self.numbers), self.judged.verdict + 1)]

    @property
    def first_box(self) -> Box:
        return next(iter(self.numbers), DECISION)

    def has(self, box: Box) -> bool:
        return box == DECISION or box in self.numbers

    def name(self, box: Box) -> str:
        name = box.label or "pruning decision"
        return name[0].lower() + name[1:]

    def question(self, box: Box) -> str:
        if box == DECISION:
            return f"What happens to the split on {self.tree.split(self.node).title}?"
        return f"Calculate the {self.name(box)}."

    def mark(self, box: Box, node: NodeAnswers) -> Mark:
        typed = node.get(box).typed
        if box == DECISION:
            return self._mark_decision(typed, node)
        if (number := read_number(typed)) is None:
            return unreadable(typed, "a number")
        exact = self.numbers[box]
        if number.rounds(exact):
            return RIGHT
        is_exactly = f"the exact value is {rounded(exact, 6)}"
        if book := MISPRINTS.get((round(exact, 3), number.value)):
            return Mark(Grade.RIGHT, f"Right, as printed in {book}; {is_exactly}.")
        if exact % 1 and number.rounds(exact, SLACK + RELATIVE_SLACK * exact):
            words = f"Right, allowing for rounding in earlier steps; {is_exactly}."
            return Mark(Grade.RIGHT, words)
        if any(map(number.rounds, self.numbers.values())):
            return wrong(["other-choice"])
        mistakes = self.tree.mistakes[self.node], self.tree.mistakes[self.leaves].sum()
        rows = self.tree.counts[self.node].sum()
        training = [*mistakes, *(each / rows for each in mistakes)]
        if len(self.numbers) > 1 and any(map(number.rounds, training)):
            return wrong(["training-error"])
        return wrong([], otherwise="Not right. The hints explain the calculation.")

    def _mark_decision(self, typed: str, node: NodeAnswers) -> Mark:
        if typed == CHOICES[self.judged.verdict]:
            return Mark(Grade.RIGHT, f"Right. {narration.verdict(self.judged)}")
        marks = {box: self.mark(box, node) for box in self.numbers}
        if astray := [box for box, mark in marks.items() if mark.verdict is Grade.WRONG]:
            advice = f"Correct the {self.name(astray[0])}, and then choose again."
            return Mark(Grade.WRONG, f"Not right. {advice}")
        return Mark(Grade.WRONG, f"Not right. {self.rule}")

    @property
    def rule(self) -> str:
        return self.judged.pruner.statement.replace("Then prune", "Prune")

    def marks(self, node: NodeAnswers) -> dict[Box, Mark]:
        boxes = [each.box for each in node.answers if each.typed and self.has(each.box)]
        return {box: self.mark(box, node) for box in boxes}
