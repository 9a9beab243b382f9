"""The glossary, as a screen."""

from markupsafe import Markup

from id3core.render.html import definitions_panel
from id3core.teach.course.screens import ScreenDraft, screen


def screens() -> list[ScreenDraft]:
    html = Markup('<div class="glossary">{}</div>').format(definitions_panel())
    return [screen("terms", "Glossary", html, "")]
