"""The files in a platform's zip of hand-ins, and their text. Nothing is written to disk."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence

from id3core.data.source import Source
from id3core.errors import UserError

MOST_BYTES = 100_000_000  # of all the hand-ins, packed or unpacked
MOST_FILES = 10_000
LARGEST_HAND_IN = 1_000_000  # bytes that are searched for a code


def files_in(sources: Sequence[Source]) -> list[Source]:
    files: list[Source] = []
    for source in sources:
        files += _unpacked(source)
        check_size(len(files), sum(len(file.content or b"") for file in files))
    if not files:
        raise UserError("There are no files to mark.")
    return files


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


def _unpacked(source: Source) -> Iterator[Source]:
    if not is_archive(source):
        yield source
        return
    try:
        archive = zipfile.ZipFile(io.BytesIO(source.content or b""))
        members = [each for each in archive.infolist() if not is_hidden(each.filename)]
        check_size(len(members), sum(each.file_size for each in members))
        for each in members:
            yield Source(each.filename, archive.open(each).read(each.file_size))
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
    if "word/document.xml" in _members(file):
        try:
            with zipfile.ZipFile(io.BytesIO(content)).open("word/document.xml") as document:
                content = document.read(LARGEST_HAND_IN)
        except Exception:  # damaged or locked
            return ""
    return content[:LARGEST_HAND_IN].decode(errors="ignore")
