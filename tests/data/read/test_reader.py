"""Text as people save and type it gives the clean file's table, or a message naming the cause."""

import csv
import io
import json
import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from id3core.cli import main
from id3core.data import limits
from id3core.data.catalogue import content_of
from id3core.data.notes import Question
from id3core.data.read.formats import delimited, large_text
from id3core.data.read.formats.frame import column_of
from id3core.data.read.matching import read_new_rows
from id3core.data.read.reader import open_source, read
from id3core.data.source import ReadOptions, Source
from id3core.data.write import csv_of_columns, csv_of_rows
from id3core.errors import UserError

FAULTS = Path(__file__).parents[2] / "fixtures" / "faults"
TENNIS = content_of(Source("play_tennis")).decode()
ROWS = list(csv.reader(io.StringIO(TENNIS)))
HEADER, BODY = TENNIS.split("\n", 1)


def reading(text, **options):
    content = text if isinstance(text, bytes) else text.encode()
    return read(Source("table.csv", content), ReadOptions(**options))


def texts(column):
    return [column.text(row) for row in range(len(column.cells))]


def cells(columns):
    return [[c.name for c in columns], *map(list, zip(*map(texts, columns), strict=True))]


def first_column(*values, **options):
    """One column's cells, read beside a class."""
    rows = "".join(f'"{value}",{"ab"[n % 2]}\n' for n, value in enumerate(values))
    return reading("v,class\n" + rows, header=True, **options)


def lines(form, rows=ROWS):
    return "".join(form(row) + "\n" for row in rows)


SAME_TABLE = {
    "semicolons": TENNIS.replace(",", ";"),
    "tabs": TENNIS.replace(",", "\t"),
    "spaces": TENNIS.replace(",", " "),
    "no-break spaces": TENNIS.replace(",", "\xa0"),
    "comma and space": TENNIS.replace(",", " , "),
    "comma and tab": TENNIS.replace(",", ",\t"),
    "aligned": lines(lambda row: "".join(f"{cell:>13}" for cell in row)),
    "aligned tabs": lines(lambda row: "".join(c + "\t" * (2 - len(c) // 8) for c in row).strip()),
    "quoted": lines(lambda row: ", ".join(f'"{cell}"' for cell in row)),
    "crlf": TENNIS.replace("\n", "\r\n"),
    "cr": TENNIS.replace("\n", "\r"),
    "blank rows": "\n" + TENNIS.replace("\n", "\n \n,,,,,\n"),
    "trailing separators": TENNIS.replace("\n", ",,\n"),
    "trailing separator on data": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "trailing separator on header": HEADER + ",\n" + BODY,
    "title": "Table 3.2, training examples\n\n" + TENNIS,
    "padded title": "Tennis,,,,,\nExported,2024-01-05,,,,\n,,,,,\n" + TENNIS,
    "title over spaces": "Training examples for tennis\n" + TENNIS.replace(",", " "),
    "title as wide as the table": "a,b,c,d,e,2024\n\n" + TENNIS,
    "blank line under the header": HEADER + "\n\n" + BODY,
    "sep line": "sep=;\n" + TENNIS.replace(",", ";"),
    "comment": HEADER + "\n# from the book\n" + BODY,
    "footer": TENNIS + "\nSource: Mitchell\n",
    "header on each page": TENNIS.replace("D8,", HEADER + "\nD8,"),
    "totals": TENNIS + "Total,,,,,14\n",
    "markdown": "```\n"
    + lines(lambda row: f"| {' | '.join(row)} |", [ROWS[0], [":--"] * 6, *ROWS[1:]])
    + "```",
    "markdown, no outer bars": lines(" | ".join, [ROWS[0], ["---"] * 6, *ROWS[1:]]),
    "stray case": TENNIS.replace("Sunny", "sunny", 1).replace("No\n", "no\n", 1),
    "utf-8 mark": TENNIS.encode("utf-8-sig"),
    "utf-16": TENNIS.replace(",", "\t").encode("utf-16"),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_the_same_table_however_it_was_saved(form):
    result = reading(SAME_TABLE[form])
    assert cells(result.columns) == ROWS
    assert result.dataset.labels.name == "Day"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (" \n\n", "empty"),
        (HEADER, "no rows"),
        ("play\nyes\nno\nyes\n", "one column"),
        (TENNIS.replace("D3,Overcast,", "D3,"), "Line 4 has 5 cells, but most rows have 6"),
        (TENNIS.replace("D3,", "D3,D3,"), "Line 4 has 7 cells"),
        (TENNIS.replace("D3,Overcast,Hot,High,Weak,Yes", "D3;Overcast"), "Line 4 has 1 cell"),
        (TENNIS.replace("Weak,Yes", 'Weak,"Yes', 1), "quote .* line 4"),
        (TENNIS.replace("PlayTennis", "Play,Tennis"), "header has 7 cells"),
        (HEADER + "\nday,sky,heat,damp,air,game\n" + BODY, "second row"),
        ("sunny,cool,\nrain,cool,\nsunny,hot,\n", "class may be missing"),
        ("a,b,class\nx,y,\nx,z,\n", "class is empty"),
        (lines(lambda row: ",".join(row[::-1])), "Day is different in every row"),
        ("class,price\n" + "".join(f"x{n % 2},{n}.5\n" for n in range(12)), "holds measurements"),
        ("a,c\n1.5,x\n2.5,y\n3.5,x\nabout 4,y\n5.5,x\n", "row 4 has “about 4”"),
        ('a,c\n"1,200",x\n950,y\n"2,100",x\n', "decimal comma"),
        (HEADER + ",Notes\n" + BODY.replace("\n", ",\n")[:-1] + "wet", "only 1 of the 14 rows"),
        ("%PDF-1.4\n", "paste"),
        ('[{"a": [1], "b": 2}]', "JSON"),
        (b"\x89PNG\r\n\x1a\n" + bytes(50), "not a table"),
    ],
)
def test_a_message_names_the_cause(content, cause):
    with pytest.raises(UserError, match=cause) as caught:
        reading(content)
    for answer in getattr(caught.value, "answers", {}).values():
        read(Source("table.csv", content.encode()), answer)  # every answer settles the question


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"target": "Play"}, "no column “Play”. The columns are Day, Outlook"),
        ({"target": "7"}, "no column “7”"),
        ({"ignore": ("Sky",)}, "no column “Sky”"),
        ({"ignore": tuple(ROWS[0][:-1])}, "No attribute is left"),
        ({"encoding": "zip"}, "no encoding"),
        ({"separator": "::"}, "separator must be"),
    ],
)
def test_a_wrong_choice_is_named(options, cause):
    with pytest.raises(UserError, match=cause):
        reading(TENNIS, **options)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le"])
