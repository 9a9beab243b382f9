import pytest
import streamlit as st
from streamlit.proto.Common_pb2 import FileURLs
from streamlit.runtime.uploaded_file_manager import DeletedFile, UploadedFile, UploadedFileRec

from pages.shared import state

FILE = UploadedFile(UploadedFileRec("new", "a.csv", "text/csv", b"a,b"), FileURLs())
TAKEN = DeletedFile("old")  # what a click during the run that took a file makes of it


@pytest.mark.parametrize(
    "chosen, names",
    [(None, []), (TAKEN, []), ([TAKEN], []), (FILE, ["a.csv"]), ([TAKEN, FILE], ["a.csv"])],
)
def test_a_file_that_is_sent_again_is_not_taken_again(monkeypatch, chosen, names):
    monkeypatch.setattr(st, "session_state", {"upload": chosen})
    assert [source.name for source in state.take_uploads("upload")] == names
