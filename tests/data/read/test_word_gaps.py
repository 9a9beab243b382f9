"""Clicks between the words of a pasted table reach any table, and so does `--join`."""

import json
import random

import pytest

import id3core
from id3core.cli import main
from id3core.data.notes import Question
from id3core.data.read.phrases import joined_gaps
from id3core.data.read.reader import open_source, read
from id3core.data.read.typed_lines import typed_lines
from id3core.data.read.word_gaps import after_click, word_lines
from id3core.data.source import ReadOptions, Source
from id3core.errors import UserError
from tests.data.read.test_guesses import FILES, opened
from tests.data.read.test_reader import TENNIS, cells, reading

JOBS = ["Part time", "Full time", "Unemployed", "Full time", "Unemployed", "Part time"]
JOBS += ["Unemployed", "Full time"]


class Paste:
    def __init__(self, source, **options):
        self.source = source if isinstance(source, Source) else Source("paste", source.encode())
        self.options = ReadOptions(**options)

    @property
    def lines(self):
        return word_lines(typed_lines(self.source, self.options), self.options)

    def click(self, line, gap, join=True, reach="words"):
        self.options = after_click(self.lines, self.options, line, gap, join, reach)
        return self

    @property
    def table(self):
        return cells(read(self.source, self.options).columns)


def test_a_join_carries_to_the_same_words_in_other_rows():
    paste = Paste(open_source(FILES / "paste_two_joins.txt")).click(2, 2).click(3, 2)
    with pytest.raises(Question, match=r"Very \| good"):
        read(paste.source, paste.options)
    assert [row[1] for row in paste.click(4, 4).table[1:]] == JOBS
    assert paste.options == ReadOptions(join=("Part time", "Full time", "Very good"))


def test_any_header_can_be_made():
    paste = Paste(open_source(FILES / "paste_long_header.txt"))
    assert paste.click(1, 3).click(1, 5).click(1, 7).click(2, 3).table[:2] == [
        ["Grade", "Attendance", "Practical Knowledge", "Communication Skills", "Job Offer"],
        ["High", "Yes", "Very good", "Good", "Yes"],
    ]


def test_the_command_line_and_python_reach_the_same_table(capsys):
    file, phrases = FILES / "paste_two_joins.txt", ["Part time", "Full time", "Very good"]
    assert main(["describe", str(file)])
    assert "--join 'TWO WORDS'" in capsys.readouterr().err
    assert not main(["describe", str(file), "--format=json", *(f"--join={p}" for p in phrases)])
    assert json.loads(capsys.readouterr().out)["first_row"][:2] == ["Young", "Part time"]
    job = id3core.load(file, join=phrases).attributes[1]
    assert [job.text(row) for row in range(8)] == JOBS


@pytest.mark.parametrize("separator", " ,")
def test_a_test_set_takes_the_same_joins(separator, tmp_path):
    rows = [["Age", "Job", "House", "Credit", "Loan"], ["Old", "Part time", "No", "Fair", "No"]]
    (test := tmp_path / "test.txt").write_text("\n".join(map(separator.join, [*rows, rows[1]])))
    phrases = ["Part time", "Full time", "Very good"]
    assert id3core.evaluate(FILES / "paste_two_joins.txt", test, join=phrases).accuracy == 1


def test_joins_that_were_stored_by_position_are_read_and_can_be_clicked():
    paste = Paste(open_source(FILES / "paste_two_joins.txt"), join_values=(2, 4))
    assert [row[1] for row in paste.table[1:]] == JOBS
    assert [row[1] for row in paste.click(2, 2, join=False).click(2, 2).table[1:]] == JOBS
    assert not paste.options.join_values


def test_the_readers_own_joins_stay_until_they_are_clicked():
    paste = Paste(open_source(FILES / "paste_two_word_header.txt"))
    assert paste.lines[0].cells == ["Tid", "Refund", "Marital Status", "Taxable Income", "Cheat"]
    assert paste.click(1, 3, join=False).click(1, 2).table[0] == [
        *("Tid", "Refund Marital", "Status", "Taxable Income", "Cheat")
    ]


def test_separating_the_last_join_does_not_bring_the_guess_back():
    paste = Paste("Sky Wind Play\n" + "Sun Very High No\nRain Low Yes\nSun Low Yes\n" * 2)
    assert paste.click(2, 2, join=False).lines[1].cells == ["Sun", "Very", "High", "No"]


def test_words_that_belong_together_in_one_row_only():
    paste = Paste("Class Pay Buys\nMiddle High Low no\nMiddle High yes\nLow Low no\nLow High no")
    assert paste.click(2, 1, reach="row").table[1:3] == [
        ["Middle High", "Low", "no"],
        ["Middle", "High", "yes"],
    ]


def test_two_columns_are_joined_in_every_row_at_once():
    rows = ["dark red big yes", "pale blue big no", "dark blue small yes", "pale red small no"]
    paste = Paste("\n".join(["Colour Shoe Fit Buy", *rows]))
    table = paste.click(2, 1, reach="column").click(1, 2).table
    assert (table[0], table[4]) == (["Colour", "Shoe Fit", "Buy"], ["pale red", "small", "no"])
    assert paste.click(3, 1, join=False, reach="column").lines[4].cells == rows[3].split()


def test_titles_captions_and_a_broken_header():
    body = "New York big yes\nRome big no\nSan Remo small yes\nPisa small no\nBari big no\n"
    paste = Paste(f"Table 2: Cities to see\nCity Size Visit\n{body}Source: a guide")
    assert [line.number for line in paste.lines if line.skipped] == [1, 8]
    assert len(paste.click(3, 1).click(5, 1).table) == 6
    broken = Paste(TENNIS.replace(",", " ").replace("Day Outlook ", "Day\nThe Sky\n"))
    assert broken.click(3, 2).table[0][:3] == ["Day", "The Sky", "Temperature"]


def test_a_click_is_the_same_the_second_time_and_a_stale_one_is_refused():
    paste = Paste(open_source(FILES / "paste_two_joins.txt"))
    once = paste.click(2, 2).options
    assert paste.click(2, 2).options == once
    for line, gap in ((40, 1), (2, 6), (2, 0)):
        with pytest.raises(UserError, match="no longer in the table"):
            paste.click(line, gap)


def test_words_are_joined_only_between_spaces():
    with pytest.raises(UserError, match="has spaces between its cells"):
        reading(TENNIS, join=("Very High",))
    with pytest.raises(UserError, match="not both"):
        opened("paste_two_joins.txt", join=("Part time",), join_values=(4,))


@pytest.mark.parametrize("seed", range(12))
def test_clicks_reach_any_table_even_where_values_share_their_words(seed):
    chance = random.Random(seed)

    def value(words):
        return " ".join(chance.choices(words, k=chance.choice([1, 1, 2, 3])))

    header = [f"{value(['Of', 'The'])} N{n}".removeprefix("Of ") for n in range(4)]
    rows = [header, *([f"r{n}", value("ab"), value("abc"), chance.choice("uv")] for n in range(7))]
    paste = Paste("\n".join(map(" ".join, rows)), header=True, range="1:8")
    for reach in ("words", "row"):  # first with the carry, and then correcting what it spoiled
        for number, row in enumerate(rows, 1):
            wanted = joined_gaps(row)
            for gap in sorted(wanted ^ joined_gaps(paste.lines[number - 1].cells)):
                paste.click(number, gap, gap in wanted, reach)
    assert paste.table == rows
