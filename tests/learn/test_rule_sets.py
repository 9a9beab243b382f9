"""Each entry of the picker, with no other setting, against its book's answer or its program.

Weka's Id3 and the two scripts are in `test_engine.py`, and J48 is in `test_successors.py`.
"""

import random
import re
import subprocess
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

import id3core
from id3core.data.dataset import Column
from id3core.explain.narration import sentence
from id3core.explain.steps import Steps
from id3core.learn.fit import fit
from id3core.learn.picks import Pick
from id3core.learn.rules import RULE_SETS
from id3core.learn.settings import Settings
from id3core.learn.tree import Reason
from id3core.teach.work.model import SETTINGS, changed_fields
from tests.learn.test_exercises import EXERCISES, near, root_scores
from tests.learn.test_successors import WEKA, fresh_table, write
from tests.programs import lacking, program
from tests.tables import FIXTURES, bundled, dataset_of

BOOK_ROUNDING = 0.0015  # several books subtract numbers that they have already rounded


@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_entry_alone_has_all_the_settings_that_it_needs(rules):
    settings = Settings(rules)
    assert vars(settings) | dict(RULE_SETS[rules].usual) == vars(settings)
    assert Settings("c45").choosing(rules) == settings
    assert SETTINGS.load(SETTINGS.dump(settings)) == settings


def test_stored_settings_mean_what_they_did():
    """As the release before these entries wrote them. Practice files its answers by the fields."""
    stored = '{"rules":"c45","criterion":"gain_ratio","missing":"fractional","prune":"pessimistic",'
    settings = SETTINGS.load(stored + '"min_branch":2}')
    assert settings == Settings("c45") and not settings.changed
    assert changed_fields(settings.unpruned) == {
        "rules": "c45",
        "criterion": "gain_ratio",
        "missing": "fractional",
        "min_branch": 2,
    }


# Books


@pytest.mark.parametrize(
    ("rules", "table", "printed"),
    [
        ("textbook", "play_tennis", [0.246, 0.029, 0.151, 0.048]),
        ("han", "buys_computer", [0.246, 0.029, 0.151, 0.048]),
        ("witten", "play_tennis", [0.156, 0.019, 0.152, 0.049]),
    ],
)
def test_the_first_example_has_the_books_scores(rules, table, printed):
    tree = id3core.grow(table, rules=rules)
    scores = [candidate.score for candidate in Steps(tree.nodes).expansion(0).candidates]
    assert scores == pytest.approx(printed, abs=BOOK_ROUNDING)
    assert tree.nodes.leaves == 5


def test_han_has_the_answer_to_exercise_8_7():
    tree = id3core.grow(EXERCISES / "han_counts.csv", target="status", weight="count", rules="han")
    assert root_scores(tree) == near({"department": 0.0486, "age": 0.4247, "salary": 0.5375})


def test_tan_has_the_gini_index_of_each_multiway_split():
    tree = id3core.grow(EXERCISES / "tan_gini.csv", rules="tan")
    assert root_scores(tree) == near({"Gender": 0.48, "Car Type": 0.1625, "Shirt Size": 0.4914})


def test_witten_has_the_health_plans_estimates():
    calculation = repr(
        id3core.grow(EXERCISES / "witten_health_plan.csv", rules="witten").steps()[-2]
    )
    assert re.findall(r"0\.474|0\.719", calculation)[:3] == ["0.474", "0.719", "0.474"]
    assert "is 0.509, and a leaf's would be 0.449, so we cut" in calculation


@pytest.mark.parametrize("rules", ["tan", "zhou"])
def test_rows_with_equal_values_make_a_leaf(rules):
    rows = [["p", "u", "a"], ["p", "u", "b"], ["p", "u", "b"], ["q", "v", "a"], ["q", "u", "a"]]
    steps = Steps(fit(dataset_of(["x", "y", "class"], rows), Settings(rules)))
    assert steps.final.reason.tolist() == [Reason.SPLIT, Reason.EQUAL_ROWS, Reason.PURE]
    assert "no attribute has two different values" in sentence(steps.at(steps.decided[1]))
    assert fit(bundled("xor"), Settings(rules)).leaves == 4  # zero gain alone does not stop it


def test_zhous_post_pruning_keeps_the_split_that_ties():
    """The book cuts 纹理 and then 色泽 under 凹陷, but 色泽 under 稍蜷 does as well as a leaf."""
    train, validation = (EXERCISES / f"watermelon_{name}.csv" for name in ("train", "validation"))
    table, picks = id3core.load(train, validation_set=validation), {(): Pick("脐部")}
    steps = Steps(fit(table, Settings("zhou", prune="reduced_error"), picks))
    kept = [steps.final.split(node).name for node in steps.final.split_nodes]
    assert kept == ["脐部", "根蒂", "色泽"]
    assert sentence(steps.at(len(steps))).endswith("5 of the 7 validation rows.")
    tie = "would make 1. A tie goes to the split, so we keep the split on 色泽."
    assert any(sentence(step).endswith(tie) for step in steps)
    assert len(fit(table, Settings("zhou", prune="early_stop"), picks).split_nodes) == 1


@pytest.mark.parametrize("settings", [Settings("zhou"), Settings(missing="fractional")])
def test_zhous_tree_with_missing_values_still_splits_its_fractions(settings):
    tree = fit(id3core.load(EXERCISES / "watermelon_gaps.csv"), settings)
    splits = [tree.split(node).name for node in tree.depth_first if not tree.is_leaf(node)]
    assert splits == ["纹理", "根蒂", "色泽", "触感", "敲声", "脐部", "色泽"]


