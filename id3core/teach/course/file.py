"""The course as one HTML file, which needs no server and makes no request."""

from markupsafe import Markup

from id3core.progress import Progress, quiet, tracked
from id3core.render import html
from id3core.render.scorm.package import scorm_package
from id3core.render.scripts import joined
from id3core.teach.course.contents import HEADINGS
from id3core.teach.course.player import WEB, course_style, packed_part

TITLE = "Decision trees: a short course"


def course_file(progress: Progress = quiet) -> bytes:
    ids = [heading["id"] for heading in HEADINGS]
    parts = {part: packed_part(part) for part in tracked(ids, progress, "Part")}
    template = html.templates.from_string((WEB / "course.html").read_text(encoding="utf-8"))
    page = template.render(
        title=TITLE,
        style=Markup(course_style()),
        script=Markup(joined([WEB / "file.mjs", html.WEB / "terms.js"])),
        headings=HEADINGS,
        parts=parts,
    )
    return page.encode()


def course_package() -> bytes:
    """For a learning platform, which keeps the progress and hears of completion and a score."""
    return scorm_package(course_file(), TITLE)
