"""The exercises that courses set, done in the app as docs/rules.md says."""

import json
import re
import zlib
from base64 import b64decode
from html import unescape

from id3core.data.source import Source
from pages.shared.panels import literal
from tests.learn.test_exercises import EXERCISES
from tests.pages.app import opened


def with_table(name, rules, content=None):
    tab = opened("data")
    tab.work.use(Source(f"{name}.csv", content or (EXERCISES / f"{name}.csv").read_bytes()))
    return tab.run() if rules is None else tab.go_to("tree").set("Rule set", rules)


def changed(tab, label, value):
    return tab.go_to("tree").open("settings popover").set(label, value)


def assert_step_shows(tab, number, *patterns):
    """Among the words of all that the Step page sends for this step. -1 is the last one."""
    total = tab.go_to("step").data("stage")["story"]["total"]
    tab.work.step = number = number % (total + 1)
    del tab.app.session_state["local screen"]  # or it would not send the same steps twice
    runs = [json.loads(zlib.decompress(b64decode(run))) for run in tab.run().data("stage")["runs"]]
    (run,) = [run for run in runs if str(number) in run["steps"]]
    panels = run["steps"][str(number)]["scenes"][-1]["panels"].values()
    html = " ".join(run["panels"][index] for index in panels)
    words = " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())
    for pattern in patterns:
        assert re.search(pattern, words), pattern


def scores(by_attribute):
    """In a decision's table, an attribute's branches come between its name and its score."""
    return [rf"{name} [^.]*{score}" for name, score in by_attribute.items()]


def test_hans_rows_stand_for_many_people():
    tab = with_table("han_counts", None)
    tab.click(literal("count is the weight, and status the class"))
    changed(tab.go_to("tree").set("Rule set", "han"), "Decimal places", 4)
    assert_step_shows(tab, 2, "0.8990")
    gains = scores({"salary": "0.5375", "age": "0.4247", "department": "0.0486"})
    assert_step_shows(tab, 6, *gains, "salary has the highest gain")


def test_tans_gini_index():
    tab = changed(with_table("tan_gini", "tan"), "Decimal places", 4)
    indices = scores({"Gender": "0.4800", "Shirt Size": "0.4914"})
    assert_step_shows(tab, 6, *indices, "lowest Gini index .0.1625")


def test_hans_two_way_splits():
    tab = opened("step", dataset="buys_computer").set("Rule set", "cart")
    assert_step_shows(tab, 1, r"CART\(rows of S")
    assert_step_shows(tab, 2, "0.459")
    ways = r"{medium, low}[^{]*0.443", r"{high, low}[^{]*0.458", r"{high, medium}[^{]*0.450"
    assert_step_shows(tab, 4, *ways)
    assert_step_shows(tab, 7, r"age in {youth, senior} has the lowest Gini index .0.357")


def test_wittens_health_plan():
    tab = with_table("witten_health_plan", "witten")
    assert_step_shows(tab, -1, "1 node")
    assert_step_shows(tab, -2, "0.509, and a leaf ?'s would be 0.449", "0.474.*0.719.*0.474")


def test_zhous_missing_values():
    tab = with_table("watermelon_gaps", "zhou")
    assert_step_shows(tab, 6, "7/15 down 清晰, 5/15 down 稍糊 and 3/15 down 模糊")
    assert_step_shows(tab, 9, *scores({"色泽": "0.252", "根蒂": "0.171", "敲声": "0.145"}))
    assert_step_shows(tab, 9, *scores({"纹理": "0.424", "脐部": "0.289", "触感": "0.006"}))


def test_every_midpoint_of_temperature():
    midpoints = 64.5, 66.5, 68.5, 69.5, 70.5, 71.5, 73.5, 77.5, 80.5, 82, 84
    listed = "[^≤]*".join(f"≤ {midpoint} " for midpoint in midpoints)
    assert_step_shows(opened("step", dataset="weather_numeric"), 4, f"{listed}[^≤]*0.113 best")


def test_a_tied_vote_goes_to_the_last_label_in_the_alphabet():
    tab = with_table("votes", "textbook", b"vote,party\ny,democrat\ny,republican\nn,democrat\n")
    changed(tab, "Tie rule for classes", "alphabetical_last")
    assert_step_shows(tab, -1, "finished", "vote = y THEN party = republican")
