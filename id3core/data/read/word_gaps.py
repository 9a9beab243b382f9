"""A pasted table word by word, and the options that follow from a click between two words."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Literal

from id3core.data.notes import Account
from id3core.data.read.cells import Row
from id3core.data.read.joins import joined
from id3core.data.read.layout import TOP_ROWS, count_titles, is_footer, layout_of, with_one_header
from id3core.data.read.phrases import (
    BAR,
    JoinedWords,
    cells_from,
    joined_gaps,
    phrases_for,
    words_of,
)
from id3core.data.read.typed_lines import TypedLines
from id3core.data.source import ReadOptions
from id3core.errors import UserError

# Which other rows a click changes: those with the same words, none, or those of the same length.
Reach = Literal["words", "row", "column"]


@dataclass(frozen=True)
class WordLine:
    number: int
    typed: Row
    cells: Row  # as they are joined now
    skipped: bool = False  # a title, or text below the table


def word_lines(typed: TypedLines, options: ReadOptions) -> list[WordLine]:
    """Each line with the joins that are in force, whether the user chose them or the reader did."""
    inside = typed.inside(options)
    lines = with_one_header(inside, Account(options)) if typed.spaced else inside
    phrases = JoinedWords(options.join)
    rows = [phrases.applied(row) for _, row in lines]
    if not rows:
        return []
    top = [(number, row) for (number, _), row in zip(lines[:TOP_ROWS], rows, strict=False)]
    start = count_titles(top, options, typed.spaced) if len(lines) == len(inside) else 0
    end = start + _length_without_footer(rows[start:])
    if not phrases:
        with suppress(UserError):  # the reader would not guess, so every word is apart
            layout = layout_of(inside[:TOP_ROWS], Account(options), None, typed.spaced)
            body = start + bool(layout.names)
            rows[start:body] = [joined(row, layout.joins.names) for row in rows[start:body]]
            rows[body:end] = map(layout.joins.fitted, rows[body:end])
    return [
        WordLine(number, row, cells, skipped=not start <= position < end)
        for position, ((number, row), cells) in enumerate(zip(lines, rows, strict=True))
    ]


def _length_without_footer(rows: list[Row]) -> int:
    length = len(rows)
    while length > 1:
        last, above = rows[length - 1], rows[: min(length - 1, TOP_ROWS)]
        if len(last) > 1 and not is_footer(last, above):
            break
        length -= 1
    return length


def after_click(
    lines: list[WordLine], options: ReadOptions, number: int, gap: int, join: bool, reach: Reach
) -> ReadOptions:
    """Options under which this gap of this line is inside a cell, or else between two cells."""
    clicked = next((line for line in lines if line.number == number), None)
    if clicked is None or not 0 < gap < len(words_of(clicked.cells)):
        raise UserError("Those words are no longer in the table.")
    if (gap in joined_gaps(clicked.cells)) == join:
        return options
    first = next(line for line in lines if not line.skipped)
    wanted = []
    for line in lines:
        if reach == "words":
            changed = _between_same_words(line.cells, clicked.cells, gap)
        elif line.typed == clicked.typed:
            changed = {gap}
        elif reach == "column" and first not in (clicked, line) and not line.skipped:
            changed = _in_same_column(line.cells, clicked.cells, gap)
        else:
            changed = set()
        gaps = joined_gaps(line.cells)
        wanted.append(cells_from(words_of(line.cells), gaps | changed if join else gaps - changed))
    # With no phrase at all, the reader would guess again.
    texts = phrases_for([line.typed for line in lines], wanted) or (BAR.join(clicked.typed),)
    return replace(options, join=texts, join_values=(), join_names=())


def _edges(cells: Row) -> list[int]:
    """How many words come before each cell, and then how many there are in all."""
    return [0, *accumulate(cell.count(" ") + 1 for cell in cells)]


def _between_same_words(cells: Row, clicked: Row, gap: int) -> set[int]:
    """The same gap, wherever the words of the cells that touch the clicked one come in order."""
    edges, words = _edges(clicked), words_of(cells)
    start = max(edge for edge in edges if edge < gap)
    end = min(edge for edge in edges if edge > gap)
    phrase = words_of(clicked)[start:end]
    places = (at for at in range(len(words)) if words[at : at + len(phrase)] == phrase)
    return {at + gap - start for at in places}


def _in_same_column(cells: Row, clicked: Row, gap: int) -> set[int]:
    """The gap after the same cell, or the same gap inside it, in a row with as many cells."""
    if len(cells) != len(clicked):
        return set()
    theirs, ours = _edges(clicked), _edges(cells)
    if gap in theirs:
        return {ours[theirs.index(gap)]}
    column = sum(edge < gap for edge in theirs) - 1
    inside = ours[column] + gap - theirs[column]
    return {inside} if inside < ours[column + 1] else set()
