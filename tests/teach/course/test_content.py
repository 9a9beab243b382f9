import re
from collections import Counter

import numpy as np
import pytest

from id3core.explain.glossary import find_terms
from id3core.learn.tree import Reason
from id3core.render.formulas import formula_text
from id3core.teach.course import earlier, exhibits, students
from id3core.teach.course.contents import HEADINGS, prepared
from id3core.teach.course.formula_sheet import formula_sheet
from tests.printed import faults_in
from tests.teach.course.reading import PARTS, question_drafts, questions, screens, words

# The questions of release 2, whose answers are stored: (right, wrong), from the books or by hand.
EARLIER = {
    "trees class": ("PlayTennis", "Outlook"),
    "trees follow": ("No", "Yes"),
    "splits pure": ("Outlook", "Humidity"),
    "splits mixed": ("4 Yes, 4 No", "7 Yes, 1 No"),
    "source tie": ("best =", "majority ="),
    "gini by hand": ("0.255", "0.745"),
    "gini index": ("0.429", "0.031"),
    "missing share": ("5/13", "5/14"),
    "missing gain": ("Less", "The same"),
    "successors c45": ("22", "24"),  # as Weka's J48
    "successors cart": ("2", "3"),
    "entropy peak": ("6", "7"),
    "entropy by hand": ("0,61", "0.184"),
    "gain most": ("0.940", "1"),
    "gain by hand": ("0.246", "0.694"),
    "tennis gain": ("0.02", "-0.011"),
    "tennis split": ("Wind", "Humidity"),
    "xor gain": ("0", "1"),
    "xor stop": ("2", "4"),
    "id gain": (".94", "0"),
    "id ratio": ("Day", "Outlook"),
    "greedy size": ("7", "11"),
    "thresholds count": ("8", "11"),
    "thresholds best": ("80", "85"),
    "noise training": ("100%", "80"),
    "noise pruning": ("It rises", "It falls"),
}
# By hand, from the tables and the pictures that the screens show.
BY_HAND = {
    "trees leaves": "5",
    "trees right": "14",
    "loans follow": "No",
    "loans rule": "Income = High, Debt = Small",
    "splits guess": "5",
    "splits easier": "Normal",
    "plants count": "2",
    "plants pure": "Water",
    "entropy boxes": "5",
    "entropy log": "1/log10(2)",
    "entropy rare": "5",
    "entropy average": "(4×1 + 2×2 + 3 + 3)/8",
    "entropy pure": "0",
    "entropy two": "0.971",
    "entropy three": "1.5",
    "gain branch": "0.811",
    "gain weight": "8/14",
    "gain remainder": "0.892",
    "gain wind": "0.048",
    "tennis root": "Outlook",
    "tennis sunny": "Humidity",
    "tennis unused": "Temperature",
    "leaves tie": "Weather",
    "leaves majority": "Yes",
    "leaves empty": "Yes",
    "ratio split": "1.5",
    "ratio size": "1/3",
    "thresholds midpoint": "67.5",
    "plane who": "Study 7, Sleep 7",
    "plane rectangles": "3",
    "testing days": "3/5",
    "overfitting depth": "2",  # the depth of the true rule
    "overfitting noise": "It gets bigger",
    "pruning label": "Yes",
    "pruning split": "3",
    "pruning leaf": "1",
    "pruning verdict": "Prune it",
    "fruit split": "1",
    "fruit leaf": "3",
    "fruit verdict": "Keep the split",
    "folds depth": "2",
    "illness accuracy": "186/200",
    "illness precision": "8/10",
    "illness recall": "8/20",
    "illness f1": "16/30",
    "regression follow": "80",
    "regression mean": "290/4",
    "regression error": "200",
    "regression split": "4.5",
    "rent Floor": "26",
    "rent Size": "10",
    "rent split": "Size",
    "rent leaf": "10",
    "forest row": "D12",
    "forest count": "100%",
    "ending units": "No",
}


def test_the_answers():
    asked = question_drafts()
    for name, (right, wrong) in EARLIER.items():
        assert (asked[name].mark(right).credit, asked[name].mark(wrong).credit) == (True, False)
    assert [name for name, right in BY_HAND.items() if not asked[name].mark(right).credit] == []


def test_progress_has_one_place_to_go():
    ids = [each["id"] for screen in screens() for each in (screen, *screen["questions"])]
    assert [name for name, count in Counter(ids).items() if count > 1] == []
    lessons = ["trees", "splits", "entropy", "gain", "tennis", "source", "xor", "id", "greedy"]
    lessons += ["thresholds", "gini", "missing", "noise", "successors", "formulas", "glossary"]
    places = set(map(earlier.screen_of, lessons))
    assert len(places) == len(lessons)
    assert places <= set(ids)


def test_each_part_of_the_main_path_ends_with_problems():
    for heading in HEADINGS:
        asking = [each for each in prepared(heading["id"])["screens"] if each["questions"]]
        assert heading["kind"] != "main" or asking[-1]["is_problem"], heading["id"]


def what_it_says(screen):
    asked = (each[key] for each in screen["questions"] for key in ("prompt", "explanation"))
    return "\n".join(map(words, [screen["title"], screen["text"], *asked]))


