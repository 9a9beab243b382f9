import json
import re
from xml.etree import ElementTree

import pytest

from id3core.explain.steps import Steps
from id3core.learn.fit import fit
from id3core.render import visible_nodes
from id3core.render.diagram import to_dot
from id3core.render.export import FORMATS, export, folding_note
from id3core.render.run_graphviz import draw, parsed
from id3core.render.scene import Scenes
from tests.tables import alternating, bundled, dataset_of, fault

AWKWARD = [">5", "$$", "a*b*", "<b>", "![](x)", "a:b", "end\\", "\\N", "&amp;", '"q"', "好瓜"]


def svg_texts(svg):
    texts = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return [(text.text or "").strip() for text in texts]


def test_labels_show_as_typed_and_leaves_stay_apart():
    svg = export(fit(fault(12)), "svg")
    values = ["D:\\", "<5 or >9>", '12" disc', "old\\new", "R&D", "baker's", "{x|y}"]
    assert {*values, "mark: type", "<top>", "a:1"} <= set(svg_texts(svg))
    assert (svg.count(b'class="node"'), svg.count(b'class="edge"')) == (8, 7)


@pytest.mark.parametrize("text", AWKWARD)
def test_awkward_text_stays_text_in_every_form(text):
    tree = fit(dataset_of([text, "class"], [[text, text], ["other", "no"]]))
    assert svg_texts(export(tree, "svg")).count(text) == 3
    assert f"{text} = {text}: {text} (1)" in export(tree, "text").decode()
    assert json.loads(export(tree, "json"))["nodes"][1]["branch"] == text
    for step in Steps(tree):
        assert "<b><" not in (panels := "".join(Scenes(step.steps).answer(step)["panels"].values()))
        assert "<b> " not in panels and "<b>)" not in panels


def test_pictures_need_no_graphviz_program(monkeypatch):
    monkeypatch.setenv("PATH", "")
    tree = fit(bundled("play_tennis"))
    assert export(tree, "png").startswith(b"\x89PNG") and export(tree, "pdf").startswith(b"%PDF")


def test_text_and_rules_of_mitchells_tree():
    tree = fit(bundled("play_tennis"))
    assert export(tree, "text").decode().splitlines()[:4] == [
        "Outlook = Sunny",
        "|  Humidity = High: No (3)",
        "|  Humidity = Normal: Yes (2)",
        "Outlook = Overcast: Yes (4)",
    ]
    rules = export(tree, "rules").decode().splitlines()
    assert rules[-1] == "IF Outlook = Rain AND Wind = Strong THEN PlayTennis = No (2)"


def test_a_partial_tree_keeps_the_finished_trees_layout():
    tree = fit(bundled("play_tennis"))
    early = draw(to_dot(tree, state=lambda node: "unseen" if node else "open"))
    late = draw(to_dot(tree))
    assert ElementTree.fromstring(early).attrib == ElementTree.fromstring(late).attrib
    assert "Humidity" in svg_texts(late) and "Humidity" not in svg_texts(early)


def test_every_node_of_a_big_tree_has_one_small_view():
    wide = dataset_of(["a", "class"], [[f"v{n}", "xy"[n % 2]] for n in range(200)])
    for tree in (fit(bundled("tic_tac_toe")), fit(wide), fit(alternating(150))):
        for node in range(len(tree)):
            view = visible_nodes.view_around(tree, node, whole_up_to=10)
            assert node in view.nodes and node not in view.folded
            assert len(view.nodes) <= visible_nodes.READABLE + 1


def test_a_very_deep_tree_exports_in_proportion_to_its_size():
    tree = fit(alternating(1_200))
    for form in FORMATS:
        assert 0 < len(export(tree, form)) < 2_000 * len(tree)
    assert len(json.loads(export(tree, "json"))["nodes"]) == 2_399
    assert "2,399" in folding_note(tree, "svg") and not folding_note(tree, "dot")


def test_share_bars_are_in_proportion_even_in_a_wide_node():
    rows = [["p", "rare"]] + [["q", "common"]] * 7
    svg = export(fit(dataset_of(["a very long name for an attribute", "class"], rows)), "svg")
    root = next(g for g in ElementTree.fromstring(svg).iter() if g.get("id") == "n0")
    bars = [shape.get("points") for shape in root if shape.get("stroke") == "none"]
    xs = [[float(point.split(",")[0]) for point in bar.split()] for bar in bars]
    rare, common = (max(x) - min(x) for x in xs)
    assert rare / (rare + common) == pytest.approx(1 / 8, abs=0.01)


def test_dot_with_no_labels_reads_the_same_after_a_drawing():
    draw("digraph { a -> b }")
    assert parsed("digraph { Wind -> Yes }") == ({"Wind": "", "Yes": ""}, [("Wind", "Yes", "")])


def test_long_names_that_differ_never_look_the_same_in_the_diagram():
    def long(middle):
        return f"{'start ' * 12}{middle}{' end' * 12}"

    rows = [[long("p"), long("x")], [long("q"), long("y")], [f"{long('p')}ing", long("y")]]
    dot = to_dot(fit(dataset_of(["a", "c"], rows)))
    branches = re.findall(r"label=< (.*?) >", dot)
    leaves = re.findall(r"<b>(start.*?)</b>", dot)
    assert (len(set(branches)), len(set(leaves))) == (3, 2)
    assert all(len(name) <= 80 for name in branches + leaves)
