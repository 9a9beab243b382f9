"""The pictures and the working of a step, and the runs that carry them to a browser."""

import json
import re
import zlib
from base64 import b64decode
from collections import Counter
from dataclasses import replace
from html import unescape
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest

from id3core.data.dataset import Column, Dataset
from id3core.explain.node_state import on_show, states_at
from id3core.explain.steps import Steps
from id3core.learn.fit import fit
from id3core.learn.picks import Pick
from id3core.learn.settings import Settings
from id3core.learn.tree import Verdict
from id3core.render.regions import Plane, regions_svg
from id3core.render.runs import packed_run
from id3core.render.scene import Scenes
from tests.small_tables import random_table
from tests.tables import bundled, dataset_of


def steps_of(dataset, **settings):
    return Steps(
        fit(bundled(dataset) if isinstance(dataset, str) else dataset, Settings(**settings))
    )


def panel(steps, number, name):
    return str(Scenes(steps).answer(steps.at(number))["panels"][name])


def words(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def branches(picture):
    return picture.split('<div class="branch">')[1:]


def marks(html):
    """How many marks of each class the first heap has, with a part of one as its fraction."""
    heap = html.split('class="heap"')[1].split("</div>")[0]
    return {
        int(index): body.count("<i>") + sum(map(int, re.findall(r"--part:(\d+)", body))) / 100
        for index, body in re.findall(r'data-class="(-?\d+)"[^>]*>(.*?)</span>', heap)
    }


def unpacked(steps):
    return json.loads(zlib.decompress(b64decode(packed_run(steps, range(1, len(steps) + 1), 3))))


def test_outlook_parts_the_days_as_in_mitchells_figure():
    sunny, overcast, rain = map(words, branches(panel(steps_of("play_tennis"), 3, "picture")))
    assert sunny == "Sunny D1 D2 D8 D9 D11 3 No, 2 Yes entropy 0.971"
    assert overcast == "Overcast D3 D7 D12 D13 4 Yes entropy 0.000"
    assert rain == "Rain D6 D14 D4 D5 D10 2 No, 3 Yes entropy 0.971 remainder gain"


def test_every_row_is_one_mark_in_its_own_branch():
    for seed in range(20):
        table = random_table(seed)
        steps, column = steps_of(table), table.attributes[0]
        if steps.at(3 if len(steps) > 3 else 1).candidate is None:
            continue
        colours = map(table.colour_of, table.target.cells)
        counted = Counter(zip(column.cells.tolist(), colours, strict=True))
        drawn = {
            (branch, index): count
            for branch, html in enumerate(branches(panel(steps, 3, "picture")))
            for index, count in marks(html).items()
        }
        assert drawn == counted


def test_many_rows_classes_and_branches_make_a_small_picture():
    random = np.random.default_rng(0)
    names = tuple(map(str, range(300)))
    attribute, target = (Column(name, random.integers(0, 300, 50_000), names) for name in "ac")
    steps = steps_of(Dataset("wide", (attribute,), target), max_depth=1)
    picture = panel(steps, 3, "picture")
    assert "Each mark is 500 rows" in picture and "295 more" in picture
    assert sum(marks(picture).values()) == pytest.approx(100, abs=0.2)
    assert len(picture + panel(steps, 3, "working") + panel(steps, 3, "terms")) < 60_000


def test_the_first_step_says_what_is_predicted():
    tennis = bundled("play_tennis")
    assert "predict whether someone plays tennis" in words(panel(steps_of(tennis), 1, "sentence"))
    wind = replace(tennis, attributes=tennis.attributes[:3], target=tennis.attributes[3])
    assert "predict the column “Wind”" in words(panel(steps_of(wind), 1, "sentence"))


def test_a_branch_lists_a_few_rows_at_once_and_many_on_request():
    sunny, half_of_64 = (steps_of("play_tennis"), 8), (steps_of("multiplexer"), 10)
    assert "<table" in panel(*sunny, "working") and not panel(*sunny, "rows")
    assert "<table" not in panel(*half_of_64, "working")
    assert "32 rows" in words(panel(*half_of_64, "rows"))


def test_the_logarithms_are_kept_apart_from_the_remainder_and_the_gain():
    steps = steps_of("play_tennis")
    assert "Yes 9/14 = 0.643 −0.637 0.410" in words(panel(steps, 2, "terms"))
    terms, working = (words(panel(steps, 3, name)) for name in ("terms", "working"))
    order = ["Sunny 3 2 5/14", "3/5 −0.737 0.442", "ln p ÷ ln 2"]
    assert sorted(order, key=terms.index) == order
    assert working.index("= 0.694") < working.index("− 0.694 = 0.247")
    assert "−0.737" not in working
    gini = steps_of("play_tennis", criterion="gini")
    assert "9/14 = 0.643 0.413" in words(panel(gini, 2, "terms"))


def test_a_decision_shows_each_gain_once_and_no_earlier_calculation():
    panels = Scenes(steps := steps_of("play_tennis")).answer(steps.at(7))["panels"]
    shown = words(panels["picture"] + panels["working"] + panels["gains"])
    assert re.findall(r"\d\.\d+", shown) == ["0.247", "0.152", "0.048", "0.029"]


def test_a_students_own_threshold_has_a_row_and_a_calculation():
    steps = Steps(fit(bundled("iris"), Settings(), {(): Pick("petal_length", 4.75)}))
    (winner,) = re.findall(r'<tr class="winner".*?</tr>', panel(steps, 7, "picture"), re.DOTALL)
    assert "petal_length ≤ 4.75" in words(winner)
    assert "Gain(S, petal_length ≤ 4.75)" in words(panel(steps, 7, "terms"))


def test_a_large_node_lists_its_midpoints():
    steps = steps_of("iris")
    widths = sorted(set(steps.tree.dataset.attributes[3].cells.tolist()))
    listing = panel(steps, 6, "terms").split('class="alternatives')[1].split("</table>")[0]
    midpoints = [float(each) for each in re.findall(r">≤ ([\d.]+)<", listing)]
    assert midpoints == pytest.approx([(low + high) / 2 for low, high in pairwise(widths)])


def test_a_threshold_is_worked_as_a_midpoint():
    assert "(1.9 + 3) ÷ 2 = 2.45" in panel(steps_of("iris"), 5, "working")


def test_a_few_numbers_are_lined_up_in_order_either_side_of_the_cut():
    picture = panel(steps_of("weather_numeric"), 5, "picture")
    before, after = (re.findall(r"<small>(\d+)", side) for side in picture.split('class="cut"'))
    assert " ".join(before) == "65 70 70 70 75 80 80" and " ".join(after) == "85 86 90 90 91 95 96"


def test_the_guess_and_the_questions_hold_no_score():
    steps = steps_of("play_tennis")
    guess, question, _ = Scenes(steps).of(steps.at(3))
    assert guess["panels"]["picture"].count("data-guess") == 4
    assert not re.search(r"0\.(247|029|152|048|971|694)", str([guess, question]))
    assert len(Scenes(steps).of(steps.at(7))) == 1  # every gain is on show by now


@pytest.mark.parametrize(("table", "rules"), [("iris", "textbook"), ("play_tennis", "cart")])
def test_nothing_that_is_asked_shows_a_threshold_or_a_subset(table, rules):
    steps = steps_of(table, rules=rules)
    guess, question, answer = (
        unescape("".join(scene["panels"].values())) for scene in Scenes(steps).of(steps.at(3))
    )
    label = steps.at(3).candidate.branch_label(0)  # "≤ 5.55", or "Sunny, Rain"
    assert label in answer
    assert label not in guess and label not in question


def test_a_name_in_the_table_is_not_taken_for_a_term():
    steps = steps_of(dataset_of(["gain", "c"], [["p", "x"], ["q", "y"]]))
    assert ">gain</dfn>" not in panel(steps, 3, "sentence")
    assert ">gain</dfn>" in panel(steps_of("play_tennis"), 3, "sentence")


def test_the_scatter_gains_a_cut_at_each_decision():
    steps = steps_of("iris")
    assert [panel(steps, number, "scatter").count("data-node") for number in (7, 16)] == [3, 5]
    assert panel(steps, 6, "terms").count("data-node") == 1
    assert panel(steps_of("play_tennis"), 7, "scatter") == ""


def test_each_row_lies_in_a_rectangle_of_its_own_class():
    random = np.random.default_rng(1)
    x, y = random.permutation(40).astype(float), random.permutation(40).astype(float)
    target = Column("c", ((x > 12) ^ (y > 25)).astype(int), ("<a>", "b&"))
    svg = regions_svg(
        fit(Dataset("plane", (Column("x", x), Column("y\x01", y)), target)), Plane(0, 1)
    )
    paths = [path.attrib for path in ElementTree.fromstring(svg) if path.tag.endswith("path")]

    def points(path, letters):
        return np.array(re.findall(rf"[{letters}]([\d.]+) ([\d.]+)", path["d"]), float)

    leaves = [path for path in paths if "data-node" in path and path["fill"] != "transparent"]
    dots = [(dot, path["fill"]) for path in paths if "m" in path["d"] for dot in points(path, "M")]
    assert len(dots) == 40
    for dot, colour in dots:
        boxes = ((points(leaf, "ML"), leaf["fill"][:7]) for leaf in leaves)
        inside = [
            fill for box, fill in boxes if (box.min(0) < dot).all() and (dot < box.max(0)).all()
        ]
        assert inside == [colour]


def test_a_nodes_state_follows_the_steps():
    steps = steps_of("play_tennis")
    sunny = [states_at(steps.at(number), [1])[1] for number in (6, 7, 8, 12, 13, 30)]
    assert sunny == ["unseen", "waiting", "open", "open", "decided", "decided"]
    pruned = steps_of("monks3", prune="chi_square")
    nodes = range(len(pruned.tree))
    last = states_at(pruned.at(len(pruned) - 1), nodes)
    assert sum(state != "gone" for state in last.values()) == len(pruned.final) < len(nodes)
    assert last == {node: states_at(pruned.at(len(pruned) - 1), [node])[node] for node in nodes}


def test_the_finished_pruned_tree_is_laid_out_afresh():
    steps = steps_of("monks3", prune="chi_square")
    run = unpacked(steps)
    sizes = {drawing["key"]: len(drawing["nodes"]) for drawing in run["drawings"]}
    before, last = (run["steps"][str(len(steps) - back)]["drawing"] for back in (1, 0))
    assert (sizes[before], sizes[last]) == (len(steps.tree), len(steps.final))


VARIANTS = [
    {"rules": "c45"},
    {"rules": "cart"},
    {"missing": "fractional", "criterion": "remainder"},
    {"rules": "cart", "prune": "cost_complexity", "criterion": "gini_index"},
    {"prune": "early_stop"},
    {"rules": "r", "prune": "pessimistic", "criterion": "error"},
]


@pytest.mark.parametrize("settings", VARIANTS, ids=str)
def test_every_variant_can_be_shown_at_every_step(settings):
    for seed in range(4):
        table = random_table(seed, numbers=True, gaps=True, values="abcd", rows=16)
        if seed % 2:
            table = replace(table, weight=Column("w", np.linspace(0.3, 2.5, len(table))))
        steps = steps_of(table, **settings)
        run = unpacked(steps)
        assert len(run["steps"]) == len(steps)
        assert not re.search(r"\b(nan|inf)\b|\d\.\d{9}", "".join(map(words, run["panels"])))
        drawn = {each["key"]: {node["id"] for node in each["nodes"]} for each in run["drawings"]}
        for step in run["steps"].values():
            assert set(step["scenes"][-1]["path"]) <= drawn[step["drawing"]]


def test_a_fraction_of_a_row_is_part_of_a_mark():
    weight = Column("w", np.array([1.5, 2, 0.25]))
    table = replace(dataset_of(["a", "c"], [["p", "x"], ["q", "y"], ["q", "x"]]), weight=weight)
    first, second = branches(panel(steps_of(table), 3, "picture"))
    assert (marks(first), marks(second)) == ({0: 1.5}, {0: 0.25, 1: 2})


def test_after_a_subtree_is_raised_the_tree_is_drawn_as_it_stands():
    tables = (random_table(seed, numbers=True, rows=60) for seed in range(200))
    every = (steps_of(table, rules="c45") for table in tables)
    steps = next(steps for steps in every if steps.reshaped < len(steps))
    assert steps.at(steps.reshaped - 1).judged().verdict is Verdict.RAISE
    last = steps.at(len(steps) - 1)
    tree = on_show(last).tree
    states = states_at(last, range(len(tree)))
    assert sum(state != "gone" for state in states.values()) == len(steps.final)
    assert len(tree) < len(steps.tree)


def test_a_pick_that_the_rules_collapse_can_be_undone():
    settings = Settings(rules="matlab", one_hot=True)
    step = Steps(fit(bundled("restaurant"), settings)).at(68)
    steps = Steps(fit(bundled("restaurant"), settings, {step.place[0]: Pick("Alternate")}))
    scene = Scenes(steps).answer(steps.at(68))
    assert words(scene["panels"]["sentence"]).startswith("Your split on Alternate")
    assert [button["pick"] for button in scene["picks"]] == ["undo"]


def test_each_step_knows_the_nodes_before_and_after():
    run = unpacked(steps_of("play_tennis"))["steps"]
    moves = {n: (run[str(n)]["backNode"], run[str(n)]["nextNode"]) for n in (1, 7, 8, 29, 30)}
    assert moves == {1: (1, 8), 7: (1, 8), 8: (1, 14), 29: (28, 30), 30: (28, 30)}


def test_the_ends_say_what_was_held_out_and_what_was_overruled():
    settings = Settings(prune="reduced_error")
    steps = Steps(fit(bundled("play_tennis"), settings, {(): Pick("Temperature")}))
    first, last = (Scenes(steps).answer(steps.at(n))["panels"] for n in (1, len(steps)))
    assert "not grown on the 5 validation rows" in first["working"]
    assert "changed by hand" in last["sentence"]
