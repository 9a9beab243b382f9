"""The marker's feedback for every number that can be typed, as tables for the script to look in.

A marker only compares a number with a few others. So the number line falls into intervals within
which no comparison changes, and the marker is asked about one number from each kind of interval.
"""

from collections.abc import Callable
from decimal import Decimal

import numpy as np

from id3core.data.dataset import Array
from id3core.teach.course.format import AnswerTable
from id3core.teach.marking.marker import Mark
from id3core.teach.marking.tolerance import Window
from id3core.teach.marking.typed import FLOAT_NOISE, MOST_PLACES

Marker = Callable[[str], Mark]
Comparisons = Callable[[int], list[list[Window]]]  # by places; see `marker.comparisons`
MANY_PLACES = 3  # from here on, the places matter only through the comparisons


def answer_tables(mark: Marker, comparisons: Comparisons) -> tuple[list[AnswerTable], list[Mark]]:
    """A table for each number of decimal places, and the marks that the tables point to."""
    marks: dict[Mark, int] = {}
    known: dict[tuple[int, bytes], int] = {}
    tables = []
    for places in range(MOST_PLACES + 1):
        table = AnswerTable(scale=10**places, edges=[], marks=[])
        starts, passed = _intervals(comparisons(places), table["scale"])
        for start, outcomes in zip(starts.tolist(), passed, strict=True):
            kind = min(places, MANY_PLACES), outcomes.tobytes()
            if kind not in known:
                typed = f"{Decimal(start).scaleb(-places):f}"
                known[kind] = marks.setdefault(mark(typed), len(marks))
            if table["marks"][-1:] != [known[kind]]:
                table["edges"].append(start)
                table["marks"].append(known[kind])
        del table["edges"][0]  # the first interval has no lower end
        tables.append(table)
    return tables, list(marks)


def _intervals(comparisons: list[list[Window]], scale: int) -> tuple[Array, Array]:
    """A number from the start of each interval, in units, and which comparisons it passes."""
    each_centre = [
        (index, centre, window.radius + FLOAT_NOISE)
        for index, windows in enumerate(comparisons)
        for window in windows
        for centre in window.centres
    ]
    owners, centres, radii = map(np.array, zip(*each_centre, strict=True))
    opens = np.ceil((centres - radii) * scale).astype(np.int64)
    closes = np.floor((centres + radii) * scale).astype(np.int64) + 1
    starts = np.unique([opens.min() - 1, *opens.tolist(), *closes.tolist()])
    changes = np.zeros((len(starts), len(comparisons)), np.int16)
    np.add.at(changes, (starts.searchsorted(opens), owners), 1)
    np.add.at(changes, (starts.searchsorted(closes), owners), -1)
    return starts, changes.cumsum(0) > 0
