"""Grouping a number into ranges on the Data page."""

from id3core.teach.work import links, saved
from id3core.teach.work.model import Work
from tests.pages.app import opened
from tests.pages.test_data import uploaded

AGES = b"age,buys\n45,n\n22,n\n30,n\n31,y\n40,y\n58,n\n"
CUT_POINTS = "Cut points, each in the range below it"


def group(tab, cuts):
    tab.widget(CUT_POINTS).set_value(cuts)
    return tab.click("Group")


def test_ranges_are_made_kept_and_undone():
    tab = group(uploaded("ages.csv", AGES), "30, 40")
    assert "“up to 30” (2 rows), “over 30 up to 40” (2 rows) and “over 40” (2 rows)" in tab.text
    assert "but 5 comes after 9" in group(tab, "9, 5").alerts[0]
    assert saved.from_file(saved.to_file(tab.work)).options.bins == (("age", "30, 40"),)
    assert "IF age = over 30 up to 40 THEN buys = y" in tab.go_to("tree").text
    assert "IF age ≤" in tab.go_to("data").click("Use the numbers of age").go_to("tree").text


def test_an_address_carries_the_ranges():
    tab = opened("data", dataset="iris").set("Group by", "width").click("Group")
    assert "sepal_length is grouped into 3 ranges: “up to 5.5” (59 rows)" in tab.text
    links.follow_query(other := Work(), links.to_query(tab.work, "data"), "data")
    assert other.options.bins == (("sepal_length", "width:3"),)
