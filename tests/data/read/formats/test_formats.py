"""Workbooks, ARFF, Orange and MATLAB files, and the promise that any bytes get an answer."""

import io
import random
import struct
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from scipy.io import savemat

from id3core.data import limits
from id3core.data.read.formats import c45
from id3core.data.read.matching import read_new_rows
from id3core.data.read.reader import open_source, read
from id3core.data.source import ReadOptions, Source
from id3core.errors import UserError

FILES = Path(__file__).parents[3] / "fixtures" / "reading"
ARFF = b"""% A comment
@RELATION my weather
@attribute 'the sky'\t{rain, 'light fog', sun}
@attribute count INTEGER
@attribute play{no,maybe,yes}
@data
sun,1,yes
'light fog',?,no
{1 2.5, 2 yes}
"""
ORANGE = b"play\tname\tlegs\tsize\nd\tstring\tc\tsmall very\\ big\nclass\tmeta\n"
ORANGE += b"no\tx\t2\tvery big\nyes\tx\t4\n"
SHEET = [["range", "windy", "code", "play"], ["10-14", True, "007", 1], ["5-9", False, "012", 0]]


def reading(content, **options):
    return read(Source("any.name", content), ReadOptions(**options))


def table(result):
    rows = range(len(result.dataset))
    return {column.name: [column.text(row) for row in rows] for column in result.columns}


