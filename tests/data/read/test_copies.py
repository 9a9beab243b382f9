"""A table as it comes from code, a PDF or a document gives the clean table, or a warning."""

import json
import re

import pytest

from id3core.data.notes import Question
from id3core.data.read.detect import cells_in
from id3core.data.read.matching import read_new_rows
from id3core.data.source import ReadOptions, Source
from id3core.errors import UserError
from tests.data.read.test_reader import ROWS, TENNIS, cells, first_column, lines, reading

SPACED = TENNIS.replace(",", " ")
RECORDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
COPIES = {
    "a cell to a line": TENNIS.replace(",", "\n\n"),
    "one line": SPACED.replace("\n", " "),
    "Python lists": "data = [\n" + lines(lambda row: f"    {row},") + "]",
    "JSON rows": json.dumps(ROWS),
    "indented JSON rows": json.dumps(ROWS, indent=2),
    "JSON with more beside it": json.dumps({"features": ["Wind"], "data": RECORDS}),
    "LaTeX": "\\begin{tabular}{ll}\n\\hline\n"
    + lines(lambda row: " & ".join(f"\\textbf{{{cell}}}" for cell in row) + r" \\ \hline")
    + "\\end{tabular}",
    "drawn lines": "┌──┬──┐\n" + lines(lambda row: f"│ {' │ '.join(row)} │") + "└──┴──┘",
    "rows in quotes": lines(lambda row: f'"{",".join(row)}"'),
    "closing semicolons": SPACED.replace("\n", ";\n"),
    "arrows": lines(lambda row: f"{', '.join(row[:-1])} -> {row[-1]}"),
    "colons": lines(lambda row: f"{','.join(row[:-1])}:{row[-1]}"),
    "colons under a plain header": re.sub(",(Yes|No)\n", r": \1\n", TENNIS),
    "full-width commas": TENNIS.replace(",", "，"),
    "a broken header": SPACED.replace(" ", "\n", 2),
    "questions below": SPACED + "(a) What is the entropy of this set?\nb. Which one is the root?",
    "a title and a short rule": "Weather\n\n"
    + TENNIS.replace(",", " | ").replace("\n", "\n" + " | ".join([":-:"] * 6) + "\n", 1),
}


@pytest.mark.parametrize("name", COPIES)
def test_a_copy_gives_the_clean_table(name):
    assert cells(reading(COPIES[name]).columns) == ROWS


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (TENNIS + "All,,,,,9 and 5", "Only one row has the class “9 and 5”"),
        (TENNIS + "Of,A,B,C,D,Entropy\nRain,3,2,5,0,0.97", "Only the last 2 rows"),
        (TENNIS + "D15,Rain,Hot,High,Weak,???", "“???” is read as a value"),
        (TENNIS.replace("Yes\n", "Y\n", 3), "“Y” may be a typo for “Yes”"),
        (TENNIS.replace("Yes\n", "Yes.\n", 4), "“Yes.” may be a typo for “Yes”"),
        (TENNIS.replace("Hot", "20–30", 1).replace("Hot", "20-30"), "“20–30” may be a typo"),
        (TENNIS + "Test,,,,,\n" + lines(",".join, ROWS[:2]), "only cells A1:F15 are read"),
        (lines(",".join, zip(*ROWS, strict=True)), "transpose"),
        ("a,y,a,y\n" + "p,u,q,v\nq,v,p,u\n" * 3, "two halves"),
        ("a,b,y\np,r,u\n,s,v\n,r,u\nq,s,v\n,r,u\n,s,u", "merged cells"),
        ("u,p,r\nu,q,s\n" * 150 + "v,q,r\n" * 9, "The class is Column 3"),
        ("Clase,a,b\n" + "u,p,r\nv,q,s\n" * 3, "If you meant “Clase”"),
        ("Ref,a,y\n" + lines(lambda n: f"{n * 5 % 13}.5,p,{n % 2}", range(12)), "if it is an ID"),
    ],
)
def test_a_doubtful_table_is_not_read_in_silence(text, warning):
    assert any(warning in note.text for note in reading(text).guesses)


def test_amounts_with_one_unit_are_numbers():
    weights = [70, 60, 55.5, 80, 90, 65, 70]
    found = first_column(*(f"{weight} kg" for weight in weights))
    assert found.columns[0].cells.tolist() == weights
    new = read_new_rows(Source("new.csv", b"v\n62 kg\n"), found.dataset)
    assert new.columns[0].cells.tolist() == [62]
    assert not first_column("1 m", "80 cm", "2 m", "3 m", "4 m", "5 m", "1 m").columns[0].numeric


def test_ranges_keep_their_words_together():
    found = reading("Debt Pay Risk\n" + "low $0 to $9k high\nhigh over $9k low\n" * 3)
    assert found.dataset.attributes[1].values == ("$0 to $9k", "over $9k")


def test_a_key_that_the_first_record_lacks_is_not_the_class():
    records = [{"b": "r", "y": "u"}, {"a": "p", "b": "s", "y": "v"}]
    assert reading(json.dumps(records)).dataset.target.name == "y"


def test_what_only_looks_like_a_copy_is_left_alone():
    ranges = reading("a,y\n" + "[0-5),[1-2)\n[5-9),[2-3)\n" * 3)
    assert ranges.dataset.classes == ("[1-2)", "[2-3)")
    assert reading("p,9:30\nq,10:15\n" * 3).dataset.classes == ("9:30", "10:15")
    assert reading("a,odds\n" + "p,3:1\nq,2:1\n" * 3).dataset.classes == ("3:1", "2:1")
    students = "\n".join(["Name", "Ann", *(f"Student {n}" for n in "123"), "Bo", "Bo", "Bo"])
    assert len(cells_in(Source("class.txt", students.encode()), ReadOptions()).fields) == 1


def test_an_unnamed_class_is_the_first_answer():
    with pytest.raises(Question) as asked:
        reading(lines(lambda row: " ".join(row[1:])).replace(f" {ROWS[0][-1]}", ""))
    assert next(iter(asked.value.answers.values())).unnamed_column == "last"


def test_a_misspelled_declaration_is_blamed():
    arff = "@relation r\n@attribute a {p,q}\n@attribute y {u,v}\n@inputs a\n@data\np,u\nq,v\n"
    assert len(reading(arff).dataset) == 2
    with pytest.raises(UserError, match="Line 3 is not valid ARFF"):
        reading(arff.replace("@attribute y", "@atribute y"))
