"""Every sentence and sum is true, on random tables under any mix of settings.

For a longer run on other seeds: ID3LAB_SEEDS=1000-4000 pytest tests/explain/test_every_sentence.py
"""

import os
import random
from contextlib import contextmanager

import numpy as np
import pytest

from id3core.errors import UserError
from id3core.explain import example, narration, tree_notes
from id3core.explain.steps import Beat, Steps
from id3core.learn.evaluation.evaluate import Plan, evaluate
from id3core.learn.fit import fit
from id3core.learn.prune import judged
from id3core.render import tables
from id3core.render.documents.html_file import to_html
from id3core.render.documents.latex import to_latex
from id3core.render.export import FORMATS, MOST_DRAWN, export
from id3core.render.formulas import formula_text
from id3core.render.scene import Scenes
from id3core.render.scores import report_text
from id3core.render.step_text import step_text, table_text
from id3core.render.walkthrough import walkthrough
from id3core.teach.calculator.counts import Counts
from id3core.teach.compare.given import errors
from id3core.teach.course.formula_sheet import formula_sheet
from id3core.teach.marking.feedback import arithmetic_html, arithmetic_lines
from id3core.teach.marking.marker import mark_number
from id3core.teach.marking.mistakes import mistaken
from id3core.teach.marking.quantity import Quantity
from id3core.teach.practice.answers import DECISION, Box
from id3core.teach.practice.sheet import Sheet
from id3core.teach.practice.views import hints_panel
from id3core.teach.solution.document import solution
from id3core.teach.solution.extent import Extent
from id3core.teach.solution.slides import slides_page
from tests.explain import random_cases
from tests.explain.printed_decisions import check_alternatives, check_growth, check_pruning
from tests.printed import faults_in, number, sums_in, text_of
from tests.tables import leaves_of

SEEDS = range(*map(int, os.environ.get("ID3LAB_SEEDS", "0-200").split("-")))
# Values within C4.5's tolerance; a negative number that rounds to zero; a tie in a tiny node.
RARE = 20182, 23373, 43007
DRAWN_EVERY = 25  # seeds; Graphviz takes longer than all the rest


def check(text):
    assert not list(faults_in(text))


@contextmanager
def saying(text):
    """A failure shows what was printed."""
    try:
        yield
    except Exception as error:
        error.add_note(text)
        raise


def check_steps(steps, places, rng):
    scenes = Scenes(steps, places)
    for step in steps:
        text, sentence = step_text(step, places), narration.sentence(step, places)
        with saying(text):
            check(text)
            assert sentence.endswith(".")
            if step.beat is Beat.DECISION:
                table = tables.gain_table(step, places) if step.scored else None
                own = narration.decision(step.expansion, places)
                if chosen := step.expansion.chosen:  # a diagram gives the same score
                    score = tree_notes.node_scores(step.tree, step.node, 6)[-1].split()[-1]
                    assert number(score) == pytest.approx(chosen.entry.score, abs=1e-6)
                check_growth(own, table, tables.step_notes(step, places), step.expansion)
            if step.judged(places):
                check_pruning(sentence)
            ways = step.beat is Beat.CANDIDATE and tables.alternatives_table(step.candidate, places)
            if ways:
                check_alternatives(ways, step.expansion.criterion.lowest_wins)
            if rng.random() < 0.2:
                shown = (panel for scene in scenes.of(step) for panel in scene["panels"].values())
                page = text_of("\n".join(dict.fromkeys(shown)))
                check(page)
                if step.beat is Beat.DECISION:
                    check_reasons_in_view(step, page, places)


def check_reasons_in_view(step, page, places):
    """The page gives every reason that the text does."""
    reasons = list(tables.step_notes(step, places))
    if step.scored:
        reasons += [row[-1] for row in tables.gain_table(step, places).rows]
    assert [reason for reason in reasons if reason not in page] == []


def check_hints(expansion, places, rng):
    sheet = Sheet(expansion)
    boxes = [Box("impurity"), DECISION, *(Box("score", name) for name in sheet.candidates)]
    box = rng.choice([box for box in boxes if sheet.has(box)])
    check(text_of(hints_panel(sheet, box, 4, places)))


def check_given(tree, places):
    check_finished(tree)
    for error in errors(tree, {}):
        check(error.working(places))
    for at in range(len(tree.pruning.tested) if tree.pruning else 0):
        decision = judged(tree.pruning, at, places)
        sentence, judgement = narration.verdict(decision), decision.judgement
        hints = [formula for method in judgement.methods.values() for formula in method.formulas]
        formulas = [*judgement.formulas, *judgement.details, *hints]
        lines = [sentence, *map(formula_text, formulas), *judgement.notes]
        lines += [table_text(tables.figures_table(tree, each)) for each in judgement.tables]
        with saying("\n".join(lines)):
            check("\n".join(lines))
            check_pruning(sentence)


def check_finished(tree):
    right = tree.predict(tree.dataset.attributes) == tree.dataset.target.cells
    weights = np.ones(len(right)) if tree.dataset.weights is None else tree.dataset.weights
    assert tree_notes.rows_right(tree) == pytest.approx(weights[right].sum())


