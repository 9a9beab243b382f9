import random

import pytest

from id3core.data.read.reader import read
from id3core.data.source import ReadOptions, Source
from id3core.errors import UserError
from id3core.explain.steps import Steps
from id3core.learn.fit import fit
from id3core.learn.picks import Pick
from id3core.learn.settings import Settings
from id3core.teach.practice import answers
from id3core.teach.practice.answers import Box
from id3core.teach.work import facts, joining, links, saved
from id3core.teach.work.model import Work


def table(number, name="data.csv"):
    return Source(name, f"a,b,c\nx{number},p,yes\ny,q,no\ny,p,no\n".encode())


def answer(work, attribute, typed):
    attempt = answers.load(work)
    attempt.node(()).edit(Box("score", attribute)).typed = typed
    answers.store(work, attempt)


def typed_in(work):
    return {each.box.attribute: each.typed for each in answers.load(work).node(()).answers}


def pass_on(work, to):
    to.contents |= work.contents
    joining.join(to, facts.from_rows(facts.to_rows(work.facts)))


def test_a_second_table_of_one_name_replaces_nothing_and_each_keeps_its_view():
    work = Work()
    work.use(table(1))
    first, work.settings, work.step = work.table, Settings("weka"), 4
    work.use(table(2))
    assert (work.settings.rules, work.step) == ("weka", 1)
    work.settings = Settings("r")
    work.use(table(1, "same rows.csv"))
    assert list(work.names.values()) == ["data.csv", "(2) data.csv"]
    assert (work.table, work.settings.rules, work.step) == (first, "weka", 4)


def test_renaming_and_editing_keep_the_table_and_its_choices():
    work = Work()
    work.use(table(2, "taken.csv"))
    work.use(table(1), options := ReadOptions(target="b"))
    mine, work.picks = work.table, {(): Pick("c")}
    work.rename(mine, " Week  3 ")
    work.revise(table(3), options)
    assert (work.table, work.source, work.picks) == (mine, table(3, "Week 3"), {(): Pick("c")})
    assert table(1).key not in work.contents
    for name in ("", "taken.csv", "x" * 101):
        with pytest.raises(UserError):
            work.rename(mine, name)


def test_removing_a_table_leaves_no_trace_of_its_rows_or_answers():
    work = Work()
    work.use(table(1))
    mine = work.table
    answer(work, "a", "0.123")
    links.follow(work, links.SharedView(table(1), work.view, picks={(): Pick("b")}))
    work.remove(mine)
    left = "".join(fact.value or "" for _, fact in work.facts)
    assert (work.table, work.contents, "0.123" in left) == ("play_tennis", {}, False)


def test_removing_a_shared_copy_keeps_the_originals_answers():
    work = Work()
    links.follow(work, links.SharedView(work.source, work.view, picks={(): Pick("Wind")}))
    answer(work, "Wind", "0.048")
    work.remove(work.table)
    assert typed_in(work) == {"Wind": "0.048"}


def test_an_old_tab_cannot_undo_answers_splits_or_clearing():
    busy, old = Work(), Work()
    answer(busy, "Wind", "0.048")
    busy.picks = {(): Pick("Wind")}
    answers.store(old, answers.load(old))
    old.picks = {}
    pass_on(old, busy)
    assert (typed_in(busy), busy.picks) == ({"Wind": "0.048"}, {(): Pick("Wind")})
    pass_on(busy, old)
    busy.clear()
    pass_on(old, busy)
    pass_on(busy, old)
    assert not (typed_in(busy) or typed_in(old) or old.picks)


def test_a_step_keeps_its_node_and_beat_when_the_numbering_changes():
    work, tree = Work(), fit(read(Source("play_tennis")).dataset, Settings())
    work.step = 20
    place = work.step_in(Steps(tree)).place
    saved.open_work(later := Work(), saved.from_file(saved.to_file(work)))
    step = later.step_in(Steps(tree, "breadth"))
    assert step.place == place and step.number != 20


@pytest.mark.parametrize("seed", range(25))
def test_nothing_that_the_student_did_not_delete_is_gone(seed, monkeypatch):
    """Three tabs share a store, and hear of each other late. Plain dicts say what must be there."""
    chance, clock = random.Random(seed), iter(range(1000, 10**9, 1000))
    monkeypatch.setattr(facts, "now", lambda: next(clock))
    store, tabs, files = Work(), [Work() for _ in range(3)], []
    contents, typed, splits, removed = {}, {}, {}, set()

    for turn in range(70):
        work = chance.choice(tabs)
        action = chance.choice(
            [
                "answer",
                "answer",
                "split",
                "upload",
                "turn",
                "hear",
                "reload",
                "link",
                "address",
                "save",
                "open",
                "remove",
            ]
        )
        if action == "hear" or work.table in removed:
            pass_on(store, work)
        if action == "answer":
            work.settings, attribute = Settings(), chance.choice("abc")
            answer(work, attribute, str(turn))
            typed[work.table, work.data_key, attribute] = str(turn)
            contents[work.table] = work.source.key
        elif action == "split":
            work.picks = work.picks | {(): Pick("a", turn)}
            splits[work.table], contents[work.table] = Pick("a", turn), work.source.key
        elif action == "upload":
            pass_on(store, work)
            work.use(table(chance.randrange(5)))
            contents[work.table] = work.source.key
        elif action == "turn":
            work.turn_to(chance.choice(["play_tennis", "xor", *work.tables]))
        elif action == "reload":
            pass_on(store, fresh := Work())
            fresh.view = work.view
            tabs[tabs.index(work)] = work = fresh
        elif action == "link":
            (sender := Work()).use(chance.choice([Source("xor"), table(chance.randrange(5))]))
            sender.picks = chance.choice([{}, {(): Pick(None)}])
            code = saved.to_link(links.share(sender, read(sender.source), "step"))
            pass_on(store, work)
            links.follow(work, saved.from_link(code))
            assert work.picks == sender.picks
        elif action == "address":
            pass_on(store, work)
            links.follow_query(work, {"dataset": "play_tennis", "rules": "weka"}, "step")
            assert not work.picks
        elif action == "save":
            files.append(saved.to_file(work))
        elif action == "open" and files:
            pass_on(store, work)
            saved.open_work(work, saved.from_file(chance.choice(files)))
        elif action == "remove" and work.table in work.tables:
            pass_on(store, work)
            gone = work.table
            work.remove(gone)
            removed.add(gone)
            contents.pop(gone, None), splits.pop(gone, None)
            typed = {key: text for key, text in typed.items() if key[0] != gone}
        pass_on(work, store)

        pass_on(store, check := Work())
        for each, key in contents.items():
            assert check.holds(each) and check.source_of(each).key == key, (turn, action)
        for each, pick in splits.items():
            check.table = each
            assert check.picks[()] == pick, (turn, action)
        for (each, reading, attribute), text in typed.items():
            check.table = each
            # A copy of a table shares its answers, so one given there may be the latest.
            assert int(typed_in(check)[attribute]) >= int(text), (turn, action, reading)
