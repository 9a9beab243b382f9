"""A sheet or a page with calculations on it gives its table, and any cells can be chosen."""

import io
import json
import random
from contextlib import suppress

import openpyxl
import pandas as pd
import pytest

import id3core
from id3core.cli import main
from id3core.data.notes import Kind, Question
from id3core.data.read.choices import for_corrected_copy
from id3core.data.read.matching import read_new_rows
from id3core.data.read.reader import open_source, read
from id3core.data.source import ReadOptions, Source
from id3core.errors import UserError
from tests.data.read.test_guesses import FILES, opened
from tests.data.read.test_reader import HEADER, ROWS, TENNIS, cells, lines, reading

SOIL = [
    row.split()
    for row in (
        *("Soil Light Water Grows", "clay full dry no", "clay full wet no", "clay shade dry no"),
        *("clay shade wet no", "loam full dry yes", "loam full wet yes", "loam shade wet yes"),
        *("loam shade dry yes", "sand full dry no", "sand shade dry no", "sand full wet yes"),
        "sand shade wet yes",
    )
]
SUNNY = [row for row in ROWS if row[1] == "Sunny"]
BELOW = {
    "a branch's rows": SUNNY,
    "a branch's rows without their attribute": [[row[0], *row[2:]] for row in SUNNY],
    "the header again": [ROWS[0], *SUNNY],
    "a title and new rows": [["Test set"], ["D15", "Rain", "Hot", "High", "Weak", "No"]],
    "counts": [["Outlook", "Yes", "No", "Total", "Entropy"], ["Sunny", "2", "3", "5", "0.971"]],
    "numbers": [["Sunny", "2", "3", "5", "0.971", "0.347"], ["Rain", "3", "2", "5", "0.971", "1"]],
}


def used(result):
    return cells([*result.dataset.attributes, result.dataset.target])


def as_csv(rows):
    return lines(lambda row: ",".join([*row, *[""] * (6 - len(row))]), rows)


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("working_beside_and_below.xlsx", "A1:E13"),
        ("table_repeated.xlsx", "A2:D15"),
        ("page_with_a_table.md", None),
    ],
)
def test_the_table_among_the_calculations(name, found):
    result = opened(name)
    assert (used(result), result.form.range) == (SOIL, found)
    assert found is None or found in result.guesses[0].text
    assert list(id3core.grow(id3core.load(FILES / name)).to_dict()) == ["Soil"]


@pytest.mark.parametrize("below", BELOW)
def test_what_follows_an_empty_row_is_left_out_and_one_click_away(below):
    text = as_csv([*ROWS, [], *BELOW[below]])
    result = reading(text)
    assert cells(result.columns) == ROWS
    note = result.guesses[0]
    assert ("only cells A1:F15 are read" in note.text, note.pointing) == (True, "range")
    assert note.answers == {"Read all the rows": ReadOptions(no_guess=("blocks",))}


def test_a_branchs_rows_under_a_table_that_has_equal_rows_of_its_own():
    table = [*SOIL, *SOIL[1:3]]
    assert cells(reading(lines(",".join, [*table, [], *SOIL[9:]])).columns) == table


def test_a_branchs_rows_under_a_pasted_table():
    result = reading(lines(" ".join, [*ROWS, [], *SUNNY]))
    assert (cells(result.columns), result.form.range) == (ROWS, "1:15")


@pytest.mark.parametrize("between", [[], ROWS[0]], ids=["an empty row", "the header"])
def test_more_examples_are_read_too_and_that_is_said(between):
    text = as_csv([*ROWS[:8], between, *ROWS[8:]])
    result = reading(text)
    assert cells(result.columns) == ROWS
    answer = result.guesses[0].answers["Read only cells A1:F8"]
    assert cells(reading(text, range=answer.range).columns) == ROWS[:8]


@pytest.mark.parametrize("seed", range(10))
def test_empty_rows_lose_no_example_even_where_rows_recur(seed):
    chance = random.Random(seed)
    rows = [
        ["a", "b", "class"],
        *([*chance.choices("pq", k=2), chance.choice("uv")] for _ in range(40)),
    ]
    spaced = list(rows)
    for _ in range(3):
        spaced.insert(chance.randrange(12, 40), [])
    assert cells(reading(lines(",".join, spaced)).columns) == rows


def test_rows_to_predict_may_follow_an_empty_row():
    source = Source("t.csv", as_csv([*ROWS, [], ["D15", *ROWS[1][1:5]]]).encode())
    assert len(read_new_rows(source, read(source).dataset).columns[0].cells) == 15


def test_a_header_that_returns_after_a_few_rows_is_not_a_class():
    rows = [*SOIL[:4], SOIL[0], *SOIL[4:7], SOIL[0], *SOIL[7:]]
    assert cells(reading(lines(",".join, rows)).columns) == SOIL


