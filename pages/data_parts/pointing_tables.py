"""A file as a table to point at. pointing.mjs sends the clicks."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from id3core.data.read.cell_range import CellRange, letters
from id3core.data.read.cells import Line
from id3core.data.read.typed_lines import TypedLines
from id3core.data.read.word_gaps import WordLine
from id3core.render.html import templates

MOST_LINES, MOST_COLUMNS = 300, 52

_TEMPLATE = Path(__file__).with_name("pointing.html")
_MACROS: Any = templates.from_string(_TEMPLATE.read_text(encoding="utf-8")).module


def words(lines: Sequence[WordLine], mark_lengths: bool) -> str:
    """With `mark_lengths`, the cells beyond the length of the shortest rows stand out."""
    lengths = [len(line.cells) for line in lines if not line.skipped]
    width = min(lengths, default=0)
    # Further down a long table, only the rows that still need a click are worth showing.
    too_long = [line for line in lines[MOST_LINES:] if len(line.cells) > width and not line.skipped]
    shown = [*lines[:MOST_LINES], *too_long[:MOST_LINES]]
    more = f"Below the first {MOST_LINES} rows, only those with too many cells are shown."
    return _MACROS.words(
        lines=[(line, list(_words_by_cell(line))[:MOST_COLUMNS]) for line in shown],
        width=width if mark_lengths else None,
        columns=max(lengths, default=1),
        more=more if len(lines) > len(shown) else "",
    )


def _words_by_cell(line: WordLine) -> Iterator[list[tuple[int, str, str]]]:
    """Each word with the number of the gap after it, and the word after that."""
    every_word = " ".join(line.cells).split(" ")
    neighbours = enumerate(pairwise([*every_word, ""]), 1)
    for cell in line.cells:
        own = (next(neighbours) for _ in cell.split(" "))
        yield [(gap, word, after) for gap, (word, after) in own]


def cells(typed: TypedLines, chosen: CellRange | None) -> str:
    """A line that has only spaces between its words is one cell, since it has no columns yet."""
    lines = typed.lines[:MOST_LINES]
    if typed.spaced:
        lines = [(number, [" ".join(row)]) for number, row in lines]
    widest = max((len(row) for _, row in lines), default=0)
    positions = range(typed.left, typed.left + min(widest, MOST_COLUMNS))
    rows = []
    for number, row in _with_empty_rows(lines):
        texts = [*row, *[""] * len(positions)]
        marks = (chosen is not None and chosen.has_cell(number, at) for at in positions)
        rows.append((number, list(zip(texts, marks, strict=False))))
    is_cut = len(typed.lines) > MOST_LINES or widest > MOST_COLUMNS
    more = "Only the top left of the file is shown. To go further, type the range."
    names = [] if typed.spaced else list(map(letters, positions))
    return _MACROS.cells(names=names, lines=rows, more=more if is_cut else "")


def _with_empty_rows(lines: Sequence[Line]) -> Iterator[Line]:
    """One empty row stands for any number of them."""
    above = 0
    for number, row in lines:
        if number - "".join(row).count("\n") > above + 1:
            yield above + 1, []
        yield number, row
        above = number
