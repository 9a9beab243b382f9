"""Trees that predict a number, against books, other programs and exact arithmetic."""

import csv
import random
import re
import statistics
import subprocess
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

from id3core.data.dataset import Column, Dataset
from id3core.errors import UserError
from id3core.formula import number_in
from id3core.learn.counting.scoring import Scorer
from id3core.learn.fit import fit
from id3core.learn.measures import NUMBER_CRITERIA
from id3core.learn.missing import POLICIES
from id3core.learn.options import OPTIONS
from id3core.learn.picks import Pick
from id3core.learn.prune import judged, pruners
from id3core.learn.rules import NUMBER_RULE_SETS, RULE_SETS
from id3core.learn.settings import Settings, check_offered
from id3core.learn.tree import Reason, Verdict
from tests.learn.test_exercises import EXERCISES, near
from tests.learn.test_successors import write
from tests.programs import program
from tests.tables import bundled, dataset_of, random_table


def exercise(name):
    header, *rows = csv.reader((EXERCISES / f"{name}.csv").read_text().splitlines())
    rows = [[float(cell) if cell[0].isdigit() else cell for cell in row] for row in rows]
    return dataset_of(header, rows)


def root_gains(dataset, settings):
    settings = settings.suited(dataset)
    root = settings.target.root(dataset.target, dataset.weights)
    scorer = Scorer(dataset, settings, settings.selection(dataset))
    return scorer.score_attributes(root, np.ones((1, len(dataset.attributes)), bool)).gain[:, 0]


def leaf_means(tree):
    leaves = np.flatnonzero(tree.attribute < 0)
    return {" ".join(name for _, name in tree.path(leaf)): tree.label[leaf] for leaf in leaves}


def shape(tree):
    return [tree.path(node) for node in range(len(tree))]


def number_table(seed, missing=0.1):
    """Few distinct values, so that ties and pure nodes are common."""
    header, rows = random_table(seed, missing=missing)
    rng = random.Random(seed)
    return header, [[*row[:-1], float(rng.randint(0, 2 + seed % 9))] for row in rows]


def with_target(dataset, cells):
    return replace(dataset, target=Column("y", cells))


# Published answers


def test_hours_played_by_standard_deviation_reduction():
    dataset = exercise("hours_played")
    tree = fit(dataset, Settings(min_cv=0.1, min_rows=4))
    assert [tree.label[0], tree.settings.measure.impurity(tree.counts[0])] == near(
        [39.786, 9.321], 3
    )
    assert root_gains(dataset, Settings()) == near([1.662, 0.480, 0.272, 0.282], 3)
    expected = {"Overcast": 46.25, "Rainy FALSE": 47.667, "Rainy TRUE": 26.5}
    expected |= {"Sunny Hot": 27.5, "Sunny Mild": 41.5, "Sunny Cool": 38}
    assert leaf_means(tree) == near(expected, 3)
    assert tree.reason[tree.find((("Outlook", "Overcast"),))] == Reason.LOW_VARIATION


def test_bike_rentals_by_the_lowest_weighted_variance():
    dataset, settings = exercise("bike_rentals"), Settings(criterion="variance")
    before = statistics.variance(dataset.target.cells)
    assert before - root_gains(dataset, settings) == near([1_379_331.333, 2_551_813.333], 3)
    assert fit(dataset, settings).column(0).name == "Season"


def test_li_hangs_least_squares_tree():
    tree = fit(exercise("li_least_squares"), Settings("cart", max_depth=2))
    assert tree.mistakes[:3] == near([27.632, 1.058, 2.301], 3)
    assert tree.threshold[:3].tolist() == [5.5, 3.5, 7.5]
    assert tree.label[3:] == near([4.72, 5.57, 7.475, 8.643], 3)


def test_a_leaf_predicts_its_mean():
    assert leaf_means(fit(exercise("leaf_means"))) == pytest.approx({"L": 7.2, "R": 10})


# Exact arithmetic

SPREAD = {
    "sdr": lambda values: len(values) * statistics.pstdev(values),
    "squared_error": lambda values: len(values) * statistics.pvariance(values),
    "variance": lambda values: len(values) * statistics.variance(values) if values[1:] else 0,
}


def plain_splits(rows, attribute):
    """Each split of some rows on one attribute, as the branches that have rows."""
    values = sorted({row[attribute] for row in rows})
    if isinstance(values[0], str):
        return [[[row for row in rows if row[attribute] == value] for value in values]]
    return [
        [[row for row in rows if (row[attribute] > value) == side] for side in (False, True)]
        for value in values[:-1]
    ]


