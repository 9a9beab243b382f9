"""Read a test set, or rows to classify, the way that a training set was read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from id3core.data.dataset import Column, Dataset
from id3core.data.encode import in_ranges
from id3core.data.names import Vocabulary, folded
from id3core.data.notes import Account, Kind, Note
from id3core.data.read import detect, numerals, roles, spelling, tidying
from id3core.data.read.categories import categories, counts_of, head_of, respelled
from id3core.data.read.cells import Cells, Field, default_name
from id3core.data.read.column_types import Typer
from id3core.data.source import ReadOptions, Source
from id3core.errors import UserError
from id3core.words import counted, listed, quoted

_TRUTH = dict.fromkeys(["true", "t", "yes", "y", "1"], True)
_TRUTH |= dict.fromkeys(["false", "f", "no", "n", "0"], False)


@dataclass(frozen=True, eq=False)
class NewRows:
    """Every column and row of a second table, and an account of how it was read."""

    name: str
    columns: tuple[Column, ...]
    notes: tuple[Note, ...]

    @property
    def remarks(self) -> list[str]:
        """What to say beside a score or predictions. Having no header is no news here."""
        return [note.text for note in self.notes if note.kind != Kind.HEADER or note.changes_tree]


def read_new_rows(
    source: Source | pd.DataFrame,
    training: Dataset,
    options: ReadOptions = ReadOptions(),  # noqa: B008
) -> NewRows:
    """Read a table, giving the columns that `training` has their types and spellings there."""
    account, models = Account(options), _models(training)
    table = tidying.first_table(detect.example_cells(source, account, training), account)
    blank = [tidying.is_blank(field) for field in table.fields]
    table = tidying.named(table, account, keep_blank=True)
    if table.form.header is False:
        names = _names_by_position(table, blank, training, models)
    else:
        names = _names_by_spelling(table.names, models)
    if training.weight is not None:
        models[training.weight.name] = training.weight
    typer, columns = Typer(table, account), []
    for field, name, unused in zip(table.fields, names, blank, strict=False):
        marks = (*field.missing_marks, *options.missing_marks)
        field = replace(field, name=name, missing_marks=marks)
        if name in models:
            columns.append(_matched(field, models[name], typer, name == training.target.name))
        elif not unused:
            columns.append(categories(field))
    name = source.name if isinstance(source, Source) else "the DataFrame"
    if options.sheet is not None:
        if not table.form.sheets:
            raise UserError(f"This is not a workbook, so it has no sheet “{options.sheet}”.")
        name = f"{name}, sheet {table.form.sheet}"
    return NewRows(name, tuple(columns), account.summary())


def as_test_set(rows: NewRows, training: Dataset, what: str = "test set") -> Dataset:
    """The rows that have a value of the target."""
    name, named = rows.name, {column.name: column for column in rows.columns}
    needed = [column.name for column in (*training.attributes, training.target)]
    if absent := [name for name in needed if name not in named]:
        last = "target" if training.target.numeric else "class"
        raise UserError(
            f"A {what} needs the attributes and the {last}, but {name} has no {listed(absent, 6)}."
        )
    attributes = [in_ranges(named[model.name], model.ranges) for model in training.attributes]
    target = named[training.target.name]
    answer = f"value of {target.name}" if target.numeric else "class"
    weight = training.weight and named.get(training.weight.name)
    keep = ~target.missing
    if weight is not None:
        roles.check_weights(replace(weight, cells=np.where(keep, weight.cells, 0)))
        keep &= weight.cells > 0
    if not keep.any():
        raise UserError(f"No row of {name} has a {answer}, so there is nothing to test against.")
    if unlabelled := int(target.missing.sum()):
        name = f"{name}, leaving out {counted(unlabelled, 'row')} with no {answer}"
    labels = named.get(training.row_labels.name)
    test = Dataset(name, tuple(attributes), target, labels, weight, remarks=tuple(rows.remarks))
    return test.take(np.flatnonzero(keep))


def _models(training: Dataset) -> dict[str, Column]:
    """The columns of the file that `training` came from, with any one-hot encoding undone."""
    models: dict[str, Column] = {}
    for column in (*training.attributes, training.target):
        if column.indicates:
            name, value = column.indicates
            known = models[name].domain if name in models else ()
            column = Column(name, column.cells, (*known, value))
        models[column.name] = column
    return models


def _names_by_spelling(names: list[str], models: dict[str, Column]) -> list[str]:
    given = Vocabulary([name for name in names if name not in models])
    renamed = {given.name(name): name for name in models if name not in names}
    return [renamed.get(name, name) for name in names]


def _names_by_position(
    table: Cells, blank: list[bool], training: Dataset, models: dict[str, Column]
) -> list[str]:
    """The order of columns that best explains the values. The class and row names are optional."""
    attributes, target = list(models)[:-1], training.target.name
    label = training.row_labels.name
    orders = [[*attributes, target], attributes, [target, *attributes]]
    orders += [[label, *order] for order in orders if label not in models]
    numbered = [default_name(position) for position in range(len(blank))]
    if set(attributes) <= set(numbered):
        orders.insert(0, numbered)
    orders = [order for order in orders if len(order) <= len(blank) and all(blank[len(order) :])]
    if not orders:
        raise UserError(
            f"The table has no header and {counted(len(blank), 'column')}, but the tree needs "
            f"{len(attributes)}: {listed(attributes)}. Add a header row."
        )
    heads = [head_of(field, 50) for field in table.fields]

    def fit(order: list[str]) -> float:
        pairs = zip(order, heads, strict=False)
        return -sum(_strangeness(head, models[name]) for name, head in pairs if name in models)

    return max(orders, key=fit)


def _strangeness(values: Sequence[str], model: Column) -> float:
    """The share of the values that do not belong in the column."""
    known = set(map(folded, model.domain))
    belong = [numerals.is_number(v) if _is_number(model) else folded(v) in known for v in values]
    return belong.count(False) / max(len(values), 1)


def _is_number(model: Column) -> bool:
    """Whether the training file has numbers in this column."""
    return model.numeric or model.ranges is not None


def _matched(field: Field, model: Column, typer: Typer, is_class: bool) -> Column:
    names_ranges = model.ranges and not set(head_of(field)).isdisjoint(model.domain)
    if _is_number(model) and not names_ranges:
        return typer.column(field, numeric=True, strict=True)
    column, account = categories(field), typer.account
    spellings = _spellings(column.domain, model.domain)
    pairs = [
        f"{quoted(value)} as {quoted(known) if known else 'missing'}"
        for value, known in list(spellings.items())[:100]
    ]
    seen = f"{column.name} has other spellings than in the training table"
    if pairs and account.guess(
        "respelling", Kind.SPELLING, seen, f"ID3 Lab reads {listed(pairs, 3)}"
    ):
        column = respelled(column, spellings)

    trained = set(model.domain)
    if unseen := {v: count for v, count in counts_of(column).items() if count and v not in trained}:
        commonest = sorted(unseen, key=lambda value: -unseen[value])
        text = (
            f"{counted(sum(unseen.values()), 'row has', 'rows have')} "
            f"{'a class' if is_class else f'a value of {column.name}'} never seen in training: "
            f"{listed([quoted(value) for value in commonest], 4)}."
        )
        if near := Vocabulary(model.domain).nearest(commonest[0]):
            text += f" Is {quoted(commonest[0])} meant to be {quoted(near)}?"
        account.note(Kind.UNSEEN, text, changes_tree=True, columns=[column.name])
    return column


def _spellings(values: Sequence[str], known: Sequence[str]) -> dict[str, str | None]:
    """The training set's spelling of each value that can only mean one of its values.

    >>> _spellings(["low.", "HIGH", "Suny"], ["low", "high", "Sunny"])
    {'low.': 'low', 'HIGH': 'high'}
    >>> _spellings(["0", "1"], ["TRUE", "FALSE"]), _spellings(["1", "2"], ["TRUE", "FALSE"])
    ({'0': 'FALSE', '1': 'TRUE'}, {})
    """
    exact, keys = set(known), dict.fromkeys(map(folded, known))
    vocabulary, codes = Vocabulary(known), all(map(numerals.is_number, known))
    plain = {value: numerals.plain_code(value.removesuffix(".")) for value in values}
    truths = {_TRUTH.get(folded(value)): value for value in known}
    gaps = {v for v in values if v in spelling.DASHES or (codes and numerals.is_unavailable(v))}
    if any(re.fullmatch(r"[+±]+", value) for value in (*known, *values)):
        gaps = set()
    two_valued = None not in truths and len(truths) == len(known)
    two_valued = two_valued and all(folded(plain[value]) in _TRUTH for value in set(values) - gaps)
    spellings: dict[str, str | None] = {}
    for value in (value for value in values if value not in exact):
        truth = _TRUTH.get(folded(plain[value]))
        meant = vocabulary.name(value) or vocabulary.name(plain[value])
        if meant and folded(meant) == folded(value) and spelling.is_code(folded(value), keys):
            meant = None  # Aa is not AA
        if value in gaps:
            spellings[value] = None
        elif two_valued and truth in truths:
            spellings[value] = truths[truth]
        elif meant:
            spellings[value] = meant
    return spellings
