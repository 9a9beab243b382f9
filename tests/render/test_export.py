import ast
import io
import json
import os
import subprocess
import sys
from html import unescape
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from id3core.cli import main
from id3core.explain.expansion import Expansion
from id3core.explain.steps import Steps
from id3core.explain.tree_notes import node_scores, overruled
from id3core.learn.fit import fit
from id3core.learn.measures import CRITERIA
from id3core.learn.picks import Pick
from id3core.learn.settings import Settings
from id3core.paths import SITE
from id3core.render.export import FORMATS, export
from id3core.render.regions import plane_named, regions_svg
from id3core.render.text import tree_lines
from id3core.render.walkthrough import walkthrough
from id3core.teach.compare.read.pasted import read_tree
from tests.render.test_render import svg_texts
from tests.tables import bundled, dataset_of, random_table


def test_nodes_show_mitchells_entropies_and_gains():
    texts = svg_texts(export(fit(bundled("play_tennis")), "svg", places=3))
    assert texts[:4] == ["Outlook", "5 No, 9 Yes", "entropy 0.940", "gain 0.247"]
    assert (texts.count("gain 0.971"), texts.count("entropy 0.000")) == (2, 5)


def test_nodes_show_hans_gini_index_and_quinlans_gain_ratio():
    cart = fit(bundled("buys_computer"), Settings("cart"))
    assert node_scores(cart, 0) == ["Gini impurity 0.459", "Gini index 0.357"]
    assert node_scores(fit(bundled("play_tennis"), Settings("c45")), 0)[1] == "gain ratio 0.156"


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("missing", ["branch", "commonest", "fractional"])
def test_a_nodes_score_is_the_one_that_its_step_gives(criterion, missing):
    for seed, rules in enumerate(["textbook", "cart", "c45", "r"]):
        settings = Settings(rules, criterion=criterion, missing=missing, prune="none")
        tree = fit(dataset_of(*random_table(seed)), settings)
        for node in range(min(len(tree), 8)):
            if chosen := Expansion(tree, node).chosen:
                shown = float(node_scores(tree, node, 9)[1].split()[-1])
                assert shown == pytest.approx(chosen.score, abs=1e-8)


@pytest.mark.parametrize(
    ("name", "rules", "attribute"),
    [
        ("play_tennis", "textbook", "Wind"),
        ("buys_computer", "cart", "income"),
        ("restaurant", "weka", "Hungry"),
    ],
)
def test_an_overruled_tree_says_so_in_every_form_and_still_reads_back(name, rules, attribute):
    dataset, settings = bundled(name), Settings(rules)
    tree, plain = fit(dataset, settings, {(): Pick(attribute)}), fit(dataset, settings)
    algorithm = settings.rule_set.algorithm
    note = f"This is not {algorithm}'s tree: its choice was changed by hand at 1 node."
    assert note in unescape(walkthrough(Steps(tree)))
    assert note in svg_texts(export(tree, "svg"))
    assert "by hand" in PdfReader(io.BytesIO(export(tree, "pdf"))).pages[0].extract_text()
    for form in FORMATS.keys() - {"svg", "png", "pdf"}:
        text = export(tree, form).decode()
        assert note in text and b"overruled" not in export(plain, form)
        assert [*tree_lines(read_tree(text, dataset, settings).tree)] == [*tree_lines(tree)], form
    assert list(ast.literal_eval(export(tree, "dict").decode())) == [attribute]
    assert json.loads(export(tree, "json"))["note"] == note


def test_a_pick_that_changes_nothing_is_not_called_an_overruling():
    table = bundled("play_tennis")
    assert not overruled(fit(table, None, {(): Pick("Outlook")}))
    assert not overruled(fit(table, None, {(("Wind", "Weak"),): Pick("Humidity")}))
    assert overruled(fit(table, None, {(): Pick(None)}))
    assert overruled(fit(bundled("xor"), Settings("r"), {(): Pick("A")}))  # these rules would stop


def test_json_lists_the_values_of_a_subset():
    rows = [["a, b", "x"], ["c", "x"], ["d", "y"]]
    nodes = json.loads(export(fit(dataset_of(["v", "class"], rows), Settings("cart")), "json"))
    assert [node.get("values") for node in nodes["nodes"]] == [None, ["a, b", "c"], ["d"]]


def test_the_scatter_names_each_rectangle_and_its_path():
    rows = [[1.5, 1.5, "a"], [1.5, 3.5, "a"], [3.5, 1.5, "b"], [3.5, 3.5, "c"]]
    tree = fit(dataset_of(["x", "y", "class"], rows))
    svg = regions_svg(tree, plane_named(tree, ["y", "x"]))
    assert {"R1", "R1: a, where x ≤ 2.5", "R3: c, where x > 2.5, y > 2.5"} <= set(svg_texts(svg))


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("iris --scatter", "R1: "),
        ("play_tennis --scatter", "needs two numeric columns"),
        ("penguins --scatter island sex", "two different numeric"),
        ("iris --scatter --format png", "SVG file"),
        ("play_tennis --scores --places 2 --format dot", "gain 0.25<"),
        ("play_tennis --scores", "is for a diagram"),
    ],
)
def test_the_command_line(command, words, capsys):
    main(["tree", *command.split()])
    assert words in "".join(capsys.readouterr())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux finds its fonts by fontconfig")
def test_a_server_with_no_fonts_draws_real_letters_of_arials_widths(tmp_path):
    (settings := tmp_path / "fonts.conf").write_text(
        f"<fontconfig><cachedir>{tmp_path}</cachedir></fontconfig>"
    )
    script = (
        "import id3core, sys; tree = id3core.grow('play_tennis'); [*map(tree.save, sys.argv[1:])]"
    )
    files = tmp_path / "tree.svg", tmp_path / "tree.pdf"
    environment = os.environ | {"FONTCONFIG_FILE": str(settings)}
    subprocess.run([sys.executable, "-c", script, *files], env=environment, cwd=SITE, check=True)
    assert "Humidity" in PdfReader(files[1]).pages[0].extract_text()
    texts = ElementTree.parse(files[0]).iter("{http://www.w3.org/2000/svg}text")
    widths = {text.text: float(text.get("textLength")) for text in texts}
    # Helvetica Bold's letters, in thousandths of the size: 778 611 333 278 611 611 556.
    assert widths["Outlook"] == pytest.approx(3.778 * 14, rel=0.05)
