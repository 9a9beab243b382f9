"""The Practice page's logic, without a browser."""

import json
import random
import re
from dataclasses import replace

import numpy as np
import pytest

from id3core.data.dataset import Column, Dataset
from id3core.data.source import Source
from id3core.errors import UserError
from id3core.learn.fit import fit
from id3core.learn.measures import CRITERIA
from id3core.learn.rules import RULE_SETS
from id3core.learn.settings import Settings
from id3core.teach.homework.generator import generate
from id3core.teach.marking.marker import Grade
from id3core.teach.practice import answers, building, views
from id3core.teach.practice.answers import DECISION, STORY, Attempt, Box
from id3core.teach.practice.hints import hints
from id3core.teach.practice.summary import summary as summarised
from id3core.teach.work import saved
from id3core.teach.work.model import Work
from tests.teach.practice.sittings import sitting_for, verdict


def shape(tree):
    return {
        tree.path(n): tree.class_name(n) if tree.is_leaf(n) else tree.column(n).name
        for n in range(len(tree))
    }


def random_table(seed, values):
    draw = random.Random(seed)

    def column(name, choices):
        return Column.of_texts(name, [*choices[:2], *draw.choices(choices, k=8)])

    attributes = [column(name, values) for name in "abc"]
    if len(values) > 2:
        attributes[1] = column("b", [*values, None])
        numbers = column("c", values).cells * 1.5
        attributes[2] = Column("c", numbers)
    return Dataset("random", tuple(attributes), column("class", values))


@pytest.mark.parametrize(
    ("rules", "criterion"),
    [
        (rules, criterion)
        for rules in RULE_SETS
        for criterion in CRITERIA
        # The other entries are one of these six, with some settings chosen.
        if rules in ("textbook", "c45", "cart", "weka", "r", "matlab")
        or criterion == Settings(rules).criterion
    ],
)
def test_giving_id3s_decisions_builds_id3s_tree(rules, criterion):
    for seed in range(3 if criterion == Settings(rules).criterion else 1):
        data = random_table(seed, "01" if rules == "matlab" else "012")
        tree = fit(data, Settings(rules=rules, criterion=criterion)).grown
        sitting = sitting_for(data, rules=rules, criterion=criterion)
        for node in tree.depth_first:
            assert (sitting.attempt.at, sitting.summing_up) == (tree.path(node), False)
            sheet = sitting.sheet
            boxes = [sitting.asked, DECISION, *(Box("score", name) for name in sheet.candidates)]
            boxes += [Box("choice", name) for name in sheet.candidates if sheet.ways(name)]
            assert all(views.node_rows_panel(sheet, box) for box in boxes)
            assert all(len(hints(sheet, box)) == 4 and sheet.question(box) for box in boxes)
            text = " ".join(filter(None, ["leaf", tree.class_name(node)]))
            text = text if tree.is_leaf(node) else f"split {tree.column(node).name}"
            html = views.worksheet_panel(sheet, next(iter(sheet.candidates), None))
            assert f'data-choice="{text}"' in html
            sitting.answer(DECISION, text)
        assert sitting.summing_up
        assert shape(sitting.progress.tree) == shape(tree)


@pytest.mark.parametrize(
    "settings",
    [
        *({"criterion": criterion} for criterion in CRITERIA),
        *({"rules": "c45", "min_branch": 1}, {"rules": "cart"}),
        {"rules": "cart", "missing": "fractional"},
    ],
    ids=str,
)
def test_whatever_is_typed_gets_feedback(settings):
    draw = random.Random(1)
    texts = ["0", "1", "2", "0.5", "-1", "999999999", "1e-8", "1e99", "1/0", "nan", "x", "0.971"]
    data = replace(random_table(0, "012"), weight=Column("n", np.arange(1, 11) / 2))
    sitting = sitting_for(data, **settings)
    for _ in range(2):
        for _ in range(60):
            sheet = sitting.sheet
            name = draw.choice(list(sheet.candidates))
            boxes = [Box("impurity"), *(Box("count", label=label) for label in sheet.classes)]
            boxes += [Box(kind, name) for kind in ("score", "gain", "split", "choice")]
            boxes += [Box("way", name, title) for title in sheet.ways(name)]
            for branch in sheet.branches(name):
                boxes += [Box("impurity", name, branch), Box("count", name, branch, "0")]
            box = draw.choice(list(filter(sheet.has, boxes)))
            sitting.answer(box, draw.choice(texts))
            marks = sitting.sheet.marks(sitting.node)
            assert f'data-verdict="{marks[box].verdict.value}"' in sitting.coach(marks)
            assert views.hints_panel(sheet, box, 4, 3) and views.worksheet_panel(sheet, name)
        sitting.go((next(sitting.sheet.ways_down())[:2],) if not sitting.attempt.at else ())


