"""What is said of each pruning decision is what decided it."""

import random
import re
from dataclasses import replace

import numpy as np
import pytest

import id3core
from id3core.arithmetic import calculate
from id3core.explain.narration import verdict
from id3core.formula import side_text
from id3core.learn.conditions import parse_condition
from id3core.learn.fit import fit, pruned_as_given
from id3core.learn.given import GivenNode, build
from id3core.learn.options import PRUNING_METHODS
from id3core.learn.prune import judged, standing
from id3core.learn.settings import Settings
from id3core.learn.tree import Verdict
from tests.learn.test_exercises import EXERCISES
from tests.tables import bundled, dataset_of, leaves_of, random_table


def all_judged(tree, places=3):
    return [judged(tree.pruning, at, places) for at in range(len(tree.pruning.tested))]


def tans_tree(**settings):
    file, validation = (EXERCISES / f"tan_given_tree{end}.csv" for end in ("", "_validation"))
    table = id3core.load(file, validation_set=validation)

    def split(name, zero, one):
        test = parse_condition(table, f"{name} = 0")[0]
        return GivenNode(test, children={test.values.index("0"): zero, test.values.index("1"): one})

    plus, minus = (GivenNode(label=table.classes.index(name)) for name in "+-")
    root = split("A", split("B", plus, minus), split("C", plus, minus))
    return pruned_as_given(build(table, Settings(**settings), root), table.validation)


def test_a_given_split_that_adds_mistakes_has_a_negative_alpha():
    first, second = all_judged(tans_tree(prune="cost_complexity"))
    assert first.judgement.tables[0].rows == [
        ["C (A = 1)", "3", "4", "2", "−1.000", "weakest"],
        ["A (the root)", "4", "5", "4", "−0.333", ""],
        ["B (A = 0)", "1", "1", "2", "0.000", ""],
    ]
    assert "adds 1 mistake and adds 1 leaf, which gives α = −1.000" in verdict(first)
    assert "so we cut the split on C" in verdict(first)
    assert "the weakest link, tied with 1 other split" in verdict(second)
    assert [row[-1] for row in second.judgement.tables[0].rows] == ["weakest", "tie"]


def test_c45_judges_a_given_tree_by_the_classes_at_its_leaves():
    said = [verdict(each) for each in all_judged(tans_tree(prune="pessimistic"))]
    assert "5.084 with the split and 4.251 as a leaf, so we cut the split on C" in said[1]


def test_only_the_chosen_pruner_judges_a_given_tree():
    assert tans_tree(rules="c45", prune="none").leaves == 4
    under_c45, plain = (tans_tree(rules=r, prune="reduced_error") for r in ("c45", "textbook"))
    assert leaves_of(under_c45) == leaves_of(plain) and plain.leaves == 3


def test_the_validation_rows_are_shown_with_both_predictions():
    at_b = all_judged(tans_tree(prune="reduced_error"))[0].judgement.tables[0]
    assert at_b.header == ["Validation row", "B", "Class", "Split predicts", "Leaf predicts"]
    assert at_b.rows == [["1", "0", "+", "+", "+"], ["2", "1", "+", "- (wrong)", "+"]]
    assert at_b.total == ["Mistakes", "", "", "1", "0"]


def test_a_validation_row_of_a_class_never_seen_is_shown_as_wrong():
    table = dataset_of(["x", "class"], [["p", "a"], ["q", "b"]])
    table = replace(table, validation=dataset_of(["x", "class"], [["p", "c"]]))
    (only,) = all_judged(fit(table, Settings(prune="reduced_error")))
    assert only.judgement.tables[0].rows == [["1", "p", "c", "a (wrong)", "a (wrong)"]]


def test_fractional_rows_give_plain_numbers():
    tree = fit(bundled("penguins"), Settings(missing="fractional", prune="cost_complexity"))
    said = " ".join(map(verdict, all_judged(tree)))
    assert "saves 0 mistakes" in said and "saves 1 mistake " in said
    assert not re.search(r"[-−]0 |\de-|\b1 (mistakes|leaves)|\.\d{7}", said)


def test_a_fraction_of_a_row_shows_where_its_estimate_comes_from():
    """J48 expects more mistakes of such a leaf than it has rows, so that is no error rate."""
    rows = [["p", "a"]] * 9 + [["q", "b"]] * 9 + [[None, "b"]]
    table = dataset_of(["x", "class"], [*rows, ["r", "a"], ["r", "b"]])
    weights = np.array([1.0] * len(rows) + [0.1, 0.08])
    table = replace(table, weight=replace(table.attributes[0], values=None, cells=weights))
    (only,) = all_judged(fit(table, Settings("c45", missing="commonest")))
    # 0.92 × 0.18 × (1 − 0.25^(1/0.18)) + 0.08 × 1
    assert only.judgement.tables[0].rows[2] == ["3. x = r", "0.18", "0.08", "–", "0.246"]
    method = only.judgement.methods["Estimated mistakes with the split"]
    sums = [side_text(side) for formula in method.formulas for side in formula.sides]
    assert {"1 − 0.25^(1/0.18)", "(1 − 0.08) × 0.180 + 0.08 × 1.000"} <= set(sums)
    assert any("between 0 and 1" in note for note in only.judgement.notes)