@pytest.mark.parametrize("criterion", NUMBER_CRITERIA)
def test_each_split_is_the_first_of_the_best_by_exact_arithmetic(criterion):
    def left_by(branches):
        return sum(SPREAD[criterion]([Fraction(row[-1]) for row in each]) for each in branches)

    for seed in range(12):
        header, rows = number_table(seed, missing=0)
        tree = fit(dataset_of(header, rows), Settings(criterion=criterion))
        ends = [tree.lineage(leaf) for leaf in tree.route(tree.dataset.attributes)]
        for node in np.flatnonzero(tree.sizes):
            here = [row for row, nodes in zip(rows, ends, strict=True) if node in nodes]
            assert tree.label[node] == pytest.approx(statistics.mean(row[-1] for row in here))
            assert (tree.reason[node] == Reason.PURE) == (len({row[-1] for row in here}) == 1)
            if tree.is_leaf(node):
                continue
            above = map(tree.split, tree.lineage(node)[:-1])
            used = {split.attribute for split in above if not split.reusable}
            splits = [
                (left_by(branches), attribute, len(branches[0]))
                for attribute in sorted(set(range(len(header) - 1)) - used)
                for branches in plain_splits(here, attribute)
            ]
            least = min(splits)[0]
            _, attribute, below = next(each for each in splits if each[0] <= least + 1e-9)
            assert tree.attribute[node] == attribute
            assert not tree.column(node).numeric or tree.sizes[tree.children(node)[0]] == below


def mixed_settings(seed):
    rng = random.Random(seed)
    return Settings(
        rng.choice(["textbook", "cart", "zhou"]),
        criterion=rng.choice(list(NUMBER_CRITERIA)),
        missing=rng.choice(list(POLICIES)),
        min_branch=rng.choice([0, 0, 2]),
        prune=rng.choice(["none", "cp", "cost_complexity"]),
    )


@pytest.mark.parametrize("seed", range(20))
def test_the_tree_does_not_depend_on_the_targets_scale_or_origin(seed):
    dataset, settings = dataset_of(*number_table(seed)), mixed_settings(seed)
    tree = fit(dataset, settings)
    for scale, origin in ((1, 1_000_000_001.5), (1e-20, 0), (-3e15, 0)):
        moved = with_target(dataset, dataset.target.cells * scale + origin)
        other = fit(moved, settings.changing(alpha=min(settings.alpha * scale**2, 2**52)))
        if settings.prune != "cost_complexity" or abs(scale) <= 1:
            assert shape(other) == shape(tree)
        assert shape(other.grown) == shape(tree.grown)
        assert other.grown.mistakes / scale**2 == pytest.approx(tree.grown.mistakes, 1e-12, 1e-12)


@pytest.mark.parametrize("criterion", NUMBER_CRITERIA)
def test_close_values_far_from_the_others_get_the_subtree_that_they_would_alone(criterion):
    rng = np.random.default_rng(0)
    x, small = rng.random((2, 60)), rng.integers(0, 1000, 60) / 2**20
    alone = Dataset("t", (Column("a", x[0]), Column("b", x[1])), Column("y", small))
    far = Column.of_texts("far", ["no"] * 60 + ["yes"] * 60)
    twice = alone.take(np.tile(np.arange(60), 2))
    y = np.append(rng.normal(0, 1e7, 60), small + 1e9)
    both = Dataset("t", (*twice.attributes, far), Column("y", y))
    settings = Settings(criterion=criterion)
    below = [path[1:] for path in shape(fit(both, settings)) if path[:1] == (("far", "yes"),)]
    assert below == shape(fit(alone, settings))
    assert fit(both, settings).predict(both.attributes).tolist() == y.tolist()


@pytest.mark.parametrize("criterion", NUMBER_CRITERIA)
def test_attributes_that_make_the_same_branches_tie_in_a_large_node(criterion):
    rng = np.random.default_rng(0)
    side = rng.random(5000) < 0.3
    columns = (
        Column("category", side.astype(np.int8), ("p", "q")),
        Column("number", side + rng.random(5000) / 2),
        Column("mirrored", -1.0 * side),
    )
    for first in range(3):
        dataset = Dataset("t", columns[first:] + columns[:first], Column("y", 0.1 + side * 0.77))
        assert fit(dataset, Settings(criterion=criterion)).attribute.tolist() == [0, -1, -1]


