"""Scores of predicted numbers, against scikit-learn."""

import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics
from sklearn.dummy import DummyRegressor
from sklearn.tree import DecisionTreeRegressor

import id3core
from id3core.data.dataset import Column, Dataset
from id3core.errors import UserError
from id3core.learn.evaluation import curves
from id3core.learn.evaluation.evaluate import Plan, evaluate
from id3core.learn.settings import Settings
from id3core.render import scores

CART = Settings("cart", max_depth=2)


def measurements(seed, rows=90, width=3, weighted=False):
    """The numbers are exact as float32, which scikit-learn uses."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, width)).astype(np.float32).astype(float)
    y = 3 * np.sign(x[:, 0]) + x[:, -1] + rng.normal(size=rows)
    weight = Column("w", rng.uniform(1, 3, rows)) if weighted else None
    attributes = tuple(Column(f"x{at}", cells) for at, cells in enumerate(x.T))
    return Dataset("random", attributes, Column("y", y), weight=weight), x, y


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("plan", [Plan(folds=4), Plan(holdout=0.3), Plan(last=20), None])
def test_scores_and_their_baseline_equal_scikit_learns(plan, weighted):
    dataset, x, y = measurements(0, weighted=weighted)
    scored, test_x, test_y = (dataset, x, y) if plan else measurements(1, weighted=weighted)
    evaluation = evaluate(dataset, CART, plan, None if plan else scored)
    weights = dataset.weights if weighted else np.ones(len(y))
    judges = DecisionTreeRegressor(max_depth=2), DummyRegressor()
    for judge, ours in zip(judges, [evaluation.errors, evaluation.baseline_errors], strict=True):
        predicted, rows = np.zeros(len(test_y)), evaluation.rows
        for trial in evaluation.trials:
            kept = np.setdiff1d(np.arange(len(y)), trial.test_rows if plan else [])
            judge.fit(x[kept], y[kept], weights[kept])
            predicted[trial.test_rows] = judge.predict(test_x[trial.test_rows])
        by_weight = {"sample_weight": scored.weights[rows] if weighted else None}
        scorers = metrics.root_mean_squared_error, metrics.mean_absolute_error, metrics.r2_score
        theirs = [score(test_y[rows], predicted[rows], **by_weight) for score in scorers]
        assert [ours.rmse, ours.mae, ours.r2] == pytest.approx(theirs)


def test_a_large_offset_changes_no_score():
    dataset, _, y = measurements(2)
    near, far = (replace(dataset, target=Column("y", (2 * y).round() / 2 + by)) for by in (0, 1e9))
    one, other = evaluate(near, CART).errors, evaluate(far, CART).errors
    assert [other.rmse, other.mae, other.r2] == pytest.approx([one.rmse, one.mae, one.r2])


def test_the_calculation_is_that_done_by_hand():
    """The tree predicts 2 and 12 for the last rows, 3 and 8. The training mean is 7."""
    kind = Column.of_texts("kind", list("aabbab"))
    table = Dataset("hand", (kind,), Column("y", np.array([1.0, 3, 10, 14, 3, 8])))
    text = scores.report_text(evaluate(table, plan=Plan(last=2)))
    assert "Trained on the first 4 rows of the table; tested on the last 2." in text
    assert "Test RMSE: 2.915 (mean baseline: 2.915)" in text
    assert "√(17/2) = 2.915" in text
    assert "= 5/2 = 2.500" in text
    assert "1 − 17/12.5 = −0.360" in text
    assert "the training mean, 7" in text


def test_r_squared_is_undefined_where_the_test_values_are_equal():
    evaluation = evaluate(measurements(3)[0], CART, Plan(last=1))
    assert "Test R²: undefined" in scores.report_text(evaluation)
    assert json.loads(json.dumps(scores.report_record(evaluation)))["r2"] is None


def test_each_point_of_the_size_curve_is_a_real_trees_rmse():
    dataset, _, y = measurements(4, rows=40, weighted=True)
    evaluation = evaluate(dataset, Settings("cart"), Plan(last=15))
    [tree], expected = evaluation.trials[0].classifier.trees, []
    for made in range(len(tree.split_nodes) + 1):
        squares = (tree.cut(tree.split_nodes[made:]).predict(dataset.attributes) - y) ** 2
        parts = slice(25), slice(25, None)
        expected.append([np.average(squares[p], weights=dataset.weights[p]) ** 0.5 for p in parts])
    found = curves.size_curves(evaluation).growing
    np.testing.assert_allclose(np.transpose([found.training, found.test]), expected, atol=1e-9)


@pytest.mark.parametrize("plan", [Plan(noise=0.1), Plan(per_class="surest")])
def test_what_needs_classes_is_refused(plan):
    with pytest.raises(UserError, match="predicts a number"):
        evaluate(measurements(5)[0], plan=plan)


def test_python_gets_numbers():
    dataset, x, y = measurements(6, width=1)
    judge = DecisionTreeRegressor(max_depth=2).fit(x, y)
    tree = id3core.grow(dataset, rules="cart", max_depth=2)
    assert tree.predict({"x0": 0.5}) == pytest.approx(judge.predict([[0.5]])[0])
    report = id3core.evaluate(dataset, rules="cart", max_depth=2, folds=3)
    assert report.scores["rmse"].tolist() == [report.rmse, report.baseline]
    assert "Test RMSE" in report._repr_html_()
    assert "RMSE" in report.learning_curve()._repr_html_()
