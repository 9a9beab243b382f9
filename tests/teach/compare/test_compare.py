import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from id3core.explain.expansion import Expansion
from id3core.learn.fit import fit
from id3core.learn.picks import Pick
from id3core.learn.settings import Settings
from id3core.render.text import rule_lines, tree_lines
from id3core.teach.compare import first_difference
from id3core.teach.compare.causes import cause
from id3core.teach.compare.difference import Parting
from id3core.teach.compare.read.pasted import Pasted, read_tree
from id3core.teach.compare.verdict import compared, judged
from id3core.teach.compare.views import cause_panel, evidence_panels
from tests.small_tables import random_table, table
from tests.tables import alternating, bundled, dataset_of
from tests.teach.compare.printouts import REAL, made_up, real

SUNNY = "{'Humidity': {'High': 'No', 'Normal': 'Yes'}}"
RAIN = "{'Wind': {'Weak': 'Yes', 'Strong': 'No'}}"


def tennis(sunny=SUNNY, overcast="'Yes'", rain=RAIN):
    return f"{{'Outlook': {{'Sunny': {sunny}, 'Overcast': {overcast}, 'Rain': {rain}}}}}"


def judge(data, text, settings=None):
    id3 = fit(data, settings)
    return judged(id3, read_tree(text, id3.dataset, id3.settings), data)


def test_order_of_rows_columns_and_values_does_not_matter():
    one = table("A B C\na x yes\na y no\nb x no\nb y no\nb z no\na z no\na x yes")
    two = table("B A C\nz a no\nz b no\ny b no\nx b no\ny a no\nx a yes\nx a yes")
    assert first_difference(fit(one), fit(two)) is None


def test_an_edit_is_placed_in_words():
    before, after = table("A C\na yes\nb no"), table("A C\nc no\na yes\nb no")
    difference = first_difference(fit(before), fit(after))
    assert difference.kind is Parting.BRANCH
    assert difference.words("the old tree", "the new one") == (
        "At the root, the new one has a branch for A = c and the old tree does not."
    )


def random_settings(chance):
    return Settings(
        chance.choice(["textbook", "r", "weka", "c45", "cart"]),
        chance.choice([None, "gain", "gain_ratio", "gini", "error", "gini_index"]),
        chance.choice(["branch", "commonest", "fractional"]),
        attribute_tie=chance.choice(["first", "first", "last"]),
        label_tie=chance.choice(["first", "first", "alphabetical_last"]),
        max_depth=chance.choice([None, None, 1]),
        min_rows=chance.choice([2, 2, 4]),
        min_gain=chance.choice([0, 0, 0.2]),
        prune=chance.choice(["none", None, None, "chi_square", "reduced_error", "cost_complexity"]),
        one_hot=chance.random() < 0.1,
    )


def test_trees_differ_just_when_their_rules_do_and_settings_never_get_the_blame_for_a_slip():
    titles = set()
    for seed in range(400):
        chance, data = random.Random(seed), random_table(seed, seed % 3 == 0, seed % 4 == 0)
        one, two = (fit(data, random_settings(chance)) for _ in range(2))
        lines = [{line.rsplit(" (", 1)[0] for line in rule_lines(tree)} for tree in (one, two)]
        if seed % 3 and seed % 4:  # a rule drops earlier bounds, and tells of missing values
            assert (first_difference(one, two) is None) == (lines[0] == lines[1]), seed
        for difference in compared(one, two).places[:3]:
            why = cause(difference)
            assert not why.slip, (seed, why)
            assert why.title in cause_panel(difference, ["one", "two"])
            evidence_panels(difference)
            titles.add(why.title)
    assert len(titles) >= 10


@pytest.mark.parametrize(
    ("data", "settings", "title", "words"),
    [
        (
            bundled("xor"),
            Settings("weka"),
            "The zero-gain rule",
            "stop at zero gain, as the Weka Id3 rules do",
        ),
        (
            bundled("restaurant"),
            Settings("r"),
            "An empty branch",
            "R script rules leave out an empty branch",
        ),
        (
            bundled("restaurant"),
            Settings("weka"),
            "An empty branch",
            "Weka Id3 rules give an empty branch no class",
        ),
        (
            table("A C\na x\nb x\nb y\nb y\na x"),
            Settings("r"),
            "A leaf-label rule",
            "class of its first row",
        ),
        # Of 2 Yes and 2 No, Type leaves one mixed pair: gain 0.5, split information 1.5.
        (
            bundled("restaurant"),
            Settings(criterion="gain_ratio"),
            "Another criterion",
            "Type has 0.333",
        ),
        (bundled("play_tennis"), Settings(max_depth=1), "A depth limit", "maximum depth, 1"),
        (bundled("monks3"), Settings(prune="chi_square"), "Pruning", "Chi-square"),
        (bundled("voting"), Settings(missing="commonest"), "Missing values", "Most common value"),
    ],
)
def test_causes_between_settings(data, settings, title, words):
    why = cause(first_difference(fit(data), fit(data, settings)))
    assert why.title == title
    assert words in why.text


