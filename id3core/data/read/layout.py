"""Find the table in the top rows of a text file or a sheet: titles, the header and the width."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile
from math import log

import pyarrow as pa

from id3core.data.dataset import Dataset
from id3core.data.names import folded
from id3core.data.notes import Account, Kind, Question
from id3core.data.read import headings
from id3core.data.read.cell_range import CellRange
from id3core.data.read.cells import Cells, Field, Form, Line, Row
from id3core.data.read.joins import Joins, chosen_joins, joined, joins_for
from id3core.data.read.numerals import is_number
from id3core.data.read.phrases import JoinedWords
from id3core.data.read.spelling import NUMBER, pattern_of
from id3core.data.read.top_rows import MOST_TITLES, TopRows, usual_width
from id3core.data.source import ReadOptions
from id3core.errors import UserError
from id3core.words import counted, quoted

TOP_ROWS = 200  # enough to judge a table by
CAPTION = re.compile(
    r"(?i)(tab(le|la|ela|el|elle|leau)?|fig(ure|ura)?|表)\.? ?\d+(\.\d+)*[:.]? +[^\W\d]"
    r"|(source|notes?|fuente|quelle|sumber):|\[\d+ rows x "
)
_HEADER_PRIOR = 1.0  # log odds: most tables have a header


@dataclass(frozen=True)
class Layout:
    start: int  # the position of the first row of data
    names: Row | None
    joins: Joins

    @property
    def width(self) -> int:
        return self.joins.width

    def cells(self, columns: Sequence[pa.ChunkedArray], form: Form) -> Cells:
        fields = tuple(map(Field, self.names or [""] * self.width, columns))
        form = replace(form, join_values=self.joins.values, join_names=self.joins.names)
        return Cells(fields, replace(form, header=self.names is not None))


def layout_of(
    lines: Sequence[Line],
    account: Account,
    training: Dataset | None,
    spaced: bool = False,
    join: Sequence[str] = (),
) -> Layout:
    """`lines` are the first rows that are not blank, split at every space if `spaced`.

    `join` has the words that the user says belong together.
    """
    options = account.options
    if not lines:
        raise UserError(
            f"There is nothing in {options.range}." if options.range else "The file is empty."
        )
    typed = with_one_header(lines, account) if spaced else lines
    phrases = JoinedWords(join)
    joined_lines = [(number, phrases.applied(row)) for number, row in typed] if phrases else typed
    broken = len(lines) - len(typed)
    titles = 0 if broken else _titles(joined_lines, account, spaced)
    rows = [row for _, row in joined_lines[titles:]]
    top = TopRows(_with_header_once(rows) if options.guesses("blocks") else rows)
    has_header = _has_header(top, account, training)
    header, start = rows[0] if has_header else None, broken + titles + has_header
    body = [row for row in rows[has_header:] if len(row) > 1 and row != header]
    while spaced and body and is_footer(body[-1], top.body[: len(body) - 1]):
        body.pop()
    if phrases:
        chosen = chosen_joins(header, body, account)
        return Layout(start, header and _names(header, top, account, spaced), chosen)
    if joins := joins_for(header, body, account, spaced):
        return Layout(start, header and joined(header, joins.names), joins)
    names = header and _names(header, top, account, spaced)
    return Layout(start, names, Joins(len(names) if names else top.width))


def _with_header_once(rows: list[Row]) -> list[Row]:
    """A first row that returns would pass for data, unless no other row has any of its words."""
    first, others = rows[0], [row for row in rows if row != rows[0]]
    below = {item for row in others for item in enumerate(row)}
    names = [item for item in enumerate(first) if item[1] and not is_number(item[1])]
    varied = len(set(map(tuple, others))) >= 4
    return [first, *others] if len(names) >= 3 and varied and below.isdisjoint(names) else rows


def with_one_header(lines: Sequence[Line], account: Account) -> Sequence[Line]:
    """The lines, with a header that was broken over several made into one."""
    broken = _broken_header(lines[:TOP_ROWS], account)
    if not broken:
        return lines
    number, _ = lines[len(broken) - 1]
    return [(number, [word for row in broken for word in row]), *lines[len(broken) :]]


def _broken_header(lines: Sequence[Line], account: Account) -> list[Row]:
    """The top lines, where a PDF has broken the header over several and data comes right after."""
    rows = [row for _, row in lines]
    width = usual_width(rows)
    short = list(takewhile(lambda row: len(row) < width, rows))
    words, below = [word for row in short for word in row], rows[len(short) :]
    if len(short) < 2 or len(below) < 4 or not width <= len(words) <= 2 * width:
        return []
    values = {pattern_of(cell) for row in below for cell in row}
    if any(pattern_of(word) in values or not word[:1].isalpha() for word in words):
        return []
    if sum(TopRows(below).evidence(below[0])) > 0 or account.options.header is False:
        return []
    seen = f"The first {len(short)} lines look like one header"
    return short if account.guess("joins", Kind.HEADER, seen, "they are joined") else []


def is_footer(row: Row, above: Sequence[Row]) -> bool:
    """Whether a line that was split at its spaces is a sentence rather than a row."""
    if CAPTION.match(" ".join(row)):
        return True
    # One sentence shares words with the next, so it is not held against them.
    others = [cells for cells in above if cells != row and not _is_sentence(cells)]
    words = {pattern_of(cell) for cells in others for cell in cells}
    shared = sum(pattern_of(cell) in words for cell in row)
    return len(others) > 3 and shared <= (len(row) / 4 if _is_sentence(row) else 0)


def _is_sentence(row: Row) -> bool:
    return len(row) > 3 and bool(re.search(r"\w[.?]$", row[-1])) and row[-2].islower()


def _titles(lines: Sequence[Line], account: Account, spaced: bool) -> int:
    if titles := count_titles(lines, account.options, spaced):
        first = quoted(" ".join(lines[0][1]))
        text = f"Skipped {counted(titles, 'line')} above the table, from {first}."
        account.note(Kind.TITLE, text)
    return titles


def count_titles(lines: Sequence[Line], options: ReadOptions, spaced: bool) -> int:
    """How many lines stand above the table. None do, where the user chose its first row."""
    if options.range is not None and CellRange.parse(options.range).rows:
        return 0
    rows = [row for _, row in lines]
    gaps = {position - 1 for position in after_empty_rows(lines)}
    top = TopRows(rows)
    captioned = spaced and len(rows) > 2 and options.guesses("captions")
    start = 1 if captioned and CAPTION.match(" ".join(rows[0])) else 0
    while start < MOST_TITLES and top.is_title(start, start in gaps):
        start += 1
    return start


def after_empty_rows(lines: Sequence[Line]) -> set[int]:
    """The positions of the lines that follow an empty row. Double spacing sets nothing apart."""
    # A row's number is that of its last line, and a quoted cell may take several.
    positions = {
        position
        for position, ((above, _), (number, row)) in enumerate(pairwise(lines), 1)
        if number > above + 1 and number - "".join(row).count("\n") > above + 1
    }
    return positions if len(positions) <= len(lines) / 2 else set()


def _has_header(top: TopRows, account: Account, training: Dataset | None) -> bool:
    options, first = account.options, top.rows[0]
    if len(first) == top.width - 1 and _has_row_names(top):
        first = ["", *first]
    header, evidence = options.header, sum(top.evidence(first))
    if header is None:
        header = _names_columns_of(first, training) if training else _is_header(top, first, options)
    guessed = options.header is None and not training
    if not header:
        answers = {"The first row is a header": replace(options, header=True)} if guessed else {}
        text = "There is no header row, so the columns are numbered."
        account.note(Kind.HEADER, text, answers, changes_tree=guessed and evidence > -6)
    elif guessed and evidence < 1 and len(top.rows) > 1:
        text = f"Used the first row, {quoted(', '.join(first))}, as the header."
        answers = {"The first row is data": replace(options, header=False)}
        account.note(Kind.HEADER, text, answers, changes_tree=True)
    return header


def _names(header: Row, top: TopRows, account: Account, spaced: bool) -> Row:
    """A name, or an empty one, for each column."""
    # Stray separators may end the header and not the data, or the reverse.
    width = max(position for position, cell in enumerate(["-", *top.rows[0]]) if cell)
    unnamed = any(any(row[len(header) :]) for row in top.body)
    if unnamed and len(header) == top.width - 1:
        return _one_name_short(header, top, account, spaced)
    if unnamed or (width > top.width and top.body):
        raise ragged("The header", header, top.width)
    width = max(width, top.width)
    return [*header, *[""] * width][:width]


def _one_name_short(header: Row, top: TopRows, account: Account, spaced: bool) -> Row:
    options, name, cell = account.options, top.rows[0][0], top.body[0][0]
    if options.unnamed_column not in (None, "first", "last"):
        raise UserError("The unnamed column must be “first” or “last”.")
    stem = re.fullmatch(r"(\D+)\d+", cell)
    has_its_name = headings.ID.fullmatch(name) or (stem and name.startswith(stem[1]))
    first = _has_row_names(top) and not (
        has_its_name and not cell.isdecimal() and options.guesses("joins")
    )
    end = options.unnamed_column or ("first" if first else "last")
    other = "last" if end == "first" else "first"
    answers = {f"The {other} column has no name": replace(options, unnamed_column=other)}
    if spaced and not options.guesses("joins") and not options.join:
        answers["Look for two-word values"] = options.with_guess("joins")
    text = f"The header has one name too few, so the {end} column gets no name."
    guessed = options.unnamed_column is None
    account.note(Kind.HEADER, text, answers, guessed, pointing="join" if spaced else None)
    return ["", *header] if end == "first" else [*header, ""]


def _has_row_names(top: TopRows) -> bool:
    """R's write.table gives the column of row names no place in the header."""
    names = [row[0] for row in top.body]
    measured = any(re.fullmatch(r"\d+[.,]\d+", name) for name in names)
    return len(set(names)) == len(names) and not measured and any(row[-1] for row in top.body)


