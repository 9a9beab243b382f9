import pytest

from id3core.explain.glossary import find_terms
from id3core.render.formulas import formula_text
from id3core.teach.lessons import exhibits
from id3core.teach.lessons.course import lessons
from id3core.teach.lessons.formula_sheet import formula_sheet
from id3core.teach.lessons.views import book_table
from tests.printed import faults_in

QUESTIONS = {each.name: each for lesson in lessons().values() for each in lesson.questions}
# (right, wrong), from the books or by hand.
ANSWERS = {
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


@pytest.mark.parametrize("name", QUESTIONS)
def test_answers(name):
    right, wrong = ANSWERS[name]
    assert QUESTIONS[name].mark(right).credit
    assert not QUESTIONS[name].mark(wrong).credit


@pytest.mark.parametrize("question", QUESTIONS.values(), ids=QUESTIONS)
def test_the_answer_shown_is_accepted_and_stored_junk_is_not(question):
    assert question.solved({question.name: question.answer})
    for junk in (None, 3, ["6"], {}, "", "nan", "1/0", "<b>" * 5000):
        assert not question.solved({question.name: junk})


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("missing share", ["38.5%", "38 %", "0.385", "5 of 13"], ["35.7%", "38.5", "5 of 14"]),
        (
            "successors c45",
            ["22/24", "22 of 24", "22 out of 24 rows", "22 rows", "91.7%"],
            ["24 of 24", "22/25", "22%"],
        ),
        ("xor stop", ["2/4", "2 of 4", "50%"], ["4/4", "100%"]),
        (
            "thresholds best",  # the neighbouring values are 80 and 85
            ["≤ 82.5", "humidity <= 82,5", "> 82.5", "82.5%", "≤ 80", "< 85", ">= 85"],
            ["≤ 85", "< 80", "> 85"],
        ),
        ("noise training", ["100", "100 %", "1.0", "122/122"], ["80%", "0.8", "1%"]),
        ("greedy size", ["7 nodes", "7 Nodes."], ["19 nodes"]),
        ("entropy peak", ["6 rows", "6 No rows"], ["7 rows"]),
    ],
)
def test_an_answer_is_read_in_the_forms_that_its_question_invites(name, right, wrong):
    mark = QUESTIONS[name].mark
    assert [each for each in right if not mark(each).credit] == []
    assert [each for each in wrong if mark(each).credit] == []


def test_mistakes_are_named():
    assert QUESTIONS["entropy by hand"].mark("0.184").mistakes == ("log10",)
    assert QUESTIONS["gini by hand"].mark("0.745").mistakes == ("no-one-minus",)
    assert "two decimal places" in QUESTIONS["missing share"].mark("0.4").words
    assert "root-entropy" in QUESTIONS["tennis gain"].mark("-0.011").mistakes


def test_the_books_figures_stand_beside_the_exact_ones():
    table = book_table(exhibits.node("play_tennis"))
    assert table.header[-1] == "Mitchell"
    assert table.rows[0] == ["Outlook", "0.246750", "0.247", "0.246"]


def test_what_the_lessons_claim_holds():
    assert exhibits.root(exhibits.with_day("gain_ratio")).best.score == pytest.approx(
        0.247, abs=5e-4
    )
    assert "The tree says Yes" in exhibits.twin_day(exhibits.with_day())
    assert "The tree says No" in exhibits.twin_day(exhibits.with_day(day=False))
    tests = [exhibits.noisy(percent).accuracy for percent in exhibits.NOISE_PERCENTS]
    assert tests == sorted(tests, reverse=True)


def test_the_missing_day_has_quinlans_figures():
    shared = exhibits.outlook_with_gap("fractional")
    assert (shared.impurity, shared.remainder, shared.gain) == pytest.approx(
        (0.961, 0.747, 0.199), abs=5e-4
    )


def test_no_lesson_uses_a_measure_before_the_lesson_that_explains_it():
    waiting = {"pure": "splits", "entropy": "entropy", "log₂": "entropy", "gain": "gain"}
    waiting |= {"remainder": "gain", "gain ratio": "id", "Gini index": "gini", "pruning": "noise"}
    for name, lesson in lessons().items():
        waiting = {term: due for term, due in waiting.items() if due != name}
        asked = [f"{each.prompt} {each.moral}" for each in lesson.questions]
        text = " ".join([lesson.heading, lesson.idea, lesson.task, *asked])
        assert not waiting.keys() & {term for _, term in find_terms(text)}, name


def test_every_printed_sum_is_true_or_says_that_it_is_rounded():
    passages = [each for section in formula_sheet().sections for each in section.passages]
    formulas = [formula for each in (*passages, *QUESTIONS.values()) for formula in each.formulas]
    lines = [*map(formula_text, formulas), *(each.moral for each in QUESTIONS.values())]
    assert any("0.940 − 0.694 = 0.247 (0.246" in line for line in lines)
    assert [fault for line in lines for fault in faults_in(line)] == []


def test_the_formula_sheets_examples():
    passages = [each for section in formula_sheet().sections for each in section.passages]
    results = [formula.result for each in passages for formula in each.formulas]
    assert results == [
        "0.940",
        "−0.637",
        "0.459",
        "0.357",
        "0.694",
        "0.247",
        "1.577",
        "0.156",
        "0.343",
    ]
