"""A tree from the posted file's menus is read exactly, whatever the table's names are.

fixtures/homework/c97ac9d has sets made by that release, and the files that a browser downloaded
from their posted files, with the key's answers and the key's tree.
"""

import random
import re
from pathlib import Path

import pytest

from id3core.cli import main
from id3core.data.dataset import Column, Dataset
from id3core.data.source import Source
from id3core.errors import UserError
from id3core.learn.rules import RULE_SETS
from id3core.teach.homework import answers, set_file
from id3core.teach.homework.assignment import make_homework
from id3core.teach.homework.class_list import numbered
from id3core.teach.homework.codes import codes_in
from id3core.teach.homework.generator import Recipe
from id3core.teach.homework.gradebook import mark_class
from id3core.teach.homework.handouts import homework_files
from id3core.teach.homework.key_check import check_key
from id3core.teach.homework.menu_tree import MenuTree, read_menu_tree
from id3core.teach.homework.own_table import OwnTable
from id3core.teach.homework.problems import sheet_settings
from id3core.teach.homework.reports import marked_files
from id3core.teach.homework.themes import TOPICS
from id3core.teach.homework.version_1_tree import read_version_1_tree
from id3core.teach.marking.typed import read_number
from tests.teach.homework.test_hand_ins import code_of
from tests.teach.homework.test_own_table import own

FIXTURES = Path(__file__).parents[2] / "fixtures/homework"
RELEASED = sorted((FIXTURES / "c97ac9d").glob("*.json"))
WEATHER = make_homework(numbered(1), own("weather_numeric"), 1, topics=["tree"])
# The tree of Witten and Frank, by position: sunny, overcast, rainy; FALSE, TRUE; no, yes.
RIGHT = '[0,[],[2,"75",1,0],1,[3,[],1,0]]'
AWKWARD = ["1-2", "<50%", "1st", "fair 50%", "a: b", "x, y", "x", "{z}", "|x|", "if", "(3)", "? "]


def result(*fields, version=2):
    [each] = WEATHER.assignments
    codes = [code_of(each, [field], 1_800_000_000 + at, version) for at, field in enumerate(fields)]
    return mark_class(WEATHER, Source("a.txt", " ".join(codes).encode())).results[0]


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_right_hand_ins_from_c97ac9d_earn_every_mark(path):
    homework = set_file.from_file(path.read_bytes())
    gradebook = mark_class(homework, Source("a.txt", path.with_suffix(".txt").read_bytes()))
    for each in gradebook.results:
        assert (each.status, each.total) == ("marked", len(homework.columns))
        assert isinstance(each.settled.answers[-1], MenuTree)


def test_a_released_set_keeps_its_own_words():
    homework = set_file.from_file((FIXTURES / "c97ac9d/bread.json").read_bytes())
    codes = Source("a.txt", (FIXTURES / "c97ac9d/bread.txt").read_bytes())
    page = marked_files(mark_class(homework, codes))["feedback/s002.html"]
    assert b"Flour = Spelt" in page and b"which loaves rose well" in page


@pytest.mark.parametrize("name", ["family_size", "percent_values", "awkward", "awkward_cart"])
def test_a_released_tree_with_any_one_leaf_changed_earns_nothing(name):
    homework = set_file.from_file((FIXTURES / f"c97ac9d/{name}.json").read_bytes())
    [each], [sent] = homework.assignments, codes_in((FIXTURES / f"c97ac9d/{name}.txt").read_text())
    lines, classes, changed = sent.answers[-1].split("\n"), each.problem.class_choices, 0
    for at, line in enumerate(lines):
        for one, other in (classes, classes[::-1]):
            if line.endswith(f": {one}"):
                text = "\n".join([*lines[:at], line.removesuffix(one) + other, *lines[at + 1 :]])
                wrong = code_of(each, [*sent.answers[:-1], text], version=1)
                [marked] = mark_class(homework, Source("a.txt", wrong.encode())).results
                assert marked.marks[-1].verdict.value == "wrong"
                changed += 1
    assert changed >= 5


@pytest.mark.parametrize(
    "field, status, total, words",
    [
        (RIGHT, "marked", 1, "Right"),
        (RIGHT.replace("75", "<= 77,5"), "marked", 1, "Right"),
        (RIGHT.replace("75", "85"), "marked", 0, "At outlook = sunny"),
        (RIGHT.replace("1,0]]", '1,"-"]]'), "marked", 0, "has a branch for windy"),
        (RIGHT.replace("1,0]]", "1,null]]"), "marked", 0, "not finished"),
        ('[0,[],"-","-","-"]', "marked", 0, "not finished"),
        ("1", "marked", 0, "has the leaf yes"),
    ],
)
def test_a_tree_in_a_code(field, status, total, words):
    found = result(field)
    assert (found.status, found.total) == (status, total) and words in found.marks[0].words


