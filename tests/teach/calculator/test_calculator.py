import random

import pytest

from id3core.cli import main
from id3core.errors import UserError
from id3core.teach.calculator.grid import CountGrid
from id3core.teach.calculator.pasted import grid_of, pasted_into

TABLE = [[4, 1, 0], [2, 3, 1], [0, 1, 5]]  # its gain is 0.623


def read_counts(text):
    grid = grid_of(text)
    assert grid.doubt is None
    return grid.counts()


def test_an_exams_counts_give_every_criterions_working(capsys):
    main(["counts", "5,2", "3,3", "--places", "4"])
    results = [
        line.split(" = ")[-1].split()[0]
        for line in capsys.readouterr().out.splitlines()
        if " = " in line
    ]
    assert [results[at] for at in (0, 3, 4)] == ["0.9612", "0.9263", "0.0349"]
    gini_before, gini_after = 1 - (8 / 13) ** 2 - (5 / 13) ** 2, 7 / 13 * 20 / 49 + 6 / 13 / 2
    assert results[10:12] == [f"{gini_after:.4f}", f"{gini_before - gini_after:.4f}"]
    assert results[-1] == "0.0000"


@pytest.mark.parametrize(
    "text",
    [
        "5 2\n3 3",
        "[5, 2], [3, 3]",
        "[5, 2]\n[3, 3]",
        "[[5,2],[3,3]]",
        "[5+, 2−] [3+, 3-]",
        "5,2;3,3",
        "Weak [5+,2-] Strong [3+,3-]",
        "Weak\t[5\t2]\nStrong\t[3\t3]",
        "Yes | No; 5 | 2; 3 | 3",
        "a: 5\t2\nb: 3\t3",
        "Weak;5;2\nStrong;3;3",
        "(20,30] 5 2\n(30,40] 3 3",
        "1 5 2\nmore 3 3",
        "Wind\tYes\tNo\r\nWeak\t5\t2\r\nVery strong\t3\t3\r\n",
        "age 30: 5 2\nage 40: 3.0 6/2",
        "| A | + | - |\n|---|---|---|\n| T | 5 | 2 |\n| F | 3 | 3 |",
    ],
)
def test_counts_as_people_type_them(text):
    assert read_counts(text).table == [[5, 2], [3, 3]]
    full = CountGrid([["", "x", "y", "z"], *[["old", "9", "9", "9"]] * 3])
    assert pasted_into(full, text, 1, 1).counts().table == [[5, 2], [3, 3]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no rows"),
        ("0 0", "no rows"),
        ("5 2\n3", "Branch 2 has no count for “Class 2”"),
        ("Sunny\t5\t2\nRain\t3\t3\nFog\t3\tthree", "“Fog” has “three”"),
        ("5 -2", "not “-2”"),
        ("a 5 2\nb 3 3\nTotal 8 5", "Remove “Total”"),
        ("5 2\nRain 3 three", "“Rain 3 three” has no count"),
        ("1 1\n" * 13, "12 branches"),
        ("1" * 5001, "5,000 characters"),
    ],
)
def test_bad_counts_are_explained(text, cause):
    with pytest.raises(UserError, match=cause):
        read_counts(text)


def test_one_line_gives_just_its_impurities_and_an_empty_branch_is_allowed():
    assert [each.result for each in read_counts("9 5").formulas("gain_ratio")] == ["0.940"]
    assert read_counts("1 0\n0 0\n0 1").formulas("gini")[-1].result == "0.500"


@pytest.mark.parametrize(
    "lines",
    [
        ["A B C", "1 4 1 0", "2 2 3 1", "3 0 1 5"],
        ["A,B,C", "1,4,1,0", "2,2,3,1", "3,0,1,5"],
        ["Branch 1 4 1 0", "Branch 2 2 3 1", "Branch 3 0 1 5"],
        ["Class 1 Class 2 Class 3", "Branch 1 4 1 0", "Branch 2 2 3 1", "Branch 3 0 1 5"],
        ["1 2 3", "a 4 1 0", "b 2 3 1", "c 0 1 5"],
        ["1 2 3", "1 4 1 0", "2 2 3 1", "3 0 1 5"],
        ["\t1\t2\t3", "7\t4\t1\t0", "8\t2\t3\t1", "12\t0\t1\t5"],
        ["1 [4,1,0]", "2 [2,3,1]", "3 [0,1,5]"],
    ],
)
def test_names_that_are_numbers_are_not_counted(capsys, lines):
    assert read_counts("\n".join(lines)).table == TABLE
    assert main(["counts", *lines]) == 0
    gain = next(line for line in capsys.readouterr().out.splitlines() if "Gain(" in line)
    assert "= 0.623" in gain


