"""The `id3lab` command. Each module adds its subcommands, and imports heavy code only to run."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from id3core.errors import UserError

COMMAND_MODULES = (
    "data",
    "trees",
    "check",
    "compare",
    "evaluate",
    "solution",
    "homework",
    "course",
)


def parser() -> argparse.ArgumentParser:
    from id3core.cli import serve

    top = argparse.ArgumentParser(prog="id3lab", description="With no command, starts the app.")
    serve.add_arguments(top)
    commands = top.add_subparsers(title="commands", metavar="COMMAND")
    for name in COMMAND_MODULES:
        import_module(f"{__name__}.{name}").register(commands)
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # Windows would pick a code page with no ≤
    args = parser().parse_args(arguments)
    try:
        args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except UserError as error:
        print(f"id3lab: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        print(f"id3lab: {error.filename or 'error'}: {error.strerror}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
