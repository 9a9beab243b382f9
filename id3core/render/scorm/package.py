"""Wraps one of our single-file pages as a SCORM 1.2 package."""

import re

from id3core.data.write import zipped
from id3core.render.html import templates

LONGEST_TITLE = 200  # characters, by the manifest's schema
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def scorm_package(page: bytes, title: str) -> bytes:
    # Only a page with this mark talks to a platform. A plain file that is shown inside someone
    # else's package must not overwrite that package's record.
    marked = page.replace(b"<html ", b"<html data-scorm ", 1)
    title = _NOT_IN_XML.sub(" ", title)[:LONGEST_TITLE]
    manifest = templates.get_template("imsmanifest.xml").render(title=title)
    return zipped({"imsmanifest.xml": manifest.encode(), "index.html": marked})