def test_the_other_side_of_a_tie_is_followed():
    sitting = sitting_for("xor")
    second = sitting.sheet.expansion.candidates[1].name
    sitting.answer(DECISION, f"split {second}")
    assert sitting.progress.tree.column(0).name == sitting.attempt.at[0][0] == second


def test_a_split_that_collapses_asks_for_the_label():
    columns = [Column("a", Column.of_texts("", "000").cells, ("0", "1"))]
    sitting = sitting_for(Dataset("t", tuple(columns), Column.of_texts("y", "011")), rules="matlab")
    sitting.answer(DECISION, "split a")
    assert "becomes a leaf" in sitting.view.decided.striptags()
    assert not sitting.progress.finished
    sitting.answer(DECISION, "leaf 1")
    assert sitting.progress.finished


def test_a_choice_that_follows_from_a_wrong_gain_is_not_built_on():
    sitting = sitting_for()
    sitting.answer(Box("score", "Wind"), "0.55")
    assert sitting.view.opened == "Wind"  # no mistake matches, so the working is asked for
    sitting.answer(DECISION, "split Wind")
    assert (verdict(sitting, DECISION), len(sitting.progress.tree)) == (Grade.CARRIED, 1)
    assert (
        "Correct the gain of Wind" in sitting.sheet.mark(DECISION, sitting.attempt.node(())).words
    )


def test_putting_a_number_right_marks_what_was_built_on_it_again():
    sitting, gain = sitting_for(), Box("score", "Outlook")
    sitting.answer(Box("impurity"), "0.283")
    sitting.answer(gain, "0.074")
    assert verdict(sitting, gain) is Grade.CARRIED
    sitting.answer(Box("impurity"), "0.94")
    assert verdict(sitting, gain) is Grade.WRONG
    summary = summarised(sitting.attempt)
    assert [(m.title, times) for m, times in summary.mistakes] == [("Logarithm to base 10", 1)]


def test_the_summary_keeps_carried_and_unreadable_answers_apart_from_right_ones():
    sitting = sitting_for()
    sitting.answer(Box("count", label="Yes"), "9")
    sitting.answer(Box("count", label="No"), "dunno")
    sitting.answer(Box("impurity"), "0.283")
    sitting.answer(Box("score", "Outlook"), "0.074")
    sitting.answer(Box("score", "Outlook"), "0.247")
    summary = summarised(sitting.attempt)
    assert (summary.answered, summary.unaided, summary.carried, summary.unreadable) == (4, 1, 1, 1)


def test_the_summary_accounts_for_every_answer():
    sitting = sitting_for()
    sitting.hint()
    sitting.answer(Box("count", label="No"), "5")
    sitting.answer(Box("count", label="Yes"), "8")
    sitting.answer(Box("count", label="Yes"), "9")
    sitting.answer(Box("score", "Temperature"), "0.020")
    assert verdict(sitting, Box("score", "Temperature")) is Grade.UNSURE
    sitting.answer(Box("score", "Wind"), "0.048")
    panel = views.finished_panel(sitting.progress.tree, summarised(sitting.attempt), False)
    words = panel.striptags()
    assert "1 of 4 answers right on the first try" in words
    assert "1 right after a hint; 1 uncertain (?), because of early rounding; 1 wrong." in words
    assert "Rounded too early" in words


def test_a_hint_that_is_read_after_a_right_answer_costs_nothing():
    sitting, box = sitting_for(), Box("impurity")
    sitting.focus(box)
    sitting.answer(box, "0.94")
    for _ in range(6):
        sitting.hint()
    work = Work()
    answers.store(work, sitting.attempt)
    summary = summarised(answers.load(saved.from_file(saved.to_file(work))))
    assert (summary.unaided, summary.helped, summary.hinted) == (1, 0, {})


