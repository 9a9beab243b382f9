"""The Calculator page, with a stand-in for its script."""

from tests.pages.app import opened
from tests.pages.messages import send


def change(tab, **request):
    shown = tab.data("calculator")
    return send(tab, "calculator", {name: shown[name] for name in ("cells", "undecided")} | request)


def linked(text):
    """An address as release c97ac9d wrote it."""
    return opened("calculator", **{"calculator counts": text})


def test_the_example_says_why_its_last_digit_differs():
    assert "0.940 − 0.694 = 0.247 (0.246 if" in opened("calculator").text


def test_nothing_is_calculated_until_numbers_that_may_be_names_are_settled():
    tab = change(opened("calculator"), paste="1 4 1 0\n2 2 3 1\n3 0 1 5", at=[1, 1])
    assert tab.data("calculator")["doubt"] == "column" and "Gain" not in tab.text
    assert "= 0.623" in change(tab, side="column", names=True).text
    assert "= 0.623" in tab.go_to("tree").go_to("calculator").text


def test_an_unfinished_row_is_explained_and_a_paste_that_is_too_big_changes_nothing():
    cells = [["", "", ""], ["", "5", "2"], ["", "3", ""]]
    tab = change(opened("calculator"), cells=cells)
    assert "Branch 2 has no count" in tab.alerts[0]
    change(tab, paste="1 1\n" * 13, at=[1, 1])
    assert "12 branches" in tab.alerts[0] and tab.data("calculator")["cells"] == cells


def test_a_link_from_the_last_release_opens_in_the_boxes():
    tab = linked("5 2\n3 3")
    assert tab.data("calculator")["cells"] == [["", "", ""], ["", "5", "2"], ["", "3", "3"]]
    assert "0.961 − 0.926 = 0.035" in tab.text
    assert "= 0.623" in linked("A B C\n1 4 1 0\n2 2 3 1\n3 0 1 5").text
    too_big = linked("7 1\n" * 13)
    assert "12 branches" in too_big.alerts[0] and too_big.text.count("7 1") == 13
