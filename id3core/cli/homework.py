"""`id3lab homework` and `id3lab mark`."""

from __future__ import annotations

import argparse
import gc
import sys
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING

from id3core.cli import output
from id3core.cli.data import reading_from
from id3core.data.source import Source
from id3core.errors import UserError
from id3core.learn.options import OPTIONS
from id3core.render.step_text import table_text
from id3core.render.text import one_line
from id3core.teach.homework.themes import THEMES, TOPICS, USUAL_TOPICS
from id3core.words import counted

if TYPE_CHECKING:
    from id3core.teach.homework.class_list import Student
    from id3core.teach.homework.generator import Recipe
    from id3core.teach.homework.own_table import OwnTable


def register(commands: argparse._SubParsersAction) -> None:
    homework = commands.add_parser("homework", help="make a different problem for each student")
    homework.set_defaults(run=write_homework)
    who = homework.add_mutually_exclusive_group(required=True).add_argument
    who("--count", type=int, metavar="N", help="for students s001, s002, ...")
    who("--class-list", type=Path, metavar="FILE", help="a table of ids, names or both")
    add = homework.add_argument
    add("--id-column", metavar="NAME", help="the list's column that students will type")
    add("--name-column", metavar="NAME", action="append", help="its names (repeatable)")
    add("--title", default="", help="for the files and the gradebook (default: ID3 homework)")
    add("--ask", nargs="+", choices=TOPICS, default=USUAL_TOPICS, help="default: all but tree")
    add("--seed", type=int, metavar="S", help="default: that of the set in DIR, or a random one")
    add("--out", type=Path, required=True, metavar="DIR")
    add = homework.add_argument_group("problems", argument_default=argparse.SUPPRESS).add_argument
    add("--rows", type=int, metavar="N", help="default: 12 to 14")
    add("--attributes", type=int, metavar="N", help="default: 4")
    add("--depth", type=int, metavar="N", help="of the tree (default: 2)")
    add("--criterion", choices=OPTIONS["criterion"].choices, help="default: the rule set's own")
    add("--rules", choices=OPTIONS["rules"].choices, help="default: textbook")
    add("--theme", choices=THEMES, help="default: a mixture")
    add("--tie", action="store_true", help="include a tie between two attributes")
    add("--empty-branch", action="store_true", help="include a branch with no rows")
    add("--numeric", action="store_true", help="include a numeric attribute")
    add = homework.add_argument_group("your own table, instead of generated ones").add_argument
    add("--table", metavar="DATA", help="all of it, or with --rows a sample for each student")
    add("--target", metavar="NAME", help="the class column")
    add("--ignore", metavar="NAME", action="append", default=[], help="leave a column out")
    add("--categorical", metavar="NAME", action="append", default=[], help="not as numbers")
    add("--sheet", metavar="NAME", help="the table's sheet in a workbook")

    mark = commands.add_parser("mark", help="mark what a class handed in")
    mark.set_defaults(run=write_marks)
    add = mark.add_argument
    add("set", type=Path, metavar="SET", help="homework.json, or the folder that holds it")
    add(
        "answers",
        type=Path,
        nargs="+",
        metavar="HAND_INS",
        help="any mix of platforms' zips, folders, files, forms' exports and answers.csv filled in",
    )
    add("--id-column", metavar="NAME", help="default: the column that holds the set's ids")
    add("--sheet", metavar="NAME", help="default: the workbook's sheet that holds answers")
    add("--out", type=Path, metavar="DIR", help="default: the gradebook to standard output")
    add("--force", action="store_true", help="replace earlier marks and feedback in DIR")


def write_homework(args: argparse.Namespace) -> None:
    from id3core.teach.homework.assignment import make_homework
    from id3core.teach.homework.handouts import homework_files, package_name, posted_name
    from id3core.teach.homework.set_file import SET_FILE, to_file

    gc.set_threshold(500_000)  # nearly all that is made is kept, so looking for garbage is waste
    recipe, (students, identities) = _recipe(args), _students(args)
    with output.progress("Making the problems"):
        homework = make_homework(
            students, recipe, _seed(args), title=args.title, topics=args.ask, identities=identities
        )
    _check_free(args.out, {SET_FILE: to_file(homework)}, "It is another set. Use a new folder.")
    with output.progress("Writing the sheets and keys"):
        files = homework_files(homework)
    _check_free(args.out, files, "Use a new folder.")
    _write(args.out, files)
    print(
        f"Wrote {counted(len(students), 'problem')} to {args.out}, with --seed {homework.seed}.\n"
        f"Post {posted_name(homework)} for the class, or print sheets.html.\n"
        f"For a learning platform, {package_name(homework)} is the same page as SCORM.\n"
        f"Keep {SET_FILE} for marking. Do not share it, the seed or keys/."
    )


def _seed(args: argparse.Namespace) -> int:
    from id3core.teach.homework import set_file
    from id3core.teach.homework.assignment import fresh_seed

    seed = args.seed
    if seed is None and (path := args.out / set_file.SET_FILE).exists():
        seed = set_file.from_file(_start_of(path, set_file.MOST_BYTES)).seed
    return fresh_seed() if seed is None else seed


