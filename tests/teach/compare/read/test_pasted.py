import json
import pprint
import random
from collections import defaultdict
from pathlib import Path
from textwrap import indent

import numpy as np
import pytest

from id3core.data.dataset import Column, Dataset
from id3core.errors import UserError
from id3core.learn.fit import fit
from id3core.learn.settings import Settings
from id3core.render.export import export
from id3core.teach.compare.difference import first_difference
from id3core.teach.compare.read import pasted
from id3core.teach.compare.read.pairing import Pair, Unpaired
from id3core.teach.compare.verdict import judged, same
from tests.small_tables import random_table, table
from tests.tables import bundled, leaves_of
from tests.teach.compare.printouts import PRINTOUTS, REAL, made_up, real
from tests.teach.compare.read import layouts

DATASETS = Path(__file__).parents[4] / "datasets"
TENNIS = bundled("play_tennis")
# Mitchell, figure 3.1.
MITCHELL = {
    "Outlook": {
        "Overcast": "Yes",
        "Rain": {"Wind": {"Strong": "No", "Weak": "Yes"}},
        "Sunny": {"Humidity": {"High": "No", "Normal": "Yes"}},
    }
}
LINES = """Outlook = Sunny
|  Humidity = High: No
|  Humidity = Normal: Yes
Outlook = Overcast: Yes
Outlook = Rain
|  Wind = Weak: Yes
|  Wind = Strong: No"""
ROWS = "D1 Sunny High Weak No\nD2 Rain High Strong No\nD3 Rain Normal Weak Yes\n"
J48 = """=== Run information ===

Scheme:       weka.classifiers.trees.J48 -C 0.25 -M 2
Test mode:    10-fold cross-validation

=== Classifier model (full training set) ===

J48 pruned tree
------------------

outlook = sunny
|   humidity <= 75: yes (2.0)
|   humidity > 75: no (3.0)
outlook = overcast: yes (4.0)
outlook = rainy
|   windy = TRUE: no (2.0)
|   windy = FALSE: yes (3.0)

Number of Leaves  : \t5

=== Confusion Matrix ===

 a b   <-- classified as
 7 2 | a = yes
"""


def read_tree(text, data, settings=None):
    return pasted.read_tree(text, data, settings or Settings()).tree


def numpy_style(item):
    if isinstance(item, str):
        return np.str_(item)
    return {np.str_(key): numpy_style(value) for key, value in item.items()}


def as_dictionary(tree, node=0):
    if tree.is_leaf(node):
        return tree.class_name(node)
    branches = {tree.branch_name(c): as_dictionary(tree, c) for c in tree.children(node)}
    return {tree.column(node).name: branches}


@pytest.mark.parametrize(
    "text",
    [
        repr(MITCHELL),
        pprint.pformat(MITCHELL, width=20),
        json.dumps(MITCHELL, indent=2),
        repr(numpy_style(MITCHELL)),
        repr(defaultdict(dict, MITCHELL)),
        f"Out[7]: tree = {MITCHELL}  # mine\nAccuracy: 1.0",
        repr(MITCHELL).lower(),
        repr(MITCHELL).replace("'", ""),
        repr(MITCHELL).replace("'No'", "array(['No'], dtype=object)").replace("'Yes'", "‘Yes’"),
        repr(MITCHELL).replace("}", ",}"),
        LINES,
        f"Id3\n\n\n{LINES}\n\nTime taken to build model: 0 seconds".replace("\n", "\r\n"),
        LINES.upper().replace("|  ", "\t"),
        f"This is my tree\n{indent(LINES, '  ')}",
        indent(LINES, ";; "),
        indent(pprint.pformat(MITCHELL, width=20), "# "),
        f"Day Outlook Humidity Wind PlayTennis\n{ROWS}\n{LINES}",
        LINES.replace(" = ", "=").replace(":", " ->"),
        "".join(f"    {line}\n" for line in LINES.splitlines()),
    ],
)
def test_mitchells_tree_as_people_paste_it(text):
    tree = read_tree(text, TENNIS, Settings())
    assert first_difference(fit(TENNIS), tree) is None
    assert tree.counts[tree.find((("Outlook", "Sunny"),))].tolist() == [3, 2]


