"""Where a command's result goes."""

import argparse
import sys
from pathlib import Path

from id3core.errors import UserError


def write(args: argparse.Namespace, content: bytes) -> None:
    """To `--out`, or else to standard output. Never over a table that the command read."""
    if args.out is None:
        sys.stdout.buffer.write(content)
        return
    inputs = [Path(name) for name in (args.data, getattr(args, "rows", None)) if name]
    if args.out.exists() and any(each.exists() and each.samefile(args.out) for each in inputs):
        raise UserError(f"--out would overwrite your table, {args.out}. Choose another name.")
    args.out.write_bytes(content)