def test_accents(encoding):
    text = "céu,jogar\nnublado,não\nsol,sim\nsol,não\n"
    assert cells(reading(text.encode(encoding)).columns)[:2] == [
        ["céu", "jogar"],
        ["nublado", "não"],
    ]


@pytest.mark.parametrize("name", ["BMI", "ID3", "MZ", "OTTO"])
def test_a_first_column_named_as_a_binary_format_begins(name):
    """Before 7.8, chardet took these for a bitmap, an MP3, a program and a font."""
    assert cells(reading(f"{name},ill\nhigh,yes\nlow,no\n").columns)[0] == [name, "ill"]


def test_one_accent_far_down_a_file():
    text = "sky,play\n" + "sun,yes\n" * 40_000 + "névoa,no\n"
    assert reading(text).columns[0].values == ("sun", "névoa")


def test_no_header_even_when_every_cell_is_text():
    result = reading(lines(lambda row: ",".join(row[1:]), ROWS[1:]))
    assert cells(result.columns)[1:] == [row[1:] for row in ROWS[1:]]
    assert result.dataset.target.name == "Column 5"


@pytest.mark.parametrize(
    "text",
    [
        "A,B,C,class\n" + "A,B,C,yes\nB,C,A,no\nC,A,B,no\n" * 4,
        "0,1,2,3\n" + "0,1,1,0\n1,0,0,1\n1,1,0,0\n" * 4,
        "long,links,spam\n" + "yes,no,spam\nno,no,ham\nno,yes,ham\n" * 4,
    ],
)
def test_a_header_that_resembles_data(text):
    assert len(reading(text).dataset) == 12


def test_a_markdown_row_of_minus_signs_is_data():
    rows = cells(reading("|a|b|\n|-|-|\n|+|-|\n|-|-|\n").columns)
    assert rows == [["a", "b"], ["+", "-"], ["-", "-"]]


def test_years_as_names_get_a_question():
    with pytest.raises(Question, match="a header"):
        reading("2022,2023,2025,trend\n" + "1.5,2.5,3.5,up\n3.5,2.5,1.5,down\n" * 6)


def test_names_that_are_missing_or_repeated():
    result = reading("a,,a,class\nx,y,z,yes\nx,y,w,no\n")
    assert cells(result.columns)[0] == ["a", "Column 2", "a (2)", "class"]


