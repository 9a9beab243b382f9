"""Saved files and links: gzip, whose checksum shows damage, of a line of JSON and the tables."""

import base64
import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from id3core.data import limits
from id3core.data.catalogue import content_of
from id3core.data.read.reader import read
from id3core.data.source import Source
from id3core.errors import UserError
from id3core.teach.work import joining, version_1, version_2
from id3core.teach.work.facts import as_json, from_rows, to_rows
from id3core.teach.work.links import SPLITS, SharedView
from id3core.teach.work.model import CONTENT, OPTIONS, TABLE_VERSION, VIEW, Work

FORMAT, VERSION = "id3lab-work", 3
LINK_CHARACTERS = 8_000
LINK_BYTES = 1_000_000  # unpacked
FILE_BYTES = limits.MAX_BYTES * 3 // 2  # unpacked
FACT_BYTES = 10 * limits.MEGABYTE  # of the line of JSON, which is far bigger once parsed
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, RecursionError, zlib.error)


def _packed(record: dict[str, Any], tables: Iterable[Source]) -> bytes:
    contents = [table.content for table in tables if table.content is not None]
    head = {"format": FORMAT, "version": VERSION, "sizes": list(map(len, contents))} | record
    whole = b"".join([as_json(head).encode(), b"\n", *contents])
    return gzip.compress(whole, 9 if len(whole) <= LINK_BYTES else 1, mtime=0)


def to_file(work: Work) -> bytes:
    facts = to_rows((key, fact) for key, fact in work.facts if fact.value is not None)
    return _packed({"view": VIEW.dump(work.view), "facts": facts}, list(work.contents.values()))


def fits_a_file(work: Work) -> bool:
    room = FILE_BYTES - FACT_BYTES
    return sum(len(table.content or b"") for table in work.contents.values()) <= room


def _tables_of(shared: SharedView) -> list[Source]:
    return [shared.source, *filter(None, [shared.options.validation_set])]


def view_to_file(shared: SharedView) -> bytes:
    record = {
        "view": VIEW.dump(shared.view),
        "names": [table.name for table in _tables_of(shared)],
        "options": OPTIONS.dump(replace(shared.options, validation_set=None)),
        "splits": SPLITS.dump([*shared.picks.items()]),
    }
    return _packed(record, _tables_of(shared))


def to_link(shared: SharedView) -> str | None:
    """None if the table is too big for a link."""
    if sum(len(table.content or b"") for table in _tables_of(shared)) > LINK_BYTES // 2:
        return None
    code = base64.urlsafe_b64encode(view_to_file(shared)).decode().rstrip("=")
    return code if len(code) <= LINK_CHARACTERS else None


@contextmanager
def _damage_named(what: str) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(f"{what} cannot be opened. {error}") from None
    except _DAMAGE:
        raise UserError(f"{what} is damaged or incomplete, so nothing was changed.") from None


def _unpacked(packed: bytes, most: int) -> bytes:
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)  # gzip, or version 1's zlib
    whole = unpacker.decompress(packed, most)
    if unpacker.unconsumed_tail:
        raise UserError(f"It is larger than the limit of {most // limits.MEGABYTE} MB.")
    if not unpacker.eof:
        raise ValueError("It is cut short.")
    return whole


def _version_of(record: Any) -> int:
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise UserError("It is not ID3 Lab work.")
    if record["version"] > VERSION:
        raise UserError("It comes from a newer ID3 Lab. Update this one to open it.")
    return record["version"]


def _parsed(whole: bytes) -> Work | SharedView:
    start = whole.index(b"\n", 0, FACT_BYTES) + 1
    record, contents = json.loads(whole[:start]), []
    old = _version_of(record) == 2
    for size in record["sizes"]:
        contents.append(whole[start : (start := start + size)])
    if (view := VIEW.load(record["view"])) is None:
        raise UserError("It has a setting that this ID3 Lab does not know.")
    if "facts" in record:
        work = Work()
        work.facts.merge(from_rows(record["facts"]))
        work.contents = {table.key: table for table in (Source("", each) for each in contents)}
        work.view = view
        if old:
            version_2.upgrade(work)
        return work
    options, splits = OPTIONS.load(record["options"]), SPLITS.load(record["splits"])
    if options is None or splits is None:
        raise ValueError("Its choices do not fit their types.")
    # Either all of its tables are bundled, and have no contents, or none is.
    tables = [
        Source(str(name), content) for name, content in zip_longest(record["names"], contents)
    ]
    for table in tables:
        content_of(table)
    options = replace(options, validation_set=tables[1] if tables[1:] else None)
    if old and (contents or options.validation_set):
        options = version_2.read_as_then(options)
    elif old:
        options = version_2.keeping_classes(tables[0], options)
    return SharedView(tables[0], view, options, dict(splits))


def from_file(content: bytes, most: int = FILE_BYTES) -> Work | SharedView:
    """All of someone's work, or the one view that was too big for a link."""
    with _damage_named("This file"):
        if content.startswith(b"\x1f\x8b"):
            return _parsed(_unpacked(content, min(most, FILE_BYTES)))
        if FORMAT.encode() not in content[:200].replace(b"\0", b""):
            raise UserError("It is damaged, or is not saved ID3 Lab work.")
        _version_of(record := json.loads(content))
        return version_1.from_record(record)


def from_link(code: str) -> SharedView:
    with _damage_named("This link"):
        if len(code) > LINK_CHARACTERS:
            raise UserError("It is longer than any link that ID3 Lab makes.")
        whole = _unpacked(base64.urlsafe_b64decode(code + "=="), LINK_BYTES)
        if _version_of(record := json.loads(whole.partition(b"\n")[0])) == 1:
            work = version_1.from_record(record)
            if work.get(version_1.OLD_NAMES):
                version_1.rename_branches(work, read(work.source, work.options).dataset)
            return SharedView(work.source, work.view, work.options, work.picks)
        if not isinstance(shared := _parsed(whole), SharedView):
            raise ValueError("A link holds one view.")
        return shared


def open_work(work: Work, saved: Work) -> list[str]:
    """Join saved work to what is here, and show what it showed.

    Gives the saved tables that have been edited since. `joining.add_copy` can bring one back.
    """
    here, there = work.content_keys, saved.content_keys
    work.contents |= saved.contents
    for table in here.keys() & there.keys():
        if here[table] == there[table]:
            continue
        if saved.holds(table):
            joining.record_versions(work, table)
            joining.record_versions(saved, table)
        else:  # a file that lacks a table's rows must not replace those that are here
            saved.facts.put(saved.key(CONTENT, table), None)
            saved.drop(TABLE_VERSION, table=table)
    work.facts.restore(saved.facts)
    joining.join(work, [])
    if work.holds(saved.table):
        shown = joining.version_with(work, saved.table, saved.source.key)
        work.view = replace(saved.view, table=shown)
    kept = work.content_keys.values()
    return [table for table in saved.tables if there[table] not in kept]
