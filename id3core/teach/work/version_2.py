"""Version 2 of saved work, links and the browser's store, brought up to version 3."""

from id3core.data.catalogue import CATALOGUE, is_bundled
from id3core.data.read.reader import read
from id3core.data.source import ReadOptions, Source
from id3core.errors import UserError
from id3core.teach.work.facts import Key
from id3core.teach.work.model import GUESSES_SINCE_VERSION_2, OPTIONS, Work

# A guess that the student has agreed to is stored under its words.
_REWORDED = (
    ("will learn the rows by heart.", "would only memorise the rows."),
    ("Took the first row, ", "Used the first row, "),
    (", for the header.", ", as the header."),
    ("The header is one name short,", "The header has one name too few,"),
    (" column is taken to have none.", " column gets no name."),
    ("The cells come in one run,", "The cells come as one long list,"),
    ("What lies beyond the blank", "What is to the right of the blank"),
)


def read_as_then(options: ReadOptions) -> ReadOptions:
    """Without the reader's newer guesses, which could give other rows."""
    return options.also(no_guess=GUESSES_SINCE_VERSION_2)


def keeping_classes(source: Source, options: ReadOptions) -> ReadOptions:
    """For a bundled table. A column of measurements that was chosen as the class stays classes.

    When one is chosen now, the options say that it is a number.
    """
    if options.target is None or options.regression is not None:
        return options
    try:
        is_number = read(source, ReadOptions(target=options.target)).dataset.target.numeric
    except UserError:  # the page will say why
        return options
    return read_as_then(options) if is_number else options


def keep_classes(work: Work) -> None:
    for table, content in ({name: name for name in CATALOGUE} | dict(work.content_keys)).items():
        options = work.options_of(table)
        if is_bundled(content) and keeping_classes(Source(content), options) != options:
            _read_as_then(work, work.key(OPTIONS, table=table))


def upgrade(work: Work) -> None:
    """Each fact keeps its time, near enough, so that it wins against the same facts as before."""
    for table, content in work.content_keys.items():
        if not is_bundled(content):
            _read_as_then(work, work.key(OPTIONS, table=table))
    keep_classes(work)
    for key, (_, value) in work.facts:
        if value is None:
            continue
        if key[0] == "agreed guess":
            work.facts.amend((*key[:2], _reworded(key[2])), value)
        elif key[0] == "sheet options" or (key[0] == OPTIONS.name and '"validation_set":' in value):
            _read_as_then(work, key)


def _read_as_then(work: Work, key: Key) -> None:
    if (options := OPTIONS.load(work.facts.get(key) or "{}")) is not None:
        work.facts.amend(key, OPTIONS.dump(read_as_then(options)))


def _reworded(note: str) -> str:
    for old, new in _REWORDED:
        note = note.replace(old, new)
    return note
