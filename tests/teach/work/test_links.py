import base64
import gzip
import io
import random
from dataclasses import replace

import pandas as pd
import pytest

from id3core.data.read.reader import read
from id3core.data.source import ReadOptions, Source
from id3core.data.write import csv_of_rows
from id3core.errors import UserError
from id3core.explain.steps import Beat
from id3core.learn.picks import Pick
from id3core.learn.settings import Settings
from id3core.teach.course.saved_progress import ANSWER, LESSON
from id3core.teach.work import links, saved
from id3core.teach.work.model import Position, Work
from pages.compare_parts.second_tree import CHANGES
from pages.evaluate_parts.evaluating import CHOICES, Choices
from pages.tree_parts.scatter import AXES

CLASS = b"""Name,sky,tutor,kite
Ada,clear,Secret1,up
Bob,clear,Secret2,down
Cy,grey,Secret1,up
Di,grey,Secret2,down
Unmarked,foggy,Secret1,
"""


def using(source, options=None):
    (work := Work()).use(source, options)
    return work


def link_of(work, page="step"):
    return saved.to_link(links.share(work, read(work.source, work.options), page))


def visitor(code, work=None):
    links.follow(work := work or Work(), saved.from_link(code))
    return work


def unpacked(code):
    return gzip.decompress(base64.urlsafe_b64decode(code + "==")).decode()


def facts_of(work):
    dataset = read(work.source, work.options).dataset
    return [
        (column.name, column.values and [*column.values], [*map(column.text, range(len(part)))])
        for part in filter(None, [dataset, dataset.validation])
        for column in filter(None, [*part.attributes, part.target, part.weight])
    ]


def test_a_link_holds_no_left_out_column_or_row_and_no_other_work():
    work = using(Source("other.csv", b"private,b\n1,2\n"))
    work.use(Source("class.csv", CLASS), ReadOptions(ignore=("tutor",)))
    work.put(ANSWER, "my answer", "entropy peak")
    # Both date from when the column was in use.
    work.picks = {(): Pick("tutor"), (("tutor", "Secret1"),): Pick(None)}
    work.position = Position(9, ((("tutor", "Secret2"),), Beat.ROWS, 0))
    code = link_of(work)
    for word in ("tutor", "Secret", "Ada", "Unmarked", "foggy", "private", "my answer"):
        assert word not in unpacked(code)
    assert facts_of(visitor(code)) == facts_of(work)


@pytest.mark.parametrize(
    ("kind", "value", "arrives"),
    [
        (
            CHOICES,
            Choices(folds=3, test="sheet Secret", predict="sheet Secret", tree="Secret1"),
            Choices(folds=3),
        ),
        (AXES, ("sky", "Secret"), None),
        (AXES, ("sky", "tutor"), ("sky", "tutor")),
        (CHANGES, {"positive": "Secret1", "min_rows": 3}, {"positive": None, "min_rows": 3}),
        (CHANGES, {"positive": "up"}, {"positive": "up"}),
    ],
)
def test_a_pages_choices_name_no_other_sheet_column_or_class_in_a_link(kind, value, arrives):
    work = using(Source("class.csv", CLASS.replace(b"Secret", b"t")))
    work.put(kind, value)
    work.settings = Settings(positive="Secret2")
    code = link_of(work, kind.page)
    assert "Secret" not in unpacked(code)
    assert visitor(code).get(kind) == arrives


def test_a_link_holds_one_sheet_of_a_workbook():
    table = pd.DataFrame({"sky": ["clear", "grey"] * 6, "kite": ["up", "down"] * 6})
    with pd.ExcelWriter(book := io.BytesIO(), engine="openpyxl") as writer:
        table.to_excel(writer, sheet_name="kites", index=False)
        pd.DataFrame({"who": ["Ada"], "mark": [38]}).to_excel(writer, sheet_name="marks")
    code = link_of(work := using(Source("book", book.getvalue()), ReadOptions(sheet="kites")))
    assert len(code) < 800 and "Ada" not in unpacked(code) and "marks" not in unpacked(code)
    assert facts_of(visitor(code)) == facts_of(work)


def test_row_names_travel_only_if_they_just_count_the_rows():
    table = b"Day,sky,kite\nD1,a,up\nD2,a,down\nD3,b,up\n"
    assert "D3" in unpacked(link_of(using(Source("t.csv", table))))
    assert "D7" not in unpacked(link_of(using(Source("t.csv", table.replace(b"D3", b"D7")))))


ARFF = b"""@relation r
@attribute size {large, unseen, small}
@attribute code {2, 1.0, 1}
@attribute n numeric
@attribute c {no, yes}
@data
small,1,1,yes
large,2,0,no
small,1.0,?,no
"""
COUNTED = Source("t.csv", b"a,count,c\nx,3,up\ny,2,down\nx,1,down\nz,4,up\n")


