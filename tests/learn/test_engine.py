import json
import random

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from id3core.data.dataset import Column, Dataset
from id3core.data.encode import NotBinary
from id3core.errors import UserError
from id3core.learn.counting import categories, examples, routing, sweep, thresholds
from id3core.learn.counting.level import Level
from id3core.learn.fit import fit
from id3core.learn.measures import CRITERIA
from id3core.learn.picks import Pick
from id3core.learn.selection import Selection, midpoint, midpoints
from id3core.learn.settings import Settings
from id3core.learn.tree import NO_CLASS
from tests import plain_id3
from tests.tables import FIXTURES, alternating, bundled, dataset_of, fault, leaves_of, random_table


def predicted(tree, **values):
    row = [Column.of_texts(name, [value]) for name, value in values.items()]
    label = tree.predict(row)[0]
    return None if label == NO_CLASS else tree.dataset.classes[label]


def accuracy(tree):
    return (tree.predict(tree.dataset.attributes) == tree.dataset.target.cells).mean()


@pytest.mark.parametrize("rules", ["textbook", "r", "matlab", "weka"])
def test_each_rule_set_grows_its_own_programs_trees(rules):
    lines = (FIXTURES / "reference" / f"{rules}.jsonl").read_text().splitlines()
    assert len(lines) > 90
    for case in map(json.loads, lines):
        rows = [list(map(str, row)) for row in case["rows"]]
        tree = fit(dataset_of(case["header"], rows), Settings(rules))
        assert json.loads(json.dumps(leaves_of(tree))) == case["leaves"]


@pytest.mark.parametrize("missing", ["branch", "commonest", "drop"])
@pytest.mark.parametrize("criterion", CRITERIA)
def test_random_tables_match_a_plain_recursive_id3(criterion, missing):
    for seed in range(60):
        header, rows = random_table(seed)
        limits = random.Random(seed).choice(
            [{}, {}, {"max_depth": 2}, {"min_rows": 6}, {"min_gain": 0.11}]
        )
        tree = fit(dataset_of(header, rows), Settings("textbook", criterion, missing, **limits))
        assert leaves_of(tree) == plain_id3.leaves(header, rows, criterion, missing, **limits), seed


@pytest.mark.parametrize("missing", ["branch", "commonest", "drop"])
def test_the_ways_of_keeping_tables_small_give_the_same_tree(monkeypatch, missing):
    monkeypatch.setattr(categories, "MOST_CELLS", 30)
    monkeypatch.setattr(categories, "FEW_VALUES", 1)
    for seed in range(150):
        header, rows = random_table(seed, numeric=0)
        tree = fit(dataset_of(header, rows), Settings(missing=missing))
        assert leaves_of(tree) == plain_id3.leaves(header, rows, missing=missing)


@pytest.mark.parametrize("rules", ["textbook", "r", "c45", "cart"])
def test_merging_the_rows_that_are_alike_changes_nothing(monkeypatch, rules):
    merged = 0
    for seed in range(25):
        header, rows = random_table(seed, numeric=0)
        rows = random.Random(seed).choices(rows, k=1200)
        dataset = dataset_of(header, rows)
        tree = fit(dataset, Settings(rules))
        packed = examples.Examples(dataset.attributes, len(rows))
        merged += len(packed.merged(Level.root(dataset.target, dataset.weights)).rows) <= 50
        with monkeypatch.context() as patch:
            patch.setattr(examples, "FEW_ROWS", len(rows))
            plain = fit(dataset, Settings(rules))
        assert leaves_of(tree) == leaves_of(plain), seed
        assert tree.counts.dtype == plain.counts.dtype and np.allclose(tree.counts, plain.counts)
        if rules == "textbook":
            assert leaves_of(tree) == plain_id3.leaves(header, rows), seed
    assert merged > 15


def test_attributes_that_are_counted_together_match_a_plain_count():
    rng = np.random.default_rng(5)
    cells = rng.integers(0, [2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 5, 5, 5, 5, 7], (20_000, 15))
    classes = (cells[:, 4] * cells[:, 10] + cells[:, 0] + (rng.random(len(cells)) < 0.2)) % 3
    header = [*(f"a{index}" for index in range(15)), "class"]
    rows = np.column_stack([cells, classes]).astype(str).tolist()
    tree = fit(dataset_of(header, rows), Settings(max_depth=3))
    assert leaves_of(tree) == plain_id3.leaves(header, rows, max_depth=3)


