"""The reader's switches, which every command that takes a table shares, and `describe`."""

from __future__ import annotations

import argparse
import json
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from functools import partial
from typing import TYPE_CHECKING, Any

from id3core.cli import output
from id3core.data.dataset import Column, Dataset, number_text
from id3core.data.notes import Note, Question
from id3core.data.source import GUESSES, SEPARATORS, ReadOptions
from id3core.errors import UserError
from id3core.words import counted, listed

if TYPE_CHECKING:
    from id3core.data.read.reader import Reading


def add_data_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help="a file, or a bundled name: play_tennis, ...")
    group = parser.add_argument_group("reading the table (each is detected if not given)")
    add = group.add_argument
    add_list = partial(add, action="append", default=[])
    add("--target", metavar="NAME", help="the column to predict, by name or by position from 1")
    meaning = "the target is a number to predict; --no-regression makes its values classes"
    add("--regression", action=argparse.BooleanOptionalAction, help=meaning)
    for switch, meaning in {
        "--ignore": "leave a column out",
        "--include": "use a column even though it only names the rows",
        "--categorical": "read a column as categories",
        "--numeric": "read a column as numbers",
    }.items():
        add_list(switch, metavar="NAME", help=f"{meaning} (repeatable)")
    meaning = "group a number into ranges: Age=30,40 or Age=width:3 or Age=count:3 (repeatable)"
    add_list("--bins", metavar="NAME=RULE", type=_column_and_rule, help=meaning)
    add("--all-categorical", action="store_true", help="read every column as categories")
    add("--keep-case", action="store_true", help="treat sunny and Sunny as different values")
    add("--header", action=argparse.BooleanOptionalAction, help="the first row names the columns")
    add("--separator", metavar="SEP", help=f"one character, or {', '.join(SEPARATORS)}")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark: . or ,")
    add("--encoding", metavar="NAME", help="such as utf-8, cp1252 or gbk")
    add("--sheet", metavar="NAME", help="a workbook's sheet, by name or by position from 1")
    add("--range", metavar="CELLS", help="the cells that are the table: A2:E16, or rows: 2:16")
    add("--weight", metavar="NAME", help="the column that has the weight of each row")
    add("--validation-set", metavar="FILE", help="rows to prune with")
    add("--validation-sheet", metavar="NAME", help="the same, from a sheet of FILE or else of DATA")
    add("--validation-rows", metavar="N,N-N", type=_numbers, help="the same, from DATA's own rows")
    add("--unnamed-column", choices=["first", "last"], help="if the header has one name too few")
    add_list("--join", metavar="WORDS", help="words that are one cell: 'Part time' (repeatable)")
    for switch, what in {"--join-values": "a long row", "--join-names": "the header"}.items():
        add(switch, metavar="N,N", type=_numbers, help=f"columns that take two words of {what}")
    meaning = "what else means missing, such as NA"
    add_list("--missing-mark", dest="missing_marks", metavar="TEXT", help=meaning)
    add_list("--no-guess", choices=GUESSES, metavar="GUESS", help=", ".join(GUESSES))


def _numbers(text: str) -> list[int]:
    """
    >>> _numbers("2,4-6")
    [2, 4, 5, 6]
    """
    ranges = [re.fullmatch(r" *(\d{1,7})(?:-(\d{1,7}))? *", each) for each in text.split(",")]
    if not all(r and int(r[1]) <= int(r[2] or r[1]) for r in ranges):
        raise argparse.ArgumentTypeError("give numbers from 1, such as 2,4-6")
    return [n for r in ranges if r for n in range(int(r[1]), int(r[2] or r[1]) + 1)]


def _column_and_rule(text: str) -> tuple[str, str]:
    name, _, rule = text.rpartition("=")
    if not name:
        raise argparse.ArgumentTypeError("give a column and its cut points, such as Age=30,40")
    return name, rule


def options_from(args: argparse.Namespace) -> ReadOptions:
    from id3core.data.read.reader import open_source

    given: dict[str, Any] = {}
    for field in fields(ReadOptions):
        if (value := getattr(args, field.name, None)) is not None:
            given[field.name] = tuple(value) if isinstance(value, list) else value
    if "validation_set" in given:
        given["validation_set"] = open_source(given["validation_set"])
    return ReadOptions(**given)