def test_the_newest_feedback_or_hint_comes_first():
    sitting, outlook, wind = sitting_for(), Box("score", "Outlook"), Box("score", "Wind")

    def first_heading():
        coach = sitting.coach(sitting.sheet.marks(sitting.node))
        return re.search("<h2>(.*?)</h2>", coach)[1]

    sitting.answer(wind, "0.9")
    sitting.focus(outlook)
    sitting.hint()
    assert first_heading() == "Hints for the gain of Outlook"
    sitting.answer(outlook, "0.247")
    assert first_heading() == "Gain of Outlook: 0.247"
    sitting.focus(wind)
    assert first_heading() == "Gain of Outlook: 0.247"
    sitting.review(wind)
    assert first_heading() == "Gain of Wind: 0.9"


def test_a_late_answer_is_marked_at_its_own_node():
    sitting = sitting_for()
    sitting.answer(DECISION, "split Outlook")
    sitting.answer_at((), Box("impurity"), "0.940")
    assert sitting.attempt.at == (("Outlook", "Sunny"),) and not sitting.node.answers
    assert sitting.attempt.node(()).get(Box("impurity")).first == "right"


def test_nothing_on_show_gives_an_answer_away():
    sitting = sitting_for()
    sheet = sitting.sheet
    shown = views.worksheet_panel(sheet, "Outlook") + views.trail_panel(sheet)
    shown += views.hints_panel(sheet, Box("score", "Outlook"), 2, 3)
    assert not [number for number in ("0.940", "0.971", "0.247") if number in shown]
    assert "0.247" not in views.hints_panel(sheet, Box("score", "Outlook"), 3, 3)
    assert "0.247" in views.hints_panel(sheet, Box("score", "Outlook"), 4, 3)
    assert "Outlook" not in json.dumps(views.progress_drawing(sitting.progress, 0))
    sitting.answer(DECISION, "split Outlook")
    drawing = json.dumps(views.progress_drawing(sitting.progress, 0))
    assert "Overcast" in drawing
    assert not [word for word in ("Humidity", "Wind", "4 Yes", "leaf, Yes") if word in drawing]


def test_any_node_can_be_reached_and_a_failed_jump_changes_nothing():
    sitting, path = sitting_for(), (("Humidity", "High"),)
    sitting.go(path)
    sitting.answer(Box("impurity"), "0.985")
    assert verdict(sitting, Box("impurity")) is Grade.RIGHT
    with pytest.raises(UserError, match="no node"):
        sitting.go((("Outlook", "Overcast"), ("Wind", "Weak")))
    assert sitting.attempt.at == path


def test_names_stay_text():
    tag = "<img src=x>"
    column = Column.of_texts(tag, [tag, "b"])
    sitting = sitting_for(Dataset("t", (column,), Column.of_texts(f"{tag}y", [tag, "b"])))
    sheet, box = sitting.sheet, Box("score", tag)
    html = views.worksheet_panel(sheet, tag) + views.trail_panel(sheet)
    html += views.hints_panel(sheet, DECISION, 4, 3)
    for typed in (tag, "-1"):
        mark = building.answer(sheet, sitting.attempt.node(()), box, typed)
        html += views.feedback_panel(sheet, box, typed, mark, 3)
    assert "&lt;img" in html
    assert "<img" not in html


def test_answers_outlast_a_saved_file_and_belong_to_their_settings():
    sitting, work = sitting_for(), Work()
    sitting.answer(Box("count", label="No"), "5")
    sitting.answer(DECISION, "split Outlook")
    answers.store(work, sitting.attempt)
    work = saved.from_file(saved.to_file(work))
    assert answers.load(work) == sitting.attempt
    assert not work.picks
    work.settings = Settings(prune="chi_square")
    assert answers.load(work) == sitting.attempt
    work.settings = Settings(criterion="gini")
    assert answers.load(work) == Attempt()


def test_new_problems_remove_no_table():
    work = Work()
    work.use(Source("mine.csv", b"a,b\n1,2\n"))
    for seed in range(10):
        problem = generate(seed)
        work.put(STORY, problem.story, table=work.add(problem.source))
        work.use(problem.source)
    assert (len(work.tables), "mine.csv" in work.names.values()) == (11, True)
    assert work.get(STORY) == problem.story
