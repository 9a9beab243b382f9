"""`id3lab compare` and `id3lab score`, which both take a printed tree."""

from __future__ import annotations

import argparse
import json
import shlex
import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from id3core.cli import output
from id3core.cli.data import add_data_arguments, reading_from
from id3core.cli.evaluate import new_rows
from id3core.cli.learning import add_learning_arguments, settings_from
from id3core.data.classes_only import with_classes
from id3core.errors import UserError
from id3core.learn.fit import fit, prepare
from id3core.render.text import one_line, tree_lines

if TYPE_CHECKING:
    from id3core.data.dataset import Dataset
    from id3core.learn.settings import Settings
    from id3core.learn.tree import Tree
    from id3core.teach.compare.read.pasted import Pasted

MOST_DECISIONS = 200


def register(commands: argparse._SubParsersAction) -> None:
    compare = commands.add_parser("compare", help="say why a student's tree differs")
    compare.set_defaults(run=write_comparison)
    score = commands.add_parser("score", help="score a given tree, prune it or classify with it")
    score.set_defaults(run=write_scores)
    for parser, more in ((compare, ", or a folder of such files"), (score, "")):
        add_data_arguments(parser)
        add = parser.add_argument
        add("tree", metavar="TREE", help=f"a file with a printed tree{more}; - for standard input")
        add(
            "--pair",
            metavar="WORD=NAME",
            action="append",
            default=[],
            help="the table's name for a word of the tree's (repeatable)",
        )
        add("--format", choices=["text", "json"], default="text")
        add_learning_arguments(parser)
    add = score.add_argument
    add("--test", metavar="TEST", help="also score it on a file, or on a bundled name")
    add("--predict", dest="rows", metavar="ROWS", help="write these rows with their classes as CSV")
    add("--out", type=Path, metavar="FILE", help="default: standard output")


def _read(name: str, dataset: Dataset, settings: Settings, args: argparse.Namespace) -> Pasted:
    from id3core.teach.compare.read.pairing import Pair, Unpaired
    from id3core.teach.compare.read.pasted import read_tree

    if not all("=" in pair for pair in args.pair):
        raise UserError("Write --pair as WORD=NAME, such as --pair TRUE=Strong.")
    # Either side may itself hold =, so every cut is offered. Only one that names something counts.
    pairs = [Pair(p[:at], p[at + 1 :]) for p in args.pair for at in range(len(p)) if p[at] == "="]
    try:
        return read_tree(_text_of(name), dataset, settings, pairs)
    except Unpaired as error:
        words = dict.fromkeys(each.word for each in error.pairings if each.name is None)
        switches = " ".join(f"--pair {shlex.quote(f'{word}=NAME')}" for word in words)
        raise UserError(f"{error} Add {switches or '--pair for each code'}.") from None


def _text_of(name: str) -> str:
    import chardet

    from id3core.teach.compare.read.pasted import MOST_CHARACTERS

    most = 4 * MOST_CHARACTERS + 8  # bytes; any more is surely over the limit
    with sys.stdin.buffer if name == "-" else open(name, "rb") as file:
        content = file.read(most)
    encoding = chardet.detect(content)["encoding"]
    if encoding is None:
        raise UserError("This is not a text file. Save what your program prints.")
    return content.decode(encoding, "replace")


def _text(lines: Iterable[str]) -> str:
    return "".join(f"{one_line(line)}\n" for line in lines)


def _json(record: object) -> str:
    return json.dumps(record, indent=2, ensure_ascii=False) + "\n"


# compare


def write_comparison(args: argparse.Namespace) -> None:
    dataset = with_classes(reading_from(args).dataset, "This command")
    settings = settings_from(args, dataset)
    with output.progress("Growing the tree"):
        ours = fit(dataset, settings)
    if not Path(args.tree).is_dir():
        record = _comparison(args.tree, ours, dataset, args)
        print(_json(record) if args.format == "json" else _text(_comparison_lines(record)), end="")
        return
    folder = Path(args.tree)
    paths = [each for each in sorted(folder.rglob("*")) if each.is_file()]
    files = [p.relative_to(folder) for p in paths if p.resolve() != Path(args.data).resolve()]
    files = [f for f in files if not any(part.startswith((".", "__MACOSX")) for part in f.parts)]
    if not files:
        raise UserError(f"There is no file in {folder}.")
    records = []
    for file in files:
        try:
            record = _comparison(str(folder / file), ours, dataset, args)
        except (UserError, OSError) as error:
            record = {"sound": False, "slip": False, "error": str(error)}
        records.append({"file": file.as_posix(), **record})
    print(_json(records) if args.format == "json" else _text(_class_lines(records)), end="")


