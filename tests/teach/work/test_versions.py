"""One table, edited in two places."""

import random

import pytest

from id3core.data.source import ReadOptions, Source
from id3core.learn.picks import Pick
from id3core.teach.work import facts, joining, saved
from id3core.teach.work.model import SET_APART, Work, new_table_id

TYPED = "sky,kite\nclear,up\ngrey,down\n"


@pytest.fixture(autouse=True)
def _slow_student(monkeypatch):
    clock = iter(range(10**6, 10**12, 1000))
    monkeypatch.setattr(facts, "now", lambda: next(clock))


def text_of(work):
    return work.source.content.decode()


def edit(work, text, options=None):
    work.revise(Source("", text.encode()), options or work.options)


def texts(work):
    return {source.name: source.content.decode() for source in work.tables.values()}


def carry(work, to):
    return saved.open_work(to, saved.from_file(saved.to_file(work)))


def home_and_lab():
    home, lab = Work(), Work()
    home.use(Source("kites.csv", TYPED.encode()))
    carry(home, lab)
    return home, lab


def test_rows_added_at_home_outlast_a_cell_changed_in_the_lab():
    home, lab = home_and_lab()
    edit(home, longer := TYPED + "fog,down\nhail,down\n")
    edit(lab, renamed := TYPED.replace("kite", "flies"), ReadOptions(target="flies"))
    lab.picks = {(): Pick(None)}
    assert carry(lab, home) == []
    both = {"kites.csv": longer, "kites (other version).csv": renamed}
    assert texts(home) == both
    assert (text_of(home), home.options.target, home.picks) == (renamed, "flies", lab.picks)
    original = home.get(SET_APART)
    assert home.options_of(original) == ReadOptions()
    for work, other in ((lab, home), (home, lab), (lab, home)):
        carry(work, other)
        assert texts(other) == both


def test_a_later_file_from_the_lab_brings_the_other_version_up_to_date():
    home, lab = home_and_lab()
    edit(home, mine := TYPED + "fog,down\n")
    edit(lab, TYPED + "hail,down\n")
    carry(lab, home)
    carry(lab, next_day := Work())
    edit(next_day, theirs := TYPED + "hail,up\n")
    carry(next_day, home)
    assert texts(home) == {"kites.csv": mine, "kites (other version).csv": theirs}


def test_a_version_that_came_from_this_one_replaces_it_whatever_the_clocks_say(monkeypatch):
    home, lab = home_and_lab()
    monkeypatch.setattr(facts, "now", lambda: 5)
    edit(lab, TYPED + "fog,down\n")
    edit(lab, newer := TYPED + "fog,up\n")
    assert (carry(lab, home), texts(home)) == ([], {"kites.csv": newer})


def test_a_backup_offers_the_rows_that_were_deleted_since():
    home, backup = home_and_lab()
    backup.picks = {(): Pick(None)}
    edit(home, shorter := "sky,kite\nclear,up\n")
    assert (carry(backup, home), texts(home)) == ([home.table], {"kites.csv": shorter})
    home.turn_to(joining.add_copy(home, backup, home.table, "older version"))
    assert texts(home) == {"kites.csv": shorter, "kites (older version).csv": TYPED}
    assert (home.picks, carry(backup, home)) == (backup.picks, [])


def test_the_same_edit_in_two_places_is_one_version():
    home, lab = home_and_lab()
    for work in (home, lab):
        edit(work, TYPED + "fog,down\n")
    carry(lab, home)
    edit(home, last := TYPED + "fog,up\n")
    carry(home, lab)
    assert texts(home) == texts(lab) == {"kites.csv": last}


def test_a_file_without_a_tables_rows_leaves_those_that_are_here():
    home, lab = home_and_lab()
    edit(lab, TYPED + "fog,down\n")
    lab.contents.clear()
    carry(lab, home)
    assert texts(home) == {"kites.csv": TYPED}


