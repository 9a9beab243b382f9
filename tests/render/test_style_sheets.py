"""The style sheets work in browsers that are a few years old."""

import re

from id3core.paths import SITE


def test_light_dark_follows_a_colour_that_older_browsers_know():
    """Safari before 17.5 drops a declaration with light-dark(), and keeps the one before it."""
    sheets = [file for folder in ("id3core", "pages") for file in (SITE / folder).rglob("*.css")]
    assert sheets
    for sheet in sheets:
        text = sheet.read_text(encoding="utf-8")
        with_fallback = re.findall(r"([\w-]+): [^;]+;\s*\1: [^;]*light-dark\(", text)
        assert len(with_fallback) == len(re.findall(r": [^;]*light-dark\(", text)), sheet
