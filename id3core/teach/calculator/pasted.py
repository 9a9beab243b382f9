"""Lay out text in the Calculator's boxes, where the student can see and correct it."""

import re
from typing import NamedTuple

from id3core.errors import UserError
from id3core.teach.calculator.grid import GROUPED, CountGrid, Side, count_in, looks_like_names

MOST_CHARACTERS = 5_000
_WORD = r'[^\s,|"]+'
_WORD_OR_GROUPED = rf"(?<![^\s|\"]){GROUPED}(?!,?\d)|{_WORD}"
_END_OF_COUNTS = re.compile(r"(?<=[\d+\-−])[\])]+(?![ \t:]*\d)")  # but not of “(20,30] 5 2”
_COUNTS = re.compile(r"[\[(]?\d[\d./+−-]*([\s,]+\d[\d./+−-]*)+\]?")
_MARKED = re.compile(r"(.*)[:\[(]([\d\s,|./+−-]*)")


class _Line(NamedTuple):
    name: str
    counts: list[str]
    marked: bool = False  # a colon or a bracket shows where its counts start


def grid_of(text: str) -> CountGrid:
    """A line or a bracket for each branch. Names may come before the counts, and classes above.

    >>> grid_of("Yes No\\nSunny: 2 3\\n[4+, 0-]").cells
    [['', 'Yes', 'No'], ['Sunny', '2', '3'], ['', '4+', '0-']]
    """
    if len(text) > MOST_CHARACTERS:
        raise UserError(f"That is over the limit of {MOST_CHARACTERS:,} characters.")
    header, lines = _in_columns(text) or _in_words(text)
    if not header and _first_line_is_header(lines):
        header = lines.pop(0).counts
    widths = {len(line.counts) for line in lines if line.name} or {len(header)}
    # A line with one number more than the header, or than the named lines, starts with its name.
    lines = [
        _Line(line.counts[0], line.counts[1:], marked=True)
        if not line.name and min(widths) > 1 and {len(line.counts) - 1} == widths
        else line
        for line in lines
    ]
    lines = _with_numbered_names(lines)
    width = max((len(line.counts) for line in lines), default=len(header))
    undecided: list[Side] = []
    if lines and not header and not lines[0].marked:
        undecided.append("row")
    if not all(line.marked or (line.name and len(header) >= width) for line in lines):
        undecided.append("column")
    rows = [[line.name, *line.counts] for line in lines]
    return CountGrid([["", *header[-width:]], *rows], undecided)


def _with_content(lines: list[str]) -> list[str]:
    """Not blank lines, or the rules of a table."""
    return [line for line in lines if re.search(r"\w|\+[\s|,]+[-−]", line)]


def _in_columns(text: str) -> tuple[list[str], list[_Line]] | None:
    """A table with a sign between its cells, as a spreadsheet or Markdown gives it."""
    lines = _with_content(text.splitlines())
    sign = next((s for s in "\t|;" if all(s in line.strip("; \t") for line in lines)), None)
    # On one line, semicolons end the branches.
    if sign is None or (len(lines) < 2 and ";" in text) or not lines:
        return None
    rows = [[cell.strip() for cell in line.strip(" ").strip("|").split(sign)] for line in lines]
    if any(map(_is_typed, rows)):
        return None
    corner, *top = rows[0]
    has_words = any(cell and count_in(cell) is None for cell in top)
    header = rows.pop(0) if has_words or (not corner and len(rows) > 1) else []
    named = any(count_in(row[0]) is None for row in rows) or (header and not corner)
    if named:
        return header, [
            _Line(name.removesuffix(":"), counts, marked=bool(header)) for name, *counts in rows
        ]
    return header, [_Line("", row) for row in rows]


def _is_typed(cells: list[str]) -> bool:
    """Whether these are no table's cells, but typed counts that happen to have a tab in them."""
    several = any(count_in(cell) is None and _COUNTS.fullmatch(cell) for cell in cells[1:])
    closed = cells[-1].endswith(("]", ")")) and count_in(cells[-1][:-1]) is not None
    ends_a_branch = any(re.search(r"\d[\])]?;", cell) for cell in cells)
    return several or closed or ends_a_branch or bool(re.search(r":\s+\d", cells[0]))


