"""Scoring, pruning and classifying with a given tree, and comparing, on the command line."""

import json

import pytest

from id3core.cli import main
from tests.teach.compare.printouts import PRINTOUTS

# Tan, Steinbach and Kumar, Introduction to Data Mining: the exercise on a given tree.
TREE = "{'A': {0: {'B': {0: '+', 1: '-'}}, 1: {'C': {0: '+', 1: '-'}}}}"
TRAINING = "000+ 001+ 010+ 011- 100+ 100+ 110- 101+ 110- 110-"
VALIDATION = "000+ 011+ 110+ 101- 100+"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tree.txt").write_text(TREE)
    for name, rows in (("train", TRAINING), ("held", VALIDATION)):
        lines = ["A,B,C,Class", *map(",".join, rows.split())]
        (tmp_path / f"{name}.csv").write_text("\n".join(lines))

    def run(*arguments, status=0):
        assert main(list(map(str, arguments))) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def test_tans_errors(run):
    printed = run(
        "score", "train.csv", "tree.txt", "--validation-set", "held.csv", "--test", "held.csv"
    )
    assert "Training error: 5/10 = 0.500" in printed
    assert "With 0.5 a leaf: (5 + 4 × 0.5)/10 = 0.700" in printed
    assert "Validation error: 1/5 = 0.200" in printed
    assert "Test error: 1/5 = 0.200" in printed


def test_pruning_by_validation_rows(run):
    """Under A = 0, the leaf + gets both rows right and B one. Under A = 1, C gets all three."""
    switches = "--prune", "reduced_error", "--format", "json"
    pruned = json.loads(
        run("score", "train.csv", "tree.txt", "--validation-set", "held.csv", *switches)
    )["pruned"]
    assert [line.split(" (")[0] for line in pruned["tree"]] == [
        "A = 0: +",
        "A = 1",
        "|  C = 0: +",
        "|  C = 1: -",
    ]
    assert pruned["validation_error"] == 0
    assert "needs validation rows" in run("score", "train.csv", "tree.txt", *switches, status=1)


def test_pruning_by_a_cost_for_each_leaf(run):
    """The root alone makes 4 mistakes, and no part of the given tree makes fewer."""
    printed = run("score", "train.csv", "tree.txt", "--prune", "cost_complexity")
    assert printed.endswith(
        ": + (10/4)\nTraining error: 4/10 = 0.400\nWith 0.5 a leaf: (4 + 1 × 0.5)/10 = 0.450\n"
    )


@pytest.mark.parametrize("method", ["early_stop", "chi_square", "pessimistic", "pessimistic_plain"])
def test_every_pruner_takes_a_given_tree(run, method):
    printed = run(
        "score", "train.csv", "tree.txt", "--validation-set", "held.csv", "--prune", method
    )
    assert ", so we " in printed
    assert "The pruned tree:" in printed


def test_classifying(run):
    rows = run("score", "train.csv", "tree.txt", "--predict", "held.csv").splitlines()
    assert [row[-1] for row in rows[1:]] == list("+-+-+")
    assert "overwrite your tree" in run(
        "score", "train.csv", "tree.txt", "--out", "tree.txt", status=1
    )


def test_comparing_a_file(run):
    record = json.loads(run("compare", "train.csv", "tree.txt", "--format", "json"))
    assert (record["sound"], record["slip"]) == (False, True)
    assert record["differences"][0]["cause"] == "A lower-gain choice"
    printed = run("compare", "play_tennis", PRINTOUTS / "real" / "play_tennis.weka_id3.txt")
    assert "|  Wind = Weak: Yes (3)" in printed
    assert "Your tree is right" in printed


def test_comparing_a_folder(run, tmp_path):
    right = (PRINTOUTS / "made_up" / "box.txt").read_text()
    (folder := tmp_path / "class").mkdir()
    (folder / "a.txt").write_text(right, encoding="utf-16")  # as PowerShell's > saves it
    (folder / "b.txt").write_text(right.replace("gold → yes", "gold → no"))
    (folder / "c.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    (folder / ".DS_Store").write_bytes(b"\0")
    arguments = "compare", PRINTOUTS / "made_up" / "pods.csv", folder
    records = json.loads(run(*arguments, "--format", "json"))
    assert [(each["file"], each["sound"], "error" in each) for each in records] == [
        ("a.txt", True, False),
        ("b.txt", False, False),
        ("c.png", False, True),
    ]
    printed = run(*arguments)
    assert "A wrong leaf at skin = gold" in printed
    assert printed.endswith("1 right, 1 mistake, 1 unread\n")


def test_pairing_names(run, tmp_path):
    (tmp_path / "wind.txt").write_text("windy = TRUE: no\nwindy = FALSE: yes")
    assert "--pair TRUE=NAME" in run("compare", "play_tennis", "wind.txt", status=1)
    pairs = "--pair", "TRUE=Strong", "--pair", "FALSE=Weak"
    assert "Wind = Strong: No (6/3)" in run("compare", "play_tennis", "wind.txt", *pairs)
