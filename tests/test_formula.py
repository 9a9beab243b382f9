from math import log, log2, log10, sqrt

import pytest

from id3core.arithmetic import Unreadable, calculate
from id3core.formula import Formula, Fraction, Word, apart, equation, rounded
from id3core.render.formulas import formula_html, formula_text
from id3core.words import amount, counted


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 − (9/14)² − (5/14)²", 1 - (9 / 14) ** 2 - (5 / 14) ** 2),
        ("13/14 × (0.961 − 0.747) − 1/14 log2 9", 13 / 14 * 0.214 - log2(9) / 14),
        ("log₂ 9 / 14", log2(9) / 14),
        ("(ln 0.6429)/(ln 2)", log(0.6429) / log(2)),
        ("−2/5 log₁₀ 2/5", -0.4 * log10(0.4)),
        ("[0.3 + 0.69 × √(0.2/6)] / (1 + 0.69²/6)", (0.3 + 0.69 * sqrt(0.2 / 6)) / 1.07935),
        ("1 − 0.25^(1/6)", 1 - 0.25 ** (1 / 6)),
        ("(−3 + (−1)) ÷ 2", -2),
        ("1,200 × 2.5%", 30),
    ],
)
def test_printed_arithmetic_is_read_as_a_student_reads_it(text, value):
    found = calculate(text)
    assert found.shown == pytest.approx(value)
    assert found.low <= found.shown <= found.high


@pytest.mark.parametrize("text", ["", "?", "1 +", "0.1 + …", "H(S) − 1", "(1", "1 2", "1)"])
def test_what_is_not_arithmetic_is_not_calculated(text):
    with pytest.raises(Unreadable):
        calculate(text)


def test_every_form_of_a_formula_says_when_rounding_changes_its_result():
    gain = Formula((Word("Gain"),), ((("0.940",), ("− 0.694",)),), "0.247")
    remark = "(0.246 if you use the rounded numbers)"
    assert formula_text(gain) == f"Gain = 0.940 − 0.694 = 0.247 {remark}"
    assert remark in formula_html(gain)
    assert equation("0.33 ÷ 1.00", "33.3%").endswith("(33.0% if you use the rounded numbers)")
    assert equation("0.000/0.000", "0.412").endswith("(calculated before rounding)")


def test_a_remark_says_when_it_is_not_about_the_last_sum():
    sides = (("32/37 × 2.201 + 5/37 × 0.971",),), (("1.903 + 0.131",),)
    remark = Formula((Word("Remainder"),), sides, "2.034").remark
    assert remark == "(the first sum gives 2.035, because its numbers are rounded)"


def test_rounding_is_not_blamed_for_a_wrong_result():
    assert Formula(("α",), (((Fraction("4 − 5", "4 − 1"),),),), "0.000").remark == ""
    assert equation("0.940 − 0.694", "0.250") == "0.940 − 0.694 = 0.250"


def test_numbers_are_plain():
    assert [counted(n, "mistake") for n in (-0.0, -8.9e-16, 1 + 2e-16, 1.001, 2e-7)] == [
        "0 mistakes",
        "0 mistakes",
        "1 mistake",
        "1.00 mistakes",
        "0.0000002 mistakes",
    ]
    assert amount(0.125) == "0.13"
    assert apart(2.5, 2.5 + 1e-13, 3) == ("2.500", "2.500")
    assert rounded(2.0**100) == f"{2**100:,}.000"
