"""Where the target is a number, every sentence and sum is true, under any mix of settings.

The means and spreads that are printed are also calculated again here, in exact fractions.
For a longer run: ID3LAB_SEEDS=1000-2000 pytest tests/explain/test_every_sentence_of_numbers.py
"""

import json
import os
import random
import re
from dataclasses import replace
from fractions import Fraction
from math import sqrt

import numpy as np
import pytest

from id3core.data.dataset import Column
from id3core.errors import UserError
from id3core.explain import example, narration, tree_notes
from id3core.explain.statement import rules_in_force
from id3core.explain.steps import Beat, Steps
from id3core.learn.fit import fit
from id3core.learn.rules import NUMBER_RULE_SETS
from id3core.learn.settings import Settings
from id3core.render import regions
from id3core.render.documents.html_file import to_html
from id3core.render.documents.latex import to_latex
from id3core.render.export import export
from id3core.render.number_looks import branch_table, shared_table
from id3core.render.scene import Scenes
from id3core.render.step_text import step_text, table_text
from id3core.render.walkthrough import walkthrough
from id3core.teach.solution.document import solution
from id3core.teach.solution.extent import Extent
from tests.explain import random_cases
from tests.explain.test_every_sentence import saying
from tests.printed import NUMBER, faults_in, text_of

SEEDS = range(*map(int, os.environ.get("ID3LAB_SEEDS", "0-36").split("-")))
RARE = 10313, 14244  # known rows that are equal; known rows that vary more than all the rows
TARGETS = (
    [23, 25, 30, 46, 52],
    [4.5, 4.75, 5.34, 7.05, 8.23, 9],
    [-2.5, -1, 0, 1, 2.5],
    [1_000_000_001.5, 1_000_000_002.25, 1_000_000_004, 1_000_000_010.5],
    [1e-7, 2.5e-7, 3e-7, 9e-7],
    [78_000, 221_900, 538_000, 1_225_000, 7_700_000],
)
OF_CLASSES = re.compile(r"(?i)\b(class(es)?|majority|entropy|bits|votes?|mistakes?|pure)\b")


def case(seed):
    rng = random.Random(seed)
    chosen = {"rules": rng.choice(["textbook", "cart", *NUMBER_RULE_SETS])}
    options = {
        "criterion": ["sdr", "squared_error", "variance"],
        "missing": ["branch", "commonest", "fractional", "drop"],
        "prune": ["none", "reduced_error", "early_stop", "cost_complexity", "cp"],
        "min_cv": [0, 0.1, 0.5],
        "min_gain": [0, 0, 0.5],
        "min_branch": [0, 0, 2],
        "max_depth": [1, 2],
    }
    chosen |= {name: rng.choice(each) for name, each in options.items() if rng.random() < 0.5}
    settings = Settings(**chosen).changing(min_rows=rng.choice([2, 2, 4]))
    if settings.min_branch > 2:  # more than these tables have room for
        settings = settings.changing(min_branch=2)
    dataset = random_cases.table(rng, settings)
    if seed % 17 == 16:
        dataset, settings = random_cases.large_table(rng), settings.changing(max_depth=1)
    values = rng.choices(TARGETS[seed % len(TARGETS)], k=len(dataset))
    dataset = replace(dataset, target=Column("Y", np.array(values, float)))
    tree = fit(dataset, settings)
    if rng.random() < 0.3:
        tree = fit(dataset, settings, random_cases.with_a_pick(rng, tree))
    return tree, rng.choice([2, 3, 3, 4])


def check(text):
    # A tiny number needs many decimal places, which the checker takes for float noise.
    # A table's own cell is shown as Python writes it.
    text = re.sub(r"\b[\d.]+e-07\b", "cell", text)
    is_tiny = "0.000000" in text
    faults = [
        fault for fault in faults_in(text) if not (is_tiny and re.match(r"“\.\d{11}”", fault))
    ]
    assert not faults
    assert not OF_CLASSES.search(text)


def exact_summary(values, weights):
    """The rows, the mean and the squared error."""
    rows = [
        (Fraction(value), Fraction(weight)) for value, weight in zip(values, weights, strict=True)
    ]
    size = sum(weight for _, weight in rows)
    mean = sum(value * weight for value, weight in rows) / size
    return size, mean, sum(weight * (value - mean) ** 2 for value, weight in rows)


def exact_spread(values, weights, criterion):
    size, _, error = exact_summary(values, weights)
    if criterion == "variance":
        return error / (size - 1) if size > 1.000001 else 0
    return sqrt(error / size) if criterion == "sdr" else error


