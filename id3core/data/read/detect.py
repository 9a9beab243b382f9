"""Tell a file's format from its content, since extensions are often wrong, and read its cells.

Each format's library is imported only when it is needed, so that the command line starts fast.
"""

import codecs
import csv
import re
import zlib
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
from id3core.data.source import GUESSES, SPACES, ReadOptions, Source
from id3core.errors import UserError
from id3core.words import listed

FORMATS = "delimited text, xlsx, xls, ods, ARFF, Orange .tab, C4.5, JSON or MATLAB .mat"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Version 4 has no signature: it opens with a matrix's type, shape, a flag and its name's length.
_MATLAB = re.compile(
    rb"(?s)MATLAB \d\.\d MAT-file|[\0-\x34]\0\0\0.{8}[\0\x01]\0\0\0[\x02-\x40]\0\0\0[A-Za-z]"
    rb"|\0\0[\x03\x04].{9}\0\0\0[\0\x01]\0\0\0[\x02-\x40][A-Za-z]"
)
_SAVED_WORK = re.compile(rb'"format": ?"id3lab-work"')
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
    if account.options.range is not None and table.form.range is None:
        raise UserError("A range of cells can be chosen only in a workbook or in delimited text.")
    if account.options.join and table.form.separator not in SPACES and training is None:
        raise UserError("Words can be joined only in a table that has spaces between its cells.")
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
    if is_saved_work(content):
        raise UserError("This is saved ID3 Lab work, not a table. Open it under “Save or share”.")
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


def is_saved_work(content: bytes) -> bool:
    """Saved work starts by naming its format. After its first version, it is compressed."""
    start = content[:2000]
    with suppress(zlib.error):
        start = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(start, 200)
    return bool(_SAVED_WORK.search(start[:200].replace(b"\0", b"")))


def may_swell(source: Source) -> bool:
    """Whether a file may hold far more cells than bytes, by being compressed or sparse."""
    content = source.content or b""
    sparse = len(content) > 20_000 and re.search(rb"(?m)^[ \t]*\{", content)
    return bool(sparse or content.startswith(_WORKBOOKS) or _MATLAB.match(content))


def rough_form(source: Source, options: ReadOptions) -> Form:
    """What can be said of a file that did not read, so that the right choices can be offered."""
    content = content_of(source)
    with suppress(UserError):
        if content.startswith(_WORKBOOKS):
            from id3core.data.read.formats import workbook

            return Form("workbook", sheets=workbook.sheet_names(content))
        if _MATLAB.match(content):
            return Form("MATLAB")
        if not source.name.lower().endswith(".names") and not is_saved_work(content):
            encoding = encoding_of(content, options)
            try:
                return Form(_text_format(content, encoding), encoding)
            except UnicodeError:  # another encoding may do
                return Form("text")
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


def _text_format(content: bytes, encoding: str) -> str:
    start = content[:4000].decode(encoding, "ignore").lstrip("\ufeff \t\r\n")
    _refuse_other_formats(start)
    if start.startswith(c45.NAMES):
        return "C4.5"
    if json_records.START.match(start):
        return "JSON"
    lines = (line.strip("\ufeff \t\n") for line in delimited.lines_of(content, encoding))
    first = next((line for line in islice(lines, 10_000) if line and line[0] != "%"), "")
    return "ARFF" if re.match(r"(?i)@(relation|attribute)\b", first) else "text"


def _text_cells(content: bytes, encoding: str, account: Account, training: Dataset | None) -> Cells:
    match _text_format(content, encoding):
        case "C4.5":
            return c45.cells_in(delimited.lines_of(content, encoding), encoding)
        case "JSON":
            limits.check_bytes(len(content), "The JSON file", limits.MAX_JSON_BYTES)
            return json_records.cells_in(content.decode(encoding), encoding)
        case "ARFF":
            from id3core.data.read.formats import weka

            return weka.cells_in(content, encoding)
    if account.examples and not (training and len(training.attributes) == 1):
        content = without_markup(content, encoding, account)
    return delimited.cells_in(content, encoding, account, training)


def without_markup(content: bytes, encoding: str, account: Account) -> bytes:
    """Plain lines of cells, from a table that was copied from code or a document."""
    if len(content) > delimited.LARGE or account.options.separator:
        return content
    text = content.decode(encoding)
    plain = copied.plain_table(text, account)
    return content if plain == text else plain.encode(encoding)
