"""What both hosts, the file and the Lessons page, give to the browser."""

from functools import cache
from pathlib import Path

from id3core.render.packing import packed
from id3core.teach.course.contents import STYLE, prepared

WEB = Path(__file__).parent / "web"


def course_style() -> str:
    return STYLE + (WEB / "player.css").read_text(encoding="utf-8")


@cache
def packed_part(part_id: str) -> str:
    return packed(prepared(part_id))