@pytest.mark.parametrize(
    ("source", "options"),
    [
        (Source("t.arff", ARFF), None),
        (COUNTED, ReadOptions(weight="count")),
        (COUNTED, ReadOptions(weight="count", validation_rows=(1, 4))),
        (COUNTED, ReadOptions(ignore=("count",), validation_set=Source("v", b"a,c\nnew,up\n"))),
        (Source("xor"), ReadOptions(validation_rows=(2,))),
    ],
)
def test_declared_values_weights_and_validation_rows_arrive(source, options):
    work = using(source, options)
    assert work.options == (options or ReadOptions())
    assert facts_of(visitor(link_of(work))) == facts_of(work)


def test_any_table_arrives_as_it_was_read():
    words = ["#a", "%b", "@data", "=1", "'=1", 'q"t', "a,b", "a;b", "x\ny", "NA", "None", "-", "é"]
    words += ["Total", "yes", "Yes", "1", "1.0", "007", "1,5", "$3", "**b**", "|", "", "?", "c"]
    chance, tried = random.Random(0), 0
    for _ in range(150):
        names = chance.sample(words, chance.randint(2, 4))
        domains = [chance.sample(words, 3) for _ in names]
        domains[0] = chance.choice([domains[0], [0.1, 2e-9, -3.0, 1e22, None]])
        rows = [[*map(chance.choice, domains)] for _ in range(chance.randint(1, 12))]
        options = ReadOptions(separator="comma", header=True)
        work = using(Source("t.csv", csv_of_rows([names, *rows])), options)
        try:
            sent = facts_of(work)
        except UserError:
            continue
        tried += 1
        assert facts_of(visitor(link_of(work))) == sent, work.source.content
    assert tried > 100


def test_the_next_link_shows_the_senders_view_and_changes_nothing_of_mine():
    lecturer = using(Source("class.csv", CLASS))
    student = visitor(link_of(lecturer))
    mine = student.table
    student.set_options(mine, replace(student.options, target="sky"))
    student.picks, student.step = {(): Pick("kite")}, 5
    student.settings = Settings("weka")

    lecturer.picks, lecturer.step, lecturer.predict = {(): Pick("sky")}, 3, True
    for _ in range(2):
        visitor(link_of(lecturer), student)
        assert (student.picks, student.step, student.predict) == ({(): Pick("sky")}, 3, True)
        assert (student.options.target, student.settings) == ("kite", Settings())
    student.turn_to(mine)
    assert (student.options.target, student.picks) == ("sky", {(): Pick("kite")})
    assert (student.settings.rules, student.step) == ("weka", 5)
    assert list(student.tables) == [mine]  # a view that was only looked at is not listed

    visitor(link_of(lecturer), student).picks = {(): Pick(None)}
    student.turn_to(mine)
    assert list(student.names.values()) == ["class.csv", "class.csv (shared)"]


def test_an_address_carries_every_setting_choice_and_split():
    work = using(Source("zoo"), ReadOptions(ignore=("legs",)))
    work.settings = Settings("r", "gini", min_gain=0.1, one_hot=True, positive="1")
    work.picks, work.order, work.predict = {(): Pick("hair")}, "breadth", True
    links.follow_query(other := Work(), links.to_query(work, "step") | {"step": "7"}, "step")
    for name in ("source", "options", "settings", "picks", "order", "predict"):
        assert getattr(other, name) == getattr(work, name)
    assert other.step == 7


def test_an_address_of_version_1_is_followed_and_leaves_my_splits():
    work = Work()
    work.picks = {(): Pick("Wind")}
    query = {"dataset": "play_tennis", "one_hot": "True", "positive": "1", "min_gain": "1e-05"}
    links.follow_query(work, query, "step")
    assert (work.picks, work.settings) == ({}, Settings(one_hot=True, positive="1", min_gain=1e-5))
    work.turn_to("play_tennis")
    assert work.picks == {(): Pick("Wind")}


def test_an_address_names_which_own_table():
    work = using(Source("first.csv", CLASS))
    query = links.to_query(work, "step")
    work.use(COUNTED)
    with pytest.raises(UserError, match=r"shows t\.csv instead"):
        links.follow_query(work, {"table": "own"}, "step")
    links.follow_query(work, query, "step")
    assert work.source.name == "first.csv"


def test_a_link_from_a_lesson_opens_it_and_leaves_my_place():
    lecturer, student = Work(), Work()
    lecturer.put(LESSON, "gain")
    student.put(LESSON, "tennis")
    assert visitor(link_of(lecturer, "lessons"), student).get(LESSON) == "gain"
    student.turn_to("xor")
    assert student.get(LESSON) == "tennis"


def test_no_address_or_link_can_name_a_path(tmp_path):
    (secret := tmp_path / "secret.csv").write_text("a,b\n1,2\n")
    for name in (str(secret), str(secret.with_suffix("")), "../datasets/xor"):
        with pytest.raises(UserError, match="no bundled dataset"):
            links.follow_query(Work(), {"dataset": name}, "step")
        with pytest.raises(UserError, match="no bundled dataset"):
            saved.from_link(saved.to_link(links.SharedView(Source(name), Work().view)))
