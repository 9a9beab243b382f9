"""A table to work by hand, and what may fairly be asked about it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

import numpy as np

from id3core.data.dataset import Array, Column, Dataset
from id3core.data.source import Source
from id3core.data.write import csv_of_columns
from id3core.errors import UserError
from id3core.explain.alternatives import alternatives_of
from id3core.explain.expansion import Expansion
from id3core.explain.statement import rules_in_force
from id3core.learn.fit import fit
from id3core.learn.grow import least_rows
from id3core.learn.picks import Picks
from id3core.learn.settings import BY_RULES, Settings
from id3core.learn.tree import Tree
from id3core.teach.marking.calculation import Calculation
from id3core.teach.marking.mistakes import mistaken
from id3core.teach.solution.extent import Extent

TASK = "Grow the tree by hand, and give numbers to three decimal places."
NO_CLASS_TEXT = "no class"
MARGIN = 0.02  # by which a split's winner leads, so that rounding by hand cannot change it
TOLERANCE = 0.003  # of a quiz that has one margin: room for rounding to three places on the way
MOST_WAYS = 40  # thresholds or subsets of one attribute that are looked at


def sheet_settings(rules: str = "textbook", criterion: str | None = None) -> Settings:
    """Homework is about growing a tree, so even C4.5's is not pruned."""
    return Settings(rules=rules, criterion=criterion or BY_RULES).unpruned


def check_rows(settings: Settings, rows: int) -> None:
    if rows < (least := least_rows(settings) or 0):
        raise UserError(
            f"The {settings.rule_set.title} rules do not split fewer than {least} rows, so a table "
            f"of {rows} rows gives a single leaf. Choose other rules, such as CART, or more rows."
        )


def column_of(name: str, texts: tuple[str, ...], numeric: bool) -> Column:
    return Column(name, np.array(texts, float)) if numeric else Column.of_texts(name, texts)


def sheet_table(dataset: Dataset, rows: Array, name: str) -> Dataset:
    """A student sees only these rows, so the values are just theirs, in the order met there."""
    *attributes, target = (
        column_of(column.name, tuple(map(column.text, rows.tolist())), column.numeric)
        for column in (*dataset.attributes, dataset.target)
    )
    return Dataset(name, tuple(attributes), target)


@dataclass(frozen=True, eq=False)
class Problem:
    dataset: Dataset
    settings: Settings
    story: str
    picks: Picks = field(default_factory=dict)  # a student's own choices

    @cached_property
    def tree(self) -> Tree:
        return fit(self.dataset, self.settings, self.picks)

    @cached_property
    def extent(self) -> Extent:
        """The steps that its worked key shows."""
        return Extent(self.tree)

    def expansion(self, node: int) -> Expansion:
        """A node of the tree as it was grown, scored once for the sifting, questions and key."""
        return self.extent.steps.expansion(int(self.tree.origin[node]))

    @property
    def splits_below_root(self) -> list[Expansion]:
        return [self.expansion(n) for n in self.tree.children(0) if not self.tree.is_leaf(n)]

    @property
    def rules(self) -> list[str]:
        return rules_in_force(self.settings, self.dataset, either_side=True)

    @property
    def groups_values(self) -> bool:
        """Whether a branch may take several values, which the student then has to choose."""
        return self.settings.rule_set.categories.groups_values

    @property
    def may_give_no_class(self) -> bool:
        return self.settings.rule_set.empty_branch == "no_class"

    @property
    def class_choices(self) -> list[str]:
        return sorted(self.dataset.classes) + ([NO_CLASS_TEXT] if self.may_give_no_class else [])

    @cached_property
    def source(self) -> Source:
        """The table as a CSV file, with the class last."""
        columns = [*self.dataset.attributes, self.dataset.target]
        return Source(self.dataset.name, csv_of_columns(columns))


def lead(expansion: Expansion) -> float:
    """How far a number would have to move for another split to win, leaving aside exact ties."""
    tied, top, average = expansion.tied, expansion.best.merit, expansion.average_gain
    leads = [top]
    for each in expansion.candidates:
        if each.possible and each not in tied:
            beaten = top - each.merit
            leads.append(beaten if average is None else max(beaten, average - each.gain))
    for winner in tied:
        ways = [way.score for way in alternatives_of(winner, MOST_WAYS)[0] if way.tried]
        ways = sorted(ways, reverse=not expansion.criterion.lowest_wins)
        if len(ways) > 1:
            leads.append(abs(ways[0] - ways[1]))
        if average is not None and sum(each.possible for each in expansion.candidates) > 1:
            leads.append(winner.gain - average)
    return min(leads)


def asks_runner_up(problem: Problem) -> bool:
    """Under rules that put some attributes out of the running, second place means little."""
    return len(problem.dataset.attributes) > 2 and not problem.expansion(0).selection.refuses_splits


def can_be_asked(problem: Problem) -> bool:
    """Whether every score that a sheet may ask for exists."""
    below = problem.splits_below_root
    if asks_runner_up(problem) and any(sum(c.possible for c in n.candidates) < 2 for n in below):
        return False
    return all(each.possible for each in problem.expansion(0).candidates)


def mistaken_numbers(right: Calculation) -> list[tuple[str, float]]:
    """(id, number) for each mistake of method that changes the result. An id may come twice."""
    return _mistaken_numbers(_in_order(right))


def _in_order(calculation: Calculation) -> Calculation:
    """Small count tables come up again and again, and more so with their order put aside."""
    step = -1 if calculation.counts[::-1] > calculation.counts else 1
    return replace(
        calculation,
        counts=calculation.counts[::step],
        table=tuple(sorted(row[::step] for row in calculation.table if any(row))),
        at_root=calculation.at_root and _in_order(calculation.at_root),
    )


@lru_cache(4096)
def _mistaken_numbers(right: Calculation) -> list[tuple[str, float]]:
    return [(each.mistake, number) for each, number in mistaken(right)]
