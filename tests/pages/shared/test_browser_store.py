import streamlit as st

from id3core.teach.course.saved_progress import answers_in
from pages.shared import browser_store, outbox
from tests.pages.app import opened
from tests.pages.messages import message, post


def test_a_message_is_not_confirmed_if_a_newer_run_cuts_it_short(monkeypatch):
    tab, fact = opened("step"), ['["lesson answer","","peak"]', 5, '"6"']
    body = {"held": [], "failing": False, "late": False, "contents": {}, "facts": [fact]}
    news = message(tab, outbox.STORE, body, lasting=False)
    receipts = []

    def cut_short(_):
        receipts.append(outbox.stamp()["receipt"])
        if len(receipts) == 1:
            st.rerun()

    monkeypatch.setattr(browser_store, "_contents_of", lambda texts: cut_short(texts) or {})
    post(tab, news)
    assert receipts == [{}, {}]
    assert tab.data(outbox.CARRIER)["receipt"] == {news["stream"]: news["serial"]}
    assert answers_in(tab.work) == {"peak": "6"}
