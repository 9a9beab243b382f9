"""Tell a file's format from its content, since extensions are often wrong, and read its cells.

Each format's library is imported only when it is needed, so that the command line starts fast.
"""

import codecs
import csv
import re
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import pandas as pd

from id3core.data import limits
from id3core.data.catalogue import content_of
from id3core.data.dataset import Dataset
from id3core.data.notes import Account, Kind
from id3core.data.read.cells import Cells, Form
from id3core.data.read.formats import c45, copied, delimited, frame, json_records
from id3core.data.source import GUESSES, ReadOptions, Source
from id3core.errors import UserError
from id3core.words import listed

FORMATS = "delimited text, xlsx, xls, ods, ARFF, Orange .tab, C4.5, JSON or MATLAB .mat"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Version 4 has no signature: it opens with a matrix's type, shape, a flag and its name's length.
_MATLAB = re.compile(
    rb"(?s)MATLAB \d\.\d MAT-file|[\0-\x34]\0\0\0.{8}[\0\x01]\0\0\0[\x02-\x40]\0\0\0[A-Za-z]"
    rb"|\0\0[\x03\x04].{9}\0\0\0[\0\x01]\0\0\0[\x02-\x40][A-Za-z]"
)
_REFUSED = {
    r"%PDF": "This is a PDF. Select the table in it, copy it, and paste it instead.",
    r"\{\\rtf": "This is rich text. Save it as plain text, or paste the table instead.",
    r"(?i)<(!doctype|html|\?xml|table)": "This is a web page or XML. Paste the table instead.",
    r"version https://git-lfs": "This is a Git LFS pointer. Download the file that it stands for.",
}


def cells_in(source: Source | pd.DataFrame, options: ReadOptions) -> Cells:
    """Any small table as it was typed, with its notes. It need not be one to learn from."""
    account = Account(options, examples=False)
    return replace(_cells(source, account, None), notes=account.summary())


def example_cells(
    source: Source | pd.DataFrame, account: Account, training: Dataset | None = None
) -> Cells:
    """A table of examples. `training` is a dataset with the same columns."""
    if unknown := [name for name in account.options.no_guess if name not in GUESSES]:
        raise UserError(f"There is no guess “{unknown[0]}”. They are {listed(list(GUESSES))}.")
    table = _cells(source, account, training)
    if not len(table):
        raise UserError("The table has a header, but no rows under it.")
    return table


def _cells(source: Source | pd.DataFrame, account: Account, training: Dataset | None) -> Cells:
    if isinstance(source, pd.DataFrame):
        return frame.cells_in(source)
    content = content_of(source)
    limits.check_bytes(len(content))
    if source.name.lower().endswith(".names"):
        raise UserError("A .names file describes the columns. Use the .data file beside it.")
    if content.startswith(_WORKBOOKS):
        from id3core.data.read.formats import workbook

        return workbook.cells_in(content, account, training)
    if _MATLAB.match(content):
        from id3core.data.read.formats import matlab

        return matlab.cells_in(content, account)
    encoding = "utf-8" if source.bundled else encoding_of(content, account.options)
    if not encoding.startswith("utf") and not account.options.encoding:
        text = f"Read the text as {encoding}. If letters look wrong, set the encoding."
        account.note(Kind.ENCODING, text)
    try:
        return _text_cells(content, encoding, account, training)
    except UnicodeError:
        raise UserError(
            f"The file is not valid {encoding} text. Choose its encoding, or save it as UTF-8."
        ) from None
    except csv.Error:
        raise UserError(
            f"A cell is over the limit of {csv.field_size_limit():,} characters. "
            'Look for a double quote (") that is not closed.'
        ) from None


def may_swell(source: Source) -> bool:
    """Whether a file may hold far more cells than bytes, by being compressed or sparse."""
    content = source.content or b""
    sparse = len(content) > 20_000 and re.search(rb"(?m)^[ \t]*\{", content)
    return bool(sparse or content.startswith(_WORKBOOKS) or _MATLAB.match(content))


def rough_form(source: Source) -> Form:
    """What can be said of a file that did not read, so that the right choices can be offered."""
    content = content_of(source)
    if not content.startswith(_WORKBOOKS):
        return Form("MATLAB" if _MATLAB.match(content) else "text")
    from id3core.data.read.formats import workbook

    with suppress(UserError):
        return Form("workbook", sheets=workbook.sheet_names(content))
    return Form("unknown")


def encoding_of(content: bytes, options: ReadOptions) -> str:
    import chardet

    # The one accented letter may be in the last row. Plain ASCII has no surprises to look for.
    window = 20_000 if content.isascii() else len(content)
    era = chardet.EncodingEra.MODERN_WEB
    name = options.encoding
    name = name or chardet.detect(content, max_bytes=window, encoding_era=era)["encoding"]
    if name is None:
        _refuse_other_formats(content[:100].decode("latin-1"))
        raise UserError(f"This file is not a table in a format that can be read: {FORMATS}.")
    try:
        "".encode(name)  # refuses codecs that are not for text, such as zip
        return "utf-8" if name == "ascii" else codecs.lookup(name).name
    except (LookupError, ValueError):
        raise UserError(f"There is no encoding “{name}”. Try utf-8 or cp1252.") from None


def _refuse_other_formats(start: str) -> None:
    for pattern, message in _REFUSED.items():
        if re.match(pattern, start):
            raise UserError(message)


def _text_cells(content: bytes, encoding: str, account: Account, training: Dataset | None) -> Cells:
    start = content[:4000].decode(encoding, "ignore").lstrip("\ufeff \t\r\n")
    _refuse_other_formats(start)
    if start.startswith(c45.NAMES):
        return c45.cells_in(delimited.lines_of(content, encoding), encoding)
    if json_records.START.match(start):
        limits.check_bytes(len(content), "The JSON file", limits.MAX_JSON_BYTES)
        return json_records.cells_in(content.decode(encoding), encoding)
    lines = (line.strip("\ufeff \t\n") for line in delimited.lines_of(content, encoding))
    first = next((line for line in islice(lines, 10_000) if line and line[0] != "%"), "")
    if re.match(r"(?i)@(relation|attribute)\b", first):
        from id3core.data.read.formats import weka

        return weka.cells_in(content, encoding)
    several = account.examples and not (training and len(training.attributes) == 1)
    if several and len(content) <= delimited.LARGE and not account.options.separator:
        text = content.decode(encoding)
        if (plain := copied.plain_table(text, account)) != text:
            content = plain.encode(encoding)
    return delimited.cells_in(content, encoding, account, training)
