"""Every mix of the settings, on seeded random tables, against plain calculations."""

import inspect
import math
import random
from dataclasses import replace

import numpy as np
import pytest

from id3core.data.dataset import Column
from id3core.errors import UserError
from id3core.estimator import ID3Classifier, ID3Regressor
from id3core.explain.pseudocode import current_line, pseudocode
from id3core.explain.statement import rules_in_force
from id3core.explain.steps import Beat, Steps
from id3core.learn import textbook
from id3core.learn.conditions import parse_condition
from id3core.learn.evaluation.curves import size_curves
from id3core.learn.evaluation.evaluate import evaluate
from id3core.learn.fit import fit
from id3core.learn.options import OPTIONS
from id3core.learn.prune import PRUNERS
from id3core.learn.prune.pruner import Judgement, Pruner
from id3core.learn.rules import RULE_SETS
from id3core.learn.settings import Settings
from id3core.learn.tree import Ground, Reason
from id3core.render.program import nested_dict, python_function
from id3core.render.scores import report_text
from id3core.render.step_text import step_text
from id3core.render.text import rule_lines, tree_lines
from tests.tables import bundled, dataset_of, leaves_of, random_table


def random_settings(seed, **fixed):
    rng = random.Random(seed)
    chosen = {"rules": rng.choice([name for name in RULE_SETS if name != "matlab"])}
    for name in ("criterion", "missing", "prune", "midpoints", "attribute_tie", "label_tie"):
        if rng.random() < 0.5:
            chosen[name] = rng.choice(list(OPTIONS[name].choices))
    chosen |= rng.choice([{}, {}, {"min_branch": 3}, {"max_depth": 2}])
    return Settings(**chosen | fixed)


def test_the_textbooks_recursion_grows_the_engines_tree():
    for seed in range(150):
        header, rows = random_table(seed, numeric=0, missing=0)
        examples = [dict(zip(header, row, strict=True)) for row in rows]
        values = {name: list(dict.fromkeys(each[name] for each in examples)) for name in header}
        plain = textbook.id3(examples, header[:-1], header[-1], values)
        assert nested_dict(fit(dataset_of(header, rows))) == plain


def test_whole_weights_give_the_tree_and_working_of_repeated_rows():
    for seed in range(70):
        header, rows = random_table(seed)
        rows, settings = rows[:20], random_settings(seed)
        if settings.uses("validation"):
            continue  # which draws rows at random, and so differently
        times = random.Random(seed).choices([1, 2, 5], k=len(rows))
        weighted = replace(dataset_of(header, rows), weight=Column("n", np.array(times, float)))
        repeated = dataset_of(
            header, [row for row, n in zip(rows, times, strict=True) for _ in range(n)]
        )
        ours, theirs = (Steps(fit(each, settings)) for each in (weighted, repeated))
        assert leaves_of(ours.final) == leaves_of(theirs.final), seed
        for number in {*range(1, min(len(ours), 14)), len(ours) - 1, len(ours)} - {0}:
            assert step_text(ours.at(number)) == step_text(theirs.at(number)), seed


def test_tiny_weights_grow_the_same_tree():
    dataset = bundled("play_tennis")
    light = replace(dataset, weight=Column("w", np.full(len(dataset), 1e-5)))
    assert leaves_of(fit(light)) == leaves_of(fit(dataset))


@pytest.mark.parametrize("seeds", [range(start, start + 30) for start in (0, 30, 60)])
def test_every_step_of_any_mix_agrees_with_its_tree(seeds):
    for seed in seeds:
        header, rows = random_table(seed)
        tree = fit(dataset_of(header, rows[:24]), random_settings(seed))
        assert all(line.endswith(".") for line in rules_in_force(tree.settings, tree.dataset))
        for step in Steps(tree):
            text, at = step_text(step), step.expansion
            assert not {"nan", "inf", "None"} & set(text.split()) and "0000000" not in text, seed
            assert current_line(step) in (*pseudocode(tree.settings, step), None), seed
            if step.beat is Beat.DECISION and at.reason is Reason.SPLIT:
                assert at.best.split == step.tree.split(step.node), seed
                assert step.scored == len(at.candidates)
                assert at.best.using(at.best.split).merit == pytest.approx(at.best.merit)


def test_exported_python_predicts_as_the_tree_does():
    for seed in range(120):
        header, rows = random_table(seed, missing=0.15)
        tree, scope = fit(dataset_of(header, rows), random_settings(seed)), {}
        exec(python_function(tree), scope)
        rng = random.Random(seed)
        new = [[rng.choice([cell, cell, None]) for cell in row] for row in rows]
        labels = tree.predict(dataset_of(header, rows + new).attributes)
        for row, label in zip(rows + new, labels, strict=True):
            expected = None if label < 0 else tree.dataset.classes[label]
            assert scope["classify"](dict(zip(header, row, strict=True))) == expected, seed


def test_every_condition_reads_back():
    for seed in range(60):
        tree = fit(dataset_of(*random_table(seed)), random_settings(seed))
        for node in range(1, len(tree)):
            split, branch = parse_condition(tree.dataset, tree.condition(node))
            assert split.condition(branch) == tree.condition(node)


