"""`id3lab tree`, `id3lab steps` and `id3lab walkthrough`."""

import argparse
import sys
from pathlib import Path

from id3core.cli import output
from id3core.cli.data import add_data_arguments, reading_from
from id3core.cli.learning import add_learning_arguments, settings_from
from id3core.errors import UserError
from id3core.explain.steps import ORDERS, Steps
from id3core.learn.fit import fit
from id3core.learn.tree import Tree
from id3core.render.export import DIAGRAMS, FORMATS, export, folding_note, format_of
from id3core.render.step_text import step_text
from id3core.words import listed


def register(commands: argparse._SubParsersAction) -> None:
    tree = commands.add_parser("tree", help="grow a tree and write it")
    tree.add_argument("--format", choices=FORMATS, help="default: by the suffix of --out, or text")
    tree.add_argument("--out", type=Path, metavar="FILE", help="default: standard output")
    tree.add_argument(
        "--scores", action="store_true", help="show each node's entropy and gain in a diagram"
    )
    tree.add_argument(
        "--scatter",
        nargs="*",
        metavar="ATTR",
        help="write two numeric columns with the tree's rectangles or fitted steps, as SVG",
    )
    tree.set_defaults(run=write_tree)

    steps = commands.add_parser("steps", help="print every step with its tables")
    steps.add_argument("--from", dest="first", type=int, default=1, metavar="STEP")
    steps.add_argument("--to", dest="last", type=int, metavar="STEP")
    steps.set_defaults(run=write_steps)

    page = commands.add_parser("walkthrough", help="write the Step page as one offline HTML file")
    output.add_page_argument(page)
    page.add_argument("--predict", action="store_true", help="open with Predict first on")
    page.set_defaults(run=write_walkthrough)

    for parser in (steps, page):
        parser.add_argument("--order", choices=ORDERS, default="depth")
    for parser in (tree, steps, page):
        output.add_places_argument(parser)
        add_data_arguments(parser)
        add_learning_arguments(parser)


def tree_from(args: argparse.Namespace) -> Tree:
    settings_from(args)  # first, so that a bad switch does not wait for a big file
    dataset = reading_from(args).dataset
    settings = settings_from(args, dataset)
    with output.progress("Growing the tree"):
        return fit(dataset, settings)


def write_tree(args: argparse.Namespace) -> None:
    named = format_of(args.out.name) if args.out else None
    form = args.format or named or ("text" if args.scatter is None else "svg")
    if named not in (None, "text", form):
        raise UserError(f"--format is {form}, but {args.out.name} is the name of {named} output.")
    if args.out and args.out.suffix and not (named or args.format):
        suffixes = listed([f".{each.suffix}" for each in FORMATS.values()])
        raise UserError(f"No format ends in {args.out.suffix}. The suffixes are {suffixes}.")
    if form in ("png", "pdf") and not args.out and sys.stdout.isatty():
        raise UserError(f"A {form.upper()} cannot be shown here. Add --out tree.{form}.")
    if args.scatter is not None and (form != "svg" or args.scores):
        raise UserError("--scatter writes an SVG file of its own, with no diagram or --scores.")
    if args.scores and form not in DIAGRAMS:
        raise UserError("--scores is for a diagram. Add --out tree.svg, .png, .pdf or .dot.")
    tree = tree_from(args)
    if args.scatter is not None:
        from id3core.render.regions import plane_named, regions_svg

        output.write(args, regions_svg(tree, plane_named(tree, args.scatter)).encode())
        return
    if note := folding_note(tree, form):
        print(note, file=sys.stderr)
    with output.progress("Writing"):
        content = export(tree, form, args.places if args.scores else None)
    output.write(args, content)


def write_walkthrough(args: argparse.Namespace) -> None:
    from id3core.render.walkthrough import shareable, walkthrough, walkthrough_package

    as_package = output.names_a_package(args.out)
    dataset = shareable(reading_from(args))
    settings = settings_from(args, dataset)
    with output.progress("Writing"):
        steps = Steps(fit(dataset, settings), args.order)
        if as_package:
            content = walkthrough_package(steps, args.places, args.predict)
        else:
            content = walkthrough(steps, args.places, args.predict).encode()
    output.write(args, content)


def write_steps(args: argparse.Namespace) -> None:
    steps = Steps(tree_from(args), args.order)
    first, last = steps.at(args.first).number, min(args.last or len(steps), len(steps))
    if last < first:
        raise UserError(f"--to {last} comes before --from {first}.")
    for number in range(first, last + 1):
        print(step_text(steps.at(number), args.places))
