import pytest

from id3core.cli import main
from id3core.errors import UserError
from id3core.teach.calculator import read_counts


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
        "[[5,2],[3,3]]",
        "[5+, 2−] [3+, 3-]",
        "5,2;3,3",
        "Wind\tYes\tNo\r\nWeak\t5\t2\r\nVery strong\t3\t3\r\n",
        "age 30: 5 2\nage 40: 3.0 6/2",
        "| A | + | - |\n|---|---|---|\n| T | 5 | 2 |\n| F | 3 | 3 |",
    ],
)
def test_counts_as_people_type_them(text):
    assert read_counts(text).table == [[5, 2], [3, 3]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no rows"),
        ("0 0", "no rows"),
        ("5 2\n3", "Branch 2 has 1 count, and the first has 2"),
        ("5 2\nRain 3 three", "Rain 3 three.* has 0 counts"),
        ("5 -2", "not -2"),
        ("a 5 2\nb 3 3\nTotal 8 5", "Leave out “Total”"),
        ("1 1\n" * 13, "12 branches"),
    ],
)
def test_bad_counts_are_explained(text, cause):
    with pytest.raises(UserError, match=cause):
        read_counts(text)


def test_one_line_gives_just_its_impurities_and_an_empty_branch_is_allowed():
    assert [each.result for each in read_counts("9 5").formulas("gain_ratio")] == ["0.940"]
    assert read_counts("1 0\n0 0\n0 1").formulas("gini")[-1].result == "0.500"
