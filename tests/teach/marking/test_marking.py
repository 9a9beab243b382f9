"""The marker, against the books' figures and against arithmetic done here in plain Python."""

import html
import json
import math
import random
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal

import numpy as np
import pytest

from id3core.cli import main
from id3core.data.dataset import Column, Dataset
from id3core.data.read.reader import read
from id3core.data.source import ReadOptions, Source
from id3core.explain.expansion import Expansion
from id3core.learn.conditions import parse_condition
from id3core.learn.fit import fit
from id3core.learn.settings import Settings
from id3core.teach.marking.calculation import QuantityKind
from id3core.teach.marking.choices import mark_choice, mark_label
from id3core.teach.marking.feedback import arithmetic_lines
from id3core.teach.marking.locate import expansion_at
from id3core.teach.marking.marker import Grade, mark_count, mark_number
from id3core.teach.marking.mistakes import MISTAKES
from id3core.teach.marking.quantity import Own, Quantity
from id3core.teach.marking.typed import read_number
from tests.tables import dataset_of

SUNNY = (("Outlook", "Sunny"),)


def node(name="play_tennis", path=(), **settings):
    return expansion_at(read(Source(name), ReadOptions()).dataset, Settings(**settings), path)


def mark_impurity(typed, expansion, own=None):
    return mark_number(typed, Quantity.impurity(expansion), own)


def mark_score(typed, candidate, own=None):
    return mark_number(typed, Quantity.score(candidate), own)


def table(*rows):
    """One letter a cell, with the class last."""
    *attributes, target = (
        Column.of_texts(f"c{i}", c) for i, c in enumerate(zip(*rows, strict=True))
    )
    return Dataset("table", tuple(attributes), target)


OUTLOOK = node().candidate("Outlook")


@pytest.mark.parametrize(
    "typed",
    ["0.247", "0.25", ".2467", "0,247", "0.246", " 0.247 bits", "2.47e-1", 0.24674981977, "0.2471"],
)
def test_right_gains(typed):
    mark = mark_score(typed, OUTLOOK)
    assert (mark.verdict, mark.mistakes) == (Grade.RIGHT, ())


def test_the_books_figures_are_right_and_their_misrounding_is_pointed_out():
    mitchell = {
        (): {"Outlook": ".246", "Temperature": ".029", "Humidity": ".151", "Wind": ".048"},
        SUNNY: {"Humidity": ".970", "Temperature": ".570", "Wind": ".019"},
    }
    for path, gains in mitchell.items():
        assert all(mark_score(g, node(path=path).candidate(a)).credit for a, g in gains.items())
    witten = zip(
        [".156", ".019", ".152", ".049"], node(criterion="gain_ratio").candidates, strict=True
    )
    assert all(mark_score(ratio, candidate).credit for ratio, candidate in witten)
    assert "Mitchell" in mark_score(".246", OUTLOOK).words


def test_exact_values_and_fractions():
    assert mark_impurity("1", node("xor")).credit
    assert mark_impurity("0.5", node("xor", criterion="gini")).credit
    assert mark_score("0", node("xor").candidates[0]).credit
    assert mark_impurity("5/14", node(criterion="error")).credit
    assert mark_count("5/14", node(), 0).credit
    assert not mark_impurity("1", node()).credit
    assert mark_score("0.2", OUTLOOK).mistakes == ("few-places",)


@pytest.mark.parametrize("typed", ["", None, "lots", "1/0", "1e999", "0.2.4", "9" * 500, "1+"])
def test_unreadable(typed):
    assert mark_score(typed, OUTLOOK).verdict is Grade.UNREADABLE