def test_j48_puts_a_threshold_elsewhere_but_parts_the_rows_alike():
    data = bundled("weather_numeric")
    tree = read_tree(J48, data, Settings())
    assert same(fit(data), tree)
    assert first_difference(fit(data), tree).does(1) == "splits on humidity ≤ 75"


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("{'humidity <= 80': ['yes', 'no']}", [7, 7]),
        ("{'humidity > 80': {True: 'no', np.False_: 'yes'}}", [7, 7]),
        ("{'humidity': {'<80': 'yes', '>=80': 'no'}}", [5, 9]),
        ("humidity <= 8.e+01: yes\nhumidity > 8.e+01: no", [7, 7]),  # as NumPy may print it
        ("humidity ≤ 80: yes (7/1)\nhumidity > 80: no (7/3)", [7, 7]),
    ],
)
def test_thresholds(text, sizes):
    tree = read_tree(text, bundled("weather_numeric"), Settings())
    sides = sorted(tree.children(0), key=tree.branch.__getitem__)
    assert tree.counts[sides].sum(1).tolist() == sizes
    assert [tree.class_name(side) for side in sides] == ["yes", "no"]


def test_scikit_learns_text_and_numbers_as_keys():
    learner = pytest.importorskip("sklearn.tree")
    data = bundled("xor")
    model = learner.DecisionTreeClassifier().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    numbers = "{'A': {np.int64(0): {'B': {0: 0, 1: 1}}, 1.0: {'B': {0: np.int64(1), 1: 0.0}}}}"
    for text in (learner.export_text(model, feature_names=["A", "B"]), numbers):
        assert read_tree(text, data, Settings()).predict(data.attributes).tolist() == [0, 1, 1, 0]


@pytest.mark.parametrize("name", REAL)
def test_a_real_programs_tree_predicts_as_the_program_did(name):
    data, text = real(name)
    predicted = [data.classes[each] for each in read_tree(text, data).predict(data.attributes)]
    theirs = (PRINTOUTS / "real" / f"{name}.classes").read_text().split()
    known = [row for row, label in enumerate(theirs) if label != "?"]
    assert len(theirs) == len(data)
    assert len(known) > len(data) / 2
    assert [predicted[row] for row in known] == [theirs[row] for row in known]


PODS = {
    ((("skin", "gold"),), "yes"),
    ((("skin", "green"), ("stem", "dry")), "yes"),
    ((("skin", "green"), ("stem", "wet")), "no"),
    ((("skin", "brown"),), "no"),
}


@pytest.mark.parametrize(
    "name",
    [
        "alternating",
        "arrows",
        "box",
        "c50",
        "footer",
        "if_elif",
        "labelled",
        "rules",
        "square_counts",
    ],
)
def test_students_layouts(name):
    data, text = made_up(name)
    assert set(leaves_of(read_tree(text, data))) == PODS


INVENTED = (PRINTOUTS / "invented.txt").read_text().split("######## ")[1:]


@pytest.mark.parametrize("part", INVENTED, ids=lambda part: part.partition("\n")[0])
def test_invented_layouts(part):
    assert first_difference(fit(TENNIS), read_tree(part.partition("\n")[2], TENNIS)) is None


def test_random_trees_in_random_layouts():
    for seed in range(500):
        chance = random.Random(seed)
        data, tree = layouts.random_case(chance)
        text = layouts.printed(tree, chance)
        read = pasted.read_tree(text, data, Settings())
        assert set(leaves_of(read.tree)) == layouts.leaves(tree), text
        assert not read.doubt, text


@pytest.mark.parametrize("form", ["text", "rules", "json", "python", "dict", "dot"])
def test_every_format_that_we_write_reads_back(form):
    awkward = ["a: b", "<=30", "x = y", "it's", "None", "{z}", "A", "a", "(2)", "31…40", "p, q"]
    for seed in range(90):
        chance = random.Random(seed)
        data = random_table(seed, True, seed % 2, chance.sample(awkward, 3), rows=24)
        rules = chance.choice(["textbook", "r", "weka", "c45", "cart"])
        settings = Settings(rules, missing=chance.choice(["branch", "commonest", "fractional"]))
        tree = fit(data, settings)
        text = export(tree, form).decode()
        back = read_tree(text, data, settings)
        agree = back.predict(data.attributes) == tree.predict(data.attributes)
        assert agree[~np.any([column.missing for column in data.attributes], 0)].all(), seed
        assert back.leaves == tree.leaves, (seed, text)
        # Rules leave out a bound that a later one implies, and so may fit two orders of tests.
        assert form == "rules" or first_difference(tree, back) is None, (seed, text)


@pytest.mark.parametrize(
    "name", sorted({each.stem for each in DATASETS.glob("*.csv")} - {"hours_played"})
)
def test_every_bundled_table_of_classes_reads_back_in_every_format(name):
    tree = fit(bundled(name))
    for form in ("text", "rules", "json", "python", "dict", "dot"):
        back = pasted.read_tree(export(tree, form).decode(), tree.dataset, tree.settings)
        assert back.any_order or same(tree, back.tree), form
        assert not back.doubt, form


