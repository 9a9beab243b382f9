"""`id3lab evaluate`, `id3lab predict` and `id3lab importance`."""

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
from id3core.cli.trees import tree_from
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
    add("--leave-one-out", action="store_true", help="cross-validate with a fold for each row")
    add("--holdout", type=float, metavar="SHARE", help="test on this share of the rows")
    add("--last", type=int, metavar="N", help="test on the last N rows")
    add("--test", metavar="TEST", help="test on a file, or on a bundled name")
    add = evaluate.add_argument
    add("--test-sheet", metavar="NAME", help="test on this sheet of TEST, or else of DATA")
    add("--noise", type=float, default=0.0, metavar="SHARE", help="change some training classes")
    add("--choose", choices=["depth", "alpha"], help="choose the size by cross-validation")
    add("--format", choices=["text", "json"], default="text")
    evaluate.set_defaults(run=write_report)

    predict = commands.add_parser("predict", help="add a prediction to each row of a file")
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

    importance = commands.add_parser("importance", help="how much the tree uses each attribute")
    importance.add_argument("--format", choices=["text", "json"], default="text")
    importance.set_defaults(run=write_importance)
    output.add_places_argument(importance)
    add_data_arguments(importance)
    add_learning_arguments(importance)


def write_report(args: argparse.Namespace) -> None:
    from id3core.data.read.matching import as_test_set
    from id3core.learn.evaluation.evaluate import evaluate
    from id3core.learn.evaluation.plan import Plan
    from id3core.learn.evaluation.sizing import choose_size
    from id3core.render import scores, size_choice

    seed = settings_from(args).seed  # first, so that a bad switch does not wait for a big file
    how = args.noise, args.per_class, seed, args.leave_one_out, args.last
    plan = Plan(args.folds, args.holdout, *how)
    has_test_set = args.test is not None or args.test_sheet is not None
    if args.choose and has_test_set:
        raise UserError("--choose uses only DATA. Choose the size first, and then test it.")
    dataset, test = reading_from(args).dataset, None
    settings = settings_from(args, dataset)
    if has_test_set:
        test = as_test_set(new_rows(args.test, args.test_sheet, dataset, args), dataset)
    with output.progress("Growing and testing"):
        if args.choose:
            choice = choose_size(dataset, settings, args.choose, plan)
            record, text = size_choice.record(choice), size_choice.text(choice)
        else:
            evaluation = evaluate(dataset, settings, plan, test)
            record, text = scores.report_record(evaluation), scores.report_text(evaluation)
    print(json.dumps(record, indent=2) if args.format == "json" else text)


def write_importance(args: argparse.Namespace) -> None:
    from id3core.learn.importance import importances
    from id3core.render.importance import Importance

    tree = tree_from(args)
    if args.format == "json":
        names = [attribute.name for attribute in tree.dataset.attributes]
        print(json.dumps(dict(zip(names, importances(tree).tolist(), strict=True)), indent=2))
    else:
        print(Importance(tree, args.places).text())


def write_predictions(args: argparse.Namespace) -> None:
    from id3core.render import scores

    if args.out and args.out.suffix.lower() in (".xlsx", ".xls", ".ods", ".json", ".arff"):
        raise UserError("Predictions are written as CSV, so name the file .csv.")
    dataset = reading_from(args).dataset
    settings = settings_from(args, dataset)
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