def _is_header(top: TopRows, row: Row, options: ReadOptions) -> bool:
    evidence = top.evidence(row)
    words = [cell for cell in row if pattern_of(cell) not in ("", NUMBER)]
    repeats = len(words) - len(set(words))
    header = sum(evidence) + _HEADER_PRIOR - 2 * repeats > 0 or top.numbers_columns(row)
    yes = replace(options, header=True)
    # Names such as 2023 and 2024 look like data, but would add a class that no other row has.
    new_class = evidence[-1] > log(10) and list(top.seen[-1].values()).count(1) == 1
    if not header and new_class and not repeats:
        raise Question(
            Kind.HEADER,
            f"Is the first row, {quoted(', '.join(row))}, a header? It looks like data, but no "
            f"other row ends in {quoted(row[-1])}.",
            {"It is a header": yes, "It is data": replace(options, header=False)},
            pointing="range",
        )
    second = top.evidence(top.rows[1]) if len(top.rows) > 10 else [0.0]
    if min(second) >= 0 and sum(odds > 1.5 for odds in second) >= 3 and top.rows[1][-1]:
        raise Question(
            Kind.HEADER,
            f"The second row, {quoted(', '.join(top.rows[1]))}, looks like more column names. "
            "Keep one header row and delete the other, or confirm that this row is data.",
            {"The second row is data": replace(options, header=header)},
            pointing="range",
        )
    return header


def _names_columns_of(row: Row, training: Dataset) -> bool:
    """With the columns known, even a single row can be told from a header."""
    columns = (*training.attributes, training.target)
    names = {folded(column.name_in_file) for column in columns}
    values = {folded(value) for column in columns for value in column.domain[:1000]}
    values |= {folded(column.indicates[1]) for column in columns if column.indicates}
    cells = [folded(cell) for cell in row if pattern_of(cell)]
    as_names = sum(cell in names for cell in cells)
    as_values = sum(cell in values or is_number(cell) for cell in cells)
    return as_names >= as_values


def ragged(where: str, row: Row, width: int, expected: str = "most rows have") -> UserError:
    return UserError(
        f"{where} has {counted(len(row), 'cell')}, but {expected} {width}: "
        f"{quoted(' | '.join(row))}. Look for a missing or an extra separator. A name or value "
        "that contains the separator, such as a space, needs double quotes around it."
    )