def xlsx(merge=None, **sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        if merge:
            sheet.merge_cells(merge)
    book.save(out)
    return out.getvalue()


def ods(rows, more=""):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(
        f"<table:table-row>{''.join(map(cell.format, r))}</table:table-row>" for r in rows
    )
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        file.writestr("content.xml", f'<table:table table:name="One">{body}{more}</table:table>')
    return out.getvalue()


def mat(version="5", **variables):
    out = io.BytesIO()
    savemat(out, variables, format=version, do_compression=True)
    return out.getvalue()


def test_arff():
    result = reading(ARFF)
    assert table(result) == {
        "the sky": ["sun", "light fog", "rain"],
        "count": ["1", "?", "2.5"],
        "play": ["yes", "no", "yes"],
    }
    assert [c.values for c in result.columns] == [("rain", "light fog", "sun"), None, ("no", "yes")]


def test_arff_names_the_bad_line():
    with pytest.raises(UserError, match=r"Line 7 has a value that .* not declare: “snow,1,yes”"):
        reading(ARFF.replace(b"sun,1", b"snow,1"))


def test_orange():
    dataset = reading(ORANGE).dataset
    legs, size = dataset.attributes
    assert (dataset.target.name, legs.numeric) == ("play", True)
    assert (size.values, size.cells.tolist()) == (("small", "very big"), [1, -1])


def test_a_workbook_shows_cells_as_the_spreadsheet_does():
    content = xlsx(Notes=[["Made in May"]], Data=[["Weather"], [], *([None, *r] for r in SHEET)])
    assert table(reading(content)) == {
        "range": ["10-14", "5-9"],
        "windy": ["TRUE", "FALSE"],
        "code": ["007", "012"],
        "play": ["1", "0"],
    }


def test_choosing_a_sheet():
    content = xlsx(Train=SHEET, Test=SHEET[:2])
    assert reading(content).form.sheet == "Train"
    assert len(reading(content, sheet="test").dataset) == 1
    with pytest.raises(UserError, match=r"no sheet “Other”. The sheets are .*Train and Test"):
        reading(content, sheet="Other")


def test_a_merged_cell_counts_in_each_row():
    assert table(reading(xlsx(merge="D2:D3", Data=SHEET)))["play"] == ["1", "1"]


def test_ods():
    content = ods([["sky", "play"], ["sun", "yes"], ["rain", "no"]])
    assert table(reading(content)) == {"sky": ["sun", "rain"], "play": ["yes", "no"]}


def test_a_workbook_is_measured_unpacked(monkeypatch):
    content = xlsx(Data=SHEET * 200)
    monkeypatch.setattr(limits, "MAX_BYTES", 2 * len(content))
    with pytest.raises(UserError, match="Unpacked"):
        reading(content)


@pytest.mark.parametrize("turn", [np.asarray, np.transpose])
def test_matlab(turn):
    labels = np.array(["cat", "dog", "cat"], object)
    content = mat(x=turn([[1, 0.5], [0, 1.5], [1, 2.5]]), y=labels)
    expected = {"x1": ["1", "0", "1"], "x2": ["0.5", "1.5", "2.5"], "y": ["cat", "dog", "cat"]}
    assert table(reading(content)) == expected


def test_matlab_refusals():
    with pytest.raises(UserError, match="which of a and b"):
        reading(mat(x=np.eye(3), a=[1, 2, 1], b=[0, 1, 1]))
    with pytest.raises(UserError, match="damaged"):
        reading(mat(x=np.eye(3))[:150])


def test_matlab_version_4():
    expected = {"x1": ["1", "0", "1"], "x2": ["0.5", "1.5", "2.5"], "y": ["1", "2", "1"]}
    assert table(reading(mat("4", x=[[1, 0.5], [0, 1.5], [1, 2.5]], y=[1, 2, 1]))) == expected
    big_endian = struct.pack(">5i2s6d", 1000, 3, 2, 0, 2, b"x", 1, 0, 1, 0.5, 1.5, 2.5)
    assert table(reading(big_endian))["x2"] == expected["x2"]


def test_c45_names():
    result = read(open_source(FILES / "pods.data"))
    assert list(table(result)) == ["skin", "stem", "class"]
    names = b"| pods\nno, yes.\nid: ignore.\nskin: green,\n  gold. | two\nlegs: continuous.\n"
    data = Source("p.data", b"a,gold,2,yes.\nb, green ,?,no // late\n")
    dataset = read(c45.with_names(data, Source("p.names", names))).dataset
    assert [c.values for c in (*dataset.attributes, dataset.target)] == [
        ("green", "gold"),
        None,
        ("no", "yes"),
    ]


def test_a_names_file_that_is_prose_is_passed_over(tmp_path):
    (tmp_path / "p.names").write_text("1. Title: Pods\n\n2. Sources: a garden\n")
    (tmp_path / "p.data").write_bytes((FILES / "pods.data").read_bytes())
    assert read(open_source(tmp_path / "p.data")).form.format == "text"


@pytest.mark.parametrize(
    "content",
    [
        (FILES / "records.json").read_bytes(),
        b"```json\n" + (FILES / "records.json").read_bytes() + b"\n```",
        b'{"skin":"gold","ripe":true}\n{"ripe":false,"skin":"green"}\n{"skin":"gold","ripe":true}',
        b'{"skin":["gold","green","gold"],"ripe":[true,false,true]}',
        b'{"skin":{"0":"gold","1":"green","2":"gold"},"ripe":{"0":true,"1":false,"2":true}}',
    ],
)
def test_json(content):
    assert table(reading(content)) == {
        "skin": ["gold", "green", "gold"],
        "ripe": ["true", "false", "true"],
    }


def test_arff_with_any_gap_and_comments():
    assert table(read(open_source(FILES / "tabs_and_comment.arff"))) == {
        "grams": ["12", "7", "9"],
        "skin": ["gold", "green", "gold"],
        "ripe": ["yes", "no", "yes"],
    }
    content = b"@relation r\n@attribute a string\n@attribute c {p}\n@data\n'5% {2}' , p\n"
    assert table(reading(content))["a"] == ["5% {2}"]


def test_orange_header_in_a_csv():
    result = reading(ORANGE.replace(b"\t", b",").replace(b",4\n", b",~\n"))
    assert (result.dataset.target.name, table(result)["legs"]) == ("play", ["2", "?"])


def test_a_stray_cell_is_named():
    with pytest.raises(UserError, match="XFD5000"):
        read(open_source(FILES / "stray_cell.xlsx"))
    assert len(read(open_source(FILES / "stray_cell_other_sheet.xlsx")).dataset) == 12
    result = reading(xlsx(Data=[*SHEET, [], {"XFD": "x"}]))
    assert table(result) == table(reading(xlsx(Data=SHEET)))
    assert "XFD5," in result.notes[0].text


def test_no_small_file_unpacks_to_gigabytes():
    far = (
        '<table:table-row table:number-rows-repeated="5000"><table:table-cell/></table:table-row>'
        '<table:table-row><table:table-cell table:number-columns-repeated="16000"/>'
        '<table:table-cell office:value-type="float" office:value="1"/></table:table-row>'
    )
    attributes = "".join(f"@attribute a{n} numeric\n" for n in range(5000))
    for content in [
        ods([["sky", "play"], ["sun", "yes"]], far),
        f"@relation r\n{attributes}@data\n".encode() + b"{1 1}\n" * 19_000,
        b"a\t" * 4000 + b"c\nd\nclass\n" + b"x\n" * 20_000,
        b"\n".join(b'{"a%d": 1}' % n for n in range(4000)),
        b"@relation r\n@attribute a {%s}\n@data\n" % (b"x" * 100_000) + b"{}\n" * 5000,
        mat(x=np.zeros((20_000, 1000), np.int8)),
    ]:
        with pytest.raises(UserError, match=r"limit|MB of memory"):
            reading(content)


TEXT = b'id;sky;"k g";play\n1;sun;1,5;yes\n2;rain;NA;no\n3;Sun;2,5;yes\n4;;3;no\n'
PIECES = [*(bytes([byte]) for byte in b",;\t |\"'\n\r?.-e019{}%@#\\\0\xff"), "é".encode(), b"inf"]
CHOICES = [
    {},
    {},
    {"header": False},
    {"header": True},
    {"target": "1"},
    {"numeric": ("2",)},
    {"all_categorical": True},
    {"decimal": ","},
    {"separator": "spaces"},
    {"encoding": "utf-16"},
    {"weight": "1"},
    {"join_values": (2,), "join_names": (2,)},
    {"validation_rows": (1,)},
]


@pytest.mark.parametrize("seed", range(6))
def test_any_bytes_give_a_dataset_or_a_clear_error(seed):
    chance = random.Random(seed)
    training = reading(TEXT).dataset
    starts = [
        b"",
        TEXT,
        TEXT + TEXT[18:] * 4,
        TEXT.replace(b";", b" "),
        ARFF,
        ORANGE,
        b'[{"a": 1, "b": "x"}, {"a": 2.5, "b": null}, {"a": 3, "b": true}]',
        b"Day Sky Credit Rating Play\nD1 Very Hot Fair No\nD2 Cool Good Yes\nD3 Very Hot Good No\n",
        b"| C4.5 names\na, b.\nx: continuous.\n| C4.5 data\n1,a\n2,b.\n",
    ]
    if seed == 0:  # each reading of it takes a process
        starts.append(xlsx(A=SHEET))
    for _ in range(100):
        content = bytearray(chance.choice(starts))
        for _ in range(chance.choice([1, 3, 30])):
            at = chance.randint(0, len(content))
            piece = chance.choice(PIECES) if chance.random() < 0.9 else chance.randbytes(3)
            content[at : at + chance.choice([0, 0, 1, 9])] = piece
        source, options = Source("x", bytes(content)), ReadOptions(**chance.choice(CHOICES))
        try:
            dataset = read(source, options).dataset
            assert dataset.attributes
            target = dataset.target
            assert np.isfinite(target.cells).all() if target.numeric else dataset.class_counts.all()
            for column in dataset.attributes:
                assert len(column.cells) == len(dataset) > 0
                assert not np.isinf(column.cells).any()
                assert column.numeric or column.cells.max() < len(set(column.domain)) == len(
                    column.domain
                )
        except UserError as error:
            assert str(error).endswith((".", "?"))
        try:
            assert (
                len(
                    {
                        len(column.cells)
                        for column in read_new_rows(source, training, options).columns
                    }
                )
                == 1
            )
        except UserError as error:
            assert str(error).endswith((".", "?"))