@pytest.mark.parametrize(
    ("typed", "mistake"),
    [
        ("0.074", "log10"),
        ("0.171", "ln"),
        ("-1.002", "unweighted-sum"),
        ("0.293", "unweighted-mean"),
        ("−8.769", "count-weights"),
        ("-0.039", "pure-is-one"),
        ("1.634", "added"),
        ("0.694", "remainder"),
        ("-0.247", "lost-minus"),
        ("-0.074", "log10-lost-minus"),
        ("-0.171", "ln-lost-minus"),
        ("0.116", "other-criterion"),
        ("undefined", "zero-log"),
    ],
)
def test_each_mistake_in_the_gain_of_outlook(typed, mistake):
    mark = mark_score(typed, OUTLOOK)
    assert (mark.verdict, mark.mistakes) == (Grade.WRONG, (mistake,))


def test_mistakes_lower_down():
    sunny = node(path=SUNNY)
    temperature = sunny.candidate("Temperature")
    assert mark_score("0.540", temperature).mistakes == ("root-entropy",)
    assert mark_score("0.029", temperature).mistakes == ("whole-table",)
    assert mark_score("0.771", temperature).mistakes == ("even-is-half",)  # .971 − 2/5 × .5
    assert mark_count("9", sunny, 1).mistakes == ("whole-table",)
    assert mark_count("3", sunny, 1).mistakes == ("miscount",)
    assert mark_impurity("0.985", node()).mistakes == ("miscount",)  # 8 and 6
    assert mark_score("0.828", temperature).mistakes == ("root-weights",)  # .971 − 2/14 × 1
    assert mark_impurity("0.99", node()).mistakes == ("miscount",)


def test_a_mistake_in_a_small_gain_is_not_taken_for_rounding():
    assert mark_score("0.009", node().candidate("Temperature")).mistakes == ("log10",)


def test_honest_rounding_is_right():
    # .940 − (.98 + .59) ÷ 2, and .94 − 2 × .36 × .97
    assert mark_score("0.155", node().candidate("Humidity")).verdict is Grade.RIGHT
    assert mark_score("0.242", OUTLOOK).verdict is Grade.RIGHT


def test_any_stage_may_be_rounded_while_the_others_are_not():
    # .94 − (4/14 × 1 + 6/14 × .92 + 4/14 × .82), where .82 is from logarithms of −.42 and −2
    assert mark_score("0.026", node().candidate("Temperature")).verdict is Grade.RIGHT
    assert mark_score("0.241", OUTLOOK).verdict is Grade.RIGHT  # .940 − 2 × .36 × .971
    draw = random.Random(0)
    for seed in range(30):
        for candidate, _, labels, groups in random_splits(seed, "gain"):
            places = draw.choice([2, 3])
            shares, logs, weights = (draw.choice([2, 12]) for _ in range(3))
            terms, products = (draw.choice([places, 12]) for _ in range(2))
            entropies = []
            for group in (labels, *groups):
                ps = [by_hand(group.count(each) / len(group), shares) for each in set(group)]
                parts = [by_hand(p * by_hand(math.log2(p), logs), terms) for p in ps]
                entropies.append(by_hand(-sum(parts), places))
            gain = entropies[0]
            for group, entropy in zip(groups, entropies[1:], strict=True):
                gain -= by_hand(by_hand(len(group) / len(labels), weights) * entropy, products)
            mark = mark_score(f"{by_hand(gain, 3):.3f}", candidate)
            assert mark.verdict in (Grade.RIGHT, Grade.UNSURE), (seed, gain)


@pytest.mark.parametrize(
    ("attribute", "typed"),
    [
        ("Wind", "0.94-(0.81+1)/2"),
        ("Wind", "Gain = 0.94 − 0.5 × 0.81 − 0.5 × 1 = 0.035"),
        ("Temperature", "0.94-(1+0.92+0.81)/3"),  # it comes to 0.03, as the right gain does
        ("Outlook", "0.940 - 1/3*(0.971+0.971)"),
    ],
)
def test_a_typed_plain_mean_is_named_whatever_it_comes_to(attribute, typed):
    mark = mark_score(typed, node().candidate(attribute))
    assert (mark.verdict, mark.mistakes) == (Grade.WRONG, ("unweighted-mean",))


