"""A file that cannot be read, as a grid in which the user can correct it."""

from dataclasses import dataclass

from id3core.data.edit import MAX_EDITED_CELLS, Grid
from id3core.data.read.cells import Row, default_name, filled
from id3core.data.read.layout import TOP_ROWS, count_titles
from id3core.data.read.spelling import cleaned
from id3core.data.read.top_rows import usual_width
from id3core.data.read.typed_lines import TypedLines
from id3core.data.read.word_gaps import word_lines
from id3core.data.source import ReadOptions
from id3core.errors import UserError
from id3core.words import listed


@dataclass(frozen=True)
class Repair:
    grid: Grid
    advice: str  # which rows to look at


def repair_of(typed: TypedLines, options: ReadOptions) -> Repair | None:
    """A row for each line of the table. None if there is no table, or it is too big to edit."""
    if sum(len(row) for _, row in typed.inside(options)) > MAX_EDITED_CELLS:
        return None
    rows = _table_rows(typed, options)
    if len(rows) < 2 or (usual := usual_width(rows)) < 2:
        return None
    header = rows.pop(0) if _is_header(rows, options) else []
    width = max(map(len, [header, *rows]))
    own = max(usual, len(header))
    extras = [f"Extra {number}" for number in range(1, width - own + 1)]
    names = _distinct([*header, *[""] * (own - len(header)), *extras])
    # The extra columns only hold what was pushed out of a row that is too long.
    choices = ReadOptions(target=names[usual - 1] if width > usual else None, ignore=names[own:])
    try:
        grid = Grid(names, choices=choices).with_cells(0, 0, rows)
    except UserError:
        return None
    return Repair(grid, _advice(rows, usual))


def _table_rows(typed: TypedLines, options: ReadOptions) -> list[list[str]]:
    """Without the titles above, the text below, and the empty columns at either side."""
    if typed.has_spaces:
        found = [line.cells for line in word_lines(typed, options) if not line.skipped]
    else:
        lines = typed.inside(options)
        titles = count_titles(lines[:TOP_ROWS], options, typed.spaced) if lines else 0
        found = [row for _, row in lines[titles:]]
    rows = [[cleaned(cell) for cell in row] for row in found]
    used = {position for row in rows for position, cell in enumerate(row) if cell}
    return [row[min(used) : max(used) + 1] for row in rows] if used else []


def _is_header(rows: list[list[str]], options: ReadOptions) -> bool:
    """Unless the user has said, it is one if most of its cells do not recur in their columns."""
    if options.header is not None:
        return options.header
    below = {item for row in rows[1:TOP_ROWS] for item in enumerate(row) if item[1]}
    return 2 * len(below.intersection(enumerate(rows[0]))) < filled(rows[0])


def _distinct(names: Row) -> tuple[str, ...]:
    distinct: list[str] = []
    for position, name in enumerate(names):
        name = name or default_name(position)
        while name in distinct:
            name += " (2)"
        distinct.append(name)
    return tuple(distinct)


def _advice(rows: list[list[str]], width: int) -> str:
    long = [str(number) for number, row in enumerate(rows, 1) if filled(row[width:])]
    short = [str(number) for number, row in enumerate(rows, 1) if len(row) < width]
    sentences = []
    for numbers, trouble in ((long, "too many"), (short, "too few")):
        if numbers:
            rows_have = "Row {} has" if len(numbers) == 1 else "Rows {} have"
            sentences.append(f"{rows_have.format(listed(numbers, 8))} {trouble} cells.")
    if sentences:
        return " ".join([*sentences, "Type each value under its column's name."])
    return "Each line of the file is now a row. Check the cells, and correct any that are wrong."