def test_an_edited_copy_starts_with_the_originals_choices():
    work = Work()
    work.facts.put(("evaluate", "play_tennis"), chosen := '{"method":"holdout"}')
    work.revise(Source("mine.csv", TYPED.encode()), ReadOptions(), copy_id=new_table_id())
    assert work.facts.get(("evaluate", work.table)) == chosen


class Store:
    """A browser's: the newer of two versions of a fact, and the contents that some fact names."""

    def __init__(self):
        self.facts, self.contents = {}, {}

    def take(self, news, contents):
        for key, fact in news.items():
            if fact.beats(self.facts.get(key)):
                self.facts[key] = fact
        named = " ".join(fact.value or "" for fact in self.facts.values())
        self.contents = {k: table for k, table in (self.contents | contents).items() if k in named}

    def give(self, work):
        work.contents |= self.contents
        joining.join(work, self.facts.items())
        return work


class Tab:
    """`outbox` has the rows that were typed, until the store has their results."""

    def __init__(self, store, table):
        self.store, self.outbox = store, []
        self.connect(table)

    def connect(self, table):
        self.work, self.done, self.replies = self.store.give(Work()), 0, []
        self.work.turn_to(table if table in self.work.tables else next(iter(self.work.tables)))

    def run(self):
        """The server does what it has been sent, and replies."""
        written = []
        for row in self.outbox[self.done :]:
            edit(self.work, text_of(self.work) + row)
            written.append(text_of(self.work))
        news, self.work.facts.unsent = self.work.facts.unsent, {}
        self.replies.append((news, dict(self.work.contents), len(written), written))
        self.done = len(self.outbox)

    def hear_reply(self):
        news, contents, count, written = self.replies.pop(0)
        self.store.take(news, contents)
        self.outbox, self.done = self.outbox[count:], self.done - count
        return written

    def catch_up(self):
        self.run()
        return [text for _ in self.replies[:] for text in self.hear_reply()]


@pytest.mark.parametrize("seed", range(30))
def test_no_typed_row_is_lost_and_no_table_is_made_up(seed):
    """Two computers, each with two tabs on a slow link. Each edit adds a row like no other."""
    chance, (first, _) = random.Random(seed), home_and_lab()
    stores = Store(), Store()
    for store in stores:
        store.take(dict(first.facts), first.contents)
    tabs = [Tab(store, first.table) for store in stores for _ in range(2)]
    rows, stored, files = [], [TYPED], []

    for turn in range(60):
        tab = chance.choice(tabs)
        match chance.choice(
            ["type"] * 4 + ["reply", "look"] * 2 + ["turn", "drop", "close", "save", "open"]
        ):
            case "type":
                rows.append(f"sky {turn},up\n")
                tab.outbox.append(rows[-1])
                if chance.random() < 0.8:
                    tab.run()
            case "reply" if tab.replies:
                stored += tab.hear_reply()
            case "look":
                tab.store.give(tab.work)
            case "turn":
                tab.work.turn_to(chance.choice(list(tab.work.tables)))
            case "drop":  # the replies are lost, and a new session is sent the rows again
                tab.connect(tab.work.table)
            case "close":  # the next tab finds its outbox
                tabs[tabs.index(tab)] = after = Tab(tab.store, first.table)
                after.outbox = tab.outbox
            case "save":
                stored += tab.catch_up()
                files.append(saved.to_file(tab.work))
            case "open" if files:
                saved.open_work(tab.work, saved.from_file(chance.choice(files)))

    for tab in tabs:
        stored += tab.catch_up()
    home, lab = (store.give(Work()) for store in stores)
    carry(lab, home)
    # A text came from another if it starts with it.
    ends = {text for text in stored if not any(o != text and o.startswith(text) for o in stored)}
    assert ends <= set(texts(home).values()) <= set(stored)
    assert all(any(row in text for text in ends) for row in rows)
