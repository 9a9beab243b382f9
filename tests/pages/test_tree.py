import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

from tests.pages.app import opened


def texts_in(html):
    return list(ElementTree.fromstring(f"<div>{html}</div>").iterfind(".//{*}text"))


def test_a_books_tree_is_cut_into_its_rectangles():
    tab = opened("tree", dataset="iris").open("sketchpad")
    tab.click("Cut")
    nodes = ElementTree.fromstring(tab.data("sketch")).iterfind(".//{*}g[@class='node']/{*}text")
    assert [node.text for node in nodes] == ["X1 < 0.5", "R1", "R2"]
    assert "That line misses R1" in tab.click("Cut").alerts[0]


@pytest.mark.parametrize("table", ["iris", "weather_numeric", "penguins"])
def test_every_rectangle_that_the_tree_names_is_named_on_the_scatter(table):
    tab = opened("tree", dataset=table, rules="cart")
    tab.set("Scatter", True)
    in_tree = set(re.findall(r">(R\d+)<", str(tab.data("tree"))))
    labels = [each for each in texts_in(tab.data("scatter")) if re.fullmatch(r"R\d+", each.text)]
    assert in_tree <= {label.text for label in labels}
    assert table != "iris" or "R3" in in_tree
    places = [(float(label.get("x")), float(label.get("y"))) for label in labels]
    for (x, y), (other_x, other_y) in combinations(places, 2):
        assert abs(x - other_x) > 16 or abs(y - other_y) > 12
