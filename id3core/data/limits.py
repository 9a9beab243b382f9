"""How much the reader takes. Each limit is checked before the work that it guards."""

from id3core.errors import UserError

MEGABYTE = 1_000_000
MAX_BYTES = 250 * MEGABYTE  # of a file, and of a workbook once unpacked
MAX_ROWS = 2_000_000
MAX_COLUMNS = 5_000
MAX_CELLS = 100_000_000
MAX_LINE = 1_000_000  # characters
MAX_CLASSES = 1_000


def check_bytes(size: int, what: str = "The file") -> None:
    if size > MAX_BYTES:
        raise UserError(
            f"{what} is {-(-size // MEGABYTE):,} MB, and the limit is {MAX_BYTES // MEGABYTE} MB."
        )


def check_shape(rows: int, columns: int) -> None:
    for count, limit, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise UserError(f"The table has {count:,} {what}, and the limit is {limit:,}.")
