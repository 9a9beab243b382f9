"""Steps that once crashed, or said what was not so."""

from id3core.data.read.reader import open_source, read
from id3core.data.source import ReadOptions
from id3core.explain import narration, tree_notes
from id3core.explain.expansion import Expansion
from id3core.explain.steps import Beat, Steps
from id3core.learn.evaluation.evaluate import evaluate
from id3core.learn.fit import fit
from id3core.learn.picks import Pick
from id3core.learn.settings import Settings
from id3core.render.scene import Scenes
from id3core.render.scores import report_text
from id3core.render.step_text import step_text
from id3core.render.text import rule_lines
from id3core.teach.compare.smallest import smallest_tree, standing
from id3core.teach.work.model import Position, Work
from tests.printed import faults_in, text_of
from tests.tables import FIXTURES, bundled, dataset_of


def table(name, folder="steps", **options):
    return read(open_source(FIXTURES / folder / f"{name}.csv"), ReadOptions(**options)).dataset


def said(dataset, number, **settings):
    """A step as text, with single spaces."""
    text = step_text(Steps(fit(dataset, Settings(**settings))).at(number))
    return " ".join(text.split())


def shown(steps, number):
    panels = Scenes(steps).answer(steps.at(number))["panels"]
    return " ".join(text_of("\n".join(panels.values())).split())


def test_whole_rows_can_be_scored_in_a_tree_that_has_fractions_elsewhere():
    steps = Steps(fit(table("fractional_rows"), Settings(missing="fractional")))
    assert steps.tree.counts.dtype.kind == "f"
    texts = [step_text(step) for step in steps]
    # The root has 5 Yes and 3 No, whose entropy is 0.954.
    assert "0.954" in texts[1] and "finished" in texts[-1]


def test_fractional_weights_that_are_all_right_are_100_percent():
    report = report_text(evaluate(table("fractional_weights", weight="w")))
    assert "Training accuracy: 100.0%" in report


def test_penguins_in_fractions_has_plain_numbers_at_every_step():
    tree = fit(bundled("penguins"), Settings(missing="fractional", prune="cost_complexity"))
    steps = Steps(tree)
    assert len(steps.judged) and tree.grown.counts.dtype.kind == "f"
    assert not list(faults_in("\n".join(map(step_text, steps))))


def test_an_average_gain_says_which_attributes_have_too_many_values():
    loans = said(table("loans_with_gaps"), 7, rules="c45")
    assert "Average gain = (0.035 + 0.000) / 2" in loans and "job 0.911" in loans
    assert "leaves out job (4 values)" in loans and "0.3 × 12 = 3.6" in loans
    restaurant = said(bundled("restaurant"), 13, rules="c45")
    assert "leaves out Type (4 values) and WaitEstimate (4 values)" in restaurant


def test_an_average_of_one_gain_has_its_formula():
    text = said(table("watermelon_train", "exercises"), 9, rules="c45")
    assert "Average gain = 0.000 / 1 = 0.000" in text and "0.3 × 10 = 3" in text


def test_a_leaf_names_the_split_whose_branches_are_too_small():
    watermelon = table("watermelon_train", "exercises")
    text = said(watermelon, 17, rules="c45")
    assert "敲声 has a gain of 1.000, but it does not give two branches of at least 2 rows" in text
    assert "No attribute has any gain" not in text
    assert "敲声 have these numbers of rows: 2, 1 and 1" in said(watermelon, 13, rules="c45")


def test_a_leaf_says_when_there_is_no_average_to_reach():
    # Only Pair could count towards the average, and it has the same value in every row.
    rows = [["p", "abc"[n % 3], "xyy"[n % 3]] for n in range(9)]
    text = said(dataset_of(["Pair", "Many", "Class"], rows), 5, rules="c45")
    assert "every candidate has too many values" in text and "Many (3 values)" in text


def test_a_threshold_that_is_not_tried_says_why():
    text = said(table("weather_one_gap"), 4, rules="c45")
    assert "≤ 83 4, 9 1, 0 0.113 not tried: a branch has fewer than 2 rows" in text
    text = said(bundled("weather_numeric"), 4)
    assert "≤ 68.5 1, 2 4, 7 0.000 not tried: the class does not change" in text


def test_a_node_names_its_own_rows():
    shared = shown(Steps(fit(table("weather_one_gap"), Settings(rules="c45"))), 8)
    assert "5.38 rows" in shared and "play no part" not in shared
    rain = shown(Steps(fit(bundled("play_tennis"))), 26)
    assert "The branch Wind = Weak has 3 rows" in rain and "rows where Wind = Weak" not in rain


def test_beat_id3_does_not_blame_id3_for_the_students_tree():
    dataset, settings = bundled("restaurant"), Settings("matlab", one_hot=True)
    id3 = fit(dataset, settings)
    own = fit(dataset, settings, {Steps(id3).at(68).place[0]: Pick("Patrons is Full")})
    assert (id3.predict(id3.dataset.attributes) == id3.dataset.target.cells).all()
    words = standing(own, id3, smallest_tree(dataset, settings))
    assert words.startswith("Your tree") and "2 rows" in words


def test_a_choice_that_the_rules_also_make_is_no_change():
    picks = {(): Pick(None)}
    assert "This is not ID3's tree" in tree_notes.overruled(fit(bundled("xor"), picks=picks))
    weka = fit(bundled("xor"), Settings("weka"), picks)
    assert tree_notes.overruled(weka) == ""
    assert "as ID3 does" in narration.decision(Expansion(weka, 0))


def test_a_chosen_threshold_may_be_looser_than_one_above_it():
    dataset = dataset_of(["x", "class"], [[float(n), name] for n, name in enumerate("aaaabbab")])
    tree = fit(dataset, picks={(): Pick("x", 3.5), (("x", "> 3.5"),): Pick("x", 1.5)})
    node = tree.find((("x", "> 3.5"), ("x", "> 1.5")))
    assert Expansion(tree, node).rows.tolist() == [4, 5, 6, 7]
    assert "IF x > 3.5 AND x ≤ 5.5 THEN class = b (2)" in rule_lines(tree)


def test_a_chosen_split_that_the_rules_refuse_has_its_own_score():
    rows = [[float(n), name] for n, name in enumerate("aaaabbbb")]
    settings = Settings(min_branch=2)
    tree = fit(dataset_of(["x", "class"], rows), settings, {(): Pick("x", 0.5)})
    # 1 − 7/8 × H(3, 4) = 0.138
    words = narration.decision(Expansion(tree, 0))
    assert "x ≤ 0.5 (0.138)" in words and "branches too small" in words


def test_a_step_stored_when_small_fractions_were_split_opens_at_its_node():
    steps = Steps(fit(bundled("penguins"), Settings(missing="fractional")))

    def opened(number, *place):
        work = Work()
        work.position = Position(number, place)
        return work.step_in(steps).place

    # Steps 234 and 180 of the 237 that c97ac9d took. The second node is now a leaf.
    kept = ("flipper_length_mm", "> 206.5"), ("island", "Dream"), ("bill_length_mm", "<= 44.9")
    assert opened(234, kept, Beat.DECISION, 0) == (kept, Beat.DECISION, 0)
    leaf = ("flipper_length_mm", "<= 206.5"), ("bill_length_mm", "> 43.35"), ("island", "Biscoe")
    leaf += (("bill_length_mm", "<= 47"),)
    assert opened(180, leaf, Beat.CANDIDATE, 2) == (leaf, Beat.DECISION, 0)
