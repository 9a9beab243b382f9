"""Where a command's result and its progress go."""

import argparse
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from id3core.errors import UserError
from id3core.formula import PLACES


def add_places_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--places", type=int, choices=range(1, 10), default=PLACES, metavar="N")


def add_page_argument(parser: argparse.ArgumentParser) -> None:
    meaning = ".html for one web page, or .zip for a SCORM 1.2 package"
    parser.add_argument("--out", type=Path, metavar="FILE", required=True, help=meaning)


def names_a_package(out: Path) -> bool:
    suffix = out.suffix.lower()
    if suffix not in (".html", ".htm", ".zip"):
        raise UserError(
            f"{out.name} should end in .html for a web page, or in .zip for a SCORM package."
        )
    return suffix == ".zip"


@contextmanager
def progress(doing: str) -> Iterator[None]:
    """Once the work has taken a second, count the seconds for whoever is watching."""
    finished = threading.Event()

    def tick() -> None:
        seconds = 0
        while not finished.wait(1):
            seconds += 1
            print(f"\r{doing}… {seconds} s", end="", file=sys.stderr, flush=True)
        if seconds:
            print(file=sys.stderr)

    if not sys.stderr.isatty():
        yield
        return
    (ticker := threading.Thread(target=tick)).start()
    try:
        yield
    finally:
        finished.set()
        ticker.join()


def write(args: argparse.Namespace, content: bytes) -> None:
    """To `--out`, or else to standard output. Never over a table that the command read."""
    if args.out is None:
        sys.stdout.buffer.write(content)
        return
    inputs = [Path(name) for name in (args.data, getattr(args, "rows", None)) if name]
    if args.out.exists() and any(each.exists() and each.samefile(args.out) for each in inputs):
        raise UserError(f"--out would overwrite your table, {args.out}. Choose another name.")
    args.out.write_bytes(content)
