"""The lecturer's own table, and their choice of questions."""

import re

import pytest

from id3core.cli import main
from id3core.data.read.reader import read
from id3core.data.source import Source
from id3core.errors import UserError
from id3core.learn.settings import Settings
from id3core.teach.homework import set_file
from id3core.teach.homework.assignment import make_homework
from id3core.teach.homework.class_list import numbered
from id3core.teach.homework.gradebook import mark_class
from id3core.teach.homework.handouts import homework_files
from id3core.teach.homework.own_table import OwnTable
from id3core.teach.homework.reports import marked_files
from id3core.teach.homework.script import mark_script
from id3core.teach.homework.themes import TOPICS
from tests.teach.homework import plain_homework
from tests.teach.homework.test_gradebook import typed

# Mitchell's figure 3.1.
MITCHELL = """Outlook = Sunny
|Humidity = High: No
|Humidity = Normal: Yes
Outlook = Overcast: Yes
Outlook = Rain
|Wind = Strong: No
|Wind = Weak: Yes"""


def own(name, rows=None, **settings):
    return OwnTable(read(Source(name)).dataset, Settings(**settings), rows)


def verdicts(assignment, *answers):
    return [mark.verdict.value for mark in mark_script(assignment, answers)]


def test_everyone_can_have_the_whole_table():
    topics = ["tree", "impurity", "scores"]
    homework = make_homework(numbered(3), own("play_tennis"), 1, topics=topics)
    for each in set_file.from_file(set_file.to_file(homework)).assignments:
        answers = "0.940", "0.246", "0.029", "0.151", "0.048", MITCHELL
        assert verdicts(each, *answers) == ["right"] * 6


def test_feedback_says_when_rounding_is_why_a_sum_looks_wrong():
    homework = make_homework(numbered(1), own("play_tennis"), 1, topics=["scores"])
    sent = Source("a.csv", b"ID,Q1,Q2,Q3,Q4\ns001,0.694,0.029,0.152,0.048\n")
    page = marked_files(mark_class(homework, sent))["feedback/s001.html"].decode()
    assert re.search(r'0\.247.{0,120}class="rounding">[^<]*0\.246', page, re.DOTALL)


def test_each_student_can_have_some_rows_of_it():
    table = own("tic_tac_toe", 16)
    columns = (*table.dataset.attributes, table.dataset.target)
    whole = {tuple(column.text(row) for column in columns) for row in range(len(table.dataset))}
    drawn = set()
    for each in make_homework(
        numbered(5), table, 1, topics=["impurity", "scores", "root"]
    ).assignments:
        rows = frozenset(map(tuple, plain_homework.table(each)[1]))
        assert len(rows) == 16 and rows < whole
        drawn.add(rows)
        header, rows = plain_homework.table(each)
        ranking = plain_homework.ranking(header, rows, rows)
        gains = {name: gain for gain, name, _ in ranking}
        answers = typed(["", *map(gains.get, header[:-1]), ranking[0][1]])
        assert verdicts(each, *answers)[1:] == ["right"] * 10
    assert len(drawn) == 5


@pytest.mark.parametrize(
    "name, rows",
    [("restaurant", None), ("weather_numeric", None), ("contact_lenses", 12), ("iris", 15)],
)
def test_the_key_earns_every_mark(name, rows):
    homework = make_homework(numbered(3), own(name, rows), 2, topics=TOPICS)
    files = homework_files(homework)
    gradebook = mark_class(
        set_file.from_file(files["homework.json"]), Source("key.csv", files["keys/key.csv"])
    )
    assert [each.total for each in gradebook.results] == [len(homework.columns)] * 3
    assert b"Your tree" in marked_files(gradebook)["feedback/s001.html"]


@pytest.mark.parametrize(
    "name, rows, message",
    [
        ("titanic", None, "how many rows to sample"),
        ("play_tennis", 14, "fewer than the table's 14"),
        ("zoo", 12, "Leave some out"),
        ("penguins", 12, "missing values"),
    ],
)
def test_a_table_that_will_not_do_is_refused(name, rows, message):
    with pytest.raises(UserError, match=message):
        own(name, rows)


def test_a_score_that_does_not_exist_is_not_asked_for():
    table = own("weather_numeric", rules="c45", prune="none")
    with pytest.raises(UserError, match="no split on temperature"):
        make_homework(numbered(1), table, 1)
    assert homework_files(make_homework(numbered(1), table, 1, topics=["below", "tree"]))


def test_a_whole_tree_is_judged_by_the_sheets_rules():
    [each] = make_homework(numbered(1), own("play_tennis"), 1, topics=["tree"]).assignments
    [mark] = mark_script(each, [MITCHELL.replace("Weak: Yes", "Weak: No")])
    assert not mark.credit and "Wind = Weak" in mark.words
    assert verdicts(each, "Outlook = Sunny: No\nOutlook = Overcast: Yes\nOutlook = Rain: Yes") == [
        "wrong"
    ]
    assert verdicts(each, "Outlook = Sunny") == verdicts(each, "") == ["unreadable"]


def test_a_whole_tree_takes_either_side_of_a_tie_and_follows_a_wrong_root():
    # The class is A and B. Those two tie at the root, and C gains nothing.
    rows = [
        f"{a},{b},{c},{'Yes' if a + b == 'yy' else 'No'}" for a in "ny" for b in "ny" for c in "ny"
    ]
    dataset = read(Source("and.csv", "\n".join(["A,B,C,Class", *rows]).encode())).dataset
    table = OwnTable(dataset, Settings())
    [each] = make_homework(numbered(1), table, 1, topics=["root", "tree"]).assignments

    def both(first, second, indent=""):
        lines = f"{first} = n: No", f"{first} = y", f"|{second} = n: No", f"|{second} = y: Yes"
        return "\n".join(indent + line for line in lines)

    assert (
        verdicts(each, "B", both("B", "A")) == verdicts(each, "A", both("A", "B")) == ["right"] * 2
    )
    under_c = f"C = n\n{both('A', 'B', '|')}\nC = y\n{both('B', 'A', '|')}"
    assert verdicts(each, "C", under_c) == ["wrong", "carried"]
    assert verdicts(each, "A", under_c) == ["right", "wrong"]


def test_the_command_refuses_switches_that_would_do_nothing(tmp_path, capsys):
    start = ["homework", "--count", "1", "--out", str(tmp_path)]
    assert main([*start, "--table", "xor", "--tie"]) == main([*start, "--target", "a"]) == 1
    assert main([*start, "--table", "play_tennis", "--ask", "tree"]) == 0
    assert not (tmp_path / "keys/moodle.xml").exists()
