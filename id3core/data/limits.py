"""How much the reader takes. Each limit is checked before the work that it guards."""

from id3core.errors import UserError

MEGABYTE = 1_000_000
MAX_BYTES = 250 * MEGABYTE  # of a file, and of a workbook once unpacked
MAX_ROWS = 2_000_000
MAX_COLUMNS = 5_000
MAX_CELLS = 100_000_000
MAX_LINE = 1_000_000  # characters
MAX_DECLARED = 1_000  # characters in an ARFF value, which sparse rows repeat at no cost
MAX_CLASSES = 1_000
MAX_TARGET = 1e100  # of a number to predict, whose squares must be added up
MAX_WEIGHT = 1_000_000_000
MAX_JSON_BYTES = 25 * MEGABYTE  # it is parsed whole, into ten times the room
MAX_UNWRITTEN_CELLS = 10_000_000  # beyond one a byte, where a file is sparse or compressed


def memory_for(size: int) -> int:
    """The bytes in which a workbook or a .mat file of this size must open."""
    return 250 * MEGABYTE + 60 * size


def seconds_for(size: int) -> float:
    return 60 + 10 * size / MEGABYTE


def check_bytes(size: int, what: str = "The file", limit: int | None = None) -> None:
    limit = min(limit or MAX_BYTES, MAX_BYTES)
    if size > limit:
        raise UserError(
            f"{what} is {-(-size // MEGABYTE):,} MB, and the limit is {limit // MEGABYTE} MB."
        )


def check_shape(rows: int, columns: int, size: int | None = None) -> None:
    """`size` is the file's, where its format need not write every cell out."""
    for count, limit, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise UserError(f"The table has {count:,} {what}, and the limit is {limit:,}.")
    if size is not None and rows * columns > MAX_UNWRITTEN_CELLS + size:
        raise UserError(
            f"Written out in full, the table has {rows * columns:,} cells. The limit for a sparse "
            f"or compressed file of this size is {MAX_UNWRITTEN_CELLS + size:,}."
        )
