import sys
from random import Random

import pytest

from id3core.data.dataset import Column, Dataset
from id3core.explain.steps import Beat, Steps
from id3core.learn.fit import fit
from id3core.learn.settings import Settings
from id3core.teach.lessons import exhibits, tracing, views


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
def test_every_step_has_its_line_and_every_line_its_sentence(name):
    tree = exhibits.tree(name) if isinstance(name, str) else random_tree(name)
    moments = tracing.trace(tree.dataset)
    assert all(moment.sentence for moment in moments)
    for step in Steps(tree, "breadth"):
        moment = moments[tracing.moment_of(step, moments)]
        assert moment.path == tree.path(step.node)
        assert views.code_panel(tracing.LINES, moment).count('aria-current="true"') == 1
        if step.beat is Beat.DECISION and tree.is_leaf(step.node):
            assert moment.sentence.endswith(f" {tree.class_name(step.node)}.")
        elif step.beat is Beat.DECISION:
            assert moment.variables["best"] == tree.column(step.node).name


@pytest.mark.parametrize(
    ("name", "settings", "picks", "why"),
    [
        ("iris", Settings(), False, "numeric"),
        ("voting", Settings(), False, "missing"),
        ("titanic", Settings(), False, "1,000 rows"),
        ("xor", Settings("weka"), False, "rule set"),
        ("xor", Settings(), True, "own splits"),
    ],
)
def test_a_tree_that_the_code_would_not_grow_is_not_followed(name, settings, picks, why):
    assert why in tracing.why_not_traceable(exhibits.table(name), settings, picks)
