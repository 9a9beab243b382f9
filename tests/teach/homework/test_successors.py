"""Homework under C4.5 and CART, answered by plain arithmetic from the sheet's table."""

from itertools import combinations

import pytest

from id3core.data.read.reader import read
from id3core.data.source import Source
from id3core.teach.homework.assignment import make_homework
from id3core.teach.homework.class_list import numbered
from id3core.teach.homework.generator import Recipe
from id3core.teach.homework.own_table import OwnTable
from id3core.teach.homework.problems import sheet_settings
from id3core.teach.homework.script import mark_script
from tests import plain_id3
from tests.teach.homework import plain_homework
from tests.teach.homework.test_gradebook import typed


def labels(rows):
    return [row[-1] for row in rows]


def parted(rows, column, subsets):
    return [[row for row in rows if row[column] in subset] for subset in subsets]


def remainder(parts, impurity):
    return sum(len(part) * impurity(labels(part)) for part in parts) / sum(map(len, parts))


def cart(rows):
    """Each attribute's Gini index and branches, and the winner."""
    best = {}
    for column in range(len(rows[0]) - 1):
        values = {row[column] for row in rows}
        ways = [parted(rows, column, [one, values - set(one)]) for one in combinations(values, 1)]
        if len(values) > 1:
            best[column] = min((remainder(parts, plain_id3.gini), parts) for parts in ways)
    return best, min(best, key=best.get)


def c45(rows):
    best, gains = {}, {}
    for column in range(len(rows[0]) - 1):
        parts = parted(rows, column, [[value] for value in {row[column] for row in rows}])
        if sum(len(part) >= 2 for part in parts) >= 2:
            gains[column] = plain_id3.entropy(labels(rows)) - remainder(parts, plain_id3.entropy)
            best[column] = gains[column] / plain_id3.entropy([row[column] for row in rows]), parts
    average = sum(gains.values()) / len(gains)
    return best, max((column for column in best if gains[column] > average - 1e-9), key=best.get)


@pytest.mark.parametrize(
    "rules, choose, impurity", [("cart", cart, plain_id3.gini), ("c45", c45, plain_id3.entropy)]
)
def test_plain_working_earns_every_mark_and_another_root_does_not(rules, choose, impurity):
    topics = ["impurity", "scores", "below"]
    for each in make_homework(numbered(8), Recipe(rules=rules), 1, topics=topics).assignments:
        header, rows = plain_homework.table(each)
        scored, root = choose(rows)
        followed = rows[each.questions[-1].row]
        node = next(part for part in scored[root][1] if followed in part)
        lower, below = choose(node)
        answers = [impurity(labels(rows)), *(score for score, _ in scored.values()), header[root]]
        answers += [impurity(labels(node)), header[below]]
        if rules == "cart":
            answers.append(min(score for column, (score, _) in lower.items() if column != below))
        assert all(mark.verdict.value == "right" for mark in mark_script(each, typed(answers)))
        answers[5] = header[root - 1 if root else 1]
        assert not mark_script(each, typed(answers))[5].credit


def test_a_class_is_judged_in_the_tree_from_which_c45_has_removed_a_split():
    table = OwnTable(read(Source("contact_lenses")).dataset, sheet_settings("c45"))
    [each] = make_homework(numbered(1), table, 3, topics=["class"]).assignments
    # The tree of Witten and Frank gives these examples no lenses.
    assert "hypermetrope, astigmatism = yes" in each.questions[0].text
    credits = [mark_script(each, [name])[0].credit for name in ("none", "soft", "hard")]
    assert credits == [True, False, False]


def test_c45_problems_of_the_usual_size_can_have_a_tie():
    for each in make_homework(numbered(6), Recipe(rules="c45", tie=True), 1).assignments:
        scored, root = c45(rows := plain_homework.table(each)[1])
        lower, winner = c45(next(p for p in scored[root][1] if rows[each.questions[-2].row] in p))
        assert [ratio for ratio, _ in lower.values()].count(pytest.approx(lower[winner][0])) == 2


@pytest.mark.parametrize(
    "below, credit",
    [
        ("|B = x: Y\n|B = y: N", True),
        ("|B in {x}: Y\n|B in {y, z}: N", True),  # no row here has z, so it may go either way
        ("|B in {y}: N\n|B in {x, z}: Y", True),
        ("|B in {z}: Y\n|B in {x, y}: N", False),
        ("|B in {y}: Y\n|B in {x, z}: N", False),
    ],
)
def test_subsets_are_judged_by_the_rows_that_they_part(below, credit):
    rows = "p,x,Y p,x,Y p,y,N q,x,N q,x,N q,x,N q,x,N q,y,N q,z,N"
    dataset = read(Source("t.csv", "\n".join(["A,B,Class", *rows.split()]).encode())).dataset
    table = OwnTable(dataset, sheet_settings("cart"))
    [each] = make_homework(numbered(1), table, 1, topics=["tree"]).assignments
    assert mark_script(each, [f"A = p\n{below}\nA = q: N"])[0].credit == credit
