import base64
import gzip
import random

import pytest

from id3core.data.read.reader import read
from id3core.data.source import ReadOptions, Source
from id3core.errors import UserError
from id3core.learn.picks import Pick
from id3core.learn.settings import Settings
from id3core.teach.course.saved_progress import ANSWER, answers_in
from id3core.teach.work import links, saved
from id3core.teach.work.model import Work

TABLE = Source("mine.csv", b"sky,degrees,walk\nclear,1.5,yes\ngrey,2.5,no\n")
OPTIONS = ReadOptions(ignore=("sky",), validation_set=Source("v.csv", b"degrees,walk\n2,no\n"))


def some_work():
    work = Work()
    work.use(TABLE, OPTIONS)
    work.settings, work.order, work.places = Settings("weka", max_depth=3), "breadth", 4
    work.picks = {(): Pick("degrees", 1.75), (("degrees", "> 1.75"),): Pick(None)}
    work.step = 5
    work.put(ANSWER, "0.94", "first")
    return work


def shared(work):
    return links.share(work, read(work.source, work.options), "step")


def test_a_file_holds_everything():
    work, opened = some_work(), Work()
    saved.open_work(opened, saved.from_file(saved.to_file(work)))
    assert (opened.source, opened.options, opened.view) == (TABLE, OPTIONS, work.view)
    assert (opened.picks, answers_in(opened)) == (work.picks, {"first": "0.94"})


def test_opening_an_earlier_file_keeps_newer_answers():
    file = saved.to_file(work := some_work())
    work.put(ANSWER, "0.940", "first")
    work.put(ANSWER, "1", "second")
    saved.open_work(work, saved.from_file(file))
    assert (answers_in(work), len(work.tables)) == ({"first": "0.940", "second": "1"}, 1)


@pytest.mark.parametrize("delete", [Work.clear, lambda work: work.remove(work.table)])
def test_a_file_brings_back_what_was_deleted_but_deletes_nothing(delete):
    work, elsewhere = some_work(), Work()
    file, picks = saved.to_file(work), work.picks
    saved.open_work(elsewhere, saved.from_file(file))
    delete(work)
    assert b"clear,1.5" not in gzip.decompress(saved.to_file(work))
    saved.open_work(elsewhere, saved.from_file(saved.to_file(work)))
    assert list(elsewhere.tables.values()) == [TABLE]
    saved.open_work(work, saved.from_file(file))
    assert (work.source, work.options, work.picks) == (TABLE, OPTIONS, picks)


def test_a_table_too_big_for_a_link_goes_in_a_file_of_its_own():
    work, chance = some_work(), random.Random(0)
    rows = "".join(f"{chance.random()},{row % 2}\n" for row in range(2000))
    work.use(Source("big.csv", f"x,c\n{rows}".encode()))
    assert saved.to_link(shared(work)) is None
    file = saved.view_to_file(shared(work))
    assert b"0.94\\" not in gzip.decompress(file) and b"mine.csv" not in gzip.decompress(file)
    links.follow(other := Work(), saved.from_file(file))
    assert len(read(other.source, other.options).dataset) == 2000


def test_any_damage_is_a_clear_error():
    link, file = saved.to_link(shared(some_work())), saved.to_file(some_work())
    for length in range(0, len(link) - 1, 7):
        with pytest.raises(UserError, match="damaged"):
            saved.from_link(link[:length])
    for at in range(10, len(file) - 9):  # past gzip's header, which says nothing about the work
        with pytest.raises(UserError, match="damaged"):
            saved.from_file(file[:at] + bytes([file[at] ^ 0xFF]) + file[at + 1 :])
    with pytest.raises(UserError, match="not saved ID3 Lab work"):
        saved.from_file(TABLE.content)
    with pytest.raises(UserError, match="newer"):
        saved.from_file(gzip.compress(gzip.decompress(file).replace(b'sion":3', b'sion":4')))


def test_what_unpacks_past_the_limit_is_refused():
    packed = gzip.compress(b" " * 3_000_000)
    with pytest.raises(UserError, match="limit of 1 MB"):
        saved.from_link(base64.urlsafe_b64encode(packed).decode())
    with pytest.raises(UserError, match="limit of 2 MB"):
        saved.from_file(packed, 2_000_000)
