import csv
import io
import json
import random
import re
import zipfile
from collections import Counter
from pathlib import Path

import pytest

from id3core.cli import main
from id3core.data.read.reader import read
from id3core.data.write import zipped
from id3core.errors import UserError
from id3core.teach.homework import set_file
from id3core.teach.homework.answers import right_answer
from id3core.teach.homework.assignment import make_homework
from id3core.teach.homework.class_list import Student, numbered
from id3core.teach.homework.generator import Recipe, generate
from id3core.teach.homework.handouts import homework_files
from id3core.teach.homework.script import mark_script
from id3core.teach.homework.themes import THEMES
from tests import plain_id3
from tests.teach.homework import plain_homework

VERSION_1 = (Path(__file__).parents[2] / "fixtures/homework/version_1.json").read_bytes()
RECIPES = [
    {},
    {"tie": True},
    {"empty_branch": True},
    {"numeric": True},
    {"tie": True, "empty_branch": True, "numeric": True, "rules": "weka"},
    {"criterion": "gain_ratio", "numeric": True},
    {"criterion": "gini", "rules": "r"},
    {"criterion": "error"},
    {"rules": "matlab"},
    {"rows": 20, "depth": 3, "attributes": 5, "tie": True},
    {"rows": 8, "attributes": 2},
    {"depth": 1},
]


def splits_of(assignment):
    """Each split's class counts and ranking, by the plain ID3."""
    header, whole = plain_homework.table(assignment)
    waiting = [(whole, [])]
    for rows, used in waiting:
        counts = Counter(row[-1] for row in rows)
        if len(counts) > 1:
            criterion = assignment.problem.settings.criterion
            ranking = plain_homework.ranking(header, whole, rows, used, criterion)
            waiting += [(part, [*used, ranking[0][1]]) for part in ranking[0][2].values()]
            yield counts, ranking, len(used)


@pytest.mark.parametrize("options", RECIPES, ids=str)
def test_problems_keep_their_promises_and_keys_agree_with_the_plain_id3(options):
    recipe = Recipe(**options)
    homework = make_homework(numbered(16), recipe, seed=5)
    work = set()
    for each in homework.assignments:
        tree, splits = each.problem.tree, list(splits_of(each))
        header, rows = plain_homework.table(each)
        assert len(rows) in ([recipe.rows] if recipe.rows else [12, 13, 14])
        assert len(header) - 1 == recipe.attributes
        assert max(depth for *_, depth in splits) + 1 == recipe.depth
        assert all(len(set(counts.values())) == 2 for counts, *_ in splits)
        leads = [ranking[0][0] - [*ranking, [0]][1][0] for _, ranking, _ in splits]
        assert [lead < 1e-9 for lead in leads if lead < 0.02 - 1e-9] == (
            [True] if recipe.tie else []
        )
        branches = [branch for _, ranking, _ in splits for branch in ranking[0][2].items()]
        assert sum(not part for _, part in branches) == recipe.empty_branch
        assert any(name.startswith("<=") for name, _ in branches) == recipe.numeric
        work.add(len(splits))

        if recipe.rules != "weka":
            leaves = [node for node in range(len(tree)) if tree.is_leaf(node)]
            expected = dict(plain_id3.leaves(header, rows, recipe.criterion))
            assert {tree.path(leaf): tree.class_name(leaf) for leaf in leaves} == expected
        for question, plain in zip(each.questions, plain_homework.solve(each), strict=True):
            key = right_answer(question, each.problem)
            if isinstance(plain, str):
                assert plain in key.split(" or ")
            else:
                assert float(key) == pytest.approx(plain, abs=0.000501)
    assert len(work) == 1


@pytest.mark.parametrize("theme", THEMES)
def test_a_table_reads_back_as_the_same_dataset(theme):
    def contents(dataset):
        columns = (*dataset.attributes, dataset.target)
        return [(c.name, list(c.domain), c.cells.tolist()) for c in columns]

    for seed in range(4):
        problem = generate(seed, theme=theme, rows=40, attributes=6, numeric=seed % 2 == 1)
        assert contents(read(problem.source).dataset) == contents(problem.dataset)


def test_a_seed_repeats_and_a_late_joiner_changes_nobody_else():
    def tables(students, seed):
        made = make_homework(students, Recipe(theme="picnic"), seed)
        return [each.problem.source.content for each in made.assignments]

    first = tables(numbered(10), 1)
    assert len(set(first)) == 10
    assert tables([Student("late"), *numbered(10)], 1)[1:] == first
    assert set(first).isdisjoint(tables(numbered(10), 2))


@pytest.mark.parametrize(
    "options, message",
    [
        ({"rows": 1000}, "from 6 to 40"),
        ({"depth": 3, "attributes": 2}, "needs 3 attributes"),
        ({"depth": 4, "rows": 8}, "13 rows or more"),
        ({"empty_branch": True, "rules": "r"}, "no empty branch"),
        ({"tie": True, "attributes": 2}, "3 attributes"),
        ({"rows": 40, "attributes": 3, "tie": True, "empty_branch": True}, "fewer rows"),
        ({"theme": "chess"}, "The themes are"),
        ({"criterion": "luck"}, "no criterion"),
    ],
)
def test_impossible_settings_are_explained(options, message):
    with pytest.raises(UserError, match=message):
        generate(0, **options)


