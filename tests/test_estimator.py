import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_diabetes, load_wine
from sklearn.ensemble import (
    AdaBoostClassifier,
    AdaBoostRegressor,
    BaggingClassifier,
    BaggingRegressor,
)
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils.estimator_checks import (
    check_dataframe_column_names_consistency,
    parametrize_with_checks,
)

import id3core
from id3core.estimator import ID3Classifier, ID3Regressor
from id3core.paths import DATASETS


def table(name, drop=()):
    frame = pd.read_csv(DATASETS / f"{name}.csv", keep_default_na=False, na_values=["", "?", "NA"])
    return frame.iloc[:, :-1].drop(columns=list(drop)), frame.iloc[:, -1]


@parametrize_with_checks([ID3Classifier(), ID3Regressor()])
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


def test_column_names_are_checked():
    check_dataframe_column_names_consistency("ID3Classifier", ID3Classifier())
    check_dataframe_column_names_consistency("ID3Regressor", ID3Regressor())


@pytest.mark.parametrize("dtype", ["str", "category", object])
def test_text_columns_need_no_encoding(dtype):
    X, y = table("play_tennis", ["Day"])
    model = ID3Classifier().fit(X.astype(dtype), y.astype(dtype))
    assert model.tree_.to_dict() == id3core.grow("play_tennis").to_dict()
    assert model.predict(X).tolist() == y.tolist()
    assert model.predict_proba(X.assign(Outlook="Fog"))[0] == pytest.approx([5 / 14, 9 / 14])


def test_pipelines_and_searches():
    X, y = table("voting")
    pipeline = make_pipeline(SimpleImputer(strategy="most_frequent"), ID3Classifier())
    assert cross_val_score(pipeline, X, y, cv=3, error_score="raise").min() > 0.9
    search = GridSearchCV(ID3Classifier(), {"max_depth": np.arange(2)}, error_score="raise")
    assert search.fit(X, y).best_params_ == {"max_depth": 1}


def test_numbers_stay_numbers_in_an_array_or_list_of_mixed_cells():
    X, y = table("penguins")
    expected = ID3Classifier().fit(X, y).tree_.nodes.threshold
    for cells in (X.to_numpy(), X.to_numpy().tolist()):
        model = ID3Classifier().fit(cells, y)
        np.testing.assert_array_equal(model.tree_.nodes.threshold, expected)
        assert model.score(cells, y) == 1


@pytest.mark.parametrize(("ours", "theirs"), [("gain", "entropy"), ("gini", "gini")])
def test_probabilities_match_scikit_learns_tree(ours, theirs):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(600, 3)).astype(np.float32)
    y = np.array([30, 10, 20])[np.digitize(X.sum(1) + rng.normal(size=600), [-1, 1])]
    model = ID3Classifier(criterion=ours, max_depth=2).fit(X, y)
    peer = DecisionTreeClassifier(criterion=theirs, max_depth=2).fit(X, y)
    np.testing.assert_allclose(model.predict_proba(X), peer.predict_proba(X))
    assert (model.predict(X) == peer.predict(X)).all()


@pytest.mark.parametrize("rules", ["textbook", "r", "matlab", "weka"])
def test_every_rule_set_answers_with_the_callers_labels(rules):
    X, y = table("restaurant")
    X, y = X.iloc[:, -10:], y == "Yes"
    model = ID3Classifier(rules=rules, one_hot=rules == "matlab").fit(X, y)
    assert model.predict(X).tolist() == y.tolist()
    assert model.predict_proba(X.assign(Type="French")).sum(1) == pytest.approx(1)
    assert model.predict(X.assign(Type="French")).dtype == bool


def test_integers_are_numbers_unless_all_is_categorical():
    X, y = pd.DataFrame({"n": [1, 2, 3]}), ["a", "a", "b"]
    assert ID3Classifier().fit(X, y).tree_.to_dict() == {"n": {"<= 2.5": "a", "> 2.5": "b"}}
    model = ID3Classifier(all_categorical=True).fit(X, y)
    assert model.predict(pd.DataFrame({"n": [3.0, np.nan, 4]})).tolist() == ["b", "a", "a"]


def test_a_fitted_model_keeps_no_rows():
    X = np.random.default_rng(0).normal(size=(20_000, 2))
    assert len(pickle.dumps(ID3Classifier().fit(X, X[:, 0] > 0))) < 10_000


