"""Choosing a size, against scikit-learn and against a loop that grows every tree."""

import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeRegressor

import id3core
from id3core.cli import main
from id3core.data.dataset import Column
from id3core.learn import sampling
from id3core.learn.evaluation.evaluate import Plan, evaluate
from id3core.learn.evaluation.sizing import choose_size
from id3core.learn.fit import fit
from id3core.learn.settings import Settings
from tests.learn.evaluation.test_numbers import measurements
from tests.tables import bundled


@pytest.mark.parametrize("by", ["depth", "alpha"])
def test_the_curve_and_both_choices_follow_from_scikit_learns_scores(by):
    dataset, x, y = measurements(0, rows=24, width=1)  # with one attribute, no splits tie
    choice = choose_size(dataset, Settings("cart"), by, Plan(folds=3))
    splits = [(np.delete(np.arange(24), held), held) for held in sampling.folds(0 * y, 3, 0)]

    def judge(value):
        if by == "alpha":
            return DecisionTreeRegressor(ccp_alpha=value / 16)  # its α is for one row
        return DecisionTreeRegressor(**{"max_depth": value} if value else {"min_samples_split": 99})

    how = {"cv": splits, "scoring": "neg_mean_squared_error"}
    errors = -np.array([cross_val_score(judge(value), x, y, **how) for value in choice.values])
    means, standard_errors = errors.mean(1), errors.std(1, ddof=1) / 3**0.5
    np.testing.assert_allclose([choice.errors, choice.standard_errors], [means, standard_errors])
    best = means.round(9).argmin()
    assert choice.best == best
    assert choice.simplest == np.flatnonzero(means <= means[best] + standard_errors[best])[0]


def test_there_is_one_alpha_for_each_of_scikit_learns_subtrees():
    dataset, x, y = measurements(1, rows=24, width=1)
    starts = 24 * DecisionTreeRegressor().cost_complexity_pruning_path(x, y).ccp_alphas
    choice = choose_size(dataset, Settings("cart"), "alpha", Plan(folds=2))
    assert (starts.searchsorted(choice.values[::-1], "right") - 1).tolist() == [*range(len(starts))]


@pytest.mark.parametrize("by", ["depth", "alpha"])
@pytest.mark.parametrize(
    "settings",
    [
        Settings(missing="fractional", prune="reduced_error"),
        Settings(missing="commonest", prune="early_stop", max_depth=2),
        Settings("r"),
        Settings("weka", one_hot=True),
        Settings("c45", min_branch=1),
    ],
)
def test_each_point_is_what_using_that_value_gives(settings, by):
    dataset, plan = bundled("voting").take(np.arange(70, 110)), Plan(folds=3)
    dataset = replace(dataset, attributes=dataset.attributes[8:12])  # weak ones, some missing
    choice = choose_size(dataset, settings, by, plan)
    assert len(choice.values) > 1
    for position, error in enumerate(choice.errors):
        used = settings.changing(**choice.changes(position))
        assert error == pytest.approx(1 - evaluate(dataset, used, plan).accuracy)
        assert choice.leaves[position] == fit(dataset, used).leaves


def test_the_rows_of_a_holdout_do_not_help_to_choose():
    dataset, _, y = measurements(2, rows=30)
    spoiled = replace(dataset, target=Column("y", np.append(y[:20], -y[20:])))
    one, other = (choose_size(each, plan=Plan(last=10)) for each in (dataset, spoiled))
    assert one.losses.tolist() == other.losses.tolist()
    assert one.fold_rows.sum() == 20


def test_the_command_and_python_give_options_for_growing(capsys):
    """Two splits separate the three species of iris, and further ones add little."""
    main(["evaluate", "iris", "--choose", "depth", "--folds", "3", "--format", "json"])
    record = json.loads(capsys.readouterr().out)
    assert record["errors"][:2] == pytest.approx([2 / 3, 1 / 3], abs=0.02)
    choice = id3core.evaluate("iris", folds=3).choose_size("depth")
    assert choice.one_standard_error == record["one_standard_error"]
    assert choice.one_standard_error["max_depth"] in (2, 3)
    assert "<svg" in choice._repr_html_()