@pytest.mark.parametrize(
    ("lines", "side"),
    [
        (["1 2 3", "4 1 0", "2 3 1", "0 1 5"], "row"),
        (["1 4 1 0", "2 2 3 1", "3 0 1 5"], "column"),
        (["age a b c", "10 4 1 0", "20 2 3 1", "30 0 1 5"], "column"),
        (["a b c", "First 1 4 1 0", "Next 2 2 3 1", "Last 3 0 1 5"], "column"),
    ],
)
def test_numbers_that_may_be_names_are_asked_about(capsys, lines, side):
    grid = grid_of("\n".join(lines))
    assert grid.doubt == side
    named, counted = (grid.decided(side, names) for names in (True, False))
    assert (named.doubt, named.counts().table) == (None, TABLE)
    assert named.counts().classes[-1] in ("3", "c", "Class 3")
    assert (counted.doubt, counted.cells) == (None, grid.cells)
    assert main(["counts", *lines]) == 1
    assert "may be names" in capsys.readouterr().err


def test_the_commands_plain_form_is_always_counts(capsys):
    assert main(["counts", "1,2", "3,3"]) == 0
    output = capsys.readouterr()
    assert "= 0.991" in output.out  # the entropy of 4 and 5
    assert "Every number was counted" in output.err


def test_a_comma_is_inside_a_number_only_where_it_cannot_be_between_counts():
    assert read_counts("1,200 800\n300 1,400").table == [[1200, 800], [300, 1400]]
    assert read_counts("100,200\n300,400").table == [[100, 200], [300, 400]]
    typed = CountGrid([[], ["", "1,200", "2,5"], ["", "1 200", "1.25"]])
    assert typed.counts().table == [[1200, 2.5], [1200, 1.25]]


def test_a_table_from_a_spreadsheet_keeps_its_names_and_counts_whatever_the_names():
    draw = random.Random(0)
    names = ["1", "2", "0", "30", "1,200", "Branch 1", "a b", "≤ 5", "2.5", "50%", "x:y", "[0, 9)"]
    for _ in range(200):
        branches, classes = (draw.sample(names, draw.randint(2, 5)) for _ in range(2))
        table = [[draw.choice([1, 2, 3, 1200]) for _ in classes] for _ in branches]
        rows = [[name, *(f"{n:,}" for n in row)] for name, row in zip(branches, table, strict=True)]
        counts = read_counts("\r\n".join(map("\t".join, [["", *classes], *rows])))
        assert (counts.branches, counts.classes, counts.table) == (branches, classes, table)


@pytest.mark.parametrize(
    ("text", "at", "cells"),
    [
        ("7 8", (2, 1), [",Yes,No", "a,1,1", "b,7,8"]),
        ("c 7 8 9", (3, 1), [",Yes,No,", "a,1,1,", "b,2,2,", "c,7,8,9"]),
        ("7\n8\n", (1, 2), [",Yes,No", "a,1,7", "b,2,8"]),
        ("Very low\nHigh", (1, 0), [",Yes,No", "Very low,1,1", "High,2,2"]),
        ("0\t1", (0, 1), [",0,1", "a,1,1", "b,2,2"]),
        ("7 8\n9 6", (3, 1), [",Yes,No", "a,1,1", "b,2,2", ",7,8", ",9,6"]),
        ("7 8\n9 6", (1, 1), [",,", ",7,8", ",9,6"]),
    ],
)
def test_a_paste_lands_at_the_chosen_box(text, at, cells):
    grid = CountGrid([["", "Yes", "No"], ["a", "1", "1"], ["b", "2", "2"]])
    assert [",".join(row) for row in pasted_into(grid, text, *at).cells] == cells


def test_names_may_be_equal_and_unused_boxes_are_left_out():
    grid = CountGrid([["", "x", "", "x"], ["a", "5", "", "2"], [], ["a", "3", "", "3"]])
    assert "0.961 − 0.926 = 0.035" in grid.counts().text()