def test_nothing_outside_keys_gives_an_answer_away():
    homework = make_homework(numbered(5), Recipe(), 1)
    files = homework_files(homework)
    header, *rows = csv.reader(files["answers.csv"].decode().splitlines())
    assert len(header) == 13 and not any(cell for row in rows for cell in row[3:])
    for name, content in files.items():
        if not name.startswith("keys/"):
            assert not re.search(rb"\d\.\d{3}|<svg", content.rpartition(b"</style>")[2])
    for each in homework.assignments:
        # A question that named the root, or left it out, would single it out.
        text = " ".join(question.text for question in each.questions)
        assert {text.count(column.name) for column in each.problem.dataset.attributes} == {2}
        assert b"highest gain. Entropy is in bits" in files[f"sheets/{each.student.id}.html"]


def test_ids_and_names_stay_text():
    students = [Student("../up", "=1+1"), Student("CON", "<b>x</b>"), Student("@a")]
    files = homework_files(make_homework(students, Recipe(), 1))
    names = {name for name in files if name.startswith("problems/")}
    assert names == {"problems/%2E.%2Fup.csv", "problems/%43ON.csv", "problems/@a.csv"}
    assert b",'=1+1," in files["answers.csv"] and b"\n'@a," in files["keys/key.csv"]
    assert b"<b>x" not in files["sheets.html"]


def test_a_set_survives_its_file_and_its_zip():
    content = set_file.to_file(make_homework(numbered(3), Recipe(numeric=True), 1))
    resaved = json.dumps(json.loads(content), indent=2).encode("utf-16")
    for form in (content, resaved, zipped({"week 3/homework.json": content})):
        assert set_file.to_file(set_file.from_file(form)) == content


@pytest.mark.parametrize(
    "content, message",
    [
        (VERSION_1[:900], "damaged"),
        (VERSION_1.replace(b'"Yes"', b'"No"', 1), "damaged"),
        (VERSION_1.replace(b'"version": 1', b'"version": 3'), "newer"),
        (VERSION_1 + b" " * set_file.MOST_BYTES, "over 20 MB"),
        (b'["id3lab-homework"]', "damaged"),
        (b"ID,Name\n", "not a homework set"),
        (b"PK broken", "zip cannot be opened"),
    ],
    ids=range(7),
)
def test_a_damaged_set_is_refused(content, message):
    with pytest.raises(UserError, match=message):
        set_file.from_file(content)


def test_a_zip_that_unpacks_past_the_limit_is_refused():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("homework.json", b" " * (set_file.MOST_BYTES + 1))
    with pytest.raises(UserError, match="over 20 MB"):
        set_file.from_file(out.getvalue())


def test_an_edited_set_with_a_fresh_checksum_opens_and_marks_or_is_refused():
    chance, outcomes = random.Random(0), Counter()
    for _ in range(250):
        file = json.loads(VERSION_1)
        del file["problems"][1:]
        holder = file["problems"][0]
        key = chance.choice([*holder, "questions", "questions", "questions"])
        while isinstance(holder[key], list | dict) and holder[key] and chance.random() < 0.85:
            holder = holder[key]
            key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = chance.choice([None, -1, 99, "", "Soil", "class", "score", [], ["Soil"], {}])
        file["checksum"] = set_file.checksum(file["problems"])
        try:
            [each] = set_file.from_file(json.dumps(file).encode()).assignments
            mark_script(each, ["0.5"] * len(each.questions))
            outcomes["marked"] += 1
        except UserError:
            outcomes["refused"] += 1
    assert len(outcomes) == 2


def test_the_command_never_overwrites_another_set_or_typed_answers(tmp_path, capsys):
    def homework(seed):
        return main(["homework", "--count", "2", "--seed", seed, "--out", str(tmp_path)])

    def on_disk():
        return {path: path.read_bytes() for path in tmp_path.rglob("*.*")}

    assert homework("1") == homework("1") == 0
    assert sorted(path.name for path in tmp_path.glob("problems/*")) == ["s001.csv", "s002.csv"]
    (tmp_path / "answers.csv").write_text("typed in")
    before = on_disk()
    assert homework("2") == 1 and "another set" in capsys.readouterr().err
    assert homework("1") == 1 and "answers.csv" in capsys.readouterr().err
    assert on_disk() == before


def test_with_no_seed_each_set_is_new_and_can_be_made_again(tmp_path):
    def made(folder):
        assert main(["homework", "--count", "1", "--out", str(tmp_path / folder)]) == 0
        return (tmp_path / folder / "problems/s001.csv").read_bytes()

    assert made("week 1") == made("week 1") != made("week 2")