@pytest.mark.parametrize(
    ("text", "title", "words"),
    [
        ("{'Wind': {'Weak': 'Yes', 'Strong': 'No'}}", "A lower-gain choice", "0.048, but Outlook"),
        ("{'Temperature': {'Hot': 'No'}}", "A lower-gain choice", "taking the lowest gain"),
        (tennis(rain=SUNNY), "A lower-gain choice", "scoring the whole table"),
        (tennis(sunny="'No'"), "An early stop", "Humidity has gain 0.971"),
        (tennis(overcast="'No'"), "A wrong leaf", "should be Yes"),
        (tennis(overcast=RAIN), "A needless split", "has 4 Yes, so it is a leaf"),
        (tennis(rain="{'Outlook': {'Rain': 'Yes'}}"), "An attribute used twice", "Outlook cannot"),
        (
            tennis(rain="{'Wind': {'Weak': 'Yes'}}"),
            "A branch left out",
            "2 rows here have no branch",
        ),
    ],
)
def test_slips_in_playtennis(text, title, words):
    verdict = judge(bundled("play_tennis"), text)
    why = cause(verdict.places[verdict.start])
    assert (verdict.sound, why.title, why.slip) == (False, title, True)
    assert words in why.text


@pytest.mark.parametrize(
    ("name", "settings", "words"),
    [
        ("play_tennis", Settings(), "right: the Textbook rules"),
        ("restaurant", Settings("r"), "exactly what the R script rules give"),
        ("restaurant", Settings("weka"), "exactly what the Weka Id3 rules give"),
        ("xor", Settings("r"), "Weka Id3 and R script rules give"),
        (
            "restaurant",
            Settings(criterion="gain_ratio"),
            "ID3 gives with the criterion “Gain ratio”",
        ),
        ("zoo", Settings("cart"), "exactly what the CART rules give"),
        ("voting", Settings("c45"), "exactly what the C4.5 rules give"),
        ("voting", Settings("c45", prune="none"), "the unpruned C4.5 rules"),
        ("voting", Settings(missing="fractional", max_depth=3), "“Share the row between"),
        ("restaurant", Settings(attribute_tie="last"), "a tie goes to the rightmost"),
        ("monks3", Settings(min_rows=12), "a minimum of 12 rows for a split"),
        ("zoo", Settings(max_depth=1), "a maximum depth of 1"),
    ],
)
def test_the_rules_that_give_a_tree_are_named(name, settings, words):
    data = bundled(name)
    assert words in judge(data, "\n".join(tree_lines(fit(data, settings)))).words


def test_a_slip_below_a_tie_is_found():
    text = "{'B': {0: {'A': {0: 0, 1: 1}}, 1: {'A': {0: 1, 1: %s}}}}"
    assert judge(bundled("xor"), text % 0).sound
    verdict = judge(bundled("xor"), text % 1)
    assert [cause(place).title for place in verdict.places] == ["A tie", "A wrong leaf"]
    assert verdict.places[verdict.start].where == "B = 1, A = 1"


def test_a_split_past_the_depth_limit_is_checked_too():
    data, limited = bundled("play_tennis"), Settings(max_depth=1)
    assert judge(data, tennis(), limited).sound
    assert judge(data, tennis(sunny=RAIN), limited).sound is False


def random_choices(data, settings, chance, worse):
    """A tree that breaks every tie at random and, if asked, once takes a lower gain."""
    picks, slipped = {}, False
    while True:
        tree = fit(data, settings, picks)
        splits = [n for n in np.flatnonzero(tree.attribute >= 0) if tree.path(n) not in picks]
        if not splits:
            return tree, slipped
        node = Expansion(tree, splits[0])
        lower = [each for each in node.candidates if each.possible and each not in node.tied]
        slips = bool(worse and lower and not slipped and chance.random() < 0.5)
        picks[tree.path(splits[0])] = Pick(chance.choice(lower if slips else node.tied).name)
        slipped |= slips