def test_typed_weights_that_are_right_leave_no_doubt():
    root = node()
    typed = "0.94-(0.29*1+0.43*0.92+0.29*0.81)"  # it comes to 0.020, as natural logarithms do
    assert mark_score(typed, root.candidate("Temperature")).verdict is Grade.RIGHT
    # Humidity's two branches are the same size, so their plain mean is their weighted mean.
    assert mark_score("0.940-(0.985+0.592)/2", root.candidate("Humidity")).verdict is Grade.RIGHT


def test_an_impurity_without_its_one_minus():
    gini, index = node(criterion="gini"), node(criterion="gini_index").candidate("Outlook")
    mark = mark_impurity("0.541", gini)  # (9/14)² + (5/14)²
    assert mark.mistakes == ("no-one-minus",)
    assert "Yours: Gini(S) = (5/14)² + (9/14)² = 0.541" in "".join(
        arithmetic_lines(mark, Quantity.impurity(gini))
    )
    assert mark_impurity("9/14", node(criterion="error")).mistakes == ("no-one-minus",)
    assert mark_score("0.657", index).mistakes == ("no-one-minus",)  # 10/14 × .52 + 4/14 × 1
    assert mark_score("0.657", index, Own(impurity="0.541")).verdict is Grade.CARRIED


def test_where_rounding_and_a_mistake_both_fit_rounding_comes_first_and_nobody_is_blamed():
    temperature = node().candidate("Temperature")  # .94 − (.29 × 1 + .43 × .92 + .29 × .81)
    mark = mark_score("0.020", temperature)
    assert (mark.verdict, mark.mistakes) == (Grade.UNSURE, ("rounded-early", "ln"))
    assert mark.words.startswith("Rounding")
    assert mark_score("0.020", temperature, Own(branches={0: "1", 1: "0.92"})).credit
    assert mark_score("0.020", temperature, Own(method="ln")).verdict is Grade.WRONG


@pytest.mark.parametrize(
    "typed",
    [
        "0.940-0.693",
        "0,94 − (5/14 × 0,971 + 4/14 × 0 + 5/14 × 0,971)",
        "0.94 - 2(0.36)(0.97)",
        "0.940 - 0.694 = 0.246",
        "-(9/14)*log2(9/14)-(5/14)*log2(5/14) - 10/14*0.971",
        "−9/14 log₂ 9/14 − 5/14 log₂ 5/14 − 0.694",
        "=-9/14*LOG(9/14,2)-5/14*LOG(5/14;2)-0.694",
        "-(9/14 ln(9/14) + 5/14 ln(5/14))/ln(2) - 0*log2(0) - 0.694",
        "0.4967²",
        "log(14,2) - (9*log(9,2) + 5*log(5, 2))/14 - 0.694",
        "-(9/14)*math.log2(9/14) - (5/14)*np.log2(5/14) - 0.694",
        "0.247.",
        "−9/14 log₂9/14 − 5/14 log₂5/14 − 0.694",
        "-9/14log29/14-5/14log25/14-0.694",
        "-(9/14*ln(9/14)+5/14*ln(5/14))/ln2 - 0.694",
        "-(9/14 ln9/14 + 5/14 ln5/14)/0.6931 - 0.694",
        "sqrt(0.0609)",
        "2√0.01522",
        "０．２４７",
    ],
)
def test_typed_arithmetic(typed):
    assert mark_score(typed, OUTLOOK).verdict is Grade.RIGHT


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("log(8)/log2", 3),
        ("log9/log10", math.log10(9)),
        ("log2/5", math.log2(2 / 5)),
        ("log0.25", -2),
        ("log_2 8", 3),
        ("log10 100", 2),
        ("ln 0.5/0.25", math.log(0.5) / 0.25),
        ("−½ log₂ ½ − ¼ log₂ ¼", 1),
        ("3*(1-0.25^{1/3})", 3 * (1 - 0.25 ** (1 / 3))),
    ],
)
def test_arithmetic_as_it_is_written_on_paper(typed, value):
    assert read_number(typed).value == pytest.approx(value)


