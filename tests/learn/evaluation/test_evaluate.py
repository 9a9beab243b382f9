"""Evaluation, against scikit-learn's metrics and against trials redone by hand."""

import csv
import io
import json
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics

from id3core.cli import main
from id3core.data.dataset import Column
from id3core.data.read.matching import NewRows, as_test_set
from id3core.errors import UserError
from id3core.learn import sampling
from id3core.learn.evaluation import curves
from id3core.learn.evaluation.classifier import train
from id3core.learn.evaluation.evaluate import Plan, evaluate
from id3core.learn.evaluation.metrics import Confusion
from id3core.learn.fit import fit
from id3core.learn.picks import Pick
from id3core.learn.settings import Settings
from id3core.render import class_scores, score_plots, scores
from id3core.render.visible_nodes import path_view
from tests.tables import alternating, bundled, dataset_of, leaves_of, random_table


def texts(column):
    return [column.text(row) for row in range(len(column.cells))]


def random_case(seed):
    rng = random.Random(seed)
    header, rows = random_table(seed)
    rows += rows[:1] * 6  # complete rows, so that dropping and pruning have something left
    settings = Settings(
        rules=rng.choice(["textbook", "r", "weka"]),
        missing=rng.choice(["branch", "commonest", "drop"]),
        prune=rng.choice(["none", "chi_square", "reduced_error"]),
        significance=0.5,
        one_hot=rng.random() < 0.3,
    )
    return header, rows, settings


@pytest.mark.parametrize("seed", range(30))
def test_metrics_match_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    actual, predicted = rng.integers(0, 5, 12), rng.integers(-(seed % 2), 5, 12)
    confusion, labels = Confusion.of("abcde", actual, predicted), list(range(5))
    assert (confusion.matrix == metrics.confusion_matrix(actual, predicted, labels=labels)).all()
    assert confusion.accuracy == pytest.approx(metrics.accuracy_score(actual, predicted))
    ours = confusion.precision, confusion.recall, confusion.f1
    score = metrics.precision_recall_fscore_support
    theirs = score(actual, predicted, labels=labels, zero_division=np.nan)
    np.testing.assert_allclose([*ours, confusion.actual], theirs)
    present = sorted({*actual, *predicted} - {-1})
    means = score(actual, predicted, labels=present, average="macro", zero_division=0)
    assert list(map(confusion.mean, ours)) == pytest.approx(means[:3])


@pytest.mark.parametrize("seed", range(20))
def test_folds_are_even_stratified_and_hold_each_row_once(seed):
    classes, count = np.random.default_rng(seed).integers(0, 4, 53), 2 + seed % 9
    folds = sampling.folds(classes, count, seed)
    assert sorted(np.concatenate(folds)) == list(range(53))
    by_class = np.array([np.bincount(classes[held], minlength=4) for held in folds])
    assert np.ptp(by_class, axis=0).max() <= 1
    assert np.ptp(by_class.sum(1)) <= 1


def test_noise_changes_exactly_its_share_and_more_only_adds():
    classes = np.repeat([0, 2, 5], 100)
    less, more = (sampling.with_noise(classes, share, 3) for share in (0.1, 0.4))
    assert [(less != classes).sum(), (more != classes).sum()] == [30, 120]
    assert (more[less != classes] == less[less != classes]).all()
    assert set(more) == {0, 2, 5}


def test_subsamples_are_nested_and_stratified():
    classes = np.repeat([0, 1], [80, 20])
    small, large = (sampling.subsample(classes, share, 0) for share in (0.1, 0.5))
    assert set(small) < set(large)
    assert np.bincount(classes[small]).tolist() == [8, 2]


@pytest.mark.parametrize("seed", range(60))
def test_each_fold_learns_as_if_the_held_rows_did_not_exist(seed):
    header, rows, settings = random_case(seed)
    dataset = dataset_of(header, rows)
    evaluation = evaluate(dataset, settings, Plan(folds=3, seed=seed))
    baseline = 0
    for trial in evaluation.trials:
        assert sorted([*trial.training_rows, *trial.test_rows]) == list(range(len(rows)))
        kept = [rows[row] for row in trial.training_rows]
        alone = fit(dataset_of(header, kept), settings)
        assert leaves_of(trial.classifier.trees[0]) == leaves_of(alone)
        stops = alone.route(dataset.take(trial.test_rows).attributes)
        predicted = list(map(evaluation.class_name, evaluation.predicted[trial.test_rows]))
        assert predicted == list(map(alone.class_name, stops))
        [(commonest, _)] = Counter(row[-1] for row in kept).most_common(1)
        baseline += sum(rows[row][-1] == commonest for row in trial.test_rows)
    assert evaluation.baseline_right == baseline


def test_picks_count_only_against_a_test_set():
    tennis, picks = bundled("play_tennis"), {(): Pick("Temperature")}

    def roots(**how):
        trials = evaluate(tennis, picks=picks, **how).trials
        return {trial.classifier.trees[0].column(0).name for trial in trials}

    assert roots(test=tennis) == {"Temperature"}
    assert "Temperature" not in roots(plan=Plan(folds=14))