@pytest.mark.parametrize("name", ["iris", "penguins", "zoo", "restaurant"])
@pytest.mark.parametrize("rules", ["textbook", "cart"])
def test_the_rules_of_a_real_table_give_its_tree_back(name, rules):
    tree = fit(bundled(name), Settings(rules))
    back = pasted.read_tree(export(tree, "rules").decode(), tree.dataset, tree.settings)
    assert judged(tree, back, tree.dataset).words.startswith("Your tree is right:")


@pytest.mark.parametrize(
    "text",
    [
        "Is humidity >= 81?\n--> True:\n  Predict {'no': 4}\n--> False:\n  Predict {'yes': 6}",
        "[X3 < 81.000]\n [yes]\n [no]",
        "{'feature': 2, 'threshold': 81, 'left': {'label': 'yes'}, 'right': {'label': 'no'}}",
        "if row.humidity > 81:\n    return 'no'\nreturn 'yes'",
        "humidity <= 81?\n  yes: yes\n  no: no",
    ],
)
def test_questions_with_two_answers(text):
    tree = read_tree(text, bundled("weather_numeric"))
    assert set(leaves_of(tree)) == {
        ((("humidity", "<= 81"),), "yes"),
        ((("humidity", "> 81"),), "no"),
    }


WEKAS_WEATHER = """outlook = sunny
|  humidity = high: no
|  humidity = normal: yes
outlook = overcast: yes
outlook = rainy
|  windy = TRUE: no
|  windy = FALSE: yes"""


def test_names_are_matched_where_certain_and_otherwise_asked_for():
    with pytest.raises(Unpaired) as asked:
        read_tree(WEKAS_WEATHER, TENNIS)
    assert {each.word: each.name for each in asked.value.pairings} == {
        "windy": "Wind",
        "rainy": "Rain",
        "TRUE": None,
        "FALSE": None,
    }
    pairs = [Pair("TRUE", "Strong", "Wind"), Pair("false", "weak")]
    read = pasted.read_tree(WEKAS_WEATHER, TENNIS, Settings(), pairs)
    assert first_difference(fit(TENNIS), read.tree) is None


def test_numbers_for_truth_values_and_letters_for_classes():
    tree = read_tree("{'windy': {0.0: 'Y', 1.0: 'N'}}", bundled("weather_numeric"))
    assert leaves_of(tree) == [((("windy", "false"),), "yes"), ((("windy", "true"),), "no")]


def test_a_table_with_no_header_is_matched_by_its_values():
    columns = [Column(f"Column {n}", c.cells, c.values) for n, c in enumerate(TENNIS.attributes, 1)]
    bare = Dataset("bare", tuple(columns), TENNIS.target)
    for text in (LINES, repr(MITCHELL)):
        assert first_difference(fit(bare), read_tree(text, bare)) is None


def test_a_rounded_threshold_is_read_as_the_midpoint_that_it_stands_for():
    data, text = real("wine.sklearn")
    assert "flavanoids <= 1.58" in text
    assert read_tree(text, data).threshold[0] == 1.575
    assert (
        read_tree("humidity <= 80: yes\nhumidity > 80: no", bundled("weather_numeric")).threshold[0]
        == 80
    )


@pytest.mark.parametrize("form", ["text", "rules", "python"])
def test_a_one_hot_tree_reads_back(form):
    tree = fit(TENNIS, Settings(one_hot=True))
    assert same(tree, read_tree(export(tree, form).decode(), tree.dataset, tree.settings))


@pytest.mark.parametrize("form", ["text", "rules", "json", "python", "dict", "dot"])
def test_a_one_hot_tree_is_read_while_one_hot_is_off(form):
    text = export(fit(TENNIS, Settings(one_hot=True)), form).decode()
    read = pasted.read_tree(text, TENNIS, Settings())
    assert (read.tree.predict(TENNIS.attributes) == TENNIS.target.cells).all()
    assert judged(fit(TENNIS), read, TENNIS).sound


@pytest.mark.parametrize(
    "text",
    [
        "(Outlook (Rain (Wind (Weak Yes) (Strong No)))\n  (Overcast Yes))",
        'Node "Outlook" [("Rain",Node "Wind" [("Weak",Leaf "Yes"),("Strong",Leaf "No")])]',
        "IF Outlook=Overcast THEN Yes; IF Outlook=Rain AND Wind=Strong THEN No",
        "Humidity   Yes   Wind\n High Normal   Weak Strong\n  No   Yes   Yes   No",
        "Outlook = Sunny: Humidity (High: No, Normal: Yes)\nOutlook = Overcast: Yes",
        LINES.replace("Humidity = High: No", "Humidity (the other one) No"),
        LINES.replace(": No", ": Yes 0, No 3"),
        LINES.replace(": No", ": Yes=0 No=3"),
        LINES.replace(": No", "\n|  |  pure: yes\n|  |  label: No"),
        "Outlook\n Rain -> node 1\n Overcast -> Yes\n\nNode 1: Wind\n Weak -> Yes\n Strong -> No",
    ],
)
def test_a_layout_that_is_misread_is_never_blamed(text):
    verdict = judged(fit(TENNIS), pasted.read_tree(text, TENNIS, Settings()), TENNIS)
    assert verdict.sound is None
    assert "may have been misread" in verdict.words


