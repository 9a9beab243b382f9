"""Group a numeric attribute into ranges: at given cut points, or by equal widths or counts.

A rule is text, as `ReadOptions.bins` holds it: "30, 40", "width:3" or "count:3".
"""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from id3core.data.dataset import Array, Column, Dataset, Ranges
from id3core.data.encode import in_ranges
from id3core.data.names import find
from id3core.data.notes import Account, Kind
from id3core.data.read.categories import counts_of
from id3core.data.source import ReadOptions
from id3core.errors import UserError
from id3core.formula import PLACES, equation, exact, measurement
from id3core.words import counted, listed, quoted

MAX_RANGES = 100
_NUMBER = re.compile(r"[-+]?((0|[1-9][0-9]*)(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]{1,2})?")


def with_rule(options: ReadOptions, name: str, rule: str | None) -> ReadOptions:
    """With this rule for a column in place of any other, or with none."""
    others = tuple(each for each in options.bins if each[0] != name)
    return replace(options, bins=others if rule is None else (*others, (name, rule)))


def grouped(dataset: Dataset, names: Sequence[str], account: Account) -> Dataset:
    """The training rows alone set the cut points, and the validation rows follow them."""
    options, found = account.options, dict[str, Ranges]()
    numeric = {column.name: column for column in dataset.attributes if column.numeric}
    for name, (typed, rule) in {find(each[0], names): each for each in options.bins}.items():
        without = with_rule(options, typed, None)
        if name not in numeric:
            text = f"{name} is not grouped into ranges, because it is not a numeric attribute."
            account.note(Kind.RANGES, text, {f"Forget the ranges of {name}": without})
            continue
        found[name], how = _ranges(numeric[name], dataset.weights, rule)
        text = f"{_described(in_ranges(numeric[name], found[name]))} {how}".rstrip()
        account.note(Kind.RANGES, text, {f"Use the numbers of {name}": without}, columns=[name])
    return _with_ranges(dataset, found) if found else dataset


def _with_ranges(dataset: Dataset, found: dict[str, Ranges]) -> Dataset:
    attributes = tuple(in_ranges(column, found.get(column.name)) for column in dataset.attributes)
    validation = dataset.validation and _with_ranges(dataset.validation, found)
    return replace(dataset, attributes=attributes, validation=validation)


def _described(column: Column) -> str:
    ranges = [f"“{name}” ({counted(rows, 'row')})" for name, rows in counts_of(column).items()]
    return f"{column.name} is grouped into {len(ranges)} ranges: {listed(ranges, 8)}."


def _ranges(column: Column, weights: Array | None, rule: str) -> tuple[Ranges, str]:
    """The ranges, and how their cut points were found."""
    way, colon, number = rule.partition(":")
    if not colon:
        return Ranges(_typed_cuts(rule), rule), ""
    if way not in _WAYS:
        raise UserError(f"{quoted(rule)} is not a way to group. Use 30,40 or width:3 or count:3.")
    if not re.fullmatch("[0-9]{1,3}", number.strip()) or not 2 <= int(number) <= MAX_RANGES:
        raise UserError(
            f"The number of ranges must be from 2 to {MAX_RANGES}, not {quoted(number)}."
        )
    known = np.flatnonzero(~column.missing)
    known = known[column.cells[known].argsort()]
    values = column.cells[known]
    if not len(values) or not 0 < float(values[-1]) - float(values[0]) < math.inf:
        raise UserError(f"{column.name} needs at least two different numbers to have ranges.")
    weights = np.ones(len(values)) if weights is None else weights[known]
    places, how = _WAYS[way](values, weights, int(number))
    cuts = sorted({_shortened(cut, values) for cut in places.tolist()} - {values[-1]})
    if not cuts:
        raise UserError(
            f"Most rows have the highest {column.name}, so equal counts give only one range. "
            "Use more ranges, or give a cut point."
        )
    if len(cuts) < len(places):
        how += f" Equal values stay together, so there are fewer than {int(number)} ranges."
    how += " The cut points come from all these rows, including any that are later held out."
    return Ranges(tuple(cuts), rule, from_rows=True), how


def _typed_cuts(text: str) -> tuple[float, ...]:
    """Where semicolons separate them, a comma is a decimal mark.

    >>> _typed_cuts("30, 40.5"), _typed_cuts("−1 2"), _typed_cuts("2,5; 3,5")
    ((30.0, 40.5), (-1.0, 2.0), (2.5, 3.5))
    """
    with_points = text.replace(",", ".") if ";" in text else text
    words = re.findall(r"[^,;\s]+", with_points.replace("−", "-"))
    if not 0 < len(words) < MAX_RANGES:
        raise UserError(f"Give from 1 to {MAX_RANGES - 1} cut points, such as 30, 40.")
    for word in words:
        if len(word) > 30 or not _NUMBER.fullmatch(word):
            raise UserError(
                f"{quoted(word)} is not a cut point. Give plain numbers, such as 2.5, 40, 1000."
            )
    cuts = tuple(float(word) + 0.0 for word in words)  # adding 0 makes -0 into 0
    for (low, high), (before, after) in zip(pairwise(cuts), pairwise(words), strict=True):
        if low >= high:
            raise UserError(f"The cut points must increase, but {after} comes after {before}.")
    return cuts


def _equal_widths(values: Array, weights: Array, ranges: int) -> tuple[Array, str]:
    low, high = float(values[0]), float(values[-1])
    span = f"{exact(high)} − {exact(low)}" if low >= 0 else f"{exact(high)} + {exact(-low)}"
    width = equation(f"({span})/{ranges}", measurement((high - low) / ranges, high - low))
    how = f"The ranges have equal widths from {exact(low)} to {exact(high)}: {width}."
    return np.linspace(low, high, ranges + 1)[1:-1], how


def _equal_counts(values: Array, weights: Array, ranges: int) -> tuple[Array, str]:
    """Quantiles as pandas finds them, with a row of weight 3 as three rows."""
    ends = (weights / min(weights.min(), 1)).cumsum()  # of each value's run of places, from 0
    places = np.arange(1, ranges) * (ends[-1] - 1) / ranges
    below, above = (
        values.take(ends.searchsorted(place, "right"), mode="clip")
        for place in (np.floor(places), np.ceil(places))
    )
    how = "The cut points are quantiles, which give about equal counts."
    return below + places % 1 * (above - below), how


_WAYS = {"width": _equal_widths, "count": _equal_counts}


def _shortened(cut: float, values: Array) -> float:
    """Rounded for a range's name, but not so far that one of the sorted values changes sides.

    >>> _shortened(2 / 3, np.array([0, 2.0])), _shortened(2 / 3, np.array([0, 0.667, 2]))
    (0.667, 0.6667)
    """
    # A value that is on the cut point, but for float noise, belongs below it.
    noise = 2 * np.spacing(max(abs(values[0]), abs(values[-1])))
    side = values.searchsorted(cut + noise, "right")
    fewest = max(PLACES, PLACES - math.floor(math.log10(values[-1] - values[0])))
    for places in range(fewest, fewest + 17):
        if values.searchsorted(short := round(cut, places) + 0.0, "right") == side:
            return short
    return float(values[side - 1])