def test_a_test_set_may_have_new_classes_and_rows_with_none():
    training = dataset_of(["a", "class"], [["p", "x"], ["q", "y"], ["q", "y"]])
    columns = [Column.of_texts("class", ["z", None, "x", "y"]), Column.of_texts("a", list("pqpr"))]
    evaluation = evaluate(training, test=as_test_set(NewRows("test", columns, ()), training))
    assert evaluation.confusion.classes == ("x", "y", "z")
    assert evaluation.confusion.matrix.tolist() == [[1, 0, 0], [0, 1, 0], [1, 0, 0]]
    assert evaluation.seen_before.tolist() == [True, True, False]
    assert scores.mistake_title(evaluation, evaluation.wrong[0]) == "Row 1: is z, predicted x"
    with pytest.raises(UserError, match="test has no class"):
        as_test_set(NewRows("test", columns[1:], ()), training)


def test_different_people_with_equal_values_are_not_called_training_rows():
    """Two of them have a twin of the other class. They must not count as new, and as all wrong."""
    training = dataset_of(["a", "b", "class"], [list("prx"), list("psx"), list("qry")])
    test = dataset_of(["a", "b", "class"], [list("prx"), list("pry"), list("qrx"), list("qsy")])
    assert scores.method(evaluate(training, test=test))[1] == (
        "3 test rows have the same attribute values as some training row. "
        "On new combinations of values, the tree gets 1 of 1 right (100.0%)."
    )
    assert "Every test row has the same" in scores.method(evaluate(training, test=training))[1]
    assert len(scores.method(evaluate(training, test=test.take(np.array([3]))))) == 1


def test_a_leaf_with_no_class_is_a_mistake_in_its_own_column():
    restaurant = bundled("restaurant")
    wanted = {"Patrons": "Full", "Hungry": "Yes", "Type": "French"}
    row = restaurant.take(np.array([0]))
    cells = [Column.of_texts(c.name, [wanted.get(c.name, c.text(0))]) for c in row.attributes]
    evaluation = evaluate(restaurant, Settings("weka"), test=replace(row, attributes=cells))
    assert evaluation.accuracy == 0
    assert class_scores.confusion_table(evaluation).header[-2] == "no class"


def test_noise_leaves_the_test_rows_alone():
    dataset = bundled("iris")
    evaluation = evaluate(dataset, plan=Plan(noise=0.3))
    assert (evaluation.actual == dataset.target.cells).all()
    assert evaluation.mean_nodes > 3 * evaluate(dataset).mean_nodes


@pytest.mark.parametrize("referee", ["surest", "shortest", "commonest"])
@pytest.mark.parametrize("seed", range(15))
def test_a_tree_per_class_follows_the_stated_rule(seed, referee):
    header, rows = random_table(seed, missing=0)
    dataset, settings = dataset_of(header, rows), Settings("r", max_depth=2)
    sizes = Counter(row[-1] for row in rows)
    trees = {name: fit(dataset, replace(settings, positive=name)) for name in sizes}
    stops = {name: tree.route(dataset.attributes) for name, tree in trees.items()}

    def strength(name, row):
        tree, node = trees[name], stops[name][row]
        yes, (others, own), depth = (
            tree.class_name(node) == name,
            tree.counts[node],
            tree.depth[node],
        )
        claim = {"surest": (own + 1) / (own + others + 2), "shortest": -depth if yes else depth}
        return yes, claim.get(referee, 0), sizes[name]

    expected = [max(sizes, key=lambda name: strength(name, row)) for row in range(len(rows))]
    assert texts(train(dataset, settings, referee).predict(dataset.attributes)) == expected


def test_the_matlab_rules_take_a_tree_per_class_when_they_must():
    evaluation = evaluate(bundled("zoo"), Settings("matlab", one_hot=True), Plan(folds=3))
    assert [len(trial.classifier.trees) for trial in evaluation.trials] == [7, 7, 7]
    assert sum(int(row[1]) for row in class_scores.firing_table(evaluation).rows) == 101


def test_a_class_with_one_row_can_be_the_positive_one():
    dataset = dataset_of(["a", "class"], [["p", "x"], ["p", "x"], ["q", "y"], ["r", "z"]])
    evaluation = evaluate(dataset, Settings(positive="z"))
    assert evaluation.confusion.matrix.tolist() == [[3, 0], [1, 0]]


