"""Yes has one colour in every picture, wherever it comes in the table."""

import pytest

from id3core.data.read.reader import read
from id3core.data.source import Source
from id3core.explain.steps import Steps
from id3core.learn.evaluation.evaluate import evaluate
from id3core.learn.fit import fit
from id3core.render import class_scores, html, split_picture, tables
from id3core.render.export import export

ORANGE, BLUE = "E69F00", "0072B2"


@pytest.mark.parametrize(("name", "colour", "other"), [("Yes", BLUE, ORANGE), ("No", ORANGE, BLUE)])
def test_a_lone_class_has_its_own_colour(name, colour, other):
    tree = fit(read(Source("a.csv", f"sky,play\nsun,{name}\nrain,{name}\n".encode())).dataset)
    root = Steps(tree).at(1).expansion
    for picture in (
        html.rows_panel(root),
        html.table_panel(tables.class_table(root)),
        split_picture.node_picture(root, 3, "leaf"),
        export(tree, "dot"),
    ):
        assert colour in str(picture) and other not in str(picture)


def test_the_confusion_matrix_has_the_colours_of_the_tree():
    dataset = read(Source("a.csv", b"sky,play\n" + b"sun,Yes\nrain,No\n" * 6)).dataset
    matrix = str(html.table_panel(class_scores.confusion_table(evaluate(dataset))))
    assert f'{BLUE}">Yes' in matrix and f'{ORANGE}">No' in matrix