def test_bad_input_is_named():
    X, y = pd.DataFrame({"n": [1.0, 2.0]}), ["a", "b"]
    with pytest.raises(id3core.UserError, match="infinity"):
        ID3Classifier().fit(X * np.inf, y)
    with pytest.raises(id3core.UserError, match="maximum depth"):
        ID3Classifier(max_depth=-1).fit(X, y)
    with pytest.raises(id3core.UserError, match="“n” must hold numbers"):
        ID3Classifier().fit(X, y).predict(pd.DataFrame({"n": ["many"]}))


@pytest.mark.parametrize("settings", [{"rules": "c45"}, {"min_rows": 5}])
def test_boosting_works_although_its_weights_add_up_to_one(settings):
    X, y = load_wine(return_X_y=True)
    boosted = AdaBoostClassifier(ID3Classifier(**settings), n_estimators=5, random_state=0)
    assert boosted.fit(X, y).score(X, y) > 0.99


def test_whole_weights_count_as_rows_and_shares_as_one_row_on_average():
    X, y = [[1.0], [2.0], [3.0]], ["a", "a", "b"]
    model = ID3Classifier(min_rows=4)
    assert model.fit(X, y, sample_weight=[1, 1, 2]).tree_.nodes.leaves == 2
    assert model.fit(X, y, sample_weight=[0.25, 0.25, 0.5]).tree_.nodes.counts.tolist() == [
        [1.5, 1.5]
    ]


def test_the_regressor_takes_text_columns_and_predicts_means():
    X, y = pd.DataFrame({"side": [*"LLLRRRR"]}), [5, 7, 9.6, 8.7, 9.8, 10.5, 11]
    predicted = ID3Regressor().fit(X, y).predict(pd.DataFrame({"side": ["L", "R", "new"]}))
    assert predicted == pytest.approx([7.2, 10, 8.8])


def test_each_estimator_offers_only_what_makes_sense():
    X, y = [[1.0], [2.0]], [1, 2]
    assert "min_cv" not in ID3Classifier().get_params()
    assert not {"label_tie", "midpoints", "z"} & ID3Regressor().get_params().keys()
    for model in (ID3Regressor(criterion="gini"), ID3Regressor(rules="c45")):
        with pytest.raises(id3core.UserError, match="a tree that predicts numbers"):
            model.fit(X, y)
    with pytest.raises(id3core.UserError, match="a tree that predicts classes"):
        ID3Classifier(criterion="sdr").fit(X, y)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(ID3Classifier, DecisionTreeClassifier), (ID3Regressor, DecisionTreeRegressor)],
)
def test_importances_are_scikit_learns(ours, theirs):
    rng = np.random.default_rng(1)
    X, weights = rng.normal(size=(500, 4)).astype(np.float32), rng.uniform(1, 3, 500)
    y = (X @ [3, 2, 1, 0] + rng.normal(size=500)).round().clip(-2, 2)
    model, peer = ours(rules="sklearn", max_depth=3), theirs(max_depth=3)
    assert not hasattr(model, "feature_importances_")
    expected = peer.fit(X, y, weights).feature_importances_
    assert model.fit(X, y, weights).feature_importances_ == pytest.approx(expected)


@pytest.mark.parametrize(
    ("ensemble", "ours", "theirs", "load"),
    [
        (BaggingClassifier, ID3Classifier, DecisionTreeClassifier, load_wine),
        (AdaBoostClassifier, ID3Classifier, DecisionTreeClassifier, load_wine),
        (BaggingRegressor, ID3Regressor, DecisionTreeRegressor, load_diabetes),
        (AdaBoostRegressor, ID3Regressor, DecisionTreeRegressor, load_diabetes),
    ],
)
def test_bagging_and_boosting_predict_as_they_do_with_scikit_learns_trees(
    ensemble, ours, theirs, load
):
    X, y = load(return_X_y=True)
    X = X.astype(np.float32)
    model, peer = (
        ensemble(stump, n_estimators=6, random_state=0).fit(X, y)
        for stump in (ours(rules="sklearn", max_depth=1), theirs(max_depth=1))
    )
    assert model.predict(X) == pytest.approx(peer.predict(X))


def test_bagging_takes_text_columns():
    X, y = table("tic_tac_toe")
    forest = BaggingClassifier(ID3Classifier(), n_estimators=5, random_state=0).fit(X, y)
    assert forest.score(X, y) > 0.95
