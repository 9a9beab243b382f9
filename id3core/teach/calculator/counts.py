"""A count table, and its calculation under each criterion."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from id3core.data.dataset import Column, Dataset
from id3core.explain import working
from id3core.explain.expansion import Candidate, Expansion
from id3core.formula import PLACES, Formula
from id3core.learn.fit import fit
from id3core.learn.settings import Settings
from id3core.render import tables
from id3core.render.formulas import formula_text
from id3core.render.step_text import table_text

# Each impurity once. The gain's working passes through the weighted impurity on its way.
CRITERIA_SHOWN = {
    "gain_ratio": "Entropy, gain and gain ratio",
    "gini": "Gini",
    "error": "Misclassification error",
}


@dataclass(frozen=True)
class Counts:
    branches: list[str]
    classes: list[str]
    table: list[list[float]]

    @cached_property
    def _dataset(self) -> Dataset:
        """A row for each cell, weighted by its count, so the working is the Step page's own."""
        branch, label = np.indices(np.shape(self.table)).reshape(2, -1)
        attribute, target = Column("A", branch, self.branches), Column("Class", label, self.classes)
        return Dataset("", (attribute,), target, weight=Column("", np.ravel(self.table)))

    def split(self, criterion: str) -> Candidate:
        tree = fit(self._dataset, Settings(criterion=criterion, max_depth=0))
        return Expansion(tree, 0).candidates[0]

    def formulas(self, criterion: str, places: int = PLACES) -> list[Formula]:
        split = self.split(criterion)
        before = working.impurity_formula(split.expansion.counts, split.expansion.criterion, places)
        if len(self.branches) == 1:
            return [before]
        branches = working.branch_formulas(split, places)
        return [before, *branches, *working.score_formulas(split, places)]

    def count_table(self) -> tables.TextTable:
        table = tables.count_table(self.split("gain"))
        rows = [row[:-1] for row in table.rows]  # the last column is one criterion's
        return replace(table, header=table.header[:-1], rows=rows, total=table.total[:-1])

    def text(self, places: int = PLACES) -> str:
        parts = [
            "\n".join([title, *(f"  {formula_text(each)}" for each in self.formulas(name, places))])
            for name, title in CRITERIA_SHOWN.items()
        ]
        return "\n\n".join([table_text(self.count_table()), *parts]) + "\n"