def _recipe(args: argparse.Namespace) -> Recipe | OwnTable:
    from id3core.teach.homework.generator import Recipe
    from id3core.teach.homework.own_table import OwnTable
    from id3core.teach.homework.problems import sheet_settings

    given = {each.name: getattr(args, each.name) for each in fields(Recipe) if each.name in args}
    reading = {name: getattr(args, name) for name in ("target", "ignore", "categorical", "sheet")}
    if args.table is None:
        if idle := [name for name, value in reading.items() if value]:
            raise UserError(f"--{idle[0]} does nothing without --table.")
        return Recipe(**given)
    rows = given.pop("rows", None)
    if idle := [name for name in given if name not in ("rules", "criterion")]:
        raise UserError(f"--{idle[0].replace('_', '-')} is for generated tables, not for --table.")
    dataset = reading_from(argparse.Namespace(data=args.table, **reading)).dataset
    return OwnTable(dataset, sheet_settings(**given), rows)


def _students(args: argparse.Namespace) -> tuple[list[Student], list[dict[str, str]]]:
    from id3core.teach.homework.class_list import MOST_BYTES, numbered, read_class_list

    if not args.class_list:
        if args.id_column or args.name_column:
            raise UserError("--id-column and --name-column do nothing without --class-list.")
        return numbered(args.count), []
    source = Source(args.class_list.name, _start_of(args.class_list, MOST_BYTES))
    class_list = read_class_list(source, args.id_column, args.name_column)
    students = class_list.students
    first = f"The first student is {students[0]}."
    print(*class_list.notes, class_list.described(), first, sep="\n", file=sys.stderr)
    return students, class_list.identities


def write_marks(args: argparse.Namespace) -> None:
    from id3core.teach.homework import set_file
    from id3core.teach.homework.gradebook import mark_class
    from id3core.teach.homework.platforms import moodle_steps
    from id3core.teach.homework.reports import marked_files, mistakes_table

    path = args.set / set_file.SET_FILE if args.set.is_dir() else args.set
    homework = set_file.from_file(_start_of(path, set_file.MOST_BYTES))
    sources = _hand_ins(args.answers)
    with output.progress("Marking"):
        gradebook = mark_class(homework, *sources, id_column=args.id_column, sheet=args.sheet)
        files = marked_files(gradebook) if args.out else {}
    if args.out:
        if not args.force:
            _check_free(args.out, files, "Add --force to replace it.")
        _write(args.out, files)
        _remove_stale_feedback(args.out, files)
    else:
        sys.stdout.buffer.write(gradebook.csv())
    lines = [*gradebook.notes, gradebook.summary()]
    lines += [f"  {one_line(str(each))}" for each in gradebook.to_check]
    if gradebook.mistakes():
        lines.append(table_text(mistakes_table(gradebook)))
    if args.out and gradebook.scored:
        lines += ["To import moodle.csv:", *(f"  {each}" for each in moodle_steps(gradebook))]
    print(*lines, sep="\n", file=sys.stderr)


def _remove_stale_feedback(folder: Path, files: Mapping[str, bytes]) -> None:
    """A page from an earlier marking would give a mark that the gradebook no longer has."""
    pages = [path for path in folder.glob("feedback/*.html") if b'class="id3"' in path.read_bytes()]
    # By file and not by name, since many disks take Ann.html and ann.html for the same one.
    written = {(folder / name).stat().st_ino for name in files}
    for path in [*pages, *folder.glob("moodle-feedback.zip")]:
        if path.stat().st_ino not in written:
            path.unlink()


def _hand_ins(paths: list[Path]) -> list[Source]:
    """A file in a folder keeps its path there, which is how a platform names its sender."""
    from id3core.teach.homework.archives import MOST_BYTES, check_size, is_hidden

    named = [(_name_of(path), path) for path in paths if not path.is_dir()]
    for folder in filter(Path.is_dir, paths):
        for path in sorted(folder.rglob("*")):
            inside = path.relative_to(folder).as_posix()
            if path.is_file() and not is_hidden(inside):
                named.append((f"{_name_of(folder)}/{inside}", path))
    check_size(len(named), sum(path.stat().st_size for _, path in named))
    return [Source(name, _start_of(path, MOST_BYTES)) for name, path in named]


def _name_of(path: Path) -> str:
    """With any folder above it that Moodle named, as when the shell expands `submissions/*/*`."""
    from id3core.teach.homework.senders import is_moodle_name

    parts = path.resolve().parts
    start = next((at for at, part in enumerate(parts) if is_moodle_name(part)), len(parts) - 1)
    return "/".join(parts[start:])


def _start_of(path: Path, most: int) -> bytes:
    """Enough of a file to tell whether it is over the limit."""
    with path.open("rb") as file:
        return file.read(most + 1)


def _check_free(folder: Path, files: Mapping[str, bytes], advice: str) -> None:
    """A file that differs may hold answers or marks that someone has typed in."""
    for name, content in files.items():
        if (path := folder / name).exists() and path.read_bytes() != content:
            raise UserError(f"{path} exists and would change, so nothing was written. {advice}")


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
