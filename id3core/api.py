"""ID3 Lab from Python. What these functions return is in `results.py`."""

import warnings
from dataclasses import fields, replace
from itertools import chain
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from id3core.data.dataset import Dataset
from id3core.data.notes import Kind, Question
from id3core.data.read.matching import as_test_set, read_new_rows
from id3core.data.read.reader import Data, read, source_of
from id3core.data.source import ReadOptions, Source
from id3core.errors import UserError
from id3core.learn import measures
from id3core.learn.evaluation import evaluate as evaluation
from id3core.learn.fit import fit
from id3core.learn.settings import Settings, check_offered
from id3core.results import GrownTree, Report, Table, report_on
from id3core.words import listed


def load(data: Data, **options: Any) -> Table:
    """Read a bundled name, a path or a DataFrame. Options are the fields of `ReadOptions`.

    >>> len(load("play_tennis", ignore="Wind").attributes)
    3
    """
    given = _read_options(*_by_record(options, ReadOptions))
    try:
        reading = read(source_of(data), given)
    except Question as question:
        for label, answer in question.answers.items():
            changed = (f"{k}={v!r}" for k, v in vars(answer).items() if v != getattr(given, k))
            question.add_note(f"{label}: {', '.join(changed)}")
        for label, (name, example) in question.note.open_answers.items():
            question.add_note(f"{label}: {name}={example!r}")
        raise
    parts = {field.name: getattr(reading.dataset, field.name) for field in fields(Dataset)}
    return Table(
        **parts, notes=tuple(note.text for note in reading.notes), guesses=tuple(reading.guesses)
    )


def grow(data: Data | Dataset, **options: Any) -> GrownTree:
    """Grow a tree. Options are those of `load` and the fields of `Settings`.

    >>> grow("play_tennis", max_depth=1).to_dict()
    {'Outlook': {'Sunny': 'No', 'Overcast': 'Yes', 'Rain': 'Yes'}}
    """
    learning, reading = _by_record(options, Settings, ReadOptions)
    settings, dataset = Settings(**learning), _dataset(data, reading)
    check_offered(learning, dataset)
    tree = fit(dataset, settings)
    tested = {column.name for column in tree.tested_columns}
    for guess in dataset.guesses if isinstance(dataset, Table) else ():
        if guess.kind == Kind.ID_LIKE and not tested.isdisjoint(guess.columns):
            warnings.warn(guess.text, stacklevel=2)
    return GrownTree(tree, dataset)


def evaluate(
    data: Data | Dataset, test: Data | None = None, test_sheet: str | None = None, **options: Any
) -> Report:
    """Score on unseen rows. Options are those of `grow` and the fields of `Plan`.

    >>> evaluate("xor", folds=4).accuracy
    0.0
    """
    testing, learning, reading = _by_record(options, evaluation.Plan, Settings, ReadOptions)
    settings, plan = Settings(**learning), evaluation.Plan(**testing)
    dataset, test_set = _dataset(data, reading), None
    check_offered(learning, dataset)
    if test is not None or test_sheet is not None:
        if test is None and isinstance(data, Dataset):
            raise UserError("This table is already read. Give the sheet's workbook as `test`.")
        source = source_of(cast(Data, data) if test is None else test)
        sheet = None if test_sheet is None else str(test_sheet)
        form = replace(_read_options(reading).for_any_table(), sheet=sheet)
        test_set = as_test_set(read_new_rows(source, dataset, form), dataset)
    return report_on(evaluation.evaluate(dataset, settings, plan, test_set))


def entropy(counts: ArrayLike) -> float:
    """How mixed some classes are, in bits, from their counts or their shares.

    >>> round(entropy([9, 5]), 3), entropy([0.5, 0.5])
    (0.94, 1.0)
    """
    return float(measures.entropy(measures.checked(counts, 1, "[9, 5]")))


def gain(table: ArrayLike) -> float:
    """The information gain of a split, from each branch's class counts.

    >>> round(gain([[2, 3], [4, 0], [3, 2]]), 3)
    0.247
    """
    return float(measures.gain(measures.checked(table, 2, "[[2, 3], [4, 0], [3, 2]]")))


def _dataset(data: Data | Dataset, options: dict[str, Any]) -> Dataset:
    if not isinstance(data, Dataset):
        return load(data, **options)
    if options:
        raise UserError(f"This table is already read. Give {listed(list(options))} to load().")
    return data


def _read_options(options: dict[str, Any]) -> ReadOptions:
    return ReadOptions(**{name: _option(name, v) for name, v in options.items() if v is not None})


def _option(name: str, value: Any) -> Any:
    """An option as `ReadOptions` holds it, from any form that is natural in Python."""
    if name == "validation_set":
        source = source_of(value)
        if isinstance(source, Source):
            return source
        return Source("the DataFrame", source.to_csv(index=False).encode())
    if name == "bins":
        rules = {str(column): np.ravel(rule).tolist() for column, rule in dict(value).items()}
        return tuple((column, ", ".join(map(str, rule))) for column, rule in rules.items())
    if name == "orders":
        return tuple((str(column), tuple(map(str, order))) for column, order in dict(value).items())
    if isinstance(getattr(ReadOptions, name), tuple):
        kind: Any = int if name in ("validation_rows", "join_values", "join_names") else str
        return tuple(map(kind, [value] if np.isscalar(value) else value))
    return str(value) if name in ("target", "sheet", "weight", "validation_sheet") else value


def _by_record(options: dict[str, Any], *records: type) -> list[dict[str, Any]]:
    """For each record, the options that are its fields. Any other option is an error."""
    names = [[field.name for field in fields(record)] for record in records]
    known = list(dict.fromkeys(chain(*names)))
    if unknown := [name for name in options if name not in known]:
        raise UserError(f"There is no option “{unknown[0]}”. The options are {listed(known, 40)}.")
    return [{name: options[name] for name in own if name in options} for own in names]
