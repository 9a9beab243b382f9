"""The Calculator's grid of boxes. The script holds what is being typed, and Python reads it."""

from typing import Any

from id3core.teach.calculator.grid import MOST_BRANCHES, MOST_CLASSES, CountGrid
from id3core.teach.calculator.pasted import grid_of, pasted_into
from id3core.teach.work.facts import FactKind
from pages.shared import components, outbox, state

# Version 2 of the saved work has the text that was typed, which opens as if it were pasted.
COUNTS = FactKind[CountGrid | str]("calculator counts", CountGrid | str, page="calculator")  # type: ignore[arg-type]
EXAMPLE = CountGrid(
    [["", "Yes", "No"], ["Sunny", "2", "3"], ["Overcast", "4", "0"], ["Rain", "3", "2"]]
)


def stored() -> CountGrid:
    kept = state.work().get(COUNTS)
    return grid_of(kept) if isinstance(kept, str) else kept or EXAMPLE


def receive(message: dict[str, Any]) -> None:
    """Each message has all the boxes as the student saw them, so it makes sense by itself."""
    grid = CountGrid(message["cells"], message["undecided"])
    match message:
        case {"paste": text, "at": [row, column]}:
            grid = pasted_into(grid, text, row, column)
        case {"side": side, "names": names}:
            grid = grid.decided(side, names)
    state.work().put(COUNTS, grid)


def show(grid: CountGrid) -> None:
    data = {
        "cells": grid.cells,
        "undecided": grid.undecided,
        "doubt": grid.doubt,
        "offers": grid.offers,
        "most": [MOST_BRANCHES, MOST_CLASSES],
        **outbox.stamp(),
    }
    components.mount("calculator", key="calculator", data=data)