def test_half_weights_count_although_every_node_of_the_tree_has_whole_counts():
    data = replace(
        table("aux", "avx", "buy", "bvy"), weight=Column("w", np.array([1, 3, 3, 1]) / 2)
    )
    candidate = expansion_at(data, Settings(), ()).candidate("c1")
    assert candidate.table.tolist() == [[0.5, 1.5], [1.5, 0.5]]
    assert mark_score("1 - 0.811", candidate).verdict is Grade.RIGHT


@pytest.mark.parametrize(
    "typed",
    [
        *("9^9^9^9", "(-1)^0.5", "log2(-1)", "log2(0)", "log2", "()", "...", "1 1", "e", "2("),
        *("abs(1)", "'a'*9", "(1).real", "1//2", "-" * 199, "(" * 99 + ")" * 99, "2027-01-04"),
    ],
)
def test_what_is_not_arithmetic_is_unreadable(typed):
    assert mark_score(typed, OUTLOOK).verdict is Grade.UNREADABLE


def test_a_mistake_in_typed_arithmetic_is_named():
    assert mark_score("0.940 + 0.694", OUTLOOK).mistakes == ("added",)
    assert mark_impurity("9/14*log2(9/14)+5/14*log2(5/14)", node()).mistakes == ("lost-minus",)


def test_several_matches_are_all_named_and_none_is_not_guessed():
    several = mark_score("0.034", node().candidate("Wind"))  # ln .0334, plain mean .0346
    assert {"ln", "unweighted-mean"} <= set(several.mistakes)
    assert "More than one" in several.words
    none = mark_score("0.55", OUTLOOK)
    assert (none.verdict, none.mistakes) == (Grade.WRONG, ())
    assert "each branch's counts and entropy" in none.words


def test_a_choice_that_follows_from_the_students_scores_says_what_to_fix():
    mark = mark_choice("Wind", node(), {"Outlook": "0.247", "Wind": "0.4"})
    assert "Correct the gain of Wind" in mark.words
    draw, close = random.Random(0), None
    while close is None:
        rows = [[draw.choice(each) for each in ("abc", "abc", "ny")] for _ in range(40)]
        classes = [row[-1] for row in rows]
        gains = [wrong_gains(classes, classes, grouped(rows, column))[0] for column in (0, 1)]
        if gains[0] < gains[1] and f"{gains[0]:.2f}" == f"{gains[1]:.2f}":
            close = dict.fromkeys(("c0", "c1"), f"{gains[0]:.2f}")
    mark = mark_choice("c0", expansion_at(table(*rows), Settings(), ()), close)
    assert "too close to compare" in mark.words
    assert "places" in mark.words


def test_an_error_carried_forward_is_marked_once():
    carried = [
        mark_impurity("0.985", node(), Own(counts={0: "6", 1: "8"})),
        mark_score("0.206", OUTLOOK, Own(impurity="0.9")),  # .9 − .694
        mark_score("0.074", OUTLOOK, Own(impurity="0.283")),  # base 10 throughout
        mark_score("0.450", OUTLOOK, Own(branches={0: "0.4"})),  # .940 − 5/14 (.4 + .971)
        mark_score("0.190", node(criterion="gain_ratio").candidates[0], Own(gain="0.3")),
        mark_choice("Wind", node(), {"Outlook": "0.01", "Wind": "0.4"}),
        mark_label("No", node(max_depth=0), Own(counts={0: 9, 1: 5})),
    ]
    assert [(m.verdict, m.mistakes) for m in carried] == [(Grade.CARRIED, ())] * len(carried)
    assert mark_score("0.247", OUTLOOK, Own(impurity="0.9")).verdict is Grade.RIGHT
    assert mark_score("1.594", OUTLOOK, Own(impurity="0.9")).mistakes == ("added",)