@pytest.mark.parametrize("seed", range(10))
def test_weights_are_repeated_rows(seed):
    dataset, settings = dataset_of(*number_table(seed)), mixed_settings(seed)
    weights = np.random.default_rng(seed).integers(1, 4, len(dataset))
    weights[0] = 1
    weighted = fit(replace(dataset, weight=Column("w", weights * 1.0)), settings)
    repeated = fit(dataset.take(np.arange(len(dataset)).repeat(weights)), settings)
    assert shape(weighted) == shape(repeated)
    assert weighted.label == pytest.approx(repeated.label)


def test_a_row_with_a_missing_value_is_shared_and_predicted_by_the_weighted_mean():
    dataset = dataset_of(["a", "y"], [["p", 1.0], ["p", 3.0], ["p", 5.0], ["q", 10.0], [None, 6.0]])
    tree = fit(dataset, Settings(missing="fractional"))
    p, q = (9 + 0.75 * 6) / 3.75, (10 + 0.25 * 6) / 1.25
    assert tree.predict(dataset.attributes) == pytest.approx([p, p, p, q, 0.75 * p + 0.25 * q])


def test_a_students_split_and_an_empty_branch():
    picks = {(): Pick("Temperature"), (("Temperature", "Hot"),): Pick("Outlook")}
    means = leaf_means(fit(exercise("hours_played"), Settings(max_depth=2), picks))
    assert [means["Hot Sunny"], means["Hot Rainy"]] == [(25 + 30) / 2, (25 + 30 + 46 + 44) / 4]


# Other programs


