"""The Lessons page's half of the course: what it gives the component, and what it keeps."""

import json
import zlib
from base64 import b64decode

import pytest

from id3core.teach.work import saved
from tests.pages.app import opened
from tests.pages.messages import send
from tests.pages.shared.browser import Browser
from tests.tables import FIXTURES


def parts_sent(tab):
    parts = tab.data("lessons")["parts"]
    return [json.loads(zlib.decompress(b64decode(part)))["id"] for part in parts]


def test_a_part_is_sent_once_and_others_on_request():
    tab = opened("lessons")
    assert (tab.data("lessons")["place"], parts_sent(tab)) == ("trees/ask", ["trees"])
    assert parts_sent(send(tab, "lessons", {"place": "trees/follow"})) == []
    assert parts_sent(send(tab, "lessons", {"parts": ["glossary", "os"]})) == ["glossary"]


def test_progress_goes_into_the_saved_work_and_leaves_the_students_table_alone():
    tab = opened("lessons", dataset="zoo", rules="weka")
    answers = {
        "trees follow": {"text": "No", "shown": False},
        "entropy by hand": {"text": "0.184", "shown": True},
    }
    messages = [{"question": name, **answer} for name, answer in answers.items()]
    send(tab, "lessons", *messages, {"place": "trees/names"})
    assert (tab.work.source.name, tab.work.settings.rules) == ("zoo", "weka")
    later = opened("lessons")
    later.work.facts.restore(tab.work.facts)
    shown = later.run().data("lessons")
    assert (shown["place"], shown["answers"]) == ("trees/names", answers)
    send(later, "lessons", {"question": "entropy by hand", "text": "", "shown": False})
    assert later.data("lessons")["answers"]["entropy by hand"] == {"text": "", "shown": False}


def test_what_the_last_release_kept_in_the_browser_opens():
    entries = json.loads((FIXTURES / "version_2/browser.json").read_text(encoding="utf-8"))
    shown = Browser(entries).visit("lessons").data("lessons")
    assert shown["place"] == "entropy/halving"
    assert {name: answer["text"] for name, answer in shown["answers"].items()} == {
        "trees class": "PlayTennis",
        "trees follow": "No",
        "entropy peak": "6",
        "entropy by hand": "0.184",
    }


def test_what_the_first_release_saved_opens():
    tab = opened("lessons")
    tab.work.facts.restore(saved.from_file((FIXTURES / "version_1/work.id3lab").read_bytes()).facts)
    shown = tab.run().data("lessons")
    assert shown["place"] == "building/root"
    assert shown["answers"] == {"entropy peak": {"text": "6", "shown": False}}


@pytest.mark.parametrize(
    ("lesson", "place"),
    [("glossary", "glossary/terms"), ("trees/names", "trees/names"), ("nonsense", "trees/ask")],
)
def test_an_old_or_new_address_leads_to_its_screen(lesson, place):
    assert opened("lessons", lesson=lesson).data("lessons")["place"] == place