def test_choices_and_labels():
    full = node("restaurant", (("Patrons", "Full"),))
    right = [each.name for each in full.candidates if mark_choice(each.name, full).credit]
    assert len(right) == 5  # Russell & Norvig's five-way tie
    assert mark_choice("Patrons", full).mistakes == ("used-attribute",)
    assert mark_choice("Temperature", node()).mistakes == ("lowest-score",)
    assert mark_choice("Rainfall", node()).verdict is Grade.UNREADABLE
    assert mark_label("Yes", node()).mistakes == ("stopped-early",)
    overcast = node(path=(("Outlook", "Overcast"),))
    assert mark_choice("Wind", overcast).mistakes == ("split-a-leaf",)
    assert mark_label(" yes", overcast).credit
    assert mark_label("No", overcast).mistakes == ("minority",)


def test_labels_follow_the_rule_set():
    def credited(rules, *rows):
        root = Expansion(fit(table(*rows), Settings(rules=rules, max_depth=0)), 0)
        return [name for name in "ny" if mark_label(name, root).credit]

    assert credited("textbook", "an", "ay") == ["n", "y"]
    assert credited("textbook", "an", "ay", "ay") == ["y"]
    assert credited("r", "an", "ay", "ay") == ["n"]


def test_the_first_term_that_differs():
    lines = arithmetic_lines(mark_score("0.293", OUTLOOK), Quantity.score(OUTLOOK))
    assert [line.strip() for line in lines[1:]] == [
        "Yours: Gain = 0.940 − (1/3 × 0.971 + 1/3 × 0.000 + 1/3 × 0.971) = 0.293",
        "Right: Gain = 0.940 − (5/14 × 0.971 + 4/14 × 0.000 + 5/14 × 0.971) = 0.247 "
        "(0.246 if you use the rounded numbers)",
        "First term that differs: “− 1/3 × 0.971” instead of “− 5/14 × 0.971”.",
    ]


def by_hand(number, places):
    return float(Decimal(f"{number:.12f}").quantize(Decimal(10) ** -places, ROUND_HALF_UP))


def impurity(labels, criterion="gain", log=math.log2):
    shares = [labels.count(label) / len(labels) for label in set(labels)]
    if criterion == "gini":
        return 1 - sum(p * p for p in shares)
    return 1 - max(shares) if criterion == "error" else -sum(p * log(p) for p in shares)


def grouped(rows, column):
    """The classes of the rows in each branch."""
    values = sorted({row[column] for row in rows})
    return [[row[-1] for row in rows if row[column] == value] for value in values]


def random_splits(seed, criterion):
    """A random table's splits at the root and one level down, each with its rows' classes."""
    draw = random.Random(seed)
    alphabets = ["abcd"[: draw.randint(2, 4)] for _ in range(3)] + ["xyz"[: draw.randint(2, 3)]]
    rows = [[draw.choice(each) for each in alphabets] for _ in range(draw.randint(8, 30))]
    for path in ((), (("c0", rows[0][0]),)):
        here = [row for row in rows if not path or row[0] == rows[0][0]]
        if len({row[-1] for row in here}) == 1:
            return
        expansion = expansion_at(table(*rows), Settings(criterion=criterion), path)
        for column in (1, 2):
            labels = [[row[-1] for row in each] for each in (rows, here)]
            yield expansion.candidate(f"c{column}"), *labels, grouped(here, column)


@pytest.mark.parametrize("criterion", ["gain", "gain_ratio", "gini", "error"])
def test_no_right_answer_is_marked_wrong(criterion):
    for seed in range(40):
        for candidate, _, labels, groups in random_splits(seed, criterion):
            split = impurity([i for i, group in enumerate(groups) for _ in group])
            for working, places in [(12, 2), (12, 3), (12, 6), (2, 2), (2, 3), (3, 3), (4, 3)]:
                before = by_hand(impurity(labels, criterion), working)
                after = [len(g) * by_hand(impurity(g, criterion), working) for g in groups]
                score = before - sum(after) / len(labels)
                if criterion == "gain_ratio":
                    score = by_hand(score, working) / by_hand(split, working) if split else 0
                typed = f"{by_hand(score, places):.{places}f}"
                assert mark_score(typed, candidate).verdict is Grade.RIGHT, (seed, typed)
                typed = f"{by_hand(before, places):.{places}f}"
                assert mark_impurity(typed, candidate.expansion).credit, (seed, typed)


