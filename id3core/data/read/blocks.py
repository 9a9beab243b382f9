"""Find where the table ends, on a sheet or a page that also has calculations on it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, islice

from id3core.data.notes import Account, Kind
from id3core.data.read.cell_range import CellRange
from id3core.data.read.cells import Line, Row, filled
from id3core.data.read.layout import TOP_ROWS, after_empty_rows, count_titles, is_footer
from id3core.data.read.numerals import is_number, is_unavailable

_FEWEST_LINES = 5  # a header and four rows; anything shorter may be a title
_MOST_LINES, _MOST_CELLS = 1_000, 30_000  # nobody calculates by hand under a larger table


@dataclass
class _Block:
    """Lines up to the next empty row, or the next header."""

    lines: list[Line]
    follows_text: bool = False  # a line such as "Test set"
    follows_gap: bool = False
    has_header: bool = False

    @property
    def rows(self) -> list[Row]:
        return [row for _, row in self.lines[self.has_header :][:TOP_ROWS]]


def table_range(
    every_line: Iterable[Line],
    account: Account,
    left: int = 0,
    spaced: bool = False,
    new_rows: bool = False,
) -> CellRange | None:
    """The cells that the user chose, or else the first block if what follows is not examples.

    The lines start at column `left`, and were split at every space if `spaced`. `new_rows`
    are for a tree that has been grown, and need have no class.
    """
    options = account.options
    if options.range is not None:
        chosen = CellRange.parse(options.range)
        text = f"The table is in {chosen.phrase}, as you chose."
        account.note(Kind.CELLS, text, pointing="range")
        return chosen
    lines = _top_lines(every_line) if account.examples and not account.trusted else []
    start = _start(lines[:TOP_ROWS])
    if start is None:
        return None
    columns = _columns([row for _, row in lines[: start + _FEWEST_LINES]])
    inside = list(CellRange(None, columns).cut(lines))
    header = _header(inside, lines[start][0])
    first, *later = _blocks(inside, lines[start][0], header, spaced)
    if not any(block.rows for block in later):
        return None

    def range_down_to(block: _Block) -> CellRange:
        above = header[0] if header else 1
        whole = list(CellRange((above, block.lines[-1][0])).cut(lines))
        used = _with_class_column(columns, whole)
        table = list(CellRange(None, used).cut(whole))
        top = table[count_titles(table[:TOP_ROWS], options, spaced)][0]
        on_sheet = None if spaced else (left + used[0], left + used[1])
        return CellRange((top, table[-1][0]), on_sheet)

    fewest_cells = min(map(filled, first.rows)) - new_rows
    examples = _Examples(first.rows[1:], fewest_cells)  # the first may be the header
    last = first
    for block in later:
        if not examples.go_on_in(block):
            break
        last = block
    else:
        if options.guesses("blocks"):
            _note_more_rows(later[0], range_down_to(first), account)
        return None
    if lines[count_titles(lines[:TOP_ROWS], options, spaced)][0] > last.lines[-1][0]:
        return None  # the first block only introduces the table
    found = range_down_to(last)
    seen = f"What is below row {last.lines[-1][0]:,} looks like calculations or another table"
    done = f"only {found.phrase} are read"
    return found if account.guess("blocks", Kind.CELLS, seen, done, pointing="range") else None


def _note_more_rows(second: _Block, first: CellRange, account: Account) -> None:
    after = "the header is repeated" if second.has_header else "an empty row"
    text = (
        f"After {after}, there are more rows from row {second.lines[0][0]:,}. "
        "They look like examples, so they are read too."
    )
    answers = {f"Read only {first.phrase}": replace(account.options, range=str(first))}
    account.note(Kind.CELLS, text, answers, changes_tree=True, pointing="range")


def _top_lines(lines: Iterable[Line]) -> list[Line]:
    top, cells = [], 0
    for line in islice(lines, _MOST_LINES):
        top.append(line)
        cells += len(line[1])
        if cells > _MOST_CELLS:
            break
    return top


def _start(lines: Sequence[Line]) -> int | None:
    """The position of the first three lines that are too full to be titles."""
    counts = [filled(row) for _, row in lines]
    least = 3 if sum(count >= 3 for count in counts) >= _FEWEST_LINES else 2
    return next((at for at in range(len(counts) - 2) if min(counts[at : at + 3]) >= least), None)


def _used_columns(rows: Sequence[Row]) -> set[int]:
    return {position for row in rows for position, cell in enumerate(row) if cell.strip()}


def _columns(rows: Sequence[Row]) -> tuple[int, int]:
    """The first and the last of the columns before a blank one. One alone is not a table."""
    used = _used_columns(rows)
    first = min((position for position in used if position + 1 in used), default=max(used))
    blank = next(position for position in count(first) if position not in used)
    return min(used), blank - 1


def _with_class_column(columns: tuple[int, int], lines: Sequence[Line]) -> tuple[int, int]:
    """The columns of the whole block, where a blank column may only set the class apart."""
    rows = [row for _, row in lines]
    used = _used_columns(rows)
    blank = next(position for position in count(columns[1]) if position not in used)
    beyond = [position for position in used if position > blank]
    if len(beyond) == 1 and 2 * sum(filled(row[blank:]) for row in rows) > len(rows):
        return columns[0], beyond[0]
    return columns[0], blank - 1


def _opening_lines(lines: Sequence[Line], start: int) -> int:
    """How many lines are in the first block, whatever empty rows are among them."""
    return sum(number < start for number, _ in lines) + _FEWEST_LINES - 1


def _header(lines: Sequence[Line], start: int) -> Line | None:
    """The first line that is more than half full, if its words are not values of their columns."""
    top = lines[:TOP_ROWS]
    width = max(filled(row) for _, row in top[: _opening_lines(top, start)])
    number, header = next(line for line in top if 2 * filled(line[1]) > width)
    others = {item for _, row in top if row != header for item in enumerate(row)}
    names = [item for item in enumerate(header) if item[1].strip()]
    new = sum(item not in others and not is_number(item[1]) for item in names)
    return (number, header) if 2 * new > len(names) else None


def _blocks(lines: Sequence[Line], start: int, header: Line | None, spaced: bool) -> list[_Block]:
    """The first block begins with the line numbered `start`."""
    names = set(filter(str.strip, header[1])) if header else set()
    head = _opening_lines(lines, start)
    gaps = after_empty_rows(lines)
    blocks = [_Block([line for line in lines[:head] if line[0] >= start] or [lines[0]])]
    above = [row for _, row in lines[:TOP_ROWS]]
    after_gap = after_text = False
    for position, (number, row) in enumerate(lines[head:], head):
        after_gap = after_gap or position in gaps
        if filled(row) == 1 or (spaced and after_gap and is_footer(row, above)):
            after_text = after_text or not row[0].startswith("#")
            continue
        is_header = not names.isdisjoint(row) and 2 * len(names.intersection(row)) > filled(row)
        if after_gap or is_header:
            blocks.append(_Block([], after_text, after_gap, is_header))
        blocks[-1].lines.append((number, row))
        after_gap = after_text = False
    return blocks


@dataclass(frozen=True)
class _Examples:
    """The rows of the first block, which show what more examples would look like."""

    rows: Sequence[Row]
    fewest_cells: int

    def go_on_in(self, block: _Block) -> bool:
        """A table may have an empty row in it, or its header again on each printed page."""
        if block.follows_text or (block.has_header and block.follows_gap):
            return False
        rows = block.rows
        if not rows:
            return True
        if self._is_other_kind(rows[0]):
            return False
        odd = sum(self._is_other_kind(row) or filled(row) < self.fewest_cells for row in rows)
        return 2 * odd < len(rows) and not self._are_copies(rows)

    def _are_copies(self, rows: Sequence[Row]) -> bool:
        """Calculations copy the rows of each branch. But some tables repeat their rows anyway."""
        counts = Counter(map(tuple, self.rows))
        copies = sum(tuple(row) in counts for row in rows)
        # The chance that one more example equals an earlier one, judged by those so far.
        chance = sum(count for count in counts.values() if count > 1) / len(self.rows)
        if chance == 0:
            return copies >= max(2, 0.8 * len(rows))  # a few may have been copied wrongly
        return copies == len(rows) > 1 and chance < 0.5 and chance**copies < 0.02

    @cached_property
    def _kinds(self) -> set[tuple[int, bool]]:
        return {kind for row in self.rows for kind in _kinds_in(row)}

    def _is_other_kind(self, row: Row) -> bool:
        """Whether it is half empty, or has numbers in place of words, or the reverse."""
        kinds = list(_kinds_in(row))
        strange = sum(kind not in self._kinds for kind in kinds)
        return 2 * filled(row) <= self.fewest_cells or 2 * strange >= max(len(kinds), 1)


def _kinds_in(row: Row) -> Iterator[tuple[int, bool]]:
    """For each cell that has a value: its column, and whether that is a number."""
    for position, cell in enumerate(map(str.strip, row)):
        if cell not in ("", "?") and not is_unavailable(cell):
            yield position, is_number(cell)