def assert_printed(text, exact, scale):
    """It is the exact number, rounded, and has digits enough to mean something on this scale."""
    printed = Fraction(text.replace(",", "").replace("−", "-"))
    half = Fraction(1, 2 * 10 ** len(text.partition(".")[2])) if "." in text else 0
    error = abs(printed - Fraction(exact))
    assert error <= half + abs(exact) * 1e-15 + scale * 1e-12
    assert error <= scale * 0.5 + abs(exact) * 1e-15


def weights_at(expansion):
    return np.ones(len(expansion.rows)) if expansion.weights is None else expansion.weights


def check_node(step, sentence):
    expansion, criterion = step.expansion, step.tree.settings.criterion
    values, weights = step.tree.dataset.target.cells[expansion.rows], weights_at(expansion)
    if step.beat is Beat.ROWS:
        size, mean, error = exact_summary(values, weights)
        assert_printed(re.search(rf" is ({NUMBER})\.$", sentence)[1], mean, sqrt(error / size))
    elif step.beat is Beat.ENTROPY:
        spread = exact_spread(values, weights, criterion)
        assert_printed(re.search(rf" is ({NUMBER})", sentence)[1], spread, spread)


def check_branches(step, places):
    """A split that is made gives its children the rows that its table says."""
    expansion, tree, chosen = step.expansion, step.tree, step.expansion.chosen
    if chosen.left_out or not chosen.possible:
        return
    lines = branch_table(chosen, places).rows
    deviation = sqrt(tree.mistakes[step.node] / expansion.size)
    printed = {line[0]: line for line in lines}
    for child in map(step.steps.expansion, tree.children(step.node)):
        if child.size:
            values, weights = tree.dataset.target.cells[child.rows], weights_at(child)
            _, _, mean, spread = printed[tree.branch_label(child.node)]
            assert_printed(mean, exact_summary(values, weights)[1], deviation)
            exact = exact_spread(values, weights, tree.settings.criterion)
            assert_printed(spread, exact, max(expansion.impurity, exact))


def check_predictions(tree, places, rng):
    """The sentence, the exported function and the tree agree."""
    at = rng.randrange(len(tree.dataset))
    row = [column.take([at]) for column in tree.dataset.attributes]
    expected, sentence = tree.predict(row)[0], example.prediction(tree, row, places)
    check(sentence)
    check(table_text(shared_table(tree.follow(row), places)))
    assert_printed(re.match(NUMBER, sentence)[0], expected, sqrt(tree.mistakes[0] / tree.sizes[0]))
    exec(export(tree, "python"), program := {})
    if not tree.settings.one_hot:
        cells = {column.name: column.text(0) for column in row}
        assert program["predict"](cells) == pytest.approx(expected, rel=1e-13, abs=1e-14)
    root = json.loads(export(tree, "json"))["nodes"][0]
    mean = np.average(tree.dataset.target.cells, weights=tree.dataset.weights)
    assert root["value"] == pytest.approx(mean, rel=1e-13, abs=1e-14)


@pytest.mark.parametrize("seed", [*SEEDS, *RARE])
def test_every_sentence_and_sum_is_true(seed):
    try:
        tree, places = case(seed)
    except UserError as refusal:
        assert "two rows or more" in str(refusal)
        return
    rng, steps = random.Random(seed), Steps(tree)
    scenes = Scenes(steps, places)
    check("\n".join(rules_in_force(tree.settings, tree.dataset)))
    for step in steps:
        text = step_text(step, places)
        with saying(f"{tree.settings.rules} {tree.settings.changed} {tree.picks}\n{text}"):
            check(text)
            check_node(step, narration.sentence(step, places))
            if step.beat is Beat.DECISION and step.expansion.chosen:
                check_branches(step, places)
                score = tree_notes.node_scores(step.tree, step.node, 6)[-1].split()[-1]
                entry, unit = step.expansion.chosen.entry, step.expansion.impurity
                assert_printed(score, entry.score, max(unit, entry.score) * 1e3)
            if rng.random() < 0.2:
                panels = [scene["panels"] | {"rows": ""} for scene in scenes.of(step)]
                shown = "\n".join(panel for each in panels for panel in each.values())
                # A table's own cells, and the ticks of a plot, may have an exponent.
                check(
                    text_of(re.sub(r'(?s)<table class="rows.*?</table>|<svg.*?</svg>', "", shown))
                )
    check_predictions(tree, places, rng)
    for form in ("text", "rules", "dict", "dot"):
        assert export(tree, form, places)
    if plane := regions.plane_of(tree):
        assert regions.regions_svg(tree, plane)
    if seed % 12 == 0 and len(steps) < 200:
        document = solution(Extent(tree, places=places))
        check(text_of(to_html([document]).decode()))
        assert to_latex(document)
        assert walkthrough(steps, places, predict=True)
