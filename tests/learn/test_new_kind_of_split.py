"""Adds a kind of split in just the way that `docs/architecture.md` describes."""

from dataclasses import dataclass, replace

import numpy as np
import pytest

from id3core.explain.alternatives import alternatives_of
from id3core.explain.expansion import Expansion
from id3core.explain.pseudocode import pseudocode
from id3core.explain.steps import Steps
from id3core.learn import conditions, split
from id3core.learn.fit import fit
from id3core.learn.options import OPTIONS
from id3core.learn.picks import Pick
from id3core.learn.rules import RULE_SETS, RuleSet
from id3core.learn.settings import Settings
from id3core.render.export import export
from id3core.render.program import python_function
from id3core.render.step_text import step_text
from id3core.render.walkthrough import walkthrough
from id3core.teach.compare.read.pasted import read_tree
from id3core.teach.compare.verdict import judged
from id3core.teach.marking.choices import read_split
from id3core.teach.marking.locate import expansion_at, expansion_where
from tests.tables import bundled, dataset_of, random_table


def one_against_rest(known, absent, selection):
    """Each value's table against the others', and its rank."""
    tables = np.stack([known, known.sum(-2, keepdims=True) - known], -2)
    lacking = None if absent is None else absent[..., None, :].repeat(known.shape[-2], -2)
    rank = selection.rank(tables, lacking, numeric=False)
    return tables, np.where(tables.any(-1).all(-1), rank, -np.inf)


@dataclass(frozen=True)
class OneValue(split.OnCategory):
    value: int

    pseudocode = "for its best value, and the others:", "those rows of S, all attributes"
    branches = 2

    @property
    def branch_of(self):
        return [int(code != self.value) for code in range(len(self.values))]

    def _name(self, branch):
        return f"{'not ' if branch else ''}{self.values[self.value]}"

    def _python(self, branch, cell):
        return f"{cell} {'!=' if branch else '=='} {self.values[self.value]!r}"

    def parting(self, some, others):
        alone = [side for side in (some, others) if len(side) == 1]
        return replace(self, value=alone[0][0]) if alone else self

    def ways(self, present, known):
        tables = np.stack([known, known.sum(0) - known], 1)
        return tables, lambda way: replace(self, value=int(present[way]))

    @classmethod
    def parse(cls, attribute, column, text):
        if text.startswith("not ") and text[4:] in column.domain:
            return cls(attribute, column.name, column.domain, column.domain.index(text[4:])), 1
        return None

    @classmethod
    def best_tables(cls, known, absent, selection):
        tables, rank = one_against_rest(known, absent, selection)
        best = np.take_along_axis(tables, rank.argmax(-1)[..., None, None, None], -3)
        return best[..., 0, :, :], rank.max(-1) > -np.inf

    @classmethod
    def best_splits(cls, attribute, column, nodes, selection):
        return [
            cls(attribute, column.name, column.domain, int(codes[rank[table.any(1)].argmax()]))
            for present, known, absent in nodes
            for codes, table, rank in zip(
                present, known, one_against_rest(known, absent, selection)[1], strict=True
            )
        ]


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    rules = RuleSet("one", "One value", "One value", "One against the rest.", categories=OneValue)
    monkeypatch.setattr(conditions, "KINDS", (*split.KINDS, OneValue))
    monkeypatch.setitem(RULE_SETS, "one", rules)
    monkeypatch.setitem(OPTIONS["rules"].choices, "one", rules.choice)


def test_it_is_grown_explained_and_parsed():
    tree = fit(bundled("play_tennis"), Settings("one"))
    assert tree.split(0).title == "Outlook = Overcast"
    steps = Steps(tree)
    assert "0.226" in step_text(steps.at(3))  # 0.940 - 10/14 × 1
    assert OneValue.pseudocode[0] in pseudocode(tree.settings, steps.at(3))["split"]
    assert conditions.parse_condition(tree.dataset, "Outlook = not Overcast") == (tree.split(0), 1)
    assert "== 'Overcast'" in python_function(tree)
    assert "<script" in walkthrough(steps)


def test_a_pick_of_one_value_is_grown():
    picks = {(): Pick("Outlook", subset=("Sunny",))}
    tree = fit(bundled("play_tennis"), Settings("one"), picks)
    assert tree.split(0).title == "Outlook = Sunny"
    assert tree.counts[1:3].tolist() == [[3, 2], [2, 7]]
    assert Pick.of(tree.split(0)) == picks[()]


@pytest.mark.parametrize(
    ("path", "counts"),
    [
        (["Outlook=Sunny"], [3, 2]),
        (["Outlook=not Sunny"], [2, 7]),
        (["Outlook=not Overcast", "Outlook=not Rain", "Humidity=High"], [3, 0]),
    ],
)
def test_the_marker_finds_its_nodes(path, counts):
    node = expansion_where(bundled("play_tennis"), Settings("one"), path)
    assert node.counts.tolist() == counts


def test_its_alternatives_are_listed_and_can_be_typed():
    outlook = expansion_at(bundled("play_tennis"), Settings("one"), ()).candidate("Outlook")
    ways, count = alternatives_of(outlook, 10)
    # 0.9403 less 5/14 × 0.9710 + 9/14 × 0.7642; 10/14 × 1; and 5/14 × 0.9710 + 9/14 × 0.9183
    gains = {"Outlook = Sunny": 0.1022, "Outlook = Overcast": 0.2260, "Outlook = Rain": 0.0032}
    assert {way.split.title: way.score for way in ways} == pytest.approx(gains, abs=1e-4)
    assert count == 3
    assert read_split("Rain", outlook).title == "Outlook = Rain"


@pytest.mark.parametrize("form", ["text", "json", "dict", "dot", "python", "rules"])
def test_compare_finds_its_own_export_the_same(form):
    tree = fit(bundled("play_tennis"), Settings("one"))
    pasted = read_tree(export(tree, form).decode(), tree.dataset, tree.settings)
    comparison = judged(tree, pasted, tree.dataset)
    assert (comparison.places, comparison.sound) == ([], True), comparison.words


@pytest.mark.parametrize("missing", ["branch", "commonest", "fractional"])
def test_each_step_counts_the_rows_that_growth_did(missing):
    for seed in range(15):
        tree = fit(dataset_of(*random_table(seed)), Settings("one", missing=missing, max_depth=4))
        for node in range(len(tree)):
            here = Expansion(tree, node)
            assert here.level.count(here.level.targets, len(here.counts)) == pytest.approx(
                here.counts
            )
