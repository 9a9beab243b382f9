"""`id3lab evaluate` and `id3lab predict`."""

from __future__ import annotations

import argparse
import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from id3core.cli import output
from id3core.cli.data import add_data_arguments, answers_as_switches, options_from, reading_from
from id3core.cli.learning import add_learning_arguments, settings_from
from id3core.data.dataset import Dataset
from id3core.data.write import csv_of_columns
from id3core.errors import UserError
from id3core.learn.evaluation.classifier import REFEREES, train

if TYPE_CHECKING:
    from id3core.data.read.matching import NewRows


def register(commands: argparse._SubParsersAction) -> None:
    evaluate = commands.add_parser("evaluate", help="score the tree on rows that it never saw")
    add = evaluate.add_mutually_exclusive_group().add_argument
    add("--folds", type=int, metavar="K", help="cross-validate (the default, with 10 folds)")
    add("--holdout", type=float, metavar="SHARE", help="test on this share of the rows")
    add("--test", metavar="TEST", help="test on a file, or on a bundled name")
    add = evaluate.add_argument
    add("--test-sheet", metavar="NAME", help="test on this sheet of TEST, or else of DATA")
    add("--noise", type=float, default=0.0, metavar="SHARE", help="change some training classes")
    add("--format", choices=["text", "json"], default="text")
    evaluate.set_defaults(run=write_report)

    predict = commands.add_parser("predict", help="add a predicted class to each row of a file")
    predict.add_argument("--out", type=Path, metavar="FILE", help="default: standard output")
    predict.set_defaults(run=write_predictions)

    for parser in (evaluate, predict):
        parser.add_argument(
            "--per-class",
            choices=REFEREES,
            help="a tree per class, with this rule for when none or several say yes",
        )
        add_data_arguments(parser)
        add_learning_arguments(parser)
    add = predict.add_argument
    add("rows", metavar="ROWS", help="the rows to predict, matched by column name")
    add("--rows-sheet", metavar="NAME", help="the sheet of ROWS, which may be DATA itself")


def write_report(args: argparse.Namespace) -> None:
    from id3core.data.read.matching import as_test_set
    from id3core.learn.evaluation.evaluate import Plan, evaluate
    from id3core.render import scores

    settings = settings_from(args)
    plan = Plan(args.folds, args.holdout, args.noise, args.per_class, settings.seed)
    dataset, test = reading_from(args).dataset, None
    if args.test is not None or args.test_sheet is not None:
        test = as_test_set(new_rows(args.test, args.test_sheet, dataset, args), dataset)
    with output.progress("Growing and testing"):
        evaluation = evaluate(dataset, settings, plan, test)
    if args.format == "json":
        print(json.dumps(scores.report_record(evaluation), indent=2))
    else:
        print(scores.report_text(evaluation))


def write_predictions(args: argparse.Namespace) -> None:
    from id3core.render import scores

    if args.out and args.out.suffix.lower() in (".xlsx", ".xls", ".ods", ".json", ".arff"):
        raise UserError("Predictions are written as CSV, so name the file .csv.")
    settings, dataset = settings_from(args), reading_from(args).dataset
    rows = new_rows(args.rows, args.rows_sheet, dataset, args)
    with output.progress("Growing the tree"):
        predictions = train(dataset, settings, args.per_class).predictions(rows.columns)
    for note in scores.prediction_notes(rows, predictions):
        print(note, file=sys.stderr)
    output.write(args, csv_of_columns(predictions.columns))


def new_rows(
    name: str | None, sheet: str | None, training: Dataset, args: argparse.Namespace
) -> NewRows:
    """A second table, in the same form as the first. Its layout is judged on its own."""
    from id3core.data.read.matching import read_new_rows
    from id3core.data.read.reader import open_source

    name, given = name or args.data, options_from(args)
    form: dict[str, Any] = {"encoding": given.encoding, "separator": given.separator}
    options = replace(given.for_any_table(), sheet=sheet, numeric=given.numeric, **form)
    source = open_source(name)
    try:
        with answers_as_switches(options):
            return read_new_rows(source, training, options)
    except UserError as error:
        raise UserError(f"{name}: {error}") from None
