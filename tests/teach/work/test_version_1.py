"""Expected values are what was typed into, or shown by, the release that made the fixtures."""

import base64
import json
import zlib
from contextlib import suppress
from hashlib import sha256

import pytest

from id3core.data.read.reader import read
from id3core.data.source import Source
from id3core.errors import UserError
from id3core.explain.steps import Beat, Steps
from id3core.learn.fit import fit
from id3core.learn.picks import Pick
from id3core.learn.settings import Settings
from id3core.teach.course.contents import drafts
from id3core.teach.course.saved_progress import LESSON, answers_in
from id3core.teach.practice import answers, building
from id3core.teach.practice.answers import STORY, Box
from id3core.teach.work import links, saved, version_1
from id3core.teach.work.model import Position, Work
from tests.tables import FIXTURES

STORED = FIXTURES / "version_1"
FILE = (STORED / "work.id3lab").read_bytes()


def from_browser():
    entries = json.loads((STORED / "browser.json").read_text())
    rest = [(*e["key"], e["value"], e["time"]) for e in entries if e["key"][0] != "contents"]
    work = version_1.from_entries(rest)
    for entry in entries:
        if entry["key"][0] == "contents":
            work.contents[entry["key"][1]] = Source("", base64.b64decode(entry["value"]))
    return work


def opened(content, work=None):
    saved.open_work(work := work or Work(), saved.from_file(content))
    return work


def shows_the_kites_step(work):
    dataset = read(work.source, work.options).dataset
    assert [column.numeric for column in dataset.attributes] == [False, False, True, False]
    steps = Steps(fit(dataset, work.settings, work.picks), work.order)
    step = work.step_in(steps)
    assert (work.source.name, step.number) == ("kites.csv", 10)
    assert step.place == ((("sky", "clear"),), Beat.CANDIDATE, 1)


@pytest.mark.parametrize(
    "make",
    [from_browser, lambda: opened(FILE), lambda: opened(saved.to_file(from_browser()))],
    ids=["browser", "file", "saved again"],
)
def test_everything_opens(make):
    work = make()
    assert not work.damaged
    shows_the_kites_step(work)
    assert answers.load(work).node(()).get(Box("impurity")).typed == "0.5"
    tables = {name: table for table, name in work.names.items()}
    assert tables.keys() == {"picnic 4342.csv", "kites test.csv", "kites.csv"}
    evaluate = json.loads(work.facts.get(("evaluate", work.table)))
    assert (evaluate["method"], evaluate["test"]) == ("test", tables["kites test.csv"])
    assert (work.get(LESSON), answers_in(work)) == ("tennis", {"entropy peak": "6"})

    work.turn_to(tables["picnic 4342.csv"])
    assert work.get(STORY) == "A family noted on which days it went for a picnic."
    work.turn_to("play_tennis")
    work.settings = Settings()
    assert work.picks == {(): Pick("Wind")}
    attempt = answers.load(work)
    slip = attempt.node(()).get(Box("score", "Outlook"))
    assert (slip.typed, slip.hints, slip.slipped, slip.mistakes) == ("0.074", 1, True, ["log10"])
    assert (attempt.node(()).split, attempt.at) == ("Outlook", (("Outlook", "Sunny"),))
    assert attempt.node(attempt.at).get(Box("impurity")).typed == "0.971"


def test_another_tabs_settings_and_step_stay_with_its_table():
    (work := from_browser()).turn_to("restaurant")
    assert (work.settings.rules, work.step) == ("weka", 13)


def test_a_link_opens_at_its_step():
    links.follow(work := Work(), saved.from_link((STORED / "link.txt").read_text().strip()))
    shows_the_kites_step(work)


def test_every_setting_opens():
    linked = Work()
    links.follow(linked, saved.from_link((STORED / "every_setting_link.txt").read_text().strip()))
    for work in (linked, opened((STORED / "every_setting.id3lab").read_bytes())):
        assert (work.settings, work.options.ignore) == (Settings("weka", max_depth=3), ("sky",))
        assert (work.step, work.order, work.places, work.predict) == (5, "breadth", 4, True)
        assert work.picks == {(): Pick("degrees", 1.75), (("degrees", "> 1.75"),): Pick(None)}


@pytest.mark.parametrize("damage", [(b'"0.940"', b'"0.94O"'), (b'"nodes"', b'"nodez"')])
def test_a_file_with_a_damaged_letter_replaces_no_answer(damage):
    assert damage[0] in FILE
    for work in (from_browser(), opened(FILE)):
        opened(FILE.replace(*damage), work).turn_to("play_tennis")
        work.settings = Settings()
        assert answers.load(work).node(()).get(Box("impurity")).typed == "0.940"


def test_a_damaged_answer_is_reported_and_the_rest_opens():
    work = saved.from_file(FILE.replace(b'"nodes"', b'"nodez"'))
    assert work.damaged and len(work.tables) == 3


def test_a_table_is_read_as_it_was_although_the_readers_guesses_have_changed():
    table = Source("t.csv", b"sky,kite\nclear,up\ngrey,down\n-,up\nclear,up\n")
    assert read(table).dataset.attributes[0].domain == ("clear", "grey")
    work = version_1.from_entries([("table", table.key, table.name, 1)])
    dataset = read(table, work.options_of(table.key)).dataset
    assert dataset.attributes[0].domain == ("clear", "grey", "-")


@pytest.mark.parametrize("rules", ["r", "matlab", "weka"])
def test_answers_under_other_rules_are_still_found(rules):
    settings = sha256(repr([("rules", rules)]).encode()).hexdigest()[:8]
    attempt = {"version": 1, "at": [["Outlook", "Rain"]], "nodes": []}
    name = f"practice 53ded58a18ea91b3 {settings}"
    work = version_1.from_entries([("answers", name, attempt, 1)])
    work.settings = Settings(rules)
    assert answers.load(work).at == (("Outlook", "Rain"),)