def test_small_fractions_of_rows_do_not_keep_splitting():
    voting = bundled("voting")
    steps = Steps(fit(voting, Settings(missing="fractional")))
    tree = steps.final
    assert len(tree) < 3 * len(fit(voting))
    assert tree.mistakes[tree.split_nodes].min() >= 0.2
    leaf = np.flatnonzero(tree.reason == Reason.ALMOST_PURE)[0]
    said = sentence(steps.at(steps.decided[leaf]))
    minority, least = map(float, re.findall(r"0\.\d+", said))
    assert minority == pytest.approx(tree.counts[leaf].min(), abs=0.005) and minority < least == 0.2
    light = replace(voting, weight=Column("w", np.full(len(voting), 1e-4)))
    assert len(fit(light, Settings(missing="fractional"))) == len(tree)


# Programs


def noisy_table(seed):
    rng = random.Random(seed)
    header, rows = fresh_table(seed, rng.choice([40, 80, 150, 300, 600]), gaps=0)
    noise = rng.choice([0, 0.1, 0.3])
    for row in rows:
        row[-1] = rng.choice("abc") if rng.random() < noise else row[-1]
        if seed % 2:
            row[-1] = row[-1].replace("c", "a" if seed % 4 == 1 else "b")
    return header, rows


RPART = """
library(rpart)
for (file in commandArgs(TRUE)) {
  tree <- rpart(class ~ ., read.csv(file, stringsAsFactors = TRUE))
  cat(paste0(tree$where, ":", predict(tree, type = "class")), "\\n")
}
"""


def test_rpart_itself_gives_the_same_leaves_by_default(tmp_path):
    tables = [noisy_table(seed) for seed in range(20, 45)]
    files = [
        write(tmp_path / f"{at}.csv", [",".join(header)], rows, "")
        for at, (header, rows) in enumerate(tables)
    ]
    (tmp_path / "grow.r").write_text(RPART)
    command = [program("Rscript", "R"), tmp_path / "grow.r", *files]
    lines = subprocess.check_output(command, text=True).splitlines()
    unlike_breimans = 0
    for table, line in zip(tables, lines, strict=True):
        dataset, theirs = dataset_of(*table), line.split()
        tree = fit(dataset, Settings("rpart"))
        ours = tree.route(dataset.attributes).tolist()
        assert len(set(zip(ours, theirs, strict=True))) == tree.leaves == len(set(theirs))
        assert list(map(tree.class_name, ours)) == [leaf[-1] for leaf in theirs]
        breimans = Settings("rpart", prune="cost_complexity", alpha=0.01 * tree.mistakes[0])
        unlike_breimans += fit(dataset, breimans).leaves != tree.leaves
    assert unlike_breimans  # which is why rpart has a pruner of its own


@pytest.mark.parametrize(
    ("table", "leaves"), [("play_tennis", 1), ("voting", 2), ("iris", 3), ("tic_tac_toe", 20)]
)
def test_rpart_has_as_many_leaves_as_version_4_1_19_gives(table, leaves):
    assert fit(bundled(table), Settings("rpart")).leaves == leaves


def gini_total(classes):
    counts = np.unique(classes, return_counts=True)[1]
    return counts.sum() - (counts**2).sum() / counts.sum()


@pytest.mark.parametrize("seed", range(4))
def test_scikit_learn_itself_differs_only_where_splits_tie(seed):
    header, rows = fresh_table(seed, 300, gaps=0)
    frame = pd.DataFrame(rows, columns=header)
    X, y = pd.get_dummies(frame.iloc[:, :-1]), frame["class"].to_numpy()
    peer = DecisionTreeClassifier(random_state=seed).fit(X, y)
    passes = peer.decision_path(X).toarray().astype(bool)
    tree = fit(dataset_of(header, rows), Settings("sklearn"))
    lineages = [tree.lineage(leaf) for leaf in tree.route(tree.dataset.attributes)]

    pairs = [(0, 0)]
    for ours, theirs in pairs:
        their_children = peer.tree_.children_left[theirs], peer.tree_.children_right[theirs]
        assert tree.is_leaf(ours) == (their_children[0] < 0)
        if tree.is_leaf(ours):
            assert tree.class_name(ours) == peer.classes_[peer.tree_.value[theirs].argmax()]
            continue
        our_sides = {
            frozenset(row for row, nodes in enumerate(lineages) if child in nodes): child
            for child in tree.children(ours)
        }
        their_sides = {frozenset(np.flatnonzero(passes[:, c])): c for c in their_children}
        if our_sides.keys() == their_sides.keys():
            pairs += [(our_sides[side], their_sides[side]) for side in our_sides]
        else:
            one, two = (
                sum(gini_total(y[list(side)]) for side in sides)
                for sides in (our_sides, their_sides)
            )
            assert one == pytest.approx(two)
    assert len(pairs) > len(tree) / 2


@pytest.mark.filterwarnings("ignore:heat rises")
def test_weights_are_repeated_rows_where_j48_counts_lines():
    """J48 wants 8 rows on each side of a threshold here, and counts the 8 lines, not 160 rows."""
    file = FIXTURES / "steps" / "weighted.arff"
    assert id3core.grow(file, rules="c45").to_dict() == {"heat": {"<= 14": "dull", "> 14": "shiny"}}
    if not WEKA.exists():
        lacking("Weka is not installed")
    command = [program("java"), "-cp", WEKA, "weka.classifiers.trees.J48", "-t", file, "-no-cv"]
    assert ": dull (160.0/80.0)" in subprocess.check_output(command, text=True)