def wrong_impurities(labels, criterion="gain"):
    right = impurity(labels, criterion)
    wrong = {"pure-is-one": right or 1}
    if criterion == "gain":
        even = len(set(labels)) == 2 and 2 * labels.count(labels[0]) == len(labels)
        wrong |= {"log10": impurity(labels, log=math.log10), "ln": impurity(labels, log=math.log)}
        wrong |= {"lost-minus": -right, "even-is-half": 0.5 if even else right}
    else:
        wrong["no-one-minus"] = 1 - right
    return right, wrong


def wrong_remainders(everything, labels, groups, criterion="gain"):
    def weighted(numbers, out_of):
        return sum(len(group) * x for group, x in zip(groups, numbers, strict=True)) / out_of

    each, wrong = zip(*(wrong_impurities(group, criterion) for group in groups), strict=True)
    return weighted(each, len(labels)), {
        **{name: weighted([w[name] for w in wrong], len(labels)) for name in wrong[0]},
        "unweighted-sum": sum(each),
        "unweighted-mean": sum(each) / len(each),
        "count-weights": weighted(each, 1),
        "root-weights": weighted(each, len(everything)),
    }


def wrong_gains(everything, labels, groups, criterion="gain"):
    before, wrong_before = wrong_impurities(labels, criterion)
    left, wrong_left = wrong_remainders(everything, labels, groups, criterion)
    return before - left, {
        **{name: wrong_before.get(name, before) - each for name, each in wrong_left.items()},
        "added": before + left,
        "remainder": left,
        "root-entropy": impurity(everything, criterion) - left,
    }


def wrong_ratios(everything, labels, groups):
    gain, wrong = wrong_gains(everything, labels, groups)
    split = impurity([index for index, group in enumerate(groups) for _ in group])
    if not split:
        return 0, {}
    # A wrong base or sign is in the split information too, and cancels.
    names = set(wrong) - {"log10", "ln", "lost-minus", "even-is-half"}
    return gain / split, {"gain-as-ratio": gain} | {name: wrong[name] / split for name in names}


def wrong_numbers(seed, criterion):
    """(quantity, its right number, each mistake's number), all worked out here."""
    measure = criterion.removesuffix("_ratio")
    for candidate, *classes in random_splits(seed, criterion):
        expansion = candidate.expansion
        yield Quantity.impurity(expansion), *wrong_impurities(classes[1], measure)
        yield (
            Quantity(QuantityKind.REMAINDER, expansion, candidate),
            *wrong_remainders(*classes, measure),
        )
        scores = wrong_gains(*classes, measure) if measure == criterion else wrong_ratios(*classes)
        yield Quantity.score(candidate), *scores


@pytest.mark.parametrize(
    ("criterion", "places"),
    [("gain", 2), ("gain", 3), ("gain", 4), ("gain_ratio", 4), ("gini", 3), ("error", 3)],
)
def test_each_mistake_is_named_whenever_its_number_differs(criterion, places):
    named = excused = 0
    for seed in range(8):
        for quantity, right, wrong in wrong_numbers(seed, criterion):
            assert mark_number(f"{right:.7f}", quantity).verdict is Grade.RIGHT
            for mistake, number in wrong.items():
                if abs(by_hand(number, places) - right) <= 0.51 * 10**-places:
                    continue
                mark = mark_number(f"{by_hand(number, places):.{places}f}", quantity)
                assert MISTAKES[mistake].cause in mark.words, (seed, number)
                if mark.verdict is Grade.WRONG:
                    assert mistake in mark.mistakes
                    assert any("Yours" in line for line in arithmetic_lines(mark, quantity))
                    named += 1
                else:  # honest rounding gives the same number, so the mistake is only mentioned
                    assert abs(number - right) < 0.035
                    excused += 1
    assert named > 150
    assert excused < named / 10