def _in_words(text: str) -> tuple[list[str], list[_Line]]:
    """Counts as people type them, with spaces or commas between."""
    texts = _with_content(re.split(r"[\r\n;]", _END_OF_COUNTS.sub("\n", text)))
    lines = [_in_line(each) for each in texts]
    if not lines:
        return [], []
    top = texts[0].rpartition(":")[2].strip()
    if re.fullmatch(r"(\S+\s+)?([^\W\d]+)\s\d+(\s+\2\s\d+)+", top):  # Class 1 Class 2
        return re.findall(r"[^\W\d]+\s\d+", top), lines[1:]
    if not lines[0].counts or (lines[0].name and len(lines[0].counts) == 1 and "," in top):
        names = re.split(r"[,|]" if re.search("[,|]", top) else r"\s", top)
        return [name.strip(' "') for name in names if name.strip()], lines[1:]
    return [], lines


def _in_line(line: str) -> _Line:
    """The numbers at the end are counts. A comma is inside a number only if two are then left."""
    marked = _MARKED.fullmatch(line)
    name, rest = marked.groups() if marked else ("", line)
    for pattern in (_WORD_OR_GROUPED, _WORD):
        words, counts, end = list(re.finditer(pattern, rest)), list[str](), len(rest)
        while words and count_in(words[-1][0]) is not None:
            end = words[-1].start()
            counts.insert(0, words.pop()[0])
        if len(counts) > 1:
            break
    name = f"{name} {rest[:end]}".rstrip(':[( ,|"\t').lstrip(' ,|"\t')
    return _Line(name, counts, marked=bool(marked))


def _first_line_is_header(lines: list[_Line]) -> bool:
    """Numbers name the classes if every other line has a branch's name in front of as many."""
    if len(lines) < 3 or lines[0].name or lines[0].marked:
        return False
    top, *rest = lines
    if all(line.name and len(line.counts) == len(top.counts) for line in rest):
        return True
    one_longer = all(len(line.counts) == len(top.counts) + 1 for line in rest)
    return one_longer and looks_like_names(top.counts)


def _with_numbered_names(lines: list[_Line]) -> list[_Line]:
    """Names differ. So where a word is repeated, as in “Branch 1”, its number is part of it."""
    names = [line.name for line in lines]
    return [
        _Line(f"{line.name} {line.counts[0]}", line.counts[1:], marked=True)
        if line.name and names.count(line.name) > 1 and len(line.counts) > 2 and not line.marked
        else line
        for line in lines
    ]


def pasted_into(grid: CountGrid, text: str, row: int, column: int) -> CountGrid:
    """A whole table replaces the grid. A part, such as one branch, starts at the chosen box."""
    pasted, lines = grid_of(text), text.strip().splitlines()
    header, *rows = pasted.cells
    if len(lines) > 1 and "\t" not in text and not any(any(each[2:]) for each in rows):
        return _with_block(grid, [[line.strip()] for line in lines], row, column)  # one column
    if not rows:
        return _with_block(grid, [header[1:]], 0, max(column, 1))
    if any(header) or (len(rows) > 1 and row <= 1 and column <= 1):
        return pasted
    if any(name for name, *_ in rows):
        return _with_block(grid, rows, max(row, 1), 0)
    return _with_block(grid, [counts for _, *counts in rows], row, column)


def _with_block(grid: CountGrid, block: list[list[str]], row: int, column: int) -> CountGrid:
    """`row` and `column` are where its first cell goes."""
    cells = [list(each) for each in grid.cells]
    cells += [[] for _ in range(row + len(block) - len(cells))]
    for line, texts in zip(cells[row:], block, strict=False):
        line += [""] * (column - len(line))
        line[column : column + len(texts)] = texts
    return CountGrid(cells, grid.undecided)