def test_row_names_from_r():
    dataset = reading('"size" "kind"\n"1" 5.1 "a"\n"2" 4.9 "b"\n"3" 4.7 "a"\n').dataset
    assert texts(dataset.labels) == ["1", "2", "3"]
    assert cells([*dataset.attributes, dataset.target])[:2] == [["size", "kind"], ["5.1", "a"]]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (["None", "none", "NA", "", "?"], ["None", "None", "NA", "?", "?"]),
        (["TRUE", "FALSE", "TRUE"], None),
        (["007", "012", "007", "113"], None),
        (["10-14", "5-9", "10-14"], None),
        (["2", "4", "5more", "2"], None),
        (["1", "2", "NA", "1.0"], ["1", "2", "?", "1"]),
        (["AA", "Aa", "aa", "AA"], None),
        (["AaBb", "AABB", "aabb", "AaBb"], None),
        ([">5", "$$", "a*b*", "<b>", "![](x)", "a:b", "c\\"], None),
    ],
)
def test_categories_show_as_typed(typed, expected):
    column = first_column(*typed).columns[0]
    assert not column.numeric
    assert texts(column) == (expected or typed)
    assert column.cells.dtype == np.int8


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (["85", "70", "NA", "64"], [85, 70, np.nan, 64]),
        (["11,36", "5", "-0,5"], [11.36, 5, -0.5]),
        (["1.234,5", "950", "1.200"], [1234.5, 950, 1200]),
        (["1,234.5", "950", "1,200"], [1234.5, 950, 1200]),
        (["1e-3", "−2.5", "#DIV/0!", "+3.5"], [0.001, -2.5, np.nan, 3.5]),
        (["12.5%", "40%", "7%"], [12.5, 40, 7]),
    ],
)
def test_measurements(typed, expected):
    np.testing.assert_array_equal(first_column(*typed).columns[0].cells, expected)


def test_types_can_be_overruled():
    assert first_column("1", "2", "1", numeric=("v",)).columns[0].numeric
    assert first_column("1.50", "2.5", all_categorical=True).columns[0].values == ("1.50", "2.5")


def test_spellings_are_noted_and_reversible():
    typed = TENNIS.replace("Sunny", "sunny", 1).replace("Overcast", "Overcsat", 1)
    notes = " ".join(map(str, reading(typed).notes))
    assert "read “sunny” as “Sunny”" in notes
    assert "“Overcsat” may be a typo for “Overcast”" in notes
    assert "sunny" in reading(typed, keep_case=True).columns[1].values


def test_a_row_with_no_class_leaves_no_trace():
    result = reading(TENNIS + "D15,Fog,Hot,High,Weak,?\n")
    assert result.columns[1].values == ("Sunny", "Overcast", "Rain")
    assert "Left out 1 row with no class." in map(str, result.notes)


def test_which_columns_only_name_the_rows():
    def attributes(text, **options):
        return [column.name for column in reading(text, **options).dataset.attributes]

    assert attributes(TENNIS, include=("Day",))[0] == "Day"
    assert attributes(TENNIS, ignore=tuple(ROWS[0][1:-1])) == ["Day"]
    assert attributes("n,a,c\n1,x,p\n2,x,q\n3,y,p\n") == ["a"]
    assert attributes("sky,a,c\nsun,x,p\nrain,x,q\nfog,y,p\n") == ["sky", "a"]
    assert attributes("age,a,c\n" + "".join(f"{20 + 3 * n},x,p\n" for n in range(12))) == [
        "age",
        "a",
    ]


def test_reported_faults():
    nothing = read(open_source(FAULTS / "10_none_is_a_value.csv")).columns
    assert [c.values for c in nothing[:2]] == [("None", "Nuts", "Fruit"), ("NA", "EU")]
    marks = FAULTS / "12_graphviz_labels.csv"
    assert cells(read(open_source(marks)).columns) == list(
        csv.reader(marks.read_text().splitlines())
    )


def test_describe(tmp_path, capsys):
    (file := tmp_path / "tennis.txt").write_text(BODY.replace(",", ";"))
    main(["describe", str(file), "--target", "5", "--ignore", "2", "--format", "json"])
    out, notes = capsys.readouterr()
    about = json.loads(out)
    assert (about["rows"], about["class_counts"]) == (14, {"Weak": 8, "Strong": 6})
    assert about["attributes"] == ["Column 3", "Column 4", "Column 6"]
    assert "no header row" in notes


def test_a_question_gives_its_answers_as_switches(tmp_path, capsys):
    (file := tmp_path / "kg.csv").write_text("net kg,c\n1.5,x\n2.5,y\n3.5,x\nlots,y\n5.5,x\n")
    assert main(["describe", str(file)])
    assert "--numeric 'net kg'" in capsys.readouterr().err