def test_a_released_code_with_a_sign_in_its_threshold_box_earns_its_mark():
    lines = ["outlook = sunny", "|humidity <= <= 75: yes", "|humidity > <= 75: no"]
    lines += ["outlook = overcast: yes", "outlook = rainy"]
    [_, _, _, windy] = WEATHER.assignments[0].problem.dataset.attributes
    lines += [f"|windy = {windy.domain[0]}: yes", f"|windy = {windy.domain[1]}: no"]
    assert result("\n".join(lines), version=1).total == 1
    unfinished = "\n".join(lines).replace("<= 75", "?").replace(": no", ": ?")
    assert "not finished" in result(unfinished, version=1).marks[0].words


def test_an_unfinished_tree_does_not_replace_a_finished_one():
    found = result(RIGHT, "[0,[],null,null,null]")
    assert (found.status, found.total) == ("combined", 1)


@pytest.mark.parametrize(
    "field",
    [
        *("2", "-1", "true", '"-"', "[]", "[9,[],0]", "[0,[],0]", '[0,"1",0,0]', "[2,[],0,0]"),
        *("[0,[[0],[0]],0,0]", "[0,[[7],[0]],0,0]", "[0,[1],0]", '{"a":1}', "[" * 5000),
        '[2,"1",0,' * 100 + "0" + "]" * 100,
    ],
    ids=lambda field: field[:20],
)
def test_what_the_menus_cannot_make_is_not_a_menu_tree(field):
    problem = WEATHER.assignments[0].problem
    assert read_menu_tree(field, problem) is None and read_version_1_tree(field, problem) is None


@pytest.mark.parametrize("rules", ["textbook", "cart", "weka", "r"])
def test_the_key_earns_its_marks_on_tables_with_awkward_names(rules):
    chance = random.Random(rules)
    for _ in range(6):
        names = chance.sample(AWKWARD, 4)
        values = [chance.sample(AWKWARD, size) for size in (4, 3, 2, 3)]
        *attributes, target = (
            Column.of_texts(name.strip(), [each.strip() for each in chance.choices(some, k=14)])
            for name, some in zip(names, values, strict=True)
        )
        table = OwnTable(Dataset("t", tuple(attributes), target), sheet_settings(rules))
        [each] = make_homework(numbered(1), table, 1, topics=TOPICS).assignments
        check_key(each)
        sent = read_menu_tree(answers.right_field(each.questions[-1], each.problem), each.problem)
        assert sent.with_rows().mistakes.sum() == each.problem.tree.mistakes.sum()


@pytest.mark.parametrize("rules", RULE_SETS)
def test_each_rule_set_gives_a_set_whose_key_is_right_or_says_why_not(rules):
    if rules == "rpart":
        with pytest.raises(UserError, match="do not split fewer than 20 rows"):
            Recipe(rules=rules)
        check_key(make_homework(numbered(1), Recipe(30, 4, 1, None, rules), 1).assignments[0])
        return
    homework = make_homework(numbered(1), Recipe(rules=rules, numeric=rules != "matlab"), 1)
    [each] = set_file.from_file(set_file.to_file(homework)).assignments
    check_key(each)
    assert each.problem.settings == homework.assignments[0].problem.settings
    learned = [column.name for column in each.problem.tree.dataset.attributes]
    assert learned == [column.name for column in each.problem.dataset.attributes]


def test_a_table_that_would_be_encoded_is_refused():
    with pytest.raises(UserError, match="Outlook and Temperature by one-hot"):
        own("play_tennis", rules="sklearn")


def test_a_set_whose_key_would_lose_a_mark_is_not_made(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(answers, "key_as_json", lambda problem: "0")  # as if the menus lost it
    with pytest.raises(UserError, match="your finished tree"):
        homework_files(WEATHER)
    switches = "--count", "1", "--table", str(FIXTURES / "family_size.csv"), "--ask", "tree"
    assert main(["homework", *switches, "--out", str(tmp_path)]) == 1
    assert "would not get its mark" in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_whatever_the_posted_file_counts_as_a_number_can_be_marked():
    chance = random.Random(0)
    texts = ("".join(chance.choices("0019.,/-−+", k=chance.randint(1, 11))) for _ in range(9000))
    counted = [text for text in texts if re.fullmatch(answers.NUMBER_PATTERN, text)]
    assert len(counted) > 500 and [text for text in counted if not read_number(text)] == []
