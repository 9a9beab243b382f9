"""`python -m benchmarks [NAME ...]` prints a Markdown table for each benchmark."""

import argparse
from importlib import import_module

from benchmarks.report import HEADER

NAMES = (
    "engine",
    "reading",
    "shapes",
    "commands",
    "stepping",
    "pages",
    "course",
    "hall",
    "heavy",
    "arrivals",
    "uploads",
    "memory",
)

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("names", nargs="*", metavar="NAME", help=f"default: {' '.join(NAMES)}")
for name in parser.parse_args().names or NAMES:
    if name not in NAMES:
        parser.error(f"there is no benchmark {name}")
    print(f"\n### {name.capitalize()}\n\n{HEADER}")
    for row in import_module(f"benchmarks.{name}").rows():
        print(row, flush=True)