def _comparison(
    name: str, ours: Tree, dataset: Dataset, args: argparse.Namespace
) -> dict[str, Any]:
    from id3core.teach.compare.causes import cause
    from id3core.teach.compare.verdict import judged

    pasted = _read(name, ours.dataset, ours.settings, args)
    verdict = judged(ours, pasted, dataset)
    places = sorted(verdict.places, key=lambda each: each is not verdict.places[verdict.start])
    names = f"{ours.settings.rule_set.algorithm}'s tree", "your tree"
    return {
        "sound": verdict.sound is True,
        "slip": verdict.sound is False,
        "verdict": f"{verdict.words} {verdict.also}".strip(),
        "differences": [
            {"where": place.where, "what": place.words(*names), "cause": why.title}
            | {"why": why.text, "slip": why.slip}
            for place, why in zip(places, map(cause, places), strict=True)
        ],
        "tree": list(tree_lines(pasted.tree)),
        "notes": pasted.remarks,
    }


def _comparison_lines(record: dict[str, Any]) -> Iterator[str]:
    yield from ["Your tree, as it was read:", *(f"  {line}" for line in record["tree"])]
    yield from [*record["notes"], "", record["verdict"]]
    for each in record["differences"]:
        yield from ["", f"{each['cause']}. {each['what']}", each["why"]]


def _class_lines(records: list[dict[str, Any]]) -> Iterator[str]:
    tally = dict.fromkeys(["right", "mistake", "unsure", "unread"], 0)
    width = max(len(record["file"]) for record in records)
    for record in records:
        mark, words = "right" if record["sound"] else "unsure", record.get("verdict")
        if "error" in record:
            mark, words = "unread", record["error"]
        elif record["slip"]:
            mark = "mistake"
            if record["differences"]:
                words = "{cause} at {where}. {why}".format_map(record["differences"][0])
        tally[mark] += 1
        yield f"{record['file']:<{width}}  {mark:<7}  {words}"
    yield ""
    yield ", ".join(f"{count:,} {mark}" for mark, count in tally.items() if count)


# score


def write_scores(args: argparse.Namespace) -> None:
    from id3core.data.read.matching import as_test_set
    from id3core.data.write import csv_of_columns
    from id3core.learn.evaluation.classifier import Classifier
    from id3core.render.scores import prediction_notes
    from id3core.teach.compare.given import errors, pruned_by

    if args.rows and (args.test or args.format == "json"):
        raise UserError("--predict writes CSV, so it does not go with --test or --format json.")
    if args.out and args.out.exists() and args.tree != "-" and args.out.samefile(args.tree):
        raise UserError(f"--out would overwrite your tree, {args.out}. Choose another name.")
    dataset = with_classes(reading_from(args).dataset, "This command")
    settings = settings_from(args, dataset)
    pasted = _read(args.tree, prepare(dataset, settings), settings, args)
    print(_text(pasted.remarks), end="", file=sys.stderr)
    trees = {"given": pasted.tree}
    if settings.prunes:
        trees["pruned"] = pruned_by(pasted.tree, settings, dataset.validation)
    if args.rows:
        rows = new_rows(args.rows, None, dataset, args)
        predictions = Classifier((trees.get("pruned", pasted.tree),)).predictions(rows.columns)
        print(_text(prediction_notes(rows, predictions)), end="", file=sys.stderr)
        output.write(args, csv_of_columns(predictions.columns))
        return
    test = as_test_set(new_rows(args.test, None, dataset, args), dataset) if args.test else None
    others = {"validation": dataset.validation, "test": test}
    print(_text(test.remarks if test else ()), end="", file=sys.stderr)
    if args.format == "text":
        output.write(args, _text(_score_lines(trees, others)).encode())
        return
    record = {
        name: {"tree": list(tree_lines(tree)), "leaves": tree.leaves}
        | {f"{each.name}_error": each.rate for each in errors(tree, others)}
        for name, tree in trees.items()
    }
    output.write(args, _json(record).encode())


def _score_lines(trees: dict[str, Tree], others: dict[str, Dataset | None]) -> Iterator[str]:
    from id3core.teach.compare.given import TITLES, decisions, errors

    for name, tree in trees.items():
        if name == "pruned":
            yield from ["", *islice(decisions(tree), MOST_DECISIONS), ""]
        yield from [f"The {name} tree:", *(f"  {line}" for line in tree_lines(tree))]
        yield from (f"{TITLES[each.name]}: {each.working()}" for each in errors(tree, others))
