"""Attribute importance, against scikit-learn and against Mitchell's numbers."""

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from id3core.cli import main
from id3core.data.dataset import Column, Dataset
from id3core.learn.fit import fit
from id3core.learn.importance import column_importances, importances
from id3core.learn.settings import Settings
from tests.tables import bundled


def numeric_table(seed, target_from):
    """Fractional weights make a tie between two splits very unlikely."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(300, 4)).astype(np.float32).astype(float)
    y, weights = x[:, 0] + x[:, 1] * x[:, 2] + rng.normal(size=300), rng.uniform(1, 2, 300)
    attributes = tuple(Column(name, cells) for name, cells in zip("abcd", x.T, strict=True))
    return Dataset("random", attributes, target_from(y), weight=Column("w", weights)), x


@pytest.mark.parametrize(("ours", "theirs"), [("gini", "gini"), ("gain", "entropy")])
@pytest.mark.parametrize("seed", range(3))
def test_importances_equal_scikit_learns(seed, ours, theirs):
    dataset, x = numeric_table(seed, lambda y: Column("y", np.digitize(y, [-1, 1]), tuple("pqr")))
    judge = DecisionTreeClassifier(criterion=theirs, max_depth=3)
    judge.fit(x, dataset.target.cells, dataset.weights)
    tree = fit(dataset, Settings(criterion=ours, max_depth=3))
    np.testing.assert_allclose(importances(tree), judge.feature_importances_)


@pytest.mark.parametrize("seed", range(3))
def test_importances_for_numbers_equal_scikit_learns(seed):
    dataset, x = numeric_table(seed, lambda y: Column("y", y))
    judge = DecisionTreeRegressor(max_depth=2).fit(x, dataset.target.cells, dataset.weights)
    tree = fit(dataset, Settings("cart", max_depth=2))
    np.testing.assert_allclose(importances(tree), judge.feature_importances_)


def test_the_command_shows_the_calculation(capsys):
    main(["importance", "play_tennis"])
    text = capsys.readouterr().out
    assert "5/14 × (0.971 − 0.000) = 0.347" in text
    assert "0.347/0.940 = 0.369" in text


def test_play_tennis_has_the_books_gains_times_their_shares_of_the_rows():
    below = 5 / 14 * 0.971 / 0.940
    expected = [0.247 / 0.940, 0, below, below]
    assert importances(fit(bundled("play_tennis"))) == pytest.approx(expected, abs=1e-3)


def test_a_single_leaf_gives_zeros():
    assert not importances(fit(bundled("play_tennis"), Settings(max_depth=0))).any()


def test_one_hot_attributes_count_for_their_column():
    tree = fit(bundled("play_tennis"), Settings(one_hot=True, max_depth=1))
    names = ["Wind", "Outlook", "Humidity", "Temperature"]
    assert column_importances(tree, names).tolist() == [0, 1, 0, 0]