@pytest.mark.parametrize("seed", range(30))
def test_every_point_of_the_size_curves_is_a_real_trees_score(seed):
    header, rows, settings = random_case(seed)
    dataset = dataset_of(header, rows)
    evaluation = evaluate(dataset, settings, Plan(holdout=0.3, seed=seed))
    [trial] = evaluation.trials
    [tree] = trial.classifier.trees
    grown = tree.pruning.grown if tree.pruning else tree

    def point(cut):
        smaller = grown.cut(cut)
        said = np.array(list(map(smaller.class_name, smaller.route(dataset.attributes))))
        right = said == np.array(texts(dataset.target))
        return len(smaller), right[trial.training_rows].mean(), right[trial.test_rows].mean()

    found, splits = curves.size_curves(evaluation), np.flatnonzero(grown.attribute >= 0)
    expected = [point(splits[made:]) for made in range(len(splits) + 1)]
    np.testing.assert_allclose(np.transpose(found.growing), expected)
    if tree.pruning:
        cuts = tree.pruning.tested[tree.pruning.cut[tree.pruning.tested]]
        expected = [point(cuts[:made]) for made in range(len(cuts) + 1)]
        np.testing.assert_allclose(np.transpose(found.pruning), expected)


@pytest.mark.parametrize("seed", range(30))
def test_pooled_curves_end_at_the_headline_figures(seed):
    header, rows, settings = random_case(seed)
    evaluation = evaluate(dataset_of(header, rows), settings, Plan(folds=3, noise=0.1))
    found, learning = curves.size_curves(evaluation), curves.learning_curve(evaluation)
    figures = [evaluation.mean_nodes, evaluation.training_accuracy, evaluation.accuracy]
    assert [part[-1] for part in found.pruning or found.growing] == pytest.approx(figures)
    assert [learning.training[-1], learning.test[-1]] == pytest.approx(figures[1:])
    assert "nan" not in score_plots.size_plot(found) + score_plots.learning_plot(
        learning, found.target
    )


def test_the_view_of_a_mistake_holds_its_whole_path():
    tree = fit(bundled("tic_tac_toe"))
    view = path_view(tree, tree.lineage(len(tree) - 1), 15)
    assert set(tree.lineage(len(tree) - 1)) <= set(view.nodes) - view.folded
    deep = fit(alternating(300))
    assert len(deep) - 1 in path_view(deep, deep.lineage(len(deep) - 1), 15).nodes


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ({"folds": 15}, "15 folds need 15 rows"),
        ({"folds": 1}, "number of folds"),
        ({"holdout": 30}, "share held out"),
        ({"noise": -1}, "label noise"),
        ({"folds": 2, "holdout": 0.5}, "Choose one"),
        ({"per_class": "loudest"}, "no rule"),
    ],
)
def test_a_bad_plan_is_refused(plan, message):
    with pytest.raises(UserError, match=message):
        evaluate(bundled("play_tennis"), plan=Plan(**plan))


def test_the_evaluate_command(capsys, tmp_path):
    (tmp_path / "test.csv").write_text(
        "Wind,Outlook,Humidity,Temperature,PlayTennis\n"
        "Weak,Sunny,High,Hot,Yes\nWeak,Overcast,High,Hot,Yes\nStrong,Rain,High,Hot,No\n"
    )
    main(["evaluate", "play_tennis", "--test", str(tmp_path / "test.csv"), "--format", "json"])
    report = json.loads(capsys.readouterr().out)
    assert report["confusion"] == [[1, 0], [1, 1]]
    assert report["precision"] == {"No": 0.5, "Yes": 1}
    assert report["baseline"] == pytest.approx(2 / 3)
    assert main(["evaluate", "xor", "--folds", "5"]) == 1
    assert "5 folds need 5 rows" in capsys.readouterr().err


def test_the_predict_command_matches_names_and_keeps_formulas_as_text(capsys, tmp_path):
    (tmp_path / "rows.csv").write_text(
        "note,Wind,Humidity,Outlook\n=1+1,Weak,High,Sunny\nb,Strong,High,Fog\n"
    )
    main(["predict", "play_tennis", str(tmp_path / "rows.csv")])
    rows = list(csv.DictReader(io.StringIO(capsys.readouterr().out)))
    assert [row["Predicted PlayTennis"] for row in rows] == ["No", "Yes"]
    assert rows[0]["note"] == "'=1+1"


def test_leave_one_out_beyond_the_folds_whose_trees_are_kept():
    """With one attribute, a row gets the majority of the other rows that have its value."""
    rng = random.Random(0)
    rows = [[value, rng.choice(value * 5 + "z")] for value in rng.choices("pq", k=201)]
    evaluation = evaluate(dataset_of(["a", "class"], rows), plan=Plan(leave_one_out=True))
    assert list(map(evaluation.class_name, evaluation.predicted)) == [row[0] for row in rows]
    assert not evaluation.keeps_trees
    assert evaluation.trial_of(7).classifier.trees[0].sizes[0] == 200
    with pytest.raises(UserError, match="up to 200 folds"):
        curves.learning_curve(evaluation)
    with pytest.raises(UserError, match="its limit is 5,000 rows"):
        evaluate(alternating(5001), plan=Plan(leave_one_out=True))


def test_the_last_rows_are_held_out_in_file_order(capsys):
    [trial] = evaluate(bundled("play_tennis"), plan=Plan(last=4)).trials
    assert [*trial.training_rows, *trial.test_rows] == list(range(14))
    assert len(trial.test_rows) == 4
    assert main(["evaluate", "play_tennis", "--last", "14"]) == 1
    assert "leaves none for training" in capsys.readouterr().err