def test_a_step_after_a_split_on_whether_a_number_is_known_keeps_its_node():
    """The release had a step for an empty branch before this one, which was its step 27."""
    work = opened(FILE.replace(b'"step":10', b'"step":27'))
    steps = Steps(fit(read(work.source, work.options).dataset, work.settings, work.picks))
    for _ in range(2):
        assert work.step_in(steps).place == ((("sky", "grey"), ("price", "?")), Beat.ROWS, 0)


def place_today(table, number, settings, picks=()):
    work = Work()
    work.view.table, work.settings, work.picks = table, settings, dict(picks)
    work.view.position = Position(number, version_1=True)
    return work.step_in(Steps(fit(read(work.source).dataset, settings, work.picks))).place


SHORT = ("flipper_length_mm", "<= 206.5"), ("bill_length_mm", "> 43.35")


@pytest.mark.parametrize(
    ("number", "place"),
    [
        (90, (SHORT, Beat.CANDIDATE, 1)),
        (120, ((*SHORT, ("island", "Dream"), ("bill_length_mm", "<= 44.65")), Beat.ENTROPY, 0)),
        (150, ((("flipper_length_mm", "> 206.5"), ("island", "Dream")), Beat.CANDIDATE, 3)),
        (158, ((), Beat.DONE, 0)),
    ],
)
def test_a_step_keeps_its_node_although_better_thresholds_have_changed_the_tree(number, place):
    assert place_today("penguins", number, Settings(missing="commonest")) == place


@pytest.mark.parametrize(
    ("number", "place"),
    [
        (5, ((), Beat.CANDIDATE, 3)),
        (16, ((("Outlook", "Sunny"),), Beat.DECISION, 0)),  # its own node, Mild, is gone
        (20, ((("Outlook", "Overcast"),), Beat.ROWS, 0)),
        (23, ((("Outlook", "Rain"),), Beat.DECISION, 0)),
    ],
)
def test_a_step_keeps_its_node_although_a_split_no_longer_overrules_the_depth(number, place):
    picks = {(("Outlook", "Sunny"),): Pick("Temperature")}
    assert place_today("play_tennis", number, Settings(max_depth=1), picks) == place


@pytest.mark.parametrize(("line", "right"), [("Line 19", True), ("Line 18", False)])
def test_the_code_lessons_answer_keeps_its_mark_although_the_code_has_changed(line, right):
    record = json.loads(FILE)
    record["answers"]["lesson answer source tie"] = line
    answers = answers_in(version_1.from_record(record))
    (question,) = drafts("code")[0].questions
    assert answers[question.id] in question.choices
    assert question.mark(answers[question.id]).credit == right


KNOWN = (STORED / "known_or_missing.id3lab").read_bytes()
SIZE_KNOWN = (("size", "known"),)


def shown(work):
    dataset = read(work.source, work.options).dataset
    if work.get(version_1.OLD_NAMES):
        version_1.rename_branches(work, dataset)
    return work.step_in(Steps(fit(dataset, work.settings, work.picks)))


def test_work_at_and_below_a_split_on_whether_a_number_is_known_keeps_its_nodes():
    links.follow(
        linked := Work(), saved.from_link(base64.urlsafe_b64encode(zlib.compress(KNOWN)).decode())
    )
    for work in (linked, opened(KNOWN)):
        assert shown(work).place[0] == (*SIZE_KNOWN, ("code", "a"))
        assert work.picks == {SIZE_KNOWN: Pick("code")}
    attempt = answers.load(work)
    assert attempt.at == (*SIZE_KNOWN, ("colour", "red"))
    assert attempt.node(()).get(Box("impurity", "size", "known")).typed == "0.764"
    assert attempt.node(SIZE_KNOWN).split == "colour"
    assert attempt.node(attempt.at).get(Box("count", label="y")).typed == "4"
    assert "<= 2.5" not in repr(attempt)


def test_opening_such_a_file_again_overrules_nothing_done_since():
    shown(work := opened(KNOWN))
    work.picks, attempt = {SIZE_KNOWN: Pick(None)}, answers.load(work)
    attempt.node(SIZE_KNOWN).edit(Box("impurity")).typed = "0.7642"
    answers.store(work, attempt)
    shown(opened(KNOWN, work))
    assert work.picks == {SIZE_KNOWN: Pick(None)}
    assert answers.load(work).node(SIZE_KNOWN).get(Box("impurity")).typed == "0.7642"


def test_a_real_threshold_keeps_its_name():
    shown(
        work := opened(
            (STORED / "every_setting.id3lab").read_bytes().replace(b"> 1.75", b"<= 1.75")
        )
    )
    assert work.picks[("degrees", "<= 1.75"),] == Pick(None)


def test_no_damaged_letter_among_the_answers_changes_or_hides_a_good_one():
    shown(good := opened(KNOWN))
    dataset, kept = read(good.source, good.options).dataset, saved.to_file(good)
    before = {key: fact.value for key, fact in good.facts if fact.value and "practice" in key[0]}
    start = KNOWN.index(b'"practice 05185336563387f7')
    for at in range(start, KNOWN.index(b'"contents"'), 7):
        work = opened(kept)
        with suppress(UserError):
            shown(opened(KNOWN[:at] + b"x" + KNOWN[at + 1 :], work))
        assert before == {key: work.facts.get(key) for key in before}
        building.picks_of(building.decisions(answers.load(work)), dataset)