@pytest.mark.parametrize(("ours", "theirs"), [("gain", "entropy"), ("gini", "gini")])
@pytest.mark.parametrize(("size", "classes", "decimals"), [(400, 2, 3), (40_000, 7, 1)])
def test_numeric_trees_match_scikit_learn_until_a_tie(ours, theirs, size, classes, decimals):
    rng = np.random.default_rng(size)
    x = rng.normal(size=(3, size)).round(decimals)
    y = ((x[0] + x[1] * x[2] + rng.normal(size=size)) * 1.5).astype(int) % classes
    attributes = tuple(Column(f"a{index}", cells) for index, cells in enumerate(x))
    dataset = Dataset("table", attributes, Column("y", y, tuple("abcdefg"[:classes])))
    tree = fit(dataset, Settings(criterion=ours, max_depth=7))
    peer = DecisionTreeClassifier(criterion=theirs, max_depth=7, random_state=0).fit(x.T, y).tree_

    matched, pairs = 0, [(0, 0, np.arange(size))]
    for node, other, rows in pairs:
        assert tree.is_leaf(node) == (peer.feature[other] < 0)
        if tree.is_leaf(node):
            continue
        left = x[tree.attribute[node], rows] <= tree.threshold[node]
        peer_left = x[peer.feature[other], rows] <= peer.threshold[other]
        if (left != peer_left).any():
            scores = [
                plain_id3.score([y[rows[side], None].tolist() for side in (cut, ~cut)], ours)
                for cut in (left, peer_left)
            ]
            assert scores[0] == pytest.approx(scores[1], abs=1e-9)
            continue
        matched += 1
        low, high = tree.children(node)
        pairs += [
            (low, peer.children_left[other], rows[left]),
            (high, peer.children_right[other], rows[~left]),
        ]
    assert matched > 15


def test_training_rows_are_routed_to_the_leaves_that_counted_them():
    for seed in range(60):
        rules, missing = ["textbook", "r", "weka"][seed % 3], ["branch", "commonest"][seed % 2]
        tree = fit(dataset_of(*random_table(seed)), Settings(rules, missing=missing))
        arrivals = np.bincount(tree.route(tree.dataset.attributes), minlength=len(tree))
        assert (arrivals == tree.counts.sum(1) * (tree.attribute < 0)).all()


def test_the_restaurant_tree_is_russell_and_norvigs():
    leaves = dict(leaves_of(fit(bundled("restaurant"))))
    hungry = (("Patrons", "Full"), ("Hungry", "Yes"))
    assert leaves[*hungry, ("Type", "Thai"), ("Fri/Sat", "Yes")] == "Yes"
    assert leaves[*hungry, ("Type", "French")] == "Yes"
    assert len(leaves) == 8


def test_a_value_with_no_rows_or_no_branch_takes_the_nearest_majority():
    assert predicted(fit(fault(1)), soil="sand", light="dim") == "no"
    assert predicted(fit(fault(1)), soil="peat", light="sun") == "yes"
    assert predicted(fit(fault(1), Settings("r")), soil="sand", light="dim") == "no"
    assert predicted(fit(fault(1), Settings("weka")), soil="sand", light="dim") is None
    assert predicted(fit(fault(2)), wheels="2", motor="steam") == "bike"


def test_zero_gain_ends_either_way():
    assert (fit(fault(5)).leaves, accuracy(fit(fault(5)))) == (4, 1)
    stopped = fit(fault(5), Settings("weka"))
    assert (len(stopped), accuracy(stopped)) == (1, 0.5)


def test_one_class_is_one_leaf():
    assert leaves_of(fit(fault(6))) == [((), "yes")]
    assert predicted(fit(fault(6)), crust="any") == "yes"


def test_a_numeric_attribute_is_reused_down_a_path():
    tree = fit(fault(8))
    assert tree.threshold[~np.isnan(tree.threshold)].tolist() == [26, 14]
    assert (tree.leaves, accuracy(tree)) == (3, 1)


def test_many_classes_and_wide_trees():
    assert fit(fault(13)).leaves == 12
    assert (len(fit(fault(14))), fit(fault(14)).leaves) == (73, 64)


def test_a_tree_can_be_far_deeper_than_pythons_stack():
    tree = fit(alternating(1_500))
    assert (tree.height, accuracy(tree)) == (1_499, 1)


def test_a_threshold_parts_neighbouring_floats():
    close = [[1.0, "a"], [float(np.nextafter(1, 2)), "b"], [1e308, "a"], [1.7e308, "b"]]
    assert accuracy(fit(dataset_of(["x", "class"], close))) == 1


def test_picks_overrule_id3_only_where_they_fit():
    picks = {
        (): Pick("Wind"),
        (("Wind", "Weak"),): Pick(None),
        (("Wind", "Strong"),): Pick("Wind"),  # already used, so ID3 chooses
        (("Outlook", "Sunny"),): Pick("Temperature"),  # no such node
    }
    leaves = leaves_of(fit(bundled("play_tennis"), picks=picks))
    assert leaves[0] == ((("Wind", "Weak"),), "Yes")
    assert {path[1][0] for path, _ in leaves[1:]} == {"Outlook"}
    assert fit(fault(8), picks={(): Pick("degrees", 20)}).threshold[0] == 20


