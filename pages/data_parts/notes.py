"""The reader's notes. They stay in sight, since they may say that a row or a word was changed."""

from dataclasses import replace

from id3core.data.notes import Kind
from id3core.data.read.reader import Reading
from id3core.render.html import notes_panel
from pages.shared import panels, reader_notes, state

_HAVE_CONTROLS = (Kind.CLASS, Kind.LEFT_OUT, Kind.WEIGHT, Kind.VALIDATION)  # on the Data page


def show(reading: Reading, answer: reader_notes.Answer) -> None:
    """Guesses and likely typos first, then what else can be reversed, then the rest."""
    marked = [note for note in reading.notes if note.changes_tree or note.kind == Kind.TYPO]
    others = [note for note in reading.notes if note not in marked]
    quiet = [note for note in others if note.answers and note.kind not in _HAVE_CONTROLS]
    for look, notes in (("marked", marked), ("quiet", quiet)):
        for number, note in enumerate(notes):
            bare = replace(note, classes=())  # the page has its own list for the class
            reader_notes.show(
                bare, state.work().options, answer, f"{look}-{number}", own=look == "marked"
            )
    panels.show(notes_panel([note.text for note in others if note not in quiet]), key="notes")
