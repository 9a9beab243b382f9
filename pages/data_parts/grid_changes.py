"""Fit an action to a table that another tab has changed since the student saw it.

Each action says what they saw: the names, the cells of its row, and the number of rows.
"""

from id3core.data.edit import HEADER, Grid
from pages.data_parts.grid import Action

_IN_A_ROW = ("type", "tick", "remove row")
_IN_A_COLUMN = ("type", "add column", "remove column")


def moved_to(grid: Grid, action: Action) -> Action | None:
    """The action, in the row that it was meant for. None if it might undo the other tab's work."""
    what, row, saw = action["do"], action.get("row", 0), action["saw"]
    if what == "paste":
        return None
    if what == "type" and row == HEADER:
        names = _as_typed(saw["names"], action)
        return action if list(grid.names) in names else None
    if what in _IN_A_COLUMN and list(grid.names) != saw["names"]:
        return None
    if what not in _IN_A_ROW:
        return action
    if "cells" not in saw:  # a spare row, below the last
        return action | {"row": len(grid.rows) + row - saw["height"]}
    alike = _as_typed(saw["cells"], action) if what == "type" else [saw["cells"]]
    rows = [at for at, cells in enumerate(grid.rows) if list(cells) in alike]
    return action | {"row": min(rows, key=lambda at: abs(at - row))} if rows else None


def _as_typed(cells: list[str], action: Action) -> list[list[str]]:
    """The row with each text that the cell has had while the student typed in it."""
    column = action["column"]
    return [[*cells[:column], text, *cells[column + 1 :]] for text in action["texts"]]


def with_row_as_seen(grid: Grid, action: Action) -> Grid:
    """Puts back the row that the student was typing in."""
    row, saw = action["row"], action["saw"]
    if "cells" not in saw or list(grid.names) != saw["names"] or action["do"] != "type":
        return grid
    if len(grid.rows) != saw["height"]:  # some other row may have its place
        grid = grid.with_row(row)
    return grid.with_cells(row, 0, [saw["cells"]])
