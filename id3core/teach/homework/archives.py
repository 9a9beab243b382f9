"""The files in a platform's zip of hand-ins, and their text. Nothing is written to disk."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

from id3core.data.source import Source
from id3core.errors import UserError

MOST_BYTES = 100_000_000  # of all the hand-ins, packed or unpacked
MOST_FILES = 10_000
LARGEST_HAND_IN = 1_000_000  # bytes that are searched for a code
# Where Word, Excel and OpenDocument files keep their text.
_TEXT_PARTS = {
    "word/document.xml",
    "xl/sharedStrings.xml",
    "xl/worksheets/sheet1.xml",
    "content.xml",
}


def files_in(sources: Sequence[Source]) -> list[Source]:
    """A file from a zip has the zip's name at the start of its path."""
    files: list[Source] = []
    size = 0
    for source in _named_apart(sources):
        inside = _unpacked(source, len(files), size) if is_archive(source) else [source]
        files += inside
        size += _size(inside)
        check_size(len(files), size)
    if not files:
        raise UserError("There are no files to mark.")
    return _with_inner_zips_opened(files)


def _size(files: Sequence[Source]) -> int:
    return sum(len(file.content or b"") for file in files)


def _named_apart(sources: Sequence[Source]) -> Iterator[Source]:
    """Two downloads from a platform have the same name."""
    seen: Counter[str] = Counter()
    for source in sources:
        seen[source.name] += 1
        if (count := seen[source.name]) > 1:
            path = PurePosixPath(source.name)
            source = replace(source, name=str(path.with_stem(f"{path.stem} ({count})")))
        yield source


def _with_inner_zips_opened(files: list[Source]) -> list[Source]:
    """A student's own zip that is damaged or too big stays closed, and stops nobody's marking."""
    opened: list[Source] = []
    count, size = len(files), _size(files)
    for file in files:
        inside = []
        if file.name.lower().endswith(".zip"):
            with suppress(UserError):
                inside = _unpacked(file, count, size)
        count, size = count + len(inside), size + _size(inside)
        opened += inside or [file]
    return opened


def check_size(files: int, size: int) -> None:
    if files > MOST_FILES or size > MOST_BYTES:
        raise UserError(
            f"The hand-ins are over the limit of {MOST_FILES:,} files or {MOST_BYTES // 10**6} MB."
        )


def _members(file: Source) -> list[str]:
    try:
        return zipfile.ZipFile(io.BytesIO(file.content or b"")).namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return []


def is_archive(file: Source) -> bool:
    """Workbooks and Word documents are zips too."""
    names = _members(file)
    return file.name.lower().endswith(".zip") or (
        bool(names) and {"[Content_Types].xml", "mimetype"}.isdisjoint(names)
    )


def _unpacked(source: Source, files_before: int = 0, size_before: int = 0) -> list[Source]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(source.content or b""))
        members = [each for each in archive.infolist() if not is_hidden(each.filename)]
        size = sum(each.file_size for each in members)
        check_size(files_before + len(members), size_before + size)
        return [
            Source(f"{source.name}/{each.filename}", archive.open(each).read(each.file_size))
            for each in members
        ]
    except UserError:
        raise
    except Exception:  # each method of compression has errors of its own
        raise UserError(f"“{source.name}” is a damaged or locked zip. Download it again.") from None


def is_hidden(path: str) -> bool:
    """A folder, or what an operating system leaves in one."""
    return bool(re.search(r"/$|(^|/)(\.[^./]|__MACOSX/|(?i:thumbs\.db|desktop\.ini)$)", path))


def text_of(file: Source) -> str:
    """A code is ASCII, so the encoding matters only to what is around it."""
    content = file.content or b""
    if parts := sorted(_TEXT_PARTS.intersection(_members(file))):
        try:
            with zipfile.ZipFile(io.BytesIO(content)) as document:
                content = b"".join(document.open(each).read(LARGEST_HAND_IN) for each in parts)
        except Exception:  # damaged or locked
            return ""
    return content[:LARGEST_HAND_IN].decode(errors="ignore")