def test_any_way_of_breaking_ties_is_sound_and_a_lower_gain_is_not():
    outcomes = []
    for seed in range(120):
        chance, data = random.Random(seed), random_table(seed, numbers=seed % 3 == 0)
        theirs, ours = (Settings(chance.choice(["textbook", "weka", "r"])) for _ in range(2))
        tree, slipped = random_choices(data, theirs, chance, worse=seed % 2)
        verdict = judge(data, "\n".join(tree_lines(tree)), ours)
        # A lower gain may be best by another criterion or algorithm, which is then named.
        excused = any(word in verdict.words for word in ("criterion", "C4.5", "CART", "error"))
        assert verdict.sound is not slipped or (slipped and excused), (seed, verdict.words)
        assert verdict.sound or cause(verdict.places[verdict.start]).slip, seed
        outcomes.append(not verdict.sound)
    assert 10 < sum(outcomes) < len(outcomes) - 10


@pytest.mark.parametrize("name", REAL)
@pytest.mark.parametrize("rules", ["textbook", "c45", "cart"])
def test_no_real_program_is_blamed(name, rules):
    verdict = judge(*real(name), Settings(rules))
    assert verdict.sound, verdict.words
    for place in verdict.places:
        assert not cause(place).slip, cause(place)
        evidence_panels(place)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("wine.sklearn", "right for scikit-learn with the criterion “Information gain”."),
        ("iris.sklearn_depth_3", "You would get it with a maximum depth of 3"),
        ("iris.weka_j48", "exactly what the C4.5 rules give"),
        ("play_tennis.sklearn_dummies", "two-way splits on dummy columns"),
        ("play_tennis.sklearn_label_encoder", "two-way splits on the values' codes"),
        ("zoo.rpart", "exactly what the rpart rules give"),
    ],
)
def test_what_a_real_program_did_is_named(name, words):
    assert words in judge(*real(name)).words


@pytest.mark.parametrize("encoding", ["dummies", "drop_first", "label_encoder", "dummies_unnamed"])
def test_scikit_learns_output_is_read_under_its_own_rule_set(encoding):
    assert judge(*real(f"restaurant.sklearn_{encoding}"), Settings("sklearn")).sound


def test_fresh_scikit_learn_trees_are_sound_and_one_from_other_rows_is_not_called_a_slip():
    learner = pytest.importorskip("sklearn.tree")
    for seed in range(25):
        chance = np.random.default_rng(seed)
        x, y = chance.normal(size=(60, 3)).round(3), chance.choice(["p", "q", "r"], 60)
        data = dataset_of(
            ["u", "v", "w", "class"], [[*row, c] for row, c in zip(x.tolist(), y, strict=True)]
        )
        limits = [{}, {"max_depth": 3}, {"min_samples_leaf": 4}, {"ccp_alpha": 0.02}][seed % 4]
        model = learner.DecisionTreeClassifier(
            criterion=["gini", "entropy"][seed % 2 or seed % 3 == 0], **limits
        )
        assert judge(data, learner.export_text(model.fit(x, y), max_depth=60)).sound, seed
    verdict = judge(
        data, learner.export_text(model.fit(x[:40], y[:40]), max_depth=60, show_weights=True)
    )
    assert verdict.sound is None
    assert "learned from 40 rows, and the table has 60" in verdict.words
    assert not any(cause(place).slip for place in verdict.places)


@pytest.mark.parametrize("name", ["titanic", "voting"])  # an attribute called Class; missing values
@pytest.mark.parametrize("encoding", ["dummies", "unnamed dummies", "codes"])
def test_scikit_learn_on_awkward_tables(name, encoding):
    learner = pytest.importorskip("sklearn.tree")
    encoder = pytest.importorskip("sklearn.preprocessing").LabelEncoder()
    frame = pd.read_csv(Path(__file__).parents[3] / "datasets" / f"{name}.csv")
    x, y = frame.iloc[:, :-1], encoder.fit_transform(frame.iloc[:, -1])
    x = x.apply(encoder.fit_transform) if encoding == "codes" else pd.get_dummies(x)
    model = learner.DecisionTreeClassifier(random_state=0).fit(x, y)
    names = None if encoding == "unnamed dummies" else list(x)
    verdict = judge(bundled(name), learner.export_text(model, feature_names=names, max_depth=50))
    assert verdict.sound, verdict.words
    for place in verdict.places:
        assert not cause(place).slip
        evidence_panels(place)


@pytest.mark.parametrize("rules", ["textbook", "r", "weka"])
def test_a_wrongly_labelled_empty_branch_is_a_slip(rules):
    # Under A = p, no row has B = z. The majority there is yes, and in the whole table, no.
    data = table("A B C\np x yes\np x yes\np y no\nq x no\nq x no\nq y no\nq z no\nq x no")
    text = "{'A': {'q': 'no', 'p': {'B': {'x': 'yes', 'y': 'no', 'z': %r}}}}"
    assert judge(data, text % "yes", Settings(rules)).sound
    verdict = judge(data, text % "no", Settings(rules))
    why = cause(verdict.places[verdict.start])
    assert (verdict.sound, why.title) == (False, "A wrongly labelled empty branch")
    assert "majority of the whole table" in why.text


