"""`id3lab solution`."""

import argparse
import sys
from pathlib import Path

from id3core.cli import output
from id3core.cli.data import add_data_arguments, reading_from
from id3core.cli.learning import add_learning_arguments, settings_from
from id3core.errors import UserError
from id3core.explain.narration import where
from id3core.explain.steps import ORDERS
from id3core.learn.conditions import parse_condition
from id3core.learn.fit import fit
from id3core.learn.tree import Tree
from id3core.words import listed

_FORMS = {".html": "html", ".tex": "latex", ".pdf": "deck", ".zip": "slides"}


def register(commands: argparse._SubParsersAction) -> None:
    solution = commands.add_parser("solution", help="write a worked solution")
    solution.set_defaults(run=write_solution)
    add = solution.add_argument
    add(
        "--format",
        choices=[*_FORMS.values(), "print"],
        help="default: by the suffix of --out, or html. print is the slides as HTML",
    )
    add("--out", type=Path, metavar="FILE", help=".html, .tex, .pdf or .zip (default: print it)")
    add("--depth", type=int, metavar="N", help="show only this many levels of splits")
    add("--at", action="append", default=[], metavar="ATTR=VALUE", help="start at this node")
    add("--order", choices=ORDERS, default="depth")
    output.add_places_argument(solution)
    add_data_arguments(solution)
    add_learning_arguments(solution)


def write_solution(args: argparse.Namespace) -> None:
    from id3core.render.walkthrough import shareable
    from id3core.teach.solution.extent import Extent, TooLong
    from id3core.teach.solution.forms import solution_file

    form = args.format or _FORMS.get(args.out.suffix.lower() if args.out else ".html")
    if form is None:
        raise UserError("Name the file .html, .tex, .pdf (a slide deck) or .zip (slide pictures).")
    if form in ("deck", "slides") and not args.out and sys.stdout.isatty():
        raise UserError("Slides cannot be shown here. Add --out FILE.")
    dataset = shareable(reading_from(args))
    settings = settings_from(args, dataset)
    with output.progress("Growing the tree"):
        tree = fit(dataset, settings)
    extent = Extent(tree, _node_at(tree, args.at), args.depth, args.order, args.places)
    try:
        with output.progress("Writing the solution"):
            content = solution_file(extent, form)
    except TooLong as error:
        raise UserError(f"{error} See --depth and --at.") from None
    output.write(args, content)


def _node_at(tree: Tree, conditions: list[str]) -> int:
    """The node that conditions such as Outlook=Sunny or degrees<=26 lead to from the root."""
    from id3core.teach.marking.locate import child_with

    tree, node = tree.grown, 0
    for condition in conditions:
        child = child_with(tree, node, *parse_condition(tree.dataset, condition))
        if child is None:
            branches = list(map(tree.condition, tree.children(node)))
            there = f"Its branches are {listed(branches)}." if branches else "It is a leaf."
            raise UserError(f"There is no branch “{condition}” at {where(tree, node)}. {there}")
        node = child
    return node
