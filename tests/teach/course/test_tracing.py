import sys
from random import Random

import pytest

from id3core.data.dataset import Column, Dataset
from id3core.learn.fit import fit
from id3core.learn.settings import Settings
from id3core.teach.course import exhibits, tracing
from id3core.teach.course.parts.code import code_panel


def test_the_variables_under_sunny_are_mitchells():
    before = sys.gettrace()
    moments = tracing.trace(exhibits.table("play_tennis"))
    assert sys.gettrace() is before
    moment = next(m for m in moments if m.where == "Outlook = Sunny" and "gain =" in m.code)
    assert moment.changed == ("gain",)
    assert moment.shown()["examples"] == "5 rows: D1, D2, D8, D9 and D11"
    assert moment.shown()["gain"] == "Temperature: 0.571, Humidity: 0.971, Wind: 0.020"
    returns = [m.shown()["branches"] for m in moments if m.returned and not m.path]
    assert returns[0] == "{'Sunny': {'Humidity': {'High': 'No', 'Normal': 'Yes'}}}"
    assert len(returns) == 3


def random_tree(seed):
    """Small, so that ties, constant columns, empty branches and contradictions are common."""
    random = Random(seed)
    *attributes, target = (
        Column.of_texts(name, random.choices("xyz"[: random.randint(1, 3)], k=9)) for name in "ABCD"
    )
    return fit(Dataset("", tuple(attributes), target), Settings())


@pytest.mark.parametrize("name", ["play_tennis", "restaurant", "xor", *range(30)])
def test_every_node_has_its_call_and_every_line_its_sentence(name):
    tree = exhibits.tree(name) if isinstance(name, str) else random_tree(name)
    moments = tracing.trace(tree.dataset)
    assert all(moment.sentence for moment in moments)
    for node in range(len(tree)):
        here = [moment for moment in moments if moment.path == tree.path(node)]
        assert code_panel(here[0]).count('aria-current="true"') == 1
        if tree.is_leaf(node):
            assert here[-1].sentence.endswith(f" {tree.class_name(node)}.")
        else:
            assert here[-1].variables["best"] == tree.column(node).name