@pytest.mark.parametrize("branch", ["Patrons = nan: Yes", "Patrons = nan: None", ""])
def test_none_read_as_nan_is_named(branch):
    data = bundled("restaurant")
    text = "\n".join(tree_lines(fit(data))).replace("Patrons = None: No (2)", branch)
    verdict = judge(data, text)
    why = cause(verdict.places[verdict.start])
    assert why.title == "A value that pandas lost"
    assert "keep_default_na=False" in why.text


def test_two_rule_sets_are_explained_by_their_own_rules():
    data = bundled("restaurant")
    why = cause(first_difference(fit(data, Settings("r")), fit(data, Settings("weka"))))
    assert "R script rules leave out an empty branch" in why.text
    assert "Weka Id3 rules give an empty branch no class" in why.text
    assert "extbook" not in why.text


def test_each_rule_set_that_a_verdict_names_gets_its_own_cause():
    verdict = judge(*made_up("wrong_cause"))
    text = cause(verdict.places[0]).text
    assert "Weka Id3, R script and MATLAB script rules give" in verdict.words
    assert "stop at zero gain, as the Weka Id3 rules do" in text
    assert "The MATLAB script rules get this another way" in text
    assert "empty branch" in text


@pytest.mark.parametrize("rules", ["textbook", "c45", "cart"])
def test_a_changed_leaf_is_always_caught_and_an_unchanged_tree_never_is(rules):
    caught = 0
    for seed in range(35):
        data = random_table(seed, numbers=seed % 2, rows=30)
        tree = fit(data, Settings(rules, prune="none", attribute_tie="last", label_tie="last"))
        assert judge(data, "\n".join(tree_lines(tree)), Settings(rules)).sound, seed
        pure = np.flatnonzero(((tree.counts > 0).sum(1) == 1) & (tree.attribute < 0))
        if len(pure) and len(data.classes) > 1:
            tree.label[pure[-1]] = (tree.label[pure[-1]] + 1) % len(data.classes)
            verdict = judge(data, "\n".join(tree_lines(tree)), Settings(rules))
            assert verdict.sound is False, seed
            assert cause(verdict.places[verdict.start]).title == "A wrong leaf", seed
            caught += 1
    assert caught > 10


@pytest.mark.parametrize("rules", ["textbook", "c45", "cart"])
@pytest.mark.parametrize(("name", "attribute"), [("play_tennis", "Wind"), ("penguins", "sex")])
def test_a_worse_split_picked_on_the_step_page_is_named(rules, name, attribute):
    data, settings = bundled(name), Settings(rules)
    picked = fit(data, settings, {(): Pick(attribute)}).grown
    verdict = judged(fit(data, settings), Pasted(picked), data)
    assert cause(verdict.places[verdict.start]).title == "A lower-gain choice"


def test_a_whole_level_of_a_given_tree_may_have_no_rows():
    sunny = "{'Outlook': {'Rain': {'Wind': {'Weak': 'Yes'}}}}"
    assert judge(bundled("play_tennis"), tennis(sunny, rain="'Yes'")).sound is False


@pytest.mark.parametrize("spacing", [1, 2, 5])
def test_scikit_learn_is_known_at_any_spacing(spacing):
    trees, data = pytest.importorskip("sklearn.tree"), bundled("play_tennis")
    columns = {c.name: [c.text(row) for row in range(len(data))] for c in data.attributes}
    dummies = pd.get_dummies(pd.DataFrame(columns))
    model = trees.DecisionTreeClassifier(max_leaf_nodes=4, random_state=0)
    model.fit(dummies, [data.target.text(row) for row in range(len(data))])
    text = trees.export_text(model, feature_names=list(dummies), spacing=spacing)
    assert "splits follow scikit-learn" in judge(data, text).words


def test_a_cause_is_proved_far_down_a_deep_tree():
    data = alternating(400)
    difference = first_difference(fit(data), fit(data, Settings(max_depth=300)))
    assert cause(difference).title == "A depth limit"


def test_names_stay_text():
    data = table("<b>A</b> C\n<i> x\n<u> y")
    difference = first_difference(fit(data), fit(data, Settings(max_depth=0)))
    html = cause_panel(difference, ["one", "two"]) + "".join(evidence_panels(difference))
    assert "<b>A</b>" not in html
    assert "<u>" not in html
