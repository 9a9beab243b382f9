"""The code that a student hands in. web/code.mjs writes it, and this reads it.

A code is ID3-2-<body>-END, where 2 is the format's version. The body is base 32, which survives
any text box and any change of letter case. It holds UTF-8 fields with tabs between them (the id,
the problem's digest, the time in base 36, then each answer), followed by their CRC-32.

The versions differ only in the answer that holds a whole tree: see menu_tree.py for version 2, and
version_1_tree.py for version 1. tests/fixtures/homework holds codes of each.
"""

import base64
import html
import re
import zlib
from typing import NamedTuple

VERSION = 2
_CODE = re.compile(r"ID3-(\d)-([A-Z\d]{8,})(-END)?", re.IGNORECASE)
_END = re.compile(r"[A-Z2-7]{24}-END", re.IGNORECASE)
_TIME = re.compile(r"[\da-z]{1,7}")
_TAG = re.compile(r"<[^<>]{0,2000}>")
_NO_WIDTH = dict.fromkeys(map(ord, "\0\xad\u200b\u2060"))


class Code(NamedTuple):
    id: str  # of a damaged code, only a guess
    digest: str = ""
    time: int = 0  # seconds since 1970, by the student's clock; 0 if it is not known
    answers: tuple[str, ...] | None = None  # None if the code is cut or mistyped
    version: int = VERSION


def codes_in(text: str) -> list[Code]:
    """Every code in some text, however an editor has wrapped it or marked it up."""
    text = "".join(html.unescape(_TAG.sub("", text)).translate(_NO_WIDTH).split())
    # A cut code would otherwise run on into the one after it.
    pieces = re.split(r"(?i)(?=ID3-\d-)", text)
    matches = filter(None, map(_CODE.match, pieces))
    codes = [_read(int(found[1]), found[2], has_end=bool(found[3])) for found in matches]
    return codes or ([Code("")] if _END.search(text) else [])


def _read(version: int, body: str, has_end: bool) -> Code:
    content = _bytes(body)
    fields = content[:-4].decode(errors="replace").split("\t")
    if len(fields) < 4 or not _TIME.fullmatch(fields[2]):
        return Code(fields[0] if len(fields) > 1 else "")
    id_, digest, time, *answers = fields
    if 1 <= version <= VERSION and zlib.crc32(content[:-4]).to_bytes(4) == content[-4:]:
        return Code(id_, digest, int(time, 36), tuple(answers), version)
    # The start of a cut code is as it was written. A mistyped one may be wrong anywhere.
    return Code(id_, time=0 if has_end else int(time, 36))


def _bytes(body: str) -> bytes:
    """As much as can be read. Base 32 has no 0, 1, 8 or 9."""
    body = re.split(r"[^A-Z2-7]", body.upper(), maxsplit=1)[0]
    return base64.b32decode(body + "A" * (-len(body) % 8))[: len(body) * 5 // 8]