def check_change_by_hand(case):
    """The tree is called the rules' own if it is, and another if it is not."""
    note, own = tree_notes.overruled(case.tree), fit(case.dataset, case.settings)
    same = leaves_of(own) == leaves_of(case.tree)
    assert same if not note else not same or not note.startswith("This is not")


def check_predictions(case, rng):
    tree = case.tree
    check_finished(tree)
    row = [column.take([rng.randrange(len(tree.dataset))]) for column in tree.dataset.attributes]
    check(example.prediction(tree, row, case.places))
    check(table_text(tables.vote_table(tree.follow(row), case.places)))
    try:
        evaluation = evaluate(case.dataset, case.settings, Plan(folds=2))
    except UserError:  # a fold may be left with too few rows
        return
    check(report_text(evaluation))


def check_feedback(expansion, places, rng):
    """The pages for answers that each common mistake would give."""
    candidates = [each for each in expansion.candidates if each.possible]
    quantities = [Quantity.impurity(expansion)]
    quantities += [
        kind(each) for each in candidates for kind in (Quantity.score, Quantity.remainder)
    ]
    quantity = rng.choice(quantities)
    values = [value for _, value in mistaken(quantity.calculation())]
    for value in rng.sample(values, min(len(values), 2)):
        mark = mark_number(f"{value:.3f}", quantity)
        check("\n".join([mark.words, *arithmetic_lines(mark, quantity)]))
        check(text_of(arithmetic_html(mark, quantity, places)))


def check_calculator(places, rng):
    counts, classes = rng.choice([range(9), [0, 0.5, 1.25, 1 / 3, 700]]), rng.randint(2, 4)
    rows = [[1, *rng.choices(counts, k=classes - 1)] for _ in range(rng.randint(1, 4))]
    check(Counts(list("pqrs")[: len(rows)], list("WXYZ")[:classes], rows).text(places))


def check_files(case, steps, drawn):
    for form in FORMATS:
        if form not in MOST_DRAWN or (drawn and form == "svg"):
            assert export(case.tree, form, case.places)
    if drawn and len(steps) < 200:
        document = solution(Extent(case.tree, places=case.places))
        check(text_of(to_html([document]).decode()))
        formulas = [
            f for part in document.sections for each in part.passages for f in each.formulas
        ]
        remarks = "".join(map(formula_text, formulas)).count("rounded")
        assert to_latex(document).decode().count("rounded") >= remarks
        assert slides_page(Extent(case.tree, places=case.places))
        assert walkthrough(steps, case.places, predict=True)


@pytest.mark.parametrize("seed", [*SEEDS, *RARE])
def test_every_sentence_and_sum_is_true(seed):
    rng = random.Random(seed)
    check_calculator(rng.choice([2, 3, 4]), rng)
    try:
        case = random_cases.case(seed)
    except UserError as refusal:
        assert "two rows or more" in str(refusal)
        return
    steps = Steps(case.tree, rng.choice(["depth", "breadth"]))
    with saying(f"{case.settings.rules} {case.settings.changed} {case.picks}"):
        check_steps(steps, case.places, rng)
        check_given(random_cases.given_tree(seed, case), case.places)
        check_predictions(case, rng)
        if case.picks:
            check_change_by_hand(case)
        check_feedback(steps.expansion(0), case.places, rng)
        check_hints(steps.expansion(rng.randrange(len(steps.tree))), case.places, rng)
        check_files(case, steps, drawn=seed % DRAWN_EVERY == 0)


def test_the_formula_sheet_is_true():
    text = text_of(to_html([formula_sheet()]).decode())
    assert len(list(sums_in(text))) >= 9
    check(text)


@pytest.mark.parametrize(
    "line",
    [
        "α = (4 − 5)/(4 − 1) = 0.000",
        "Gain(S, A) = 0.940 − 0.694 = 0.247",
        "Gain = 0.940 − 0.694 = 0.250 (0.246 if you use the rounded numbers)",
        "Gain = 0.940 − 0.694 = 0.246 (0.246 if you use the rounded numbers)",
        "R = 32/37 × 2.201 + 0.131 = 1.903 + 0.131 = 2.034 (2.035 if you use the rounded numbers)",
        "H(S[p]) = −2/5 log2 2/5 − 3/5 log2 3/5 = 0.970",
        "Gini(S) = 1 − (2/5)² − (3/5)² = 0.470",
        "Each gives its share: 0.5 × 0.5 + 0.5 × 1 = 0.700, against 0.250.",
        "It saves -0 mistakes",
        "It saves 8.9e-16 mistakes",
        "It has 1 rows",
    ],
)
def test_the_checker_finds_what_is_wrong(line):
    assert list(faults_in(line))


def test_the_checker_finds_a_verdict_that_does_not_follow():
    with pytest.raises(AssertionError):
        check_pruning(
            "The estimated mistakes are 5.084 with the split and 4.251 as a leaf, so we keep it."
        )
