import re
from dataclasses import replace
from math import log2

import pytest

from id3core.data.read.reader import open_source, read
from id3core.data.source import ReadOptions
from id3core.explain import narration, working
from id3core.explain.expansion import Expansion
from id3core.explain.pseudocode import current_line, pseudocode
from id3core.explain.steps import Beat, Steps
from id3core.learn.fit import fit
from id3core.learn.measures import CRITERIA
from id3core.learn.options import OPTIONS, PRUNING_METHODS
from id3core.learn.picks import Pick
from id3core.learn.settings import Settings
from id3core.learn.tree import Reason
from id3core.render.formulas import formula_text
from id3core.render.scene import Scenes
from id3core.render.step_text import step_text
from tests.tables import bundled, dataset_of, fault, random_table


def expansion(dataset, path=(), **settings):
    tree = fit(bundled(dataset) if isinstance(dataset, str) else dataset, Settings(**settings))
    return Expansion(tree, tree.find(path))


def scores(*arguments, **settings):
    return [each.score for each in expansion(*arguments, **settings).candidates]


def near(figures, within=1e-6):
    return pytest.approx(figures, abs=within)


def varied_steps(seed):
    settings = Settings(
        ["textbook", "r", "weka"][seed % 3],
        list(CRITERIA)[seed % 4],
        list(OPTIONS["missing"].choices)[seed // 3 % 3],
        prune=list(PRUNING_METHODS)[seed // 9 % 3],
        max_depth=[None, 2][seed % 5 == 0],
        min_gain=[0, 0.1][seed % 7 == 0],
    )
    return Steps(fit(dataset_of(*random_table(seed)), settings), ["depth", "breadth"][seed % 2])


def test_the_books_figures():
    weather = [0.246750, 0.029223, 0.151836, 0.048127]
    assert expansion("play_tennis").impurity == near(0.940286)
    assert scores("play_tennis") == near(weather) == scores("buys_computer")
    assert scores("play_tennis", (("Outlook", "Sunny"),)) == near([0.570951, 0.970951, 0.019973])
    assert expansion("restaurant").candidate("Patrons").score == near(0.540852)
    assert expansion("restaurant").candidate("Type").score == 0


def test_witten_and_franks_gain_ratios():
    root = expansion("play_tennis", criterion="gain_ratio")
    assert [c.split_information for c in root.candidates] == near([1.577, 1.557, 1, 0.985], 1e-3)
    assert [c.score for c in root.candidates] == near([0.156428, 0.018773, 0.151836, 0.048849])
    with_day = read(open_source("play_tennis"), ReadOptions(include=("Day",))).dataset
    best = expansion(with_day, criterion="gain_ratio").best
    assert (best.name, best.score) == ("Day", near(0.247, 1e-3))


@pytest.mark.parametrize(
    ("number", "entropy", "gains"),
    [
        (1, 0.8113, [0.4669, 0.3113]),
        (2, 1.8424, [1.4488, 0.5917]),
        (8, 0.8631, [0.2917]),
        (10, 1, [1, 0.0817]),
        (12, 1.9502, [1.9502]),
        (13, 3.5850, [3.5850]),
        (14, 1, [0, 0]),
    ],
)
def test_root_figures_of_the_fault_reports(number, entropy, gains):
    assert expansion(fault(number)).impurity == near(entropy, 1e-4)
    assert scores(fault(number)) == near(gains, 1e-4)


@pytest.mark.parametrize(
    ("missing", "gain", "rows", "said"),
    [
        ("branch", 1, 6, "of their own"),
        ("drop", 0.9710, 5, "dropped"),
        ("commonest", 0.4591, 6, "clear"),
    ],
)
def test_missing_values_are_counted_and_explained(missing, gain, rows, said):
    step = Steps(fit(fault(11), Settings(missing=missing))).at(3)
    assert (step.candidate.score, step.candidate.table.sum()) == (near(gain, 1e-4), rows)
    told = step.steps.at(1) if missing == "drop" else step  # dropped rows go before any step
    assert re.search(f'class="note">[^<]*{said}', str(Scenes(step.steps).answer(told)["panels"]))


def test_every_step_agrees_with_the_tree():
    for seed in range(36):
        steps = varied_steps(seed)
        tree, decided = steps.tree, []
        for step in steps:
            at = step.expansion
            assert (len(at.rows) if at.weights is None else at.weights.sum()) == near(at.size, 1e-9)
            assert current_line(step) in (*pseudocode(tree.settings, step), None)
            assert steps.nearest(*step.place) == step.number or step.beat is Beat.PRUNE
            assert steps.at(steps.nearest(*step.place)).place == step.place
            if (
                step.beat is Beat.CANDIDATE
                and step.candidate.possible
                and not step.candidate.left_out
            ):
                assert step.candidate.table.sum(0) == near(at.counts, 1e-9)
                assert at.criterion.score(step.candidate.table) == near(step.candidate.score, 1e-9)
            if step.beat is Beat.DECISION:
                decided.append(step.node)
                assert not step.node or tree.parent[step.node] in decided
                if at.reason is Reason.SPLIT:
                    assert at.chosen is at.best and step.scored == len(at.candidates)
                    below = tree.counts[list(tree.children(step.node))]
                    assert at.best.left_out or at.best.table == near(below, 1e-9)
        assert sorted(decided) == list(range(len(tree)))


def test_the_arithmetic_shown_comes_to_the_result_shown():
    for seed in range(24):
        for candidate in varied_steps(seed).expansion(0).candidates:
            if not candidate.possible:
                continue
            formulas = working.branch_formulas(candidate, 8) + working.score_formulas(candidate, 8)
            for formula in formulas:
                text = formula_text(replace(formula, left=())).removeprefix(" = ")
                text = text.removesuffix(formula.remark)
                for sign, python in (("−", "-"), ("×", "*"), ("²", "**2")):
                    text = text.replace(sign, python)
                *sides, result = re.sub(r" log2 (\d+/\d+)", r" * log2(\1)", text).split(" = ")
                for side in sides:
                    assert eval(side, {"log2": log2}) == near(float(result))


def test_orders():
    tree = fit(bundled("play_tennis"))
    for order, expected in (
        ("depth", "High Normal Overcast Rain"),
        ("breadth", "Overcast Rain High Normal"),
    ):
        visited = [step.node for step in Steps(tree, order) if step.beat is Beat.ROWS]
        assert " ".join(map(tree.branch_name, visited[2:6])) == expected


def test_sentences_give_the_reason():
    full = (("Patrons", "Full"),)
    assert len(expansion("restaurant", full).tied) == 5
    assert "leftmost, so we split on Hungry" in narration.decision(expansion("restaurant", full))
    french = (*full, ("Hungry", "Yes"), ("Type", "French"))
    assert "parent's majority: Yes (a tie" in narration.decision(expansion("restaurant", french))
    assert "no class" in narration.decision(expansion("restaurant", french, rules="weka"))
    assert "ID3 would split anyway" in narration.decision(expansion("xor", rules="r"))
    odd = dataset_of(["a", "c"], [["p", "x"], ["p", "y"], ["p", "y"]])
    assert "x (textbook ID3 would take the majority, y)" in narration.decision(
        expansion(odd, rules="r")
    )
    assert "empty branch" in narration.decision(expansion(odd, rules="matlab"))
    picked = Expansion(fit(bundled("play_tennis"), picks={(): Pick("Wind")}), 0)
    assert "Wind (0.048) over ID3's Outlook (0.247)" in narration.decision(picked)
    assert "-0" not in step_text(Steps(fit(fault(6))).at(2)).replace("−", "-")


def test_a_hidden_step_gives_nothing_away():
    steps = Steps(fit(bundled("play_tennis")))
    secrets = {
        1: ["5 No", "9 Yes"],
        2: ["0.940"],
        3: ["0.247", "0.694"],
        7: ["best<", "winner", "aria-current"],
    }
    for number, words in secrets.items():
        scenes, step = Scenes(steps), steps.at(number)
        shown, hidden = str(scenes.answer(step)), str(scenes.question(step))
        assert all(word in shown and word not in hidden for word in words)


@pytest.mark.parametrize(
    ("path", "name", "remarks", "notes"),
    [
        # 0.940 − 0.694 is 0.246, but 0.247 is shown.
        ((), "Outlook", [None, "0.246"], ["Mitchell's book prints 0.246."]),
        # 0.464 + 0.429 is 0.893, but 0.940286 − 0.048127 is shown as 0.892.
        ((), "Wind", ["0.893", None], []),
        # 0.551 + 0.400 is 0.951, and 0.971 − 0.951 is 0.020: only a book can differ.
        ((("Outlook", "Sunny"),), "Wind", [None, None], ["Mitchell's book prints 0.019."]),
        ((("Outlook", "Rain"),), "Humidity", [None, None], []),
    ],
)
def test_a_sum_that_seems_wrong_in_its_last_digit_is_explained(path, name, remarks, notes):
    candidate = expansion("play_tennis", path).candidate(name)
    assert [formula.remark for formula in working.score_formulas(candidate)] == [
        f"({each} if you use the rounded numbers)" if each else "" for each in remarks
    ]
    assert narration.candidate_notes(candidate) == notes