def test_matlab_rules_refuse_wide_columns_and_take_the_encoding():
    with pytest.raises(NotBinary, match=r"age has more.*3 classes"):
        fit(bundled("contact_lenses"), Settings("matlab"))
    tree = fit(bundled("contact_lenses"), Settings("matlab", one_hot=True, positive="soft"))
    assert tree.counts[0].tolist() == [19, 5]
    raw = bundled("contact_lenses").attributes
    assert (tree.predict(raw) == tree.predict(tree.dataset.attributes)).all()


def test_matlab_rules_take_no_as_zero():
    tree = fit(
        dataset_of(["a", "c"], [["Yes", "yes"], ["No", "yes"], ["No", "no"]]), Settings("matlab")
    )
    assert leaves_of(tree) == [((("a", "No"),), "no"), ((("a", "Yes"),), "yes")]


def test_a_tree_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(routing, "MAX_NODES", 50)
    with pytest.raises(UserError, match="limit of 50 nodes"):
        fit(fault(14))


@pytest.mark.parametrize(
    "bad", [{"rules": "c50"}, {"max_depth": -1}, {"max_depth": 1.5}, {"min_gain": float("nan")}]
)
def test_bad_settings_are_named(bad):
    with pytest.raises(UserError, match=r"rule set|maximum depth|minimum gain"):
        Settings(**bad)


@pytest.mark.parametrize(("zeros", "least_counted"), [(0, 10**9), (0.9, 10**9), (0, 0), (0.5, 0)])
def test_the_sweep_finds_what_counting_every_table_finds(monkeypatch, zeros, least_counted):
    monkeypatch.setattr(sweep, "LEAST_COUNTED", least_counted)
    for seed in range(40):
        rng = np.random.default_rng(seed)
        size, classes = rng.integers(2, 300), rng.choice([2, 3, 9, 300])
        spread = rng.choice([0, 0.5, 1, 9, 500], rng.choice([1, 6]))[:, None]  # by column, or not
        x = (rng.normal(size=(6, size)) * spread).round(rng.choice([0, 0, 3]))
        x = np.where(rng.random(x.shape) < zeros, x.min(), x)
        y = (rng.integers(0, classes, size) * (rng.random(size) < 0.6) + (x[0] > 0)) % classes
        attributes = tuple(Column(f"a{index}", cells) for index, cells in enumerate(x))
        dataset = Dataset("table", attributes, Column("y", y, tuple(map(str, range(classes)))))
        swept = fit(dataset)
        with monkeypatch.context() as patch:
            patch.setattr(Selection, "is_plain_gain", False)
            assert leaves_of(swept) == leaves_of(fit(dataset)), seed


def test_the_wide_keys_of_a_big_table_give_the_same_tree(monkeypatch):
    tables = [dataset_of(*random_table(seed, numeric=0.9)) for seed in range(20)]
    runs = [(table, Settings(rules)) for table in tables for rules in ("textbook", "c45", "cart")]
    narrow = [leaves_of(fit(*run)) for run in runs]
    for module in (sweep, thresholds):
        monkeypatch.setattr(module, "key_type", lambda bits: np.uint64)
    for share in (0, 1):
        monkeypatch.setattr(sweep, "SPARSE", share)
        assert [leaves_of(fit(*run)) for run in runs] == narrow


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("missing", ["branch", "commonest", "fractional"])
@pytest.mark.parametrize("criterion", ["gain", "gini"])
def test_a_node_whose_rows_all_lack_a_number_is_scored_quietly(criterion, missing):
    rows = [["p", 1.0, "s", "u"], ["p", 2.0, "t", "u"]] * 4
    rows += [["q", None, "s", "v"], ["q", None, "t", "w"]]
    dataset = dataset_of(["a", "x", "b", "class"], rows)
    tree = fit(dataset, Settings(criterion=criterion, missing=missing))
    assert accuracy(tree) == 1 and tree.leaves == 3


def test_many_midpoints_at_once_are_those_that_text_would_round_to():
    rng = np.random.default_rng(0)
    lower = rng.normal(size=6000) * 10.0 ** rng.integers(-12, 18, 6000)
    lower[:1000], lower[1000:1030] = lower[:1000].round(2), 10.0 ** np.arange(-12, 18)
    upper = np.nextafter(lower + np.abs(lower) * 10.0 ** rng.integers(-17, 2, 6000), np.inf)
    lower, upper = np.append(lower, [-1e308, 1e308, 0]), np.append(upper, [1e308, 1.7e308, np.nan])
    expected = list(map(midpoint, lower.tolist(), upper.tolist()))
    assert midpoints(lower, upper).tolist() == expected
