"""Expected values are what was typed into, or shown by, the release that made the fixtures."""

import json

import pytest

from id3core.data.read.reader import read
from id3core.data.source import ReadOptions, Source
from id3core.explain.steps import Beat, Steps
from id3core.learn.fit import fit
from id3core.learn.picks import Pick
from id3core.learn.settings import Settings
from id3core.teach.course.saved_progress import LESSON, answers_in
from id3core.teach.practice import answers
from id3core.teach.practice.answers import Box
from id3core.teach.work import links, saved
from id3core.teach.work.model import Work
from pages.shared.reader_notes import AGREED
from tests.pages.app import opened
from tests.pages.shared.browser import Browser
from tests.tables import FIXTURES

STORED = FIXTURES / "version_2"


def old_browser():
    return Browser(json.loads((STORED / "browser.json").read_text(encoding="utf-8")))


def from_file(name="work.id3lab", work=None):
    saved.open_work(work := work or Work(), saved.from_file((STORED / name).read_bytes()))
    return work


def from_browser():
    return old_browser().visit("step").work


def from_second_visit():
    (browser := old_browser()).visit("step")
    return browser.visit("step").work


def saved_again():
    saved.open_work(work := Work(), saved.from_file(saved.to_file(from_file())))
    return work


def turn_to(work, name):
    (table,) = [table for table, title in work.names.items() if title == name]
    work.turn_to(table)
    return read(work.source, work.options)


def step_of(work):
    dataset = read(work.source, work.options).dataset
    return work.step_in(Steps(fit(dataset, work.settings, work.picks), work.order))


def typed(work, path=()):
    return {each.box: each.typed for each in answers.load(work).node(path).answers}


def shows_the_typed_table(work):
    assert len(read(work.source, work.options).dataset) == 5
    step = step_of(work)
    assert (step.number, step.place[:2]) == (6, ((("Attribute 1", "sun"),), Beat.ROWS))


def shows_play_tennis_split_on_wind(work):
    step = step_of(work)
    assert (work.picks, step.number) == ({(): Pick("Wind")}, 12)
    assert (step.place[0], step.candidate.name) == ((("Wind", "Weak"),), "Humidity")


@pytest.mark.parametrize(
    "make",
    [
        from_file,
        from_browser,
        from_second_visit,
        saved_again,
        lambda: from_file(work=from_browser()),
    ],
)
def test_everything_opens(make):
    work = make()
    shows_the_typed_table(work)
    assert sorted(typed(work).values()) == ["2", "3"]
    assert len(work.names) == 4
    assert (work.get(LESSON), answers_in(work)) == (
        "entropy",
        {
            "trees class": "PlayTennis",
            "trees follow": "No",
            "entropy peak": "6",
            "entropy by hand": "0.184",
        },
    )

    repeated = turn_to(work, "table_repeated.xlsx")
    assert (len(repeated.dataset), repeated.dataset.target.name) == (26, "Column 4")
    assert typed(work) == {Box("impurity"): "7"}
    assert [work.get(AGREED, note.text) for note in repeated.guesses] == [True, True]

    joined = turn_to(work, "joins.txt").dataset
    assert [column.text(0) for column in joined.attributes] == ["Young Part", "time", "No", "Fair"]

    work.turn_to("play_tennis")
    work.settings = Settings()
    shows_play_tennis_split_on_wind(work)
    attempt = answers.load(work)
    gain = attempt.node(()).get(Box("score", "Outlook"))
    assert (gain.typed, gain.hints, gain.mistakes) == (".246", 1, ["unweighted-mean"])
    assert (attempt.node(()).split, attempt.at) == ("Outlook", (("Outlook", "Sunny"),))
    assert typed(work, attempt.at)[Box("impurity")] == "0.971"


def test_each_page_shows_what_it_showed():
    tab = old_browser().visit("calculator")
    assert all(part in tab.text for part in ("Morning", "Evening", "0.961 − 0.926 = 0.035"))
    turn_to(tab.work, "games.xlsx")
    assert "0 of 3 right" in tab.go_to("evaluate").text
    tab.work.turn_to("play_tennis")
    assert "Wind has gain 0.048, but Outlook has 0.247" in tab.go_to("compare").text
    tab.work.settings = Settings("c45")
    assert "Decision 2 of 3" in json.dumps(tab.go_to("practice").data("practice"))


def test_an_address_of_the_calculator_opens():
    tab = opened("calculator", **{"calculator counts": "Pass Fail\nMorning 5 2\nEvening 3 3"})
    assert "0.961 − 0.926 = 0.035" in tab.text


@pytest.mark.parametrize(
    ("name", "check"),
    [("link.txt", shows_the_typed_table), ("bundled_link.txt", shows_play_tennis_split_on_wind)],
)
def test_a_link_opens_at_its_step(name, check):
    links.follow(work := Work(), saved.from_link((STORED / name).read_text().strip()))
    check(work)


def test_splits_and_answers_stay_with_an_edited_table_and_with_a_validation_file():
    work = from_file("picks.id3lab")
    assert (work.picks, typed(work)) == ({(): Pick("B")}, {Box("impurity"): "0.971"})
    work.turn_to("play_tennis")
    assert (work.picks, typed(work)) == ({(): Pick("Humidity")}, {Box("impurity"): "0.94"})
    assert len(read(work.source, work.options).dataset.validation) == 2


def test_two_files_that_do_not_say_which_table_came_first_both_keep_theirs():
    work = from_file("backup.id3lab", from_file())
    typed_tables = [table for table, name in work.names.items() if name.startswith("My table")]
    readings = [read(work.source_of(table), work.options_of(table)) for table in typed_tables]
    assert sorted(len(reading.dataset) for reading in readings) == [4, 5]


def test_a_table_that_arrives_after_the_upgrade_is_read_in_todays_way():
    (browser := old_browser()).visit("data")
    tab = browser.visit("data")
    tab.work.use(Source("new.csv", b"a,b\nx,y\nz,w\n"))
    browser.keep(tab.run())
    assert browser.visit("data").work.options == ReadOptions()


def test_a_target_of_measurements_stays_the_classes_that_it_was():
    table = (FIXTURES / "exercises" / "leaf_means.csv").read_text()
    classes = [*dict.fromkeys(float(line.split(",")[-1]) for line in table.splitlines()[1:])]
    linked = Work()
    links.follow(linked, saved.from_link((STORED / "numbers_link.txt").read_text().strip()))
    for work in (from_file("numbers.id3lab"), linked):
        dataset = read(work.source, work.options).dataset
        assert not dataset.target.numeric
        assert [*map(float, dataset.classes)] == classes
    assert read(Source("new.csv", table.encode())).dataset.target.numeric