def test_a_description_of_the_columns_above_the_table_is_not_the_table():
    legend = [[name, "text", "column"] for name in ROWS[0]]
    assert cells(reading(lines(",".join, [*legend, [], *ROWS])).columns) == ROWS


def test_calculations_beside_every_row():
    beside = [["", "H(all)", "0.94"], *(["", f"H({row[0]})", "0.5"] for row in ROWS[1:])]
    text = lines(",".join, [row + more for row, more in zip(ROWS, beside, strict=True)])
    assert cells(reading(text).columns) == ROWS


@pytest.mark.parametrize("seed", range(4))
def test_any_heap_of_cells_is_a_table_or_a_message(seed):
    chance, tables = random.Random(seed), 0
    for _ in range(25):
        header = [f"H{n}" for n in range(chance.randint(2, 5))]
        words = chance.choice([["a", "b", "c"], ["a", "1", ""], ["", "", "x", "?", "#"]])
        rows = [header]
        for _ in range(chance.randint(3, 14)):
            more = chance.choices(words, k=len(header))
            rows.append(chance.choice([[], header, *[more] * 8]))
        with suppress(UserError):
            assert len(reading(lines(",".join, rows)).dataset) <= len(rows)
            tables += 1
    assert tables


def test_tables_that_were_stored_before_blocks_read_as_they_did():
    """The rows and columns that ID3 Lab 0.2.0 gave."""
    beside = opened("working_beside_and_below.xlsx", no_guess=("blocks",), target="Grows")
    assert (len(beside.dataset), len(beside.columns)) == (16, 9)
    repeated = opened("table_repeated.xlsx", no_guess=("blocks",), header=False, target="4")
    assert (len(repeated.dataset), repeated.dataset.classes) == (26, ("Grows", "no", "yes"))


def test_a_range_counts_from_the_corner_of_the_sheet():
    book = openpyxl.Workbook()
    for number, row in enumerate([*SOIL, [], *SOIL[:3]], 4):
        for column, cell in enumerate(row, 3):
            book.active.cell(number, column, cell)
    book.save(file := io.BytesIO())
    source = Source("far.xlsx", file.getvalue())
    assert read(source).form.range == "C4:F16"
    assert used(read(source, ReadOptions(range="$f$9:d4"))) == [row[1:] for row in SOIL[:6]]


def test_a_range_on_the_command_line_and_in_python(capsys):
    file = FILES / "working_beside_and_below.xlsx"
    assert not main(["describe", str(file), "--range", "B1:E9", "--format", "json"])
    about = json.loads(capsys.readouterr().out)
    assert (about["rows"], about["columns"], about["range"]) == (8, SOIL[0], "B1:E9")
    assert len(id3core.load(FILES / "page_with_a_table.md", range="5:10")) == 4


def test_a_question_about_the_cells_names_the_switch(tmp_path, capsys):
    (file := tmp_path / "t.csv").write_text(TENNIS.replace(HEADER, f"{HEADER}\na,b,c,d,e,f"))
    assert main(["describe", str(file)])
    assert "--range A2:E16" in capsys.readouterr().err
    with pytest.raises(Question) as asked:
        id3core.load(file)
    assert asked.value.__notes__[-1].endswith("range='A2:E16'")
    assert len(id3core.load(file, range="A2:F16")) == 14


@pytest.mark.parametrize(
    ("source", "chosen", "cause"),
    [
        (TENNIS, "A2", "not a range of cells"),
        (TENNIS, "A2:E", "not a range of cells"),
        (TENNIS, "A0:E5", "not a range of cells"),
        (TENNIS, "H1:K9", "nothing in H1:K9"),
        (TENNIS, "40:50", "nothing in 40:50"),
        (TENNIS, "A1:F1", "no rows"),
        ('[{"a": "p", "b": "q"}]', "A1:B2", "only in a workbook or in delimited text"),
    ],
)
def test_a_wrong_range_is_named(source, chosen, cause):
    with pytest.raises(UserError, match=cause):
        reading(source, range=chosen)


def test_a_range_is_not_for_a_data_frame():
    with pytest.raises(UserError, match="only in a workbook"):
        id3core.load(pd.DataFrame({"a": ["p"], "b": ["q"]}), range="A1:B2")


def test_a_corrected_copy_does_not_lose_added_rows_to_the_old_range():
    options = ReadOptions(range="A1:F15", target="Wind")
    copy = Source("t.csv", f"{TENNIS}D15,Rain,Hot,High,Weak,No\n".encode())
    inherited = for_corrected_copy(options, Source("t.csv", TENNIS.encode()), copy)
    assert inherited == ReadOptions(target="Wind")


def test_the_note_on_the_class_offers_every_column():
    [note] = [n for n in read(open_source(FILES / "class_first.csv")).notes if n.kind == Kind.CLASS]
    assert note.classes == ("Risk", "Soil", "Light", "Water")
