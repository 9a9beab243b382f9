import pytest

from id3core.explain.example import UNSEEN, follow, prediction
from id3core.learn.fit import fit
from id3core.learn.settings import Settings
from id3core.render.tables import vote_table
from tests.tables import bundled, dataset_of


def said(tree, **example):
    return prediction(tree, follow(tree, example).row)


def test_an_example_is_asked_for_only_what_its_path_needs():
    tree = fit(bundled("play_tennis"))
    walk = follow(tree, {"Outlook": "Sunny", "Wind": "Weak"})
    assert ([field.name for field in walk.fields], walk.row) == (["Outlook", "Humidity"], None)
    assert said(tree, Outlook="Sunny", Humidity="High").startswith("No, because Outlook = Sunny")
    assert "no branch for this value" in said(tree, Outlook=UNSEEN)
    assert "no branch for a missing value" in said(tree, Outlook="?")


def test_a_shared_example_is_asked_about_every_branch_and_the_leaves_vote():
    tree = fit(bundled("play_tennis"), Settings(missing="fractional"))
    example = {"Outlook": "?", "Humidity": "High"}
    assert [field.name for field in follow(tree, example).fields][-1] == "Wind"
    walk = follow(tree, example | {"Wind": "Strong"})
    assert len(walk.nodes) == 6
    # 5/14 of it is Sunny and High, so No; 4/14 Overcast, so Yes; 5/14 Rain and Strong, so No.
    sentence = prediction(tree, walk.row)
    assert sentence.startswith("No. Outlook is missing")
    assert "0.357 × 1.000 + 0.286 × 0.000 + 0.357 × 1.000 = 0.714, against 0.286" in sentence
    assert list(vote_table(tree.follow(walk.row)).total) == ["Sum", "1.000", "0.714", "0.286"]


@pytest.mark.parametrize(
    ("missing", "words"),
    [("branch", "b, because x is missing"), ("commonest", "takes the largest branch")],
)
def test_a_number_can_be_missing(missing, words):
    rows = [[1.5, "a"], [2.5, "a"], [3.5, "a"], [8.5, "c"], [None, "b"]]
    assert words in said(fit(dataset_of(["x", "class"], rows), Settings(missing=missing)), x="?")


def test_a_single_leaf_asks_nothing():
    assert "single leaf" in said(fit(bundled("play_tennis"), Settings(max_depth=0)))