def random_pruned_tree(seed):
    """Grown, or else given with some wrong classes and some branches left out."""
    rng = random.Random(seed)
    header, rows = random_table(seed)
    table, validation = dataset_of(header, rows[:30]), dataset_of(header, rows[::-2] + rows[:1])
    settings = Settings(
        rng.choice(["textbook", "c45", "cart", "r", "weka", "zhou"]),
        missing=rng.choice(["branch", "commonest", "fractional"]),
        prune=list(PRUNING_METHODS)[1 + seed % (len(PRUNING_METHODS) - 1)],
        alpha=rng.choice([0, 0.5, 1]),
        cp=rng.choice([0.01, 0.1]),
    )
    tree = fit(replace(table, validation=validation), settings)
    if rng.random() < 0.4:
        return tree
    grown = tree.pruning.grown
    nodes = [GivenNode(None if grown.is_leaf(n) else grown.split(n)) for n in range(len(grown))]
    for node in range(1, len(grown)):
        if grown.is_leaf(node) and rng.random() < 0.3:
            nodes[node].label = rng.randrange(len(table.classes))
        if rng.random() < 0.85:
            nodes[grown.parent[node]].children[int(grown.branch[node])] = nodes[node]
    return pruned_as_given(build(table, settings, nodes[0]), validation)


def mistakes_below(tree, node, rows):
    """Found by sending the rows down the tree."""
    stops = tree.follow(rows.attributes)
    wrong = tree.label[stops.node] != rows.target.cells[stops.row]
    return stops.weight[wrong & np.isin(stops.node, tree.subtree(node))].sum()


def printed_verdict(each):
    """What a student would decide from the numbers in the sentence."""
    said, name = each.judgement.because.replace("−", "-"), each.pruner.name
    numbers = [float(n) for n in re.findall(r"(?<![\w.])-?\d+(?:\.\d+)?", said.replace("∞", "99"))]
    if name == "pessimistic":
        split, leaf, raised = [*numbers[: len(each.judgement.compared)], np.inf][:3]
        if leaf <= min(split, raised) + 0.1 + 1e-12:
            assert leaf <= min(split, raised) or "within 0.1" in said
            return Verdict.CUT
        return Verdict.RAISE if raised <= split + 0.1 + 1e-12 else Verdict.KEEP
    if name == "chi_square":
        is_below = numbers[0] < numbers[1] or ("p <" in said and numbers[0] == numbers[1])
        return Verdict.KEEP if is_below else Verdict.CUT
    if name in ("cost_complexity", "cp"):
        return Verdict.CUT if numbers[-2] <= numbers[-1] else Verdict.KEEP
    split, leaf = (numbers * 2)[-2:] if "0.001" not in said else (0, 0)
    if split == leaf:
        assert "tie" in said or name == "useless"
        return Verdict.KEEP if said.endswith("goes to the split") else Verdict.CUT
    return Verdict.KEEP if split < leaf else Verdict.CUT


def check_decision(each, validation):
    tree, node, judgement, name = each.tree, each.node, each.judgement, each.pruner.name
    assert printed_verdict(each) is each.verdict
    methods = [formula for method in judgement.methods.values() for formula in method.formulas]
    for formula in [*judgement.formulas, *judgement.details, *methods]:
        for side in map(side_text, formula.sides):
            if "…" not in side and formula.remark != "(calculated before rounding)":
                assert calculate(side).overlaps(calculate(formula.result)), (side, formula.result)
    assert judgement.methods.keys() == judgement.compared.keys()

    if name == "reduced_error":
        as_leaf = tree.cut(np.array([node]))
        expected = [mistakes_below(either, node, validation) for either in (tree, as_leaf)]
        assert list(judgement.compared.values()) == pytest.approx(expected)
    if name in ("reduced_error", "early_stop") and judgement.tables:
        table = judgement.tables[0]
        for column, total in zip((-2, -1), judgement.compared.values(), strict=True):
            weights = [float(row[-3]) if "Weight" in table.header else 1 for row in table.rows]
            cells = zip(weights, (row[column] for row in table.rows), strict=True)
            wrong = [
                w if "(" in cell else float(cell.split()[0]) for w, cell in cells if "wrong" in cell
            ]
            assert sum(wrong) == pytest.approx(total, abs=0.07)
    if name == "cost_complexity":
        alphas = {}
        for split in tree.split_nodes:
            leaves = (tree.attribute[tree.subtree(split)] < 0).sum()
            saved = tree.mistakes[split] - mistakes_below(tree, split, tree.dataset)
            alphas[split] = saved / (leaves - 1) if leaves > 1 else np.sign(round(saved, 9)) * 1e9
        alpha = np.clip(*judgement.compared.values(), -1e9, 1e9)
        assert alpha == pytest.approx(alphas[node]) == min(alphas.values())


def check_seed(seed):
    tree = random_pruned_tree(seed)
    decisions = all_judged(tree, places=1 + seed % 3)
    for each in decisions:
        check_decision(each, tree.pruning.validation)
    assert leaves_of(standing(tree.pruning, len(decisions))) == leaves_of(tree)
    return {(each.pruner.name, each.verdict) for each in decisions}


def test_each_verdict_follows_from_its_printed_numbers_which_follow_from_the_rows():
    seen = set().union(*map(check_seed, range(210)))
    names = PRUNING_METHODS.keys() - {"none"}
    assert seen >= {(name, verdict) for name in names for verdict in (Verdict.KEEP, Verdict.CUT)}
    assert ("pessimistic", Verdict.RAISE) in seen