def test_cost_complexity_gives_the_cheapest_and_then_smallest_subtree():
    for seed in range(60):
        alpha = random.Random(seed).choice([0, 0.25, 0.5, 1, 2])
        tree = fit(
            dataset_of(*random_table(seed)), Settings("cart", prune="cost_complexity", alpha=alpha)
        )

        def cheapest(node, grown=tree.grown, alpha=alpha):
            counts = grown.counts[node].tolist()
            below = [cheapest(child) for child in grown.children(node)]
            whole = tuple(map(sum, zip(*below, strict=True))) or (math.inf, 0)
            return min((sum(counts) - max(counts) + alpha, 1), whole)

        cost = tree.mistakes[tree.attribute < 0].sum() + alpha * tree.leaves
        assert (cost, tree.leaves) == cheapest(0)
        subtrees = tree.pruning.passes[0].overall
        assert (np.diff(subtrees["alpha"]) >= 0).all() and subtrees["leaves"][-1] == 1


def numbers(*rows):
    return dataset_of(["x", "y"], [[None if x is None else float(x), y] for x, y in rows])


def test_a_rule_says_when_it_also_takes_missing_values():
    table = numbers((1, "a"), (2, "a"), (3, "a"), (8, "b"), (9, "b"), (None, "a"))
    assert list(rule_lines(fit(table, Settings(missing="commonest")))) == [
        "IF (x ≤ 5.5 or missing) THEN y = a (4)",
        "IF x > 5.5 THEN y = b (2)",
    ]


def test_missing_rows_that_join_a_branch_can_move_the_best_threshold_off_a_class_change():
    table = numbers((18, "p"), (-46, "q"), (-19, "p"), (8, "p"), (None, "q"))
    best = Steps(fit(table, Settings(missing="commonest", criterion="gini"))).expansion(0).best
    assert (best.threshold, round(best.gain, 3)) == (-5.5, 0.213)


def test_a_split_of_known_from_missing_says_so():
    tree = fit(numbers((1, "a"), (2, "a"), (3, "a"), (None, "b"), (None, "b")))
    assert list(tree_lines(tree)) == ["x is known: a (3)", "x is missing: b (2)"]


def test_long_thresholds_are_shown_short_but_part_the_rows_alike():
    cells = np.random.default_rng(0).normal(size=200)
    tree = fit(numbers(*((x, "ab"[int(x * 7) % 2]) for x in cells)))
    for node in np.flatnonzero(tree.attribute >= 0):
        shown = tree.split(node).shown
        assert (
            len(shown) <= 9 and ((cells <= float(shown)) == (cells <= tree.threshold[node])).all()
        )


def test_the_settings_are_described_once_and_the_estimator_keeps_in_step():
    assert set(OPTIONS) == set(vars(Settings()))
    assert set(OPTIONS["prune"].choices) - {"none"} <= set(PRUNERS)
    parameters = inspect.signature(ID3Classifier).parameters
    for name in set(OPTIONS) - {"seed", "positive", "min_cv"}:
        assert parameters[name].default == getattr(Settings, name)
    assert inspect.signature(ID3Regressor).parameters["min_cv"].default == Settings.min_cv
    assert Settings(max_depth=3).changing(rules="c45") == Settings("c45", max_depth=3)


def test_growing_reports_each_level_and_can_be_cancelled():
    heard = []
    fit(bundled("play_tennis"), progress=lambda share, words: heard.append(share))
    assert heard == [0, pytest.approx(4 / 14)]

    def cancel(share, words):
        raise UserError("Cancelled.")

    with pytest.raises(UserError, match="Cancelled"):
        fit(bundled("iris"), progress=cancel)


def test_weighted_rows_are_scored_as_repeated_ones():
    header, rows = random_table(5)
    times = random.Random(5).choices([0, 1, 4], k=len(rows))
    times[0] = 1
    weighted = replace(dataset_of(header, rows), weight=Column("n", np.array(times, float)))
    tree = fit(weighted, Settings(max_depth=1))
    right = tree.predict(weighted.attributes) == weighted.target.cells
    result = evaluate(weighted, Settings(max_depth=1), test=weighted)
    assert result.accuracy == pytest.approx(np.average(right, weights=times))
    assert f"of {sum(times)} right" in report_text(result)


def test_the_size_curves_end_at_the_accuracy_reported():
    for seed in range(40):
        table = dataset_of(*random_table(seed, missing=0.15))
        result = evaluate(table, random_settings(seed, missing="fractional"), test=table)
        curves = size_curves(result)
        last = curves.pruning or curves.growing
        assert last.test[-1] == pytest.approx(result.accuracy), seed
        assert last.size[-1] == result.mean_nodes


def test_a_new_pruner_needs_only_its_class_and_its_name(monkeypatch):
    class Stump(Pruner):
        name, pseudocode, statement = "stump", "last, cut below the root", "Then cut it short."

        def prune(self, tree, validation):
            cut = (tree.attribute >= 0) & (tree.depth == 1)
            nodes, ground = np.flatnonzero(cut), np.full(len(tree), Ground.NUMBERS)
            return tree.cut(nodes), self.decided(tree, nodes, cut, ground)

        def judgement(self, decision, places):
            return Judgement("It is below the root")

    monkeypatch.setitem(PRUNERS, "stump", Stump)
    monkeypatch.setitem(OPTIONS["prune"].choices, "stump", "Stump")
    steps = Steps(fit(bundled("play_tennis"), Settings(prune="stump")))
    last_cut = steps.at(len(steps) - 1)
    assert steps.final.leaves == 3
    assert "It is below the root, so we cut the split on Wind to a leaf: Yes." in step_text(
        last_cut
    )
    assert pseudocode(steps.tree.settings, last_cut)[current_line(last_cut)] == Stump.pseudocode
    assert rules_in_force(steps.tree.settings, steps.tree.dataset)[-1] == Stump.statement