def reading_from(args: argparse.Namespace) -> Reading:
    """Read DATA, and print the reader's notes on standard error."""
    from id3core.data.read.reader import open_source, read

    source, options = open_source(args.data), options_from(args)
    with answers_as_switches(options), output.progress("Reading the table"):
        reading = read(source, options)
    for note in reading.notes:
        ways = _ways(options, note) if note.changes_tree or note.classes else []
        print(note, *ways, sep="\n  ", file=sys.stderr)
    return reading


@contextmanager
def answers_as_switches(options: ReadOptions) -> Iterator[None]:
    try:
        yield
    except Question as question:
        ways = _ways(options, question.note)
        raise UserError("\n  ".join([str(question), *ways])) from None


def _ways(options: ReadOptions, note: Note) -> list[str]:
    """Each answer, with what to add to the command to give it."""
    switches = {
        label: " ".join(_switches(options, answer)) for label, answer in note.answers.items()
    }
    for label, (name, example) in note.open_answers.items():
        switches[label] = f"--{name} {shlex.quote(example)}"
    return [f"{label}: {switch}" for label, switch in switches.items() if switch]


def _switches(options: ReadOptions, answer: ReadOptions) -> Iterator[str]:
    for name, value in vars(answer).items():
        old, switch = getattr(options, name), name.replace("_", "-").replace("marks", "mark")
        if value in (old, None, ()):
            continue
        if isinstance(value, bool):
            yield f"--{switch}" if value else f"--no-{switch}"
        elif isinstance(value, tuple) and isinstance(value[0], int):
            yield f"--{switch} {','.join(map(str, value))}"
        else:
            for text in [value] if isinstance(value, str) else [v for v in value if v not in old]:
                yield f"--{switch}{'=' if text.startswith('-') else ' '}{shlex.quote(text)}"


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("describe", help="show how a table is read")
    add_data_arguments(parser)
    parser.add_argument("--format", choices=["text", "json"], default="text")
    # Accepted so that one set of switches serves every command. No rule set reads differently.
    parser.add_argument("--rules", help=argparse.SUPPRESS)
    parser.set_defaults(run=describe)


def describe(args: argparse.Namespace) -> None:
    reading = reading_from(args)
    dataset = reading.dataset
    facts, summary = _about_numbers(dataset) if dataset.target.numeric else _about_classes(dataset)
    if args.format == "json":
        form = {name: v for name, v in vars(reading.form).items() if not isinstance(v, tuple)}
        about = {
            "rows": len(dataset),
            "columns": [column.name for column in reading.columns],
            "target": dataset.target.name,
            **facts,
            "attributes": [column.name for column in dataset.attributes],
            "numeric": [column.name for column in reading.columns if column.numeric],
            "missing_cells": sum(int(column.missing.sum()) for column in reading.columns),
            "first_row": [column.text(0) for column in reading.columns],
            **form,
            "weight": dataset.weight and dataset.weight.name,
            "validation_rows": len(dataset.validation or ()),
            "notes": [note.text for note in reading.notes],
        }
        print(json.dumps(about, indent=2))
        return
    print(f"{counted(len(dataset), 'row')}, {counted(len(reading.columns), 'column')}")
    width = max(len(column.name) for column in reading.columns)
    for column in reading.columns:
        print(f"  {column.name:<{width}}  {reading.role(column):<9}  {_contents(column)}")
    print(summary)


def _about_classes(dataset: Dataset) -> tuple[dict[str, Any], str]:
    counts = dict(zip(dataset.classes, dataset.class_counts.tolist(), strict=True))
    line = ", ".join(f"{name} {count:,.10g}" for name, count in counts.items())
    return {"class_counts": counts}, f"Classes: {line}"


def _about_numbers(dataset: Dataset) -> tuple[dict[str, Any], str]:
    from id3core.explain.values import Values

    spread = Values.of(dataset.target.cells, dataset.weights)
    facts = {"regression": True, "mean": spread.mean, "standard_deviation": spread.deviation}
    return facts, f"{dataset.target.name}: {spread.in_words()}"


def _contents(column: Column) -> str:
    missing = int(column.missing.sum())
    text = listed(column.domain, 6)
    if column.numeric and missing < len(column.cells):
        known = column.cells[~column.missing]
        text = f"numbers from {number_text(known.min())} to {number_text(known.max())}"
    return f"{text} ({missing:,} missing)".strip() if missing else text
