"""Join work from another tab or a file. Where a table has two versions, both are kept."""

from collections.abc import Iterable
from hashlib import sha256
from pathlib import PurePosixPath

from id3core.teach.work.facts import Fact, Key
from id3core.teach.work.model import (
    CONTENT,
    NAME,
    NEW_ID,
    OPTIONS,
    SET_APART,
    SPLIT,
    TABLE_VERSION,
    TOLD,
    Work,
)
from id3core.teach.work.versions import Version, latest


def join(work: Work, facts: Iterable[tuple[Key, Fact]]) -> None:
    """Take in what the browser holds, which is every tab's work. The same cells stay on show."""
    shown = work.content_key(work.table)
    work.facts.merge(facts, sent=True)
    for table in work.content_keys:
        _settle(work, table)
    work.table = version_with(work, work.table, shown)
    work.tidy()


def record_versions(work: Work, table: str) -> None:
    """Before a merge that may bring other cells for a table that was never edited here."""
    for run, version in work.versions(table).items():
        work.put(TABLE_VERSION, version, run, table=table)


def _settle(work: Work, table: str) -> None:
    """One of the latest versions stays, and each other becomes a table. All tabs agree on which."""
    versions = work.versions(table)
    newest = latest(versions)
    staying = next(iter(newest.values()))
    leaving = {run: each for run, each in newest.items() if each.content != staying.content}
    for run, version in leaving.items():
        _set_apart(work, table, run, version)
    for run in (versions.keys() - newest.keys()) | leaving.keys():
        work.facts.amend(work.key(TABLE_VERSION, run, table=table), None)
    if leaving or work.content_key(table) != staying.content:
        work.put(CONTENT, staying.content, table)
        work.facts.put(work.key(OPTIONS, table=table), staying.options)


def _set_apart(work: Work, table: str, run: str, version: Version) -> None:
    """An earlier version of the same edits may be apart already, and is then brought up to date."""
    earlier = []
    for other in _set_apart_from(work, table):
        known = work.versions(other).values()
        if any(each.includes(version) for each in known):
            return
        if any(version.includes(each) for each in known):
            earlier.append(other)
    other = earlier[0] if earlier else NEW_ID + sha256(f"{table} {run}".encode()).hexdigest()[:10]
    if other not in work.content_keys:
        keep_as_other_version(work, table, other, version)
    # Another tab may be setting apart a later version of this run, which must not be replaced.
    work.put(TABLE_VERSION, version, f"{run} {sum(version.edits.values())}", table=other)
    work.drop(TOLD, table=other)
    _settle(work, other)


def keep_as_other_version(
    work: Work, table: str, new: str | None = None, version: Version | None = None
) -> None:
    work.put(SET_APART, table, table=add_copy(work, work, table, "other version", new, version))


def _set_apart_from(work: Work, table: str) -> list[str]:
    return [other for other in work.content_keys if work.get(SET_APART, table=other) == table]


def version_with(work: Work, table: str, content: str) -> str:
    """The table, unless these cells of it have been set apart as another."""
    tables = [table, *_set_apart_from(work, table)]
    return next((each for each in tables if work.content_key(each) == content), table)


def add_copy(
    work: Work,
    source: Work,
    table: str,
    remark: str,
    new: str | None = None,
    version: Version | None = None,
) -> str:
    """Copy a table of `source`, with its choices and splits, and give the copy's id."""
    version = version or next(iter(source.versions(table).values()))
    name = source.get(NAME, table=table) or "Table"
    extension = PurePosixPath(name).suffix
    name = f"{name.removesuffix(extension)} ({remark}){extension}"
    new = work.new_table(version.content, name, new)
    work.copy_choices(source, table, new)
    work.facts.put(work.key(OPTIONS, table=new), version.options)
    for key in source.contents.keys() & work.all(CONTENT, new).values():
        work.contents[key] = source.contents[key]
    splits = source.facts.under(work.key(SPLIT, source.splitter(table), table=new))
    for (path,), text in splits.items():
        if pick := SPLIT.load(text):
            work.put(SPLIT, pick, work.splitter(new), path, table=new)
    return new
