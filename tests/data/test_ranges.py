"""Grouping a number into ranges, against pandas's cut and qcut."""

import numpy as np
import pandas as pd
import pytest

import id3core
from id3core.cli import main
from id3core.data.edit import grid_of
from id3core.data.read.as_used import as_used
from id3core.data.read.reader import read
from id3core.data.source import ReadOptions, Source
from id3core.errors import UserError

AGES = pd.DataFrame({"age": [45, 22, 30, 31, 40, 58], "buys": list("nnnyyn")})
CUTS = {"age": [30, 40]}


def texts(column):
    return [column.text(row) for row in range(len(column.cells))]


@pytest.mark.parametrize("seed", range(12))
def test_rows_fall_in_the_same_ranges_as_in_pandas(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=41) * 10.0 ** (seed - 6) + rng.choice([0, 1000])
    x, ranges = np.append(x, [np.nan, *x[:4]]), 2 + seed % 5
    frame = pd.DataFrame({"x": x, "class": rng.choice(["p", "q"], len(x))})
    cuts = np.sort(x[5:8]).tolist()
    for rule, expected in [
        (f"width:{ranges}", pd.cut(x, ranges)),
        (f"count:{ranges}", pd.qcut(x, ranges)),
        (cuts, pd.cut(x, [-np.inf, *cuts, np.inf])),
    ]:
        [column] = id3core.load(frame, bins={"x": rule}).attributes
        assert column.cells.tolist() == expected.codes.tolist()


def test_a_weight_counts_as_repeated_rows():
    weighted = AGES.assign(n=[1, 4, 1, 2, 1, 3])
    table = id3core.load(weighted, target="buys", weight="n", bins={"age": "count:4"})
    _, edges = pd.qcut(weighted.age.repeat(weighted.n), 4, retbins=True, duplicates="drop")
    assert table.attributes[0].ranges.cuts == pytest.approx(sorted({22, *edges[1:-1]}))


def test_the_ranges_are_in_order_and_their_names_are_exact():
    table = id3core.load(AGES, bins={"age": "width:3"})
    assert table.attributes[0].domain == ("up to 34", "over 34 up to 46", "over 46")
    assert "(58 − 22)/3 = 12." in " ".join(table.notes)
    tenths = pd.DataFrame({"x": [0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 1.1], "c": list("pqpqpqp")})
    assert id3core.load(tenths, bins={"x": "width:10"}).attributes[0].cells.tolist() == [
        *(0, 1, 3, 5, 6, 7, 9)
    ]


@pytest.mark.parametrize("one_hot", [False, True])
def test_new_rows_and_the_exported_program_use_the_same_ranges(one_hot):
    tree = id3core.grow(AGES, bins=CUTS, one_hot=one_hot)
    new = pd.DataFrame({"age": [-5, 30, 30.5, 40, 99], "buys": list("nnyyn")})
    exec(tree.export("python"), program := {})
    assert tree.predict(new) == [program["classify"](row) for row in new.to_dict("records")]
    assert tree.predict(new) == list(new.buys)
    assert tree.predictions(new).age.tolist() == new.age.tolist()
    assert tree.predict({"age": "over 30 up to 40"}) == "y"
    assert id3core.evaluate(AGES, test=new, bins=CUTS, one_hot=one_hot).accuracy == 1


def test_validation_rows_follow_the_cut_points_and_do_not_set_them():
    source = Source("ages.csv", AGES.to_csv(index=False).encode())
    options = ReadOptions(bins=(("age", "width:2"),), validation_rows=(3, 6))
    reading = read(source, options)
    shared = read(*as_used(reading, "ages.csv"))
    for each in (reading, shared):
        assert texts(each.dataset.validation.attributes[0]) == ["up to 33.5", "over 33.5"]
        assert texts(each.ungrouped.attributes[0]) == ["45", "22", "31", "40"]
    source, options = as_used(reading, "ages.csv")
    assert grid_of(source, options, shared).rows[-1] == ("58", "n")


def test_scores_say_if_the_test_rows_helped_to_set_the_cut_points():
    def says_so(rule, **how):
        return "helped to set" in " ".join(id3core.evaluate(AGES, bins={"age": rule}, **how).notes)

    assert says_so("count:2") and says_so("width:2", last=2)
    assert not says_so("30") and not says_so("count:2", test=AGES)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("", "Give from 1 to 99"),
        ("40, 30", "30 comes after 40"),
        ("1,000", "“000” is not a cut point"),
        ("nan", "not a cut point"),
        ("width:1", "from 2 to 100"),
        ("size:3", "not a way to group"),
    ],
)
def test_a_bad_rule_is_refused(rule, message):
    with pytest.raises(UserError, match=message):
        id3core.load(AGES, bins={"age": rule})


def test_the_switch(capsys):
    main(
        ["tree", "iris", "--bins", "petal_length=2,4.9", "--ignore", "petal_width", "--max-depth=1"]
    )
    assert "petal_length = up to 2: setosa (50)" in capsys.readouterr().out