def test_no_term_is_used_before_the_part_that_explains_it():
    waiting = {"pure": "splits", "entropy": "entropy", "log₂": "entropy", "gain": "gain"}
    waiting |= {"remainder": "gain", "gain ratio": "limits", "threshold": "thresholds"}
    waiting |= {"noise": "testing", "accuracy": "testing", "overfitting": "overfitting"}
    waiting |= {"pruning": "pruning", "Gini index": "successors"}
    for part in PARTS:
        waiting = {term: due for term, due in waiting.items() if due != part}
        text = " ".join(map(what_it_says, prepared(part)["screens"]))
        assert not waiting.keys() & {term for _, term in find_terms(text)}, part


def test_every_printed_sum_is_true_or_says_that_it_is_rounded():
    main = [screen for screen in screens() if not screen["id"].startswith("code/")]
    pictures = (re.sub("<svg.*?</svg>", "", each) for s in main for each in s["figure"]["states"])
    text = "\n".join([*map(what_it_says, main), *map(words, pictures)])
    assert "0.940 − 0.694 = 0.247 (0.246" in text
    assert "**" not in text
    assert list(faults_in(text)) == []


def test_the_books_figures_stand_beside_the_exact_ones():
    text = words(prepared("building")["screens"][0]["text"]).split()
    assert "Outlook 0.246750 0.246" in " ".join(text)


def test_the_special_leaves_occur_in_the_trees_built_by_hand():
    said = " ".join(words(each["explanation"]) for each in questions().values() if each["picture"])
    assert "no attribute is left" in said
    assert "parent's majority" in said
    assert "No attribute has any gain" in said


def test_what_is_said_of_the_bundled_tables():
    with_ratio = exhibits.root(exhibits.with_day("gain_ratio"))
    assert with_ratio.best.score == pytest.approx(0.247, abs=5e-4)
    assert [column.name for column in exhibits.with_day("gain").tested_columns] == ["Day"]
    assert set(exhibits.tree("play_tennis").reason) == {Reason.SPLIT, Reason.PURE}
    shared = exhibits.outlook_with_gap("fractional")  # Quinlan's own figures
    assert (shared.impurity, shared.remainder, shared.gain) == pytest.approx(
        (0.961, 0.747, 0.199), abs=5e-4
    )


def says(tree, study, sleep):
    """The class, from walking down the tree by hand."""
    node = 0
    while not tree.is_leaf(node):
        above = (study, sleep)[tree.attribute[node]] > tree.threshold[node]
        node = tree.children(node)[int(above)]
    return tree.class_name(node)


def people(rows):
    study, sleep = (column.cells.tolist() for column in rows.attributes)
    return [(study[row], sleep[row], rows.target.text(row)) for row in range(len(rows))]


def percent_right(*trees, rows=None):
    """When the trees vote."""
    rows = people(rows or students.unseen())
    votes = ([says(tree, study, sleep) for tree in trees] for study, sleep, _ in rows)
    right = [max(each, key=each.count) == row[2] for each, row in zip(votes, rows, strict=True)]
    return 100 * np.mean(right)


def test_what_is_said_of_the_students():
    asked, full = question_drafts(), students.tree()
    training = people(students.training())
    noisy = [(study > 4 and sleep > 5) != (passes == "Yes") for study, sleep, passes in training]
    assert np.mean(noisy) == 0.15
    assert percent_right(full, rows=students.training()) == 100
    assert asked["testing accuracy"].mark(f"{percent_right(full):.0f}").credit

    by_depth = [percent_right(students.tree(depth)) for depth in range(full.height + 1)]
    assert max(by_depth[:2] + by_depth[3:]) < by_depth[2] - 5
    by_noise = [percent_right(students.tree(noise=each)) for each in (0, 15, 30)]
    assert by_noise == sorted(set(by_noise), reverse=True)
    pruned = students.pruned("reduced_error")
    assert (pruned.leaves, pruned.height) == (3, 2)  # the true rule's shape

    cells = Counter(
        (says(students.tree(2), study, sleep), passes)
        for study, sleep, passes in people(students.unseen())
    )
    found, false_yes, missed = cells["Yes", "Yes"], cells["Yes", "No"], cells["No", "Yes"]
    assert asked["matrix false"].mark(str(false_yes)).credit
    assert asked["matrix precision"].mark(f"{found}/{found + false_yes}").credit
    assert asked["matrix recall"].mark(f"{found}/{found + missed}").credit

    forest = students.forest(25)
    voted = percent_right(*forest)
    assert asked["forest vote"].mark(f"{voted:.0f}").credit
    assert np.mean([percent_right(tree) for tree in forest]) + 5 < voted < percent_right(pruned)
    assert {says(tree, 9, 8.5) for tree in forest[:5]} == {"Yes"}


def test_the_deepest_tree_of_numbers_overfits():
    assert 1 < int(questions()["regression depth"]["answer"]) < 4


def test_the_formula_sheets_examples():
    passages = [each for section in formula_sheet().sections for each in section.passages]
    formulas = [formula for each in passages for formula in each.formulas]
    results = "0.940 −0.637 0.459 0.357 0.694 0.247 1.577 0.156 0.343"
    assert [formula.result for formula in formulas] == results.split()
    assert list(faults_in("\n".join(map(formula_text, formulas)))) == []
