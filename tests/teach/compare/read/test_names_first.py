"""Our own exports are read exactly, and in any other text the table's names come first."""

import random

import pandas as pd
import pytest

from id3core.errors import UserError
from id3core.learn.fit import fit
from id3core.learn.settings import Settings
from id3core.render.export import export
from id3core.render.text import tree_lines
from id3core.teach.compare.difference import first_difference
from id3core.teach.compare.read.pasted import read_tree
from tests import plain_id3
from tests.tables import bundled, dataset_of, leaves_of
from tests.teach.compare.awkward import awkward_table
from tests.teach.compare.read import layouts

FORMS = ["text", "rules", "json", "python", "dict", "dot"]


@pytest.mark.parametrize("name", ["play_tennis", "restaurant"])
@pytest.mark.parametrize("one_hot_is_on", [False, True])
def test_our_one_hot_exports_are_read_exactly(name, one_hot_is_on):
    tree = fit(bundled(name), Settings(one_hot=True))
    ours = tree if one_hot_is_on else fit(bundled(name))
    for form in FORMS:
        back = read_tree(export(tree, form).decode(), ours.dataset, ours.settings)
        assert [*tree_lines(back.tree)] == [*tree_lines(tree)], form
        assert not back.remarks


def test_a_plain_export_is_read_while_one_hot_is_on():
    tree, encoded = fit(bundled("restaurant")), fit(bundled("restaurant"), Settings("sklearn"))
    for form in FORMS:
        back = read_tree(export(tree, form).decode(), encoded.dataset, encoded.settings)
        assert first_difference(tree, back.tree) is None, form


def test_our_exports_of_awkward_tables_are_read_exactly():
    for seed in range(12):
        data = dataset_of(*awkward_table(seed, blanks=seed % 2, numbers=seed % 3 == 0))
        rules = random.Random(seed).choice(["textbook", "weka", "r", "c45", "cart"])
        tree = fit(data, Settings(rules, one_hot=seed % 4 > 1, prune="none"))
        for form in FORMS:
            back = read_tree(export(tree, form).decode(), data, Settings(rules))
            assert back.any_order or first_difference(tree, back.tree) is None, (seed, form)
            assert not back.remarks, (seed, form)


def test_names_that_hold_our_own_punctuation():
    values = ["a: Yes", "a", "b, c", "b", "c", "x (3)", "p AND q", "missing", "long " * 20 + "end"]
    rows = [[value, "Yes" if at % 2 else "No (1)"] for at, value in enumerate(values)]
    data = dataset_of(["A = a", "C"], rows)
    for rules in ("textbook", "cart"):
        tree = fit(data, Settings(rules))
        for form in FORMS:
            back = read_tree(export(tree, form).decode(), data, tree.settings).tree
            assert (back.predict(data.attributes) == data.target.cells).all(), (rules, form)


def test_long_names_that_a_diagram_shortens_alike():
    values = [f"{'a' * 50} {middle} {'z' * 50}" for middle in "pq"]
    tree = fit(dataset_of(["A", "C"], [[values[0], "x"], [values[1], "y"]]))
    back = read_tree(export(tree, "dot").decode(), tree.dataset, tree.settings)
    assert first_difference(tree, back.tree) is None


def test_an_export_that_shortens_its_lists_of_values_is_refused_and_json_is_read():
    data = dataset_of(["A", "C"], [[f"v{n}", "pq"[n % 2]] for n in range(30)])
    tree = fit(data, Settings("cart"))
    with pytest.raises(UserError, match="Use the JSON export"):
        read_tree(export(tree, "text").decode(), data, tree.settings)
    back = read_tree(export(tree, "json").decode(), data, tree.settings)
    assert first_difference(tree, back.tree) is None


@pytest.mark.parametrize("form", FORMS)
def test_a_damaged_export_is_read_or_refused_but_never_crashes(form):
    data, chance, outcomes = bundled("weather_numeric"), random.Random(0), set()
    whole = export(fit(data), form).decode()
    for _ in range(25):
        at = chance.randrange(len(whole) // 2, len(whole))
        text = whole[:at] + chance.choice(["", "5", "[]", '"', "\n", "null"])
        text += whole[at + chance.choice([1, 4, 30, len(whole)]) :]
        try:
            outcomes.add(read_tree(text, data, Settings()).tree.counts[0].sum())
        except UserError:
            outcomes.add("refused")
    assert "refused" in outcomes and outcomes <= {14, "refused"}


def nested(leaves, depth=0):
    """From plain_id3's leaves to the form that `layouts` prints."""
    if len(leaves[0][0]) == depth:
        return leaves[0][1]
    branches = dict.fromkeys(path[depth][1] for path, _ in leaves)
    below = {b: nested([e for e in leaves if e[0][depth][1] == b], depth + 1) for b in branches}
    return leaves[0][0][depth][0], below


def test_awkward_names_in_students_layouts_are_read_or_not_judged():
    read, seeds = 0, range(80)
    for seed in seeds:
        header, rows = awkward_table(seed)
        leaves = plain_id3.leaves(header, rows, max_depth=2)
        text = layouts.printed(nested(leaves), random.Random(seed))
        try:
            pasted = read_tree(text, dataset_of(header, rows), Settings())
        except UserError:
            continue
        is_right = set(leaves_of(pasted.tree)) == set(leaves)
        assert is_right or pasted.doubt, (seed, text)
        read += is_right and not pasted.doubt
    assert read >= 0.9 * len(seeds)


def test_scikit_learns_dummies_of_awkward_names():
    learner = pytest.importorskip("sklearn.tree")
    for seed in range(8):
        header, rows = awkward_table(seed)
        frame, data = pd.DataFrame(rows, columns=header), dataset_of(header, rows)
        dummies = pd.get_dummies(frame[header[:-1]])
        model = learner.DecisionTreeClassifier(random_state=0).fit(dummies, frame["play"])
        text = learner.export_text(model, feature_names=list(dummies))
        tree = read_tree(text, data, Settings()).tree
        predicted = [data.classes[each] for each in tree.predict(data.attributes)]
        assert predicted == model.predict(dummies).tolist(), (seed, text)


@pytest.mark.parametrize(
    "blank", ["Wind = : No", "Wind == '' -> No", "Wind: ? -> No", "Wind = \n  No"]
)
def test_a_blank_cell_is_the_missing_branch(blank):
    data = dataset_of(["Wind", "C"], [["Weak", "Yes"], [None, "No"]])
    pasted = read_tree(f"Wind = Weak: Yes\n{blank}", data, Settings())
    assert leaves_of(pasted.tree) == [((("Wind", "Weak"),), "Yes"), ((("Wind", "?"),), "No")]