def fresh_table(seed, size):
    """Numbers that single precision holds, since scikit-learn rounds its attributes to that."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(size, 4)).astype(np.float32).astype(float)
    y = x[:, 0] * x[:, 1] + 2 * (x[:, 2] > 0) + rng.normal(0, 0.5, size)
    return x, y, Dataset("t", tuple(map(Column, "abcd", x.T)), Column("y", y))


def same_groups(ours, theirs):
    return len(set(zip(ours, theirs, strict=True))) == len(set(ours)) == len(set(theirs))


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({}, {}),
        ({"max_depth": 5}, {"max_depth": 5}),
        ({"min_branch": 6, "min_rows": 15}, {"min_samples_leaf": 6, "min_samples_split": 15}),
        ({"prune": "cost_complexity", "alpha": 2.0}, {"ccp_alpha": 2 / 400}),
    ],
)
def test_scikit_learn_itself_gives_the_same_tree(ours, theirs):
    x, y, dataset = fresh_table(len(str(ours)), 400)
    tree = fit(dataset, Settings("sklearn", **ours))
    peer = DecisionTreeRegressor(random_state=0, **theirs).fit(x, y)
    assert same_groups(tree.route(dataset.attributes), peer.apply(x))
    assert tree.predict(dataset.attributes) == pytest.approx(peer.predict(x))
    assert np.sort(tree.label) == pytest.approx(np.sort(peer.tree_.value.ravel()))
    # In a node of a few rows, several attributes may make the same two groups.
    large = tree.threshold[(tree.sizes > 30) & (tree.attribute >= 0)]
    their_large = (peer.tree_.n_node_samples > 30) & (peer.tree_.feature >= 0)
    assert np.isin(large.round(6), peer.tree_.threshold[their_large].round(6)).mean() > 0.9


RPART = """
library(rpart)
for (file in commandArgs(TRUE)) {
  tree <- rpart(y ~ ., read.csv(file, stringsAsFactors = TRUE), xval = 0)
  cat(paste0(tree$where, ":", predict(tree)), "\\n")
}
"""


def test_rpart_itself_gives_the_same_leaves_by_default(tmp_path):
    header, tables = [*"abcd", "kind", "y"], []
    for seed in range(16):
        x, y, _ = fresh_table(seed, [45, 90, 200, 500][seed % 4])
        kind = np.random.default_rng(seed).integers(0, [5, 9, 15][seed % 3], len(y))
        columns = *x.T.tolist(), [f"k{each}" for each in kind], (y + kind % 4 / 2).tolist()
        tables.append(list(zip(*columns, strict=True)))
    files = [
        write(tmp_path / f"{at}.csv", [",".join(header)], t, "") for at, t in enumerate(tables)
    ]
    (tmp_path / "grow.r").write_text(RPART)
    command = [program("Rscript", "R"), tmp_path / "grow.r", *files]
    lines = subprocess.check_output(command, text=True).splitlines()
    for rows, line in zip(tables, lines, strict=True):
        dataset, theirs = dataset_of(header, rows), line.split()
        tree = fit(dataset, Settings("rpart"))
        assert same_groups(tree.route(dataset.attributes), theirs)
        means = [float(leaf.partition(":")[2]) for leaf in theirs]
        assert tree.predict(dataset.attributes) == pytest.approx(means)


# Pruning


@pytest.mark.parametrize("scale", [1, 1e-4, 1e6])
@pytest.mark.parametrize("prune", ["reduced_error", "early_stop"])
def test_validation_pruning_compares_and_prints_the_squared_errors(prune, scale):
    _, y, dataset = fresh_table(1, 45)
    tree = fit(with_target(dataset, y * scale), Settings("cart", prune=prune, max_depth=3))
    rows = tree.pruning.validation
    assert set(tree.pruning.verdict) == {Verdict.CUT, Verdict.KEEP}
    for at in range(len(tree.pruning.tested)):
        before, node, _, verdict, judgement = judged(tree.pruning, at, 3)
        if prune == "early_stop":
            before = before.cut(np.array(before.children(node)))
        here = [node in before.lineage(leaf) for leaf in before.route(rows.attributes)]
        split, leaf = (
            ((each.predict(rows.attributes) - rows.target.cells)[here] ** 2).sum()
            for each in (before, before.cut(np.array([node])))
        )
        assert (verdict is Verdict.CUT) == (leaf <= split)
        printed = list(map(number_in, re.findall(r"[\d,]+\.\d+", judgement.because)))
        assert printed == (
            pytest.approx([split, leaf], abs=0.05 * max(split, leaf)) if any(here) else []
        )


@pytest.mark.parametrize("prune", ["reduced_error", "early_stop", "cost_complexity", "cp"])
def test_no_pruner_speaks_of_classes_or_mistakes(prune):
    tree = fit(exercise("hours_played"), Settings(prune=prune, alpha=40, cp=0.05))
    (pruner,) = pruners(tree.settings)
    said = [pruner.statement, pruner.pseudocode]
    said += [str(judged(tree.pruning, at, 3).judgement) for at in range(len(tree.pruning.tested))]
    assert all("squared error" in each for each in (said[0], *said[2:]))
    assert not re.search("mistake|class|majority|wrong", " ".join(said), re.IGNORECASE)


# Settings


@pytest.mark.parametrize("rules", RULE_SETS)
def test_settings_kept_from_a_table_of_classes_give_a_tree_of_means(rules):
    kept = Settings(
        rules, "gini", prune="chi_square", positive="Yes", label_tie="last", max_depth=1
    )
    tree = fit(exercise("leaf_means"), kept.changing(min_rows=2, min_branch=0))
    assert sorted(tree.label[1:]) == pytest.approx([7.2, 10])
    assert tree.settings.rules == (rules if rules in NUMBER_RULE_SETS else "textbook")
    is_cart = tree.settings.rule_set.algorithm == "CART"
    assert tree.settings.criterion == ("squared_error" if is_cart else "sdr")
    assert set(tree.settings.changed) <= {"max_depth", "min_rows", "min_branch"}


def test_settings_kept_from_a_table_of_numbers_leave_classes_alone():
    tree = fit(bundled("play_tennis"), Settings(criterion="variance", min_cv=0.5))
    assert tree.settings == Settings()


def test_what_makes_no_sense_is_refused_when_it_is_asked_for():
    numbers, classes = exercise("leaf_means"), bundled("play_tennis")
    for given in ({"criterion": "gini"}, {"rules": "c45"}, {"prune": "chi_square"}, {"z": 1.0}):
        check_offered(given, classes)
        with pytest.raises(UserError, match="does not apply to a tree that predicts numbers"):
            check_offered(given, numbers)
    for given in ({"criterion": "sdr"}, {"min_cv": 0.1}):
        check_offered(given, numbers)
        with pytest.raises(UserError, match="does not apply to a tree that predicts classes"):
            check_offered(given, classes)
    check_offered({name: getattr(Settings, name) for name in OPTIONS}, numbers)


@pytest.mark.parametrize("bad", [np.nan, np.inf, 1e200])
def test_a_target_that_cannot_be_squared_is_refused(bad):
    with pytest.raises(UserError, match="every row needs a number"):
        fit(dataset_of(["a", "y"], [["p", 1.0], ["q", bad]]))
