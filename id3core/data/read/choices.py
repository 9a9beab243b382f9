"""From what the user picks on the Data page to the options that say it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from id3core.data.read.categories import holds_numbers
from id3core.data.read.cells import Cells, Form
from id3core.data.read.reader import Reading, cells_of
from id3core.data.source import ReadOptions, Source
from id3core.errors import UserError


def possible_attributes(reading: Reading) -> list[str]:
    taken = (reading.dataset.target, reading.dataset.weight)
    return [column.name for column in reading.columns if column not in taken]


def possible_weights(reading: Reading) -> list[str]:
    """The columns that hold only numbers, whether they were read as numbers or as codes."""
    others = (column for column in reading.columns if column is not reading.dataset.target)
    return [c.name for c in others if (c.numeric or c.domain) and holds_numbers(c)]


def with_target(options: ReadOptions, reading: Reading, name: str) -> ReadOptions:
    """A column cannot be both the class and the weight."""
    weight = reading.dataset.weight
    is_weight = weight and weight.name == name
    is_number = any(column.name == name and column.numeric for column in reading.columns)
    options = replace(options, target=name, regression=is_number or None)
    return replace(options, weight="") if is_weight else options


def may_be_either(reading: Reading) -> bool:
    """Whether the target could be a number to predict, and could be classes."""
    return holds_numbers(reading.dataset.target)


def with_ticks(options: ReadOptions, ticks: Mapping[int, bool]) -> ReadOptions:
    """Rows, counted from 0, put in the validation set or taken out of it."""
    rows = dict.fromkeys(options.validation_rows, True) | {row + 1: on for row, on in ticks.items()}
    return replace(options, validation_rows=tuple(sorted(row for row in rows if rows[row])))


def with_validation_from(
    options: ReadOptions, file: Source | None = None, sheet: str | None = None
) -> ReadOptions:
    """Validation rows from a file or a sheet in place of any others, or with neither none."""
    return replace(options, validation_rows=(), validation_set=file, validation_sheet=sheet)


def with_attributes(options: ReadOptions, reading: Reading, names: Collection[str]) -> ReadOptions:
    """Options under which exactly these columns are the attributes."""
    if not names:
        raise UserError("ID3 needs at least one attribute.")
    unwanted = (name for name in possible_attributes(reading) if name not in names)
    ignore = tuple(name for name in unwanted if name not in reading.set_aside)
    include = tuple(name for name in reading.set_aside if name in names)
    return replace(options, ignore=ignore, include=include)


def with_numeric(options: ReadOptions, reading: Reading, names: Collection[str]) -> ReadOptions:
    """Options under which exactly these columns are numeric."""
    others = (column for column in reading.columns if column is not reading.dataset.target)
    changed = {c.name for c in others if c.numeric != (c.name in names)}
    said = sorted({*options.numeric, *options.categorical, *changed})
    return replace(
        options,
        numeric=tuple(name for name in said if name in names),
        categorical=tuple(name for name in said if name not in names),
    )


def with_form(options: ReadOptions, form: Form, **changes: Any) -> ReadOptions:
    """Another encoding, separator, header, sheet or decimal mark, where `form` was in use."""
    changed = replace(options, **changes)
    if changed.sheet != options.sheet:
        return replace(changed, validation_rows=(), validation_sheet=None, range=None)
    if changed.separator != options.separator:
        return replace(changed, join_values=(), join_names=(), join=(), unnamed_column=None)
    if changed.header != options.header:  # the same rows stay ticked, under other numbers
        had_header = bool(form.header)
        has_header = not had_header if changed.header is None else changed.header
        moved = (row + had_header - has_header for row in options.validation_rows)
        return replace(changed, validation_rows=tuple(row for row in moved if row > 0))
    return changed


def following(options: ReadOptions, names: Mapping[str, str]) -> ReadOptions:
    """The same choices once columns are renamed. Those not in `names` are gone."""

    def kept(columns: Sequence[str]) -> tuple[str, ...]:
        return tuple(names[name] for name in columns if name in names)

    target_is_gone = options.target is not None and options.target not in names
    return replace(
        options,
        target=names.get(options.target or ""),
        regression=None if target_is_gone else options.regression,
        weight=options.weight and names.get(options.weight),
        ignore=kept(options.ignore),
        include=kept(options.include),
        categorical=kept(options.categorical),
        numeric=kept(options.numeric),
        orders=tuple((names[name], order) for name, order in options.orders if name in names),
        bins=tuple((names[name], rule) for name, rule in options.bins if name in names),
    )


def carried_over(options: ReadOptions, old_names: Sequence[str], source: Source) -> ReadOptions:
    """Choices about columns called `old_names`, as far as they apply to those of `source`."""
    return following(options, _matched(old_names, _cells(source, options).names))


def for_corrected_copy(options: ReadOptions, original: Source, copy: Source) -> ReadOptions:
    """The original's choices if the copy has most of its columns. Another table starts afresh."""
    try:
        old = _cells(original, options)
        options = replace(options, range=None)  # which would cut off any rows that were added
        new = _cells(copy, options)
    except UserError:
        return ReadOptions()
    if 2 * len(set(old.names) & set(new.names)) <= len(old.names):
        return ReadOptions()
    ticked = options.validation_rows if len(new) == len(old) else ()  # or they may have moved
    return replace(following(options, _matched(old.names, new.names)), validation_rows=ticked)


def _cells(source: Source, options: ReadOptions) -> Cells:
    return cells_of(source, following(options, {}))


def _matched(old_names: Sequence[str], names: Sequence[str]) -> dict[str, str]:
    """A column is known by its name or, where only names have changed, by its place."""
    places = zip(old_names, names, strict=True) if len(old_names) == len(names) else ()
    return {old: new for old, new in places if new not in old_names} | {n: n for n in names}
