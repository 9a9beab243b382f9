"""Tables in text: CSV and its kin, Markdown, and what a spreadsheet or a PDF pastes."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Self

from id3core.data import limits
from id3core.data.dataset import Dataset
from id3core.data.notes import Account, Kind
from id3core.data.read.blocks import table_range
from id3core.data.read.cell_range import CellRange
from id3core.data.read.cells import Cells, Form, Line, Row, filled, text_columns
from id3core.data.read.formats import large_text, orange
from id3core.data.read.layout import TOP_ROWS, Layout, is_footer, layout_of, ragged
from id3core.data.read.numerals import is_number
from id3core.data.read.top_rows import usual_width
from id3core.data.source import SEPARATORS, SPACES, ReadOptions
from id3core.errors import UserError
from id3core.words import quoted

LARGE = 200_000  # bytes from which Arrow's parser pays for itself
_RULE = re.compile(r"[-=+:|\s]*(---|===)[-=+:|\s]*")
_SHORT_RULE = re.compile(r"\|?(\s*:?-+:?\s*\|)+(\s*:?-+:?)?")
_SAMPLE = 300_000  # characters from which the separator is judged
_EMPHASIS = re.compile(
    r"(?:^|(?<=\|)) *(\*\*\*?|__|[*_`])([^|*_`\s](?:[^|*`]{0,200}?))\1 *(?=\||$)"
)
_FENCE = ("```", "~~~")


def lines_of(content: bytes, encoding: str) -> Iterator[str]:
    """Decoded a piece at a time, since the text of a large file may take four times its bytes."""
    text = io.TextIOWrapper(io.BytesIO(content), encoding)
    while line := text.readline(limits.MAX_LINE + 1):
        if len(line) > limits.MAX_LINE:
            raise UserError(f"A line is over the limit of {limits.MAX_LINE:,} characters.")
        yield line


def count_lines(content: bytes) -> int:
    return (content.count(b"\n") or content.count(b"\r")) + (not content.endswith((b"\n", b"\r")))


def _rows(lines: Iterable[str], separator: str) -> Iterator[Line]:
    """The rows that are not blank."""
    mark = SEPARATORS.get(separator, separator)
    lines = ("" if line.startswith(_FENCE) else line.lstrip("\ufeff") for line in lines)
    if mark in ("|", " ") or len(mark) > 1:
        lines = _without_rules(lines)
    if mark == "|":
        lines = (_markdown_row(line) for line in lines)
    elif mark == " ":
        lines = (line.replace("\t", " ").replace("\xa0", " ") for line in lines)
    elif len(mark) > 1:
        lines = (re.sub(mark, "\t", line) for line in lines)
    reader = csv.reader(lines, delimiter=mark if len(mark) == 1 else "\t", skipinitialspace=True)
    return ((reader.line_num, row) for row in reader if any(map(str.strip, row)))


def _split(lines: Iterable[str], separator: str) -> list[Row]:
    return [row for _, row in _rows(lines, separator)]


def _without_rules(lines: Iterable[str]) -> Iterator[str]:
    """Blank out ruled lines. |-|-| is one only under a header, since further down it is data."""
    rows = 0
    for line in map(str.strip, lines):
        rule = _RULE.fullmatch(line[:500]) or (
            (rows == 1 or ":-" in line) and _SHORT_RULE.fullmatch(line[:500])
        )
        rows += bool(line)
        yield "" if rule else line


def _sample(lines: Iterable[str]) -> list[str]:
    sample, size = [], 0
    for line in islice(filter(str.strip, lines), TOP_ROWS // 2):
        sample.append(line)
        if (size := size + len(line)) > _SAMPLE and len(sample) > 3:
            break
    return sample


def _markdown_row(line: str) -> str:
    """A Markdown row as CSV would quote it. A line with no bar in front is left as it is."""
    if not line.startswith("|"):
        return line
    cells = re.split(r"(?<!\\)\|", line[1:].removesuffix("|"))
    return "|".join('"' + cell.replace(r"\|", "|").replace('"', '""') + '"' for cell in cells)


def _likeliest_separator(lines: Sequence[str]) -> str:
    """The separator that gives the most rows one width. Titles and stray lines only dilute it."""
    text = "".join(lines)
    # Spaces turn up inside values, and commas inside numbers, so both need a clear lead.
    decimal_commas = not re.search(r"(?<!\d),|,(?!\d)|,\d+,", text)
    weight = {"spaces": 0.6, "wide-spaces": 0.6, "comma": 0.5 if decimal_commas else 1}
    order = ["tab", "semicolon", "bar", "comma", "tabs", "spaces", "wide-spaces"]
    if ",\t" in text:
        order.insert(0, "comma")

    def score(separator: str) -> float:
        if "spaces" not in separator and SEPARATORS[separator][0] not in text:
            return 0
        try:
            rows = _split(lines, separator)
        except csv.Error:
            return 0
        width = usual_width(rows)
        share = sum(len(row) == width > 1 for row in rows) / max(len(rows), 1)
        return share * weight.get(separator, 1) if share > 0.5 or "spaces" not in separator else 0

    scores = {separator: score(separator) for separator in order}
    if any(scores.values()):
        return max(scores, key=scores.__getitem__)
    # Two-word values can leave no width in the majority.
    return "spaces" if all(len(line.split()) >= 3 for line in lines[1:] or [""]) else "comma"


def _has_wide_gaps(lines: Sequence[str]) -> bool:
    """Whether wider gaps separate the columns evenly, and single spaces only words."""
    words, cells = _split(lines, "spaces"), _split(lines, "wide-spaces")
    width = usual_width(cells)
    pairs = [cell.split() for row in cells for cell in row if " " in cell]
    even = sum(len(row) == width for row in cells) >= max(3, 0.8 * len(cells))
    numbers = any(sum(map(is_number, pair)) == len(pair) for pair in pairs)
    return even and not numbers and width < usual_width(words) <= 2 * width and width > 2


@dataclass(frozen=True)
class Text:
    """A text file, and how its lines are split into cells."""

    content: bytes
    encoding: str
    separator: str
    spaced: bool  # at every space, so that a value of two words is in two cells
    without_emphasis: bool

    @classmethod
    def of(cls, content: bytes, encoding: str, account: Account) -> Self:
        options = account.options
        chosen = CellRange(None) if options.range is None else CellRange.parse(options.range)
        numbered = enumerate(lines_of(content, encoding), 1)
        sample = _sample(line for number, line in numbered if chosen.has_row(number))
        separator = _separator(options, sample)
        if separator == "spaces" and not options.separator and _has_wide_gaps(sample):
            seen, done = "Some gaps are wider than one space", "only those separate the columns"
            if account.guess("joins", Kind.COLUMNS, seen, done):
                separator = "wide-spaces"
        limits.check_shape(0, usual_width(_split(sample, separator)))
        marked = SEPARATORS.get(separator, separator) == "|"
        marked = marked and any(map(_EMPHASIS.search, lines_of(content, encoding)))
        seen = "Some cells are marked as bold, italic or code"
        marked = marked and account.guess("markdown", Kind.SPELLING, seen, "the marks are dropped")
        # Whoever put quotes around some values put them around those with a space.
        spaced = separator == "spaces" and '"' not in "".join(sample)
        return cls(content, encoding, separator, spaced, marked)

    @property
    def mark(self) -> str:
        return SEPARATORS.get(self.separator, self.separator)

    def lines(self) -> Iterator[str]:
        lines = lines_of(self.content, self.encoding)
        return (_EMPHASIS.sub(r"\2", line) for line in lines) if self.without_emphasis else lines

    def rows(self) -> Iterator[Line]:
        return _rows(self.lines(), self.separator)

    def rows_one_to_a_line(self) -> Iterator[Line]:
        """For a file in which a quotation mark is not closed. That mark is dropped."""
        lines = (line.replace('"', "") if line.count('"') % 2 else line for line in self.lines())
        return _rows(lines, self.separator)

    def orange_header(self, account: Account) -> list[Row] | None:
        return orange.header_in(list(islice(self.lines(), 3)), self.mark, account)


def cells_in(content: bytes, encoding: str, account: Account, training: Dataset | None) -> Cells:
    options, line_count = account.options, count_lines(content)
    limits.check_shape(line_count - 1, 1)
    text = Text.of(content, encoding, account)
    mark, large = text.mark, len(content) > LARGE
    if header := text.orange_header(account):
        limits.check_shape(line_count - 3, len(header), len(content))
        first, lines = next(text.lines()), islice(text.lines(), 3, None)
        return orange.cells_in(header, lines, "\t" if "\t" in first else mark, encoding, account)

    chosen = table_range(text.rows(), account, spaced=text.spaced, new_rows=training is not None)

    def rows() -> Iterator[Line]:
        return chosen.cut(text.rows()) if chosen else text.rows()

    top = list(islice(rows(), TOP_ROWS))
    join = options.join if text.separator in SPACES else ()
    layout = layout_of(top, account, training, text.spaced, join)
    limits.check_shape(line_count - 1, layout.width)
    body = [row for _, row in top[layout.start :]]
    body = list(map(layout.joins.fitted, body)) if join else body
    body = [row for row in body if len(row) == layout.width]
    columns = None
    if large and len(top) == TOP_ROWS and not (layout.joins.values or join or chosen):
        skip = top[layout.start][0] - 1
        if types := large_text.column_types(body, options):
            columns = large_text.read_columns(
                content, encoding, mark, skip, line_count - skip, types
            )
    if columns is None:
        words = body if text.spaced else None
        even = _even(islice(rows(), layout.start, None), layout, mark[0], words, account)
        columns = text_columns(even, layout.width)
    form = Form("text", encoding, text.separator, range=str(chosen) if chosen else None)
    return orange.flagged(layout.cells(columns, form), account)


def _has_markdown_table(lines: Sequence[str]) -> bool:
    """The ruled line under a header is sure evidence, however much prose is around the table."""
    return any(
        "|" in above and "|" in line and _RULE.fullmatch(line[:500])
        for above, line in pairwise(lines)
    )


def _separator(options: ReadOptions, sample: Sequence[str]) -> str:
    if not options.separator:
        if options.guesses("blocks") and _has_markdown_table(sample):
            return "bar"
        return _likeliest_separator(sample)
    names = {mark: name for name, mark in SEPARATORS.items()} | {r"\t": "tab", "space": "spaces"}
    name = names.get(options.separator, options.separator)
    if name not in SEPARATORS and (len(name) != 1 or name in '"\r\n\0'):
        raise UserError(f"The separator must be one character or one of {', '.join(SEPARATORS)}.")
    return name


def _even(
    rows: Iterable[Line], layout: Layout, mark: str, words: Sequence[Row] | None, account: Account
) -> Iterator[Row]:
    """The rows, all of one width. To pad or cut a row could put values in wrong columns.

    `words` are the top rows of a table that was split at its spaces, as its footer will be too.
    """
    width, footer = layout.width, None
    for number, typed in rows:
        row = layout.joins.fitted(typed)
        is_text = len(row) == 1 < width and "\n" not in row[0]
        if is_text or (words and (footer or len(typed) != width) and is_footer(typed, words)):
            if row[0].startswith("#"):
                account.note(Kind.SKIPPED, f"Skipped the comment on line {number:,}.")
            else:
                footer = footer or (number, typed)
            continue
        if "\n" in (text := "".join(row)) and has_swallowed_rows(row, mark, width):
            first = number - text.rstrip("\n").count("\n")
            raise UserError(
                f'A double quote (") on line {first:,} opens a value and is not closed.'
            )
        if footer or len(row) < width or filled(row[width:]):
            number, row = footer or (number, row)
            expected = "the table has" if layout.joins.values else "most rows have"
            raise ragged(f"Line {number:,}", row, width, expected)
        yield row[:width]
    if footer:
        text = f"Skipped the text below the table, from {quoted(' '.join(footer[1]))}."
        account.note(Kind.SKIPPED, text)


def has_swallowed_rows(row: Row, mark: str, width: int) -> bool:
    return any("\n" in cell and cell.count(mark) >= max(width - 1, 2) for cell in row)