def test_a_source_never_reaches_a_file():
    with pytest.raises(UserError, match="no bundled dataset"):
        read(Source("../datasets/play_tennis"))


def test_limits(monkeypatch):
    with pytest.raises(UserError, match="limit is 2,000,000"):
        reading("a,b\n" + "0,1\n" * (limits.MAX_ROWS + 1))
    with pytest.raises(UserError, match="5,001 columns"):
        reading(("0," * limits.MAX_COLUMNS + "0\n") * 3)
    monkeypatch.setattr(limits, "MAX_BYTES", limits.MEGABYTE)
    with pytest.raises(UserError, match="limit is 1 MB"):
        reading(b"x" * (limits.MEGABYTE + 1))


def test_a_data_frame():
    size = pd.Categorical(["big", "small", "big"], ["small", "medium", "big"])
    frame = pd.DataFrame(
        {"size": size, "kg": [1.5, None, 2], "legs": [2, 4, 2], 0: [True, False, True]}
    )
    size, kg, legs, target = read(frame).columns
    assert size.values == ("small", "medium", "big")
    assert (kg.numeric, texts(kg)) == (True, ["1.5", "?", "2"])
    assert (legs.values, target.values) == (("2", "4"), ("True", "False"))
    assert column_of("legs", frame["legs"]).numeric


@pytest.mark.parametrize(
    "text",
    [
        "Outlook,Temperature,Humidity,Wind\nRain,Hot,High,Weak\n",
        "wind;humidity;temperature;outlook;PlayTennis\nweak;High;Hot;RAIN;\n",
        "Rain,Hot,High,Weak",
        "Rain,Hot,High,Weak,\n",
        "D15 Rain Hot High Weak",
        "Yes,Rain,Hot,High,Weak\n",
    ],
)
def test_a_row_to_classify(text):
    columns = read_new_rows(Source("new", text.encode()), reading(TENNIS).dataset).columns
    row = {column.name: texts(column) for column in columns}
    assert [row[name] for name in ROWS[0][1:5]] == [["Rain"], ["Hot"], ["High"], ["Weak"]]


def test_a_test_set_takes_the_training_types():
    training = reading("kg,legs,c\n1.5,2,a\n2.5,4,b\n3.5,2,a\n").dataset
    kg, legs = read_new_rows(Source("new", b"kg,legs\n1,4.0\n2,NA\n"), training).columns
    assert (kg.numeric, texts(legs)) == (True, ["4", "?"])
    with pytest.raises(UserError, match="row 1 has “heavy”"):
        read_new_rows(Source("new", b"kg,legs\nheavy,4\n"), training)


def test_downloads_read_back_and_hold_no_formula():
    values = ["=1+1", "+", "-", "@x", "'=y", "-1", 'a "b", c', "two\nlines", "é", "c\\"]
    rows = [["=name", "class"], *([value, "ab"[n % 2]] for n, value in enumerate(values * 2))]
    content = csv_of_rows(rows)
    written = [row[0] for row in csv.reader(io.StringIO(content.decode("utf-8-sig")))]
    assert [text for text in written if text[0] in "=+-@"] == ["-1", "-1"]
    assert cells(reading(content).columns) == rows
    assert csv_of_columns(reading(content).columns) == content


@pytest.mark.parametrize("seed", range(25))
def test_large_files_read_as_small_ones_do(seed, monkeypatch):
    chance = random.Random(seed)
    rare = chance.choice(["", "NA", "?", " 7", "n/a", '"1"', "x", "inf"])

    def row(n):
        number = rare if n == 250 else f"{chance.gauss(0, 9):.2f}"
        word = chance.choice(["sun", "sun", "Sun", " rain", "NA", "", '"a b"', "é"])
        return [f"r{n}", word, str(chance.randrange(3)), number, chance.choice("pq")]

    rows = [["id", "sky", "code", "size", "c"], *map(row, range(300))]
    rows.insert(280, chance.choice([[""], [""] * 5, ["r", "sun", "1", "2", ""]]))
    text = chance.choice(["", "A title\n\n"]) + lines(chance.choice(",;\t").join, rows)
    content = text.replace("\n", chance.choice(["\n", "\r\n"])).encode(
        chance.choice(["utf-8", "utf-8-sig"])
    )

    def outcome():
        try:
            result = reading(content)
        except Question as question:
            return str(question)
        return cells(result.columns), [column.values for column in result.columns], result.notes

    small, results, read_columns = outcome(), [], large_text.read_columns
    monkeypatch.setattr(delimited, "LARGE", 0)
    monkeypatch.setattr(
        large_text, "read_columns", lambda *a: results.append(read_columns(*a)) or results[0]
    )
    assert outcome() == small
    assert results[0] is not None