def check(capsys, *arguments):
    assert main(["check", *arguments, "--format", "json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_check_command(capsys):
    wrong = check(capsys, "play_tennis", "--gain", "Outlook=0.074")
    assert (wrong["correct"], wrong["mistakes"]) == (False, ["log10"])
    assert wrong["exact"] == pytest.approx(0.246750, abs=1e-6)
    assert check(capsys, "play_tennis", "--at", "outlook=sunny", "--gain", "Wind=0,02")["correct"]
    # ID3's tree has no such node; High holds 3 Yes and 4 No.
    assert check(capsys, "play_tennis", "--at", "Humidity=High", "--entropy", "0.985")["correct"]
    assert check(capsys, "play_tennis", "--count", "Yes=9")["correct"]


@pytest.mark.parametrize(
    "arguments",
    [
        # Han and Kamber's Gini indices
        "buys_computer --rules cart --remainder age=0.357",
        "buys_computer --rules cart --remainder income={low,medium}=0.443",
        "buys_computer --rules cart --gain income={low,high}=0.458",
        "buys_computer --rules cart --gain age=0.102",  # .459 − .357
        "buys_computer --rules cart --at age={senior,youth} --count yes=5",
        "buys_computer --rules cart --at income=high --entropy 0.5",
        "play_tennis --remainder Outlook=0.694",
        "play_tennis --rules c45 --gain Outlook=0.156",
        "weather_numeric --at outlook=sunny --at humidity<=77.50 --count yes=2",
        "weather_numeric --gain temperature<=84=0.113",
    ],
)
def test_check_under_each_rule_set(capsys, arguments):
    assert check(capsys, *arguments.split())["correct"]


@pytest.mark.parametrize(
    "where",
    [
        "weather_numeric --at outlook=sunny --at humidity<=77.50",
        "weather_numeric --at OUTLOOK=Sunny --at humidity≤77,5",
        "buys_computer --rules cart --at age={senior,youth} --at student=no",
    ],
)
def test_check_and_solution_read_a_condition_alike(capsys, tmp_path, where):
    assert main(["check", *where.split(), "--entropy", "0"]) == 0
    node = capsys.readouterr().out.splitlines()[-1].removeprefix("At ").partition(", the ")[0]
    assert main(["solution", *where.split(), "--out", str(tmp_path / "s.html")]) == 0
    assert node in html.unescape((tmp_path / "s.html").read_text("utf-8"))


def test_check_takes_every_spelling_of_a_threshold(capsys):
    marks = [
        check(capsys, "weather_numeric", "--gain", f"humidity{sign}82.5=0.152")
        for sign in ("<=", "≤", "<", ">", ">=", "≥")
    ]
    assert all(each["correct"] for each in marks)


def test_check_counts_rows_by_their_weight(capsys, tmp_path):
    file = tmp_path / "tan.csv"  # Tan's car types
    file.write_text("car,n,class\nfamily,1,a\nfamily,3,b\nsports,8,a\nluxury,1,a\nluxury,7,b\n")
    table = str(file), "--weight", "n", "--criterion", "gini"
    assert check(capsys, *table, "--remainder", "car=0.1625")["correct"]
    assert check(capsys, *table, "--remainder", "car=0.3375")["mistakes"] == ["gain-as-remainder"]
    assert check(capsys, *table, "--remainder", "car=0.4")["mistakes"] == ["no-weights"]
    assert check(capsys, *table, "--count", "a=10")["correct"]
    assert check(capsys, *table, "--count", "a=3")["mistakes"] == ["no-weights"]


def test_fractional_rows():
    # Three rows have a value, and gain .918 − 0. The fourth goes down both branches.
    column = Column.of_texts("c", ["a", "a", "b", None])
    dataset = Dataset("t", (column,), Column.of_texts("class", "yynn"))
    root, below = (
        expansion_at(dataset, Settings(missing="fractional"), path) for path in ((), (("c", "a"),))
    )
    assert mark_score("0.689", root.candidates[0], Own(impurity="1")).verdict is Grade.RIGHT
    assert mark_score("0.918", root.candidates[0]).mistakes[0] == "unscaled"
    assert [mark_count(typed, below, 1).credit for typed in ("2/3", "0.67", "1")] == [1, 1, 0]
    assert mark_impurity("0.811", below).credit  # 2 against 2/3


def test_c45s_own_rules():
    # Sorted by the number, the classes are six n and then six y; 9 thresholds leave two a side.
    size = Column("size", np.arange(12.0))
    dataset = Dataset("t", (size,), Column.of_texts("class", "n" * 6 + "y" * 6))
    [candidate] = expansion_at(dataset, Settings("c45"), ()).candidates
    assert mark_score(f"{1 - math.log2(9) / 12:.3f}", candidate).verdict is Grade.RIGHT
    assert "uncorrected" in mark_score("1", candidate).mistakes

    # c0 has gain .311 and ratio .384; c1 has gain .5 and ratio .25.
    root = expansion_at(
        table(*["aay", "aay", "bby", "bbn", "bcy", "bcn", "bdn", "bdn"] * 3), Settings("c45"), ()
    )
    assert mark_choice("c0", root).mistakes == ("below-average",)
    assert mark_choice("c1", root).credit


def test_lowest_wins_and_a_chosen_tie_rule_is_kept_to():
    root = node(criterion="gini_index")
    assert mark_choice("Outlook", root, {"Outlook": "0.343"}).credit
    assert mark_choice("Temperature", root).mistakes == ("highest-score",)
    assert mark_choice("Wind", root, {"Wind": "0.1"}).verdict is Grade.CARRIED
    tied = expansion_at(table("an", "ay"), Settings(label_tie="alphabetical_last", max_depth=0), ())
    assert (mark_label("y", tied).credit, mark_label("n", tied).mistakes) == (True, ("tie-rule",))


def test_check_takes_thresholds_and_awkward_names(capsys, tmp_path):
    file = tmp_path / "t.csv"
    file.write_text("a=b,size,class\nx=1,1.5,n\nx=1,2.5,y\nz,3.5,y\nz,4.5,n\n")
    assert check(capsys, str(file), "--at", "a=b=x=1", "--gain", "size=1")["correct"]
    assert check(capsys, str(file), "--at", "size>2", "--count", "y=2")["correct"]
    assert check(capsys, str(file), "--gain", "size<=3=0")["correct"]
    assert check(capsys, str(file), "--gain", "size<=3 = 1 - 1 = 0")["correct"]
    worked = "Humidity=0.94-(0.49+0.30) = 0.94-0.79 = 0.15"
    assert check(capsys, "play_tennis", "--gain", worked)["correct"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--gain Outlook", "not in the form"),
        ("--gain Rainfall=1", "no attribute “Rainfall”"),
        ("--gain Outlook=high", "cannot be read"),
        ("--count Maybe=1", "no class “Maybe”"),
        ("--at Outlook=Foggy --entropy 1", "names no value"),
        ("--at Outlook=Sunny --gain Outlook=0", "was already used"),
        ("--at Outlook=Overcast --at Wind=Weak --entropy 0", "all of one class"),
        ("--at Outlook=Sunny --at Outlook=Rain --entropy 0", "no node Outlook = Rain"),
    ],
)
def test_check_refuses_clearly(capsys, arguments, message):
    assert main(["check", "play_tennis", *arguments.split()]) == 1
    assert message in capsys.readouterr().err


def test_a_condition_tells_apart_attributes_that_differ_in_case_alone():
    data = dataset_of(["A", "a", "class"], [["p", "q", "yes"], ["q", "p", "no"]])
    conditions = ("A = p", "a = p", "A is q", "a=q")
    assert [parse_condition(data, each)[0].name for each in conditions] == ["A", "a", "A", "a"]
