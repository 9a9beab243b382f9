"""Attribute importance as a table, with the calculation of each number."""

import numpy as np

from id3core.explain.narration import where
from id3core.formula import PLACES, Formula, Fraction, Term, Word, places_for, rounded, signed
from id3core.learn.importance import decreases, decreases_by_attribute, importances
from id3core.learn.tree import Tree
from id3core.render.formulas import formula_text
from id3core.render.step_text import table_text
from id3core.render.tables import TextTable
from id3core.render.text import one_line
from id3core.words import amount

MOST_ATTRIBUTES = 30  # in the table
MOST_WORKED = 8  # splits, and attributes


class Importance:
    """A decrease is given per training row, unless the impurity is itself a total."""

    def __init__(self, tree: Tree, places: int = PLACES) -> None:
        self.tree, self.measure, self.places = tree, tree.settings.measure, places
        self.rows = float(tree.sizes[0]) if self.measure.per_row else 1.0
        self.by_node = decreases(tree) / self.rows
        self.by_attribute = decreases_by_attribute(tree) / self.rows
        self.shares = importances(tree)
        self.order = np.argsort(-self.shares.round(12), kind="stable").tolist()

    def _text(self, impurity: float) -> str:
        at_root = float(self.measure.impurity(self.tree.counts[0]))
        return rounded(impurity, places_for(at_root, self.places))

    def table(self) -> TextTable:
        tree = self.tree
        splits = np.bincount(tree.attribute[tree.split_nodes], minlength=len(self.shares))

        def line(name: str, attributes: list[int]) -> list[str]:
            decrease = self._text(self.by_attribute[attributes].sum())
            share = rounded(self.shares[attributes].sum(), self.places)
            return [name, amount(splits[attributes].sum()), decrease, share]

        shown, others = self.order[:MOST_ATTRIBUTES], self.order[MOST_ATTRIBUTES:]
        rows = [line(tree.dataset.attributes[at].name, [at]) for at in shown]
        if others:
            rows.append(line(f"{len(others):,} more", others))
        return TextTable(["Attribute", "Splits", "Decrease", "Importance"], rows)

    def notes(self) -> list[str]:
        name = self.measure.impurity_name
        if not self.shares.any():
            return [f"This tree does not lower the {name}, so every importance is 0."]
        decrease = f"its {name} − the sum of its branches' {name}s"
        if self.measure.per_row:
            decrease = f"its share of the rows × (its {name} − its branches' weighted {name})"
        notes = [
            f"A split's decrease is {decrease}. An attribute's importance is the decrease of its "
            "splits, as a share of the total.",
            "This describes only this tree. An attribute that it does not use may still be useful.",
        ]
        if (self.by_node < 0).any():
            notes.append(f"A decrease is negative where a split raises the {name}.")
        if (splits := len(self.tree.split_nodes)) > MOST_WORKED:
            notes.append(f"The calculation shows the first {MOST_WORKED} of {splits:,} splits.")
        return notes

    def calculation(self) -> list[tuple[str, list[Formula]]]:
        """Formulas under their titles: the splits, the total, and then the attributes."""
        if not self.shares.any():
            return []
        tree, used = self.tree, [at for at in self.order if self.by_attribute[at]]
        parts = [
            (f"Split on {tree.column(node).name}, at {where(tree, node)}", [self._of_split(node)])
            for node in tree.split_nodes[:MOST_WORKED].tolist()
        ]
        for at in used[:MOST_WORKED]:
            parts.append((tree.dataset.attributes[at].name, self._of_attribute(at)))
        total = self._sum("Total", self.by_attribute[used].tolist())
        parts.insert(-len(used[:MOST_WORKED]), ("All the attributes' decreases", [total]))
        return parts

    def _of_split(self, node: int) -> Formula:
        size, before = self.tree.sizes[node], float(self.measure.impurity(self.tree.counts[node]))
        share = size / self.rows if self.measure.per_row else 1.0
        difference = f"{self._text(before)} − {self._text(before - self.by_node[node] / share)}"
        side: tuple[Term, ...] = ((difference,),)
        if self.measure.per_row:
            side = (Fraction(amount(size), amount(self.rows)),), (f"× ({difference})",)
        return Formula((Word("Decrease"),), (side,), self._text(self.by_node[node]))

    def _of_attribute(self, attribute: int) -> list[Formula]:
        own = self.by_node[self.tree.attribute == attribute].tolist()
        share = Fraction(self._text(sum(own)), self._text(self.by_attribute.sum()))
        result = rounded(self.shares[attribute], self.places)
        importance = Formula((Word("Importance"),), (((share,),),), result)
        return [self._sum("Decrease", own), importance] if len(own) > 1 else [importance]

    def _sum(self, name: str, numbers: list[float]) -> Formula:
        terms = signed([(self._text(number),) for number in numbers], "+")
        return Formula(
            (Word(name),), (terms,) if len(numbers) > 1 else (), self._text(sum(numbers))
        )

    def text(self) -> str:
        blocks = [table_text(self.table()), "\n".join(self.notes())]
        for title, formulas in self.calculation():
            blocks.append("\n  ".join([one_line(title), *map(formula_text, formulas)]))
        return "\n\n".join(blocks)
