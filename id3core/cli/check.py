"""`id3lab check` and `id3lab counts`, for a student who is working a split by hand."""

import argparse
import json
import re
import sys

from id3core.cli import output
from id3core.cli.data import add_data_arguments, reading_from
from id3core.cli.learning import add_learning_arguments, settings_from
from id3core.data.classes_only import with_classes
from id3core.data.names import Vocabulary
from id3core.errors import UserError
from id3core.explain.expansion import Candidate, Expansion
from id3core.explain.narration import where, why_no_candidate
from id3core.formula import rounded
from id3core.learn.conditions import parse_attribute
from id3core.words import amount, listed


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "check", help="check one number, and name the mistake that gives it"
    )
    add_data_arguments(parser)
    parser.add_argument(
        "--at",
        metavar="ATTR=VALUE",
        action="append",
        default=[],
        help="a step down from the root, such as Outlook=Sunny or 'degrees<=26' (repeatable)",
    )
    add = parser.add_mutually_exclusive_group(required=True).add_argument
    add("--gain", metavar="ATTR=NUMBER", help="an attribute's score, by the selected criterion")
    add(
        "--remainder",
        metavar="ATTR=NUMBER",
        help="the weighted impurity after a split, or Gini index",
    )
    add("--entropy", metavar="NUMBER", help="the node's entropy, Gini impurity or error rate")
    add("--count", metavar="CLASS=NUMBER", help="the node's rows of one class")
    parser.add_argument("--format", choices=["text", "json"], default="text")
    add_learning_arguments(parser)
    parser.set_defaults(run=check)

    counts = commands.add_parser("counts", help="calculate a split's scores from counts only")
    counts.add_argument("branch", nargs="+", help="each branch's class counts, such as 5,2 3,3")
    output.add_places_argument(counts)
    counts.set_defaults(run=write_counts)


def write_counts(args: argparse.Namespace) -> None:
    from id3core.teach.calculator.pasted import grid_of

    grid = grid_of("\n".join(args.branch))
    counts = grid.counts()
    if side := grid.doubt:
        doubt = (
            f"The first {side} ({', '.join(grid.first(side))}) may be names, not counts. Put each "
            'branch\'s counts in brackets, after any name: "1 [4,1,0]" "2 [2,3,1]".'
        )
        # This form has no place for names.
        if not all(re.fullmatch(r"[\d.,/]+", each) for each in args.branch):
            raise UserError(doubt)
        print(f"Every number was counted. {doubt}", file=sys.stderr)
    print(counts.text(args.places), end="")


def check(args: argparse.Namespace) -> None:
    from id3core.teach.marking.calculation import QuantityKind
    from id3core.teach.marking.feedback import arithmetic_lines
    from id3core.teach.marking.locate import expansion_where
    from id3core.teach.marking.marker import Grade, mark_count, mark_number
    from id3core.teach.marking.quantity import Quantity

    settings = settings_from(args)
    if settings.prunes and "prune" in settings.changed:
        raise UserError("`check` marks the growing of a tree, on every row. Leave out --prune.")
    dataset = with_classes(reading_from(args).dataset, "This command")
    expansion = expansion_where(dataset, settings_from(args, dataset), args.at)
    quantity, classes = Quantity.impurity(expansion), expansion.tree.dataset.classes
    exact: float
    if args.count is not None:
        name, typed = _pair(args.count, "--count CLASS=NUMBER")
        if (label := Vocabulary(classes).find(name)) is None:
            raise UserError(f"There is no class “{name}”. The classes are {listed(classes)}.")
        mark = mark_count(typed, expansion, label)
        what, exact = f"number of {classes[label]} rows", expansion.counts[label].item()
    else:
        typed, what = args.entropy, quantity.name
        if args.entropy is None:
            switch = "gain" if args.remainder is None else "remainder"
            name, typed = _pair(getattr(args, switch), f"--{switch} ATTR=NUMBER")
            candidate = _candidate(_without_working(name, expansion), expansion)
            quantity = (Quantity.score if switch == "gain" else Quantity.remainder)(candidate)
            # Where the score in force is no gain, either may be meant.
            gain = Quantity(QuantityKind.GAIN, expansion, candidate)
            either = switch == "gain" and expansion.criterion.lowest_wins
            quantity = gain if either and mark_number(typed, gain).credit else quantity
            what = f"{quantity.name} of {candidate.title}"
        mark, exact = mark_number(typed, quantity), quantity.exact
    if mark.verdict is Grade.UNREADABLE:
        raise UserError(mark.words)

    lines = arithmetic_lines(mark, quantity)
    if args.format == "json":
        about = {"correct": mark.credit, "mistakes": mark.mistakes, "quantity": what}
        working = [line.strip() for line in lines if line]
        print(json.dumps(about | {"exact": exact, "feedback": mark.words, "working": working}))
        return
    verdict = "Not right. " if mark.mistakes and mark.verdict is Grade.WRONG else ""
    ids = f" [{', '.join(mark.mistakes)}]" if mark.mistakes else ""
    print(f"{verdict}{mark.words}{ids}")
    if lines:
        print(*lines, "", sep="\n")
    shown = amount(exact, 6) if args.count is not None else rounded(exact, 6)
    print(f"At {where(expansion.tree, expansion.node)}, the {what} is {shown}.")


def _pair(text: str, form: str) -> tuple[str, str]:
    name, _, typed = text.rpartition("=")
    if not name:
        raise UserError(f"“{text}” is not in the form {form}.")
    return name, typed


def _without_working(text: str, expansion: Expansion) -> str:
    """Drops the arithmetic from "Wind = 0.94 - 0.89". A value such as 20-30 is not arithmetic."""
    from id3core.data.read.numerals import is_number
    from id3core.teach.marking.typed import read_number

    values = {value for column in expansion.tree.dataset.attributes for value in column.domain}
    while True:
        before, _, last = map(str.strip, text.rpartition("="))
        is_split = before.endswith(("<", ">")) or last in values or is_number(last)
        if not before or is_split or read_number(last) is None:
            return text
        text = before


def _candidate(text: str, expansion: Expansion) -> Candidate:
    """An attribute at its best split, or at one that is given, as in "degrees<=26"."""
    from id3core.teach.marking.choices import read_split

    dataset = expansion.tree.dataset
    attribute, rest = parse_attribute(dataset, text)
    name = dataset.attributes[attribute].name
    if not expansion.size:
        raise UserError("No rows reach this node, so it has no gains.")
    if (candidate := expansion.candidate(name)) is None:
        raise UserError(f"{name} was already used above this node, so it has no gain here.")
    if rest and candidate.split:
        if (split := read_split(rest.removeprefix("="), candidate)) is None:
            raise UserError(
                f"“{text}” is not an attribute, or a split that these rules make on one."
            )
        return candidate.using(split)
    if not candidate.possible:
        raise UserError(why_no_candidate(candidate))
    return candidate