def test_other_output_does_not_hide_a_slip():
    text = f"{ROWS}\n{LINES.replace('High: No', 'High: Yes')}\n\nPredicted for Sunny, Hot: No"
    assert judged(fit(TENNIS), pasted.read_tree(text, TENNIS, Settings()), TENNIS).sound is False


def test_a_very_deep_tree():
    size = 1_100
    classes = Column.of_texts("C", ["a", "b"] * (size // 2))
    data = Dataset("deep", (Column("x", np.arange(size, dtype=float)),), classes)
    text = "".join(f"{{'x <= {n}.5': ['{'ab'[n % 2]}', " for n in range(size - 1))
    tree = read_tree(text + "'b'" + "]}" * (size - 1), data, Settings())
    assert tree.height == size - 1
    assert (tree.predict(data.attributes) == classes.cells).all()
    shallower = fit(data, Settings(max_depth=200))
    for form in ("text", "python"):
        assert (
            first_difference(shallower, read_tree(export(shallower, form).decode(), data)) is None
        )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{'Outlok': {'Sunny': 'No'}}", "Did you mean “Outlook”"),
        ("{'Outlook': {'Raim': 'No'}}", "Did you mean “Rain”"),
        ("{'Outlook': {'Rain': 'Nope'}}", "“Nope” for PlayTennis"),
        ("|--- Wind <= 0.50\n|   |--- truncated branch of depth 2", "max_depth=100"),
        ("digraph { a -> }", "Graphviz cannot read"),
        ("{'Day': {'D1': 'No'}}", "only names the rows"),
        ("|--- Day_D6 <= 0.50\n|   |--- class: Yes", "only names the rows"),
        ("{'PlayTennis': {'No': 'No'}}", "which is the class"),
        ("{'Outlook': {'Rain': 'No'", "is incomplete"),
        ("{'Outlook': {'Rain': 'No}}", "never closed"),
        ("{'Outlook': {'Rain': {} 'Sunny': 'No'}}", "comma is missing"),
        ("{'Outlook': {'Rain': 'No'}}, 'Sunny': 'No'}}", "one } too many"),
        ("{'Sunny': 'No', 'Rain': 'Yes'}", "no tree"),
        ("{}", "no tree"),
        ("Outlook = Rain: No\nOutlook = Rain: Yes", "Line 2: .* twice"),
        ("Outlook = Rain: No\nWind = Weak: Yes", "both Outlook and Wind"),
        ("Outlook = Rain\nOutlook = Sunny: No", "Line 1: The branch for Outlook has no leaf"),
        ("Wind <= 3: No", "read as categories"),
        ("hello", "no tree"),
        ("Id3\n", "no tree"),
        pytest.param("x\n" * 20_001, "20,000 lines", id="many lines"),
        pytest.param("x" * 200_001, "200,000 characters", id="long"),
        pytest.param("{'Wind': {'Weak': " * 5001 + "'No'" + "}}" * 5001, "5,000 nodes", id="big"),
    ],
)
def test_faults_are_named(text, words):
    with pytest.raises(UserError, match=words):
        read_tree(text, TENNIS, Settings())


def test_nothing_is_run(tmp_path):
    mark = tmp_path / "ran"
    with pytest.raises(UserError):
        read_tree(f"{{'Wind': {{'Weak': open({str(mark)!r}, 'w').name}}}}", TENNIS, Settings())
    assert not mark.exists()


def test_names_that_differ_only_in_case_are_not_confused():
    data = table("A C\nhot x\nHot y")
    assert same(fit(data), read_tree("{'a': {'Hot': 'y', 'hot': 'x'}}", data, Settings()))
    with pytest.raises(UserError, match="no such value"):
        read_tree("{'A': {'HOT': 'x'}}", data, Settings())


def test_damaged_text_is_read_or_refused_but_never_crashes():
    chance, data, outcomes = random.Random(0), bundled("weather_numeric"), set()
    for _ in range(600):
        text = chance.choice(
            [J48, repr(as_dictionary(fit(data))), "{'humidity < 80': ['yes', 'no']}"]
        )
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text))
            text = (
                text[:at] + chance.choice("{}[]:,'\\|\n <=?(‘’") + text[at + chance.randint(0, 6) :]
            )
        try:
            outcomes.add(read_tree(text, data, Settings()).counts[0].sum())
        except UserError:
            outcomes.add("refused")
    assert outcomes == {14, "refused"}
