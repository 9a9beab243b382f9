"""A file that cannot be read opens in the editor as a table to correct, or not at all."""

import pytest

from id3core.data.read.reader import open_source, read
from id3core.data.read.typed_lines import typed_lines
from id3core.data.repair import repair_of
from id3core.data.source import ReadOptions, Source
from id3core.errors import UserError
from tests.data.read.test_guesses import FILES
from tests.data.read.test_reader import ROWS, TENNIS, cells

DAYS = [row[1:] for row in ROWS[1:]]


def repair(source):
    source = source if isinstance(source, Source) else Source("t.csv", source)
    with pytest.raises(UserError):
        read(source)
    typed = typed_lines(source, ReadOptions())
    return typed and repair_of(typed, ReadOptions())


def reading_of(grid):
    return read(Source("t.csv", grid.content), grid.options)


def test_a_doubled_comma():
    found = repair(open_source(FILES / "doubled_comma.csv"))
    assert found.advice.startswith("Row 6 has too many cells.")
    corrected = found.grid.with_cells(5, 2, [["Normal", "Strong", "No", ""]])
    for grid in (corrected, corrected.without_column(5)):
        dataset = reading_of(grid).dataset
        table = cells([*dataset.attributes, dataset.target])
        assert table == [["Outlook", "Temp", "Humidity", "Wind", "Play"], *DAYS]


def test_a_quotation_mark_that_is_not_closed():
    found = repair(open_source(FILES / "unclosed_quote.csv"))
    assert cells(reading_of(found.grid).columns)[1:] == DAYS


def test_short_and_long_rows_under_a_title():
    found = repair(b"My pets\n\na;y\np;u\nq\np;u;v\nq;v\np;u\n")
    assert found.grid.names == ("a", "y", "Extra 1")
    assert found.grid.rows[:3] == (("p", "u", ""), ("q", "", ""), ("p", "u", "v"))
    assert found.advice.startswith("Row 3 has too many cells. Row 2 has too few cells.")


def test_a_value_on_two_lines_stays_one_value():
    found = repair(b'a,b,y\n"two\nlines",r,u\np,s\nq,r,v\n')
    assert found.grid.rows[0] == ("two\nlines", "r", "u")


def test_a_table_with_no_header_keeps_its_first_row():
    found = repair("\n".join([*map(",".join, DAYS), "Rain,Hot"]).encode())
    assert (found.grid.names[0], list(found.grid.rows[0])) == ("Column 1", DAYS[0])


def test_a_pasted_row_with_a_word_missing():
    found = repair(TENNIS.replace(",", " ").replace("D3 Overcast", "D3").encode())
    assert (list(found.grid.names), len(found.grid.rows)) == (ROWS[0], 14)
    assert found.advice.startswith("Row 3 has too few cells.")


@pytest.mark.parametrize(
    "content",
    [
        b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n",
        b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
        b"@relation r\n@attribute a {p,q}\n@atribute y {u,v}\n@data\np,u\nq,v\n",
        b'[{"a": "p", "y": "u"},\n{"a": "q", "y": }]',
        b"<html><table><tr><td>a, b</td></tr>\n<tr><td>c, d</td></tr></table></html>",
        b"a\ty\nd\td\n\tclass\np\tu\tv\n",
        b'{"format": "id3lab-work", "version": 1,\n"tables": [], "own": false}',
        b"play\nyes\nno\n",
        b"a,b,y\n",
        b"",
    ],
    ids=["PDF", "PNG", "ARFF", "JSON", "HTML", "Orange", "work", "one column", "no rows", "empty"],
)
def test_the_editor_is_not_offered(content):
    assert repair(content) is None
