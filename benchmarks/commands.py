"""Whole commands, from start to exit."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial

from benchmarks import setup
from benchmarks.report import Row, best_of

# Each is run on a table, or for a class, of the usual size and of ten times that.
COMMANDS = [
    "describe {data}",
    "tree {data} --format json",
    "tree {data} --out tree.pdf",
    "tree {data} --format python",
    "steps {data}",
    "check {data} --gain a0=0.1",
    "evaluate {data} --prune reduced_error",
    "predict {data} {data}",
    "solution {data} --depth 1 --out solution.html",
    "solution {data} --depth 1 --out slides.zip",
    "homework --count {count} --out set{count}",
    "mark set{count} set{count}/answers.csv",
]


def python(*arguments: str) -> None:
    command = [sys.executable, *arguments]
    subprocess.run(command, cwd=setup.FOLDER, check=True, capture_output=True)


def rows() -> Iterator[Row]:
    ours = best_of(partial(python, "-m", "id3core", "tree", "play_tennis"), 9)
    theirs = best_of(partial(python, "-c", "import pandas"), 9)
    yield Row("`id3lab tree play_tennis`", ours, "importing pandas", theirs, "within 1.5x")
    for command in COMMANDS:
        times = []
        for scale in (10, 1):
            line = command.format(data=setup.table(500 * scale, 8).name, count=20 * scale)
            times.append(best_of(partial(python, "-m", "id3core", *line.split()), 1))
        size = "5,000 rows" if "data" in command else "200 students"
        work = f"`{command.format(data='DATA', count='N')}`, {size}"
        yield Row(work, times[0], "a tenth of that", times[1], "in proportion")
