"""What is read, and the user's say in how. Both are hashable, so they can key a cache."""

from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256

from id3core.errors import UserError

# Runs of tabs or spaces line up columns for the eye, so they count as one separator.
SEPARATORS = {
    "comma": ",",
    "semicolon": ";",
    "tab": "\t",
    "bar": "|",
    "spaces": " ",
    "tabs": "\t+",
    "wide-spaces": r"\s{2,}|\t",
}


@dataclass(frozen=True)
class Source:
    """A file's bytes, or with no bytes the bundled dataset of that name. Never a path."""

    name: str
    content: bytes | None = field(default=None, repr=False)

    @property
    def bundled(self) -> bool:
        return self.content is None

    @cached_property
    def key(self) -> str:
        """A short name for the content."""
        return self.name if self.content is None else sha256(self.content).hexdigest()[:32]


@dataclass(frozen=True)
class ReadOptions:
    """Overrulings of the reader. None or empty leaves the decision to it."""

    encoding: str | None = None
    separator: str | None = None  # a key of SEPARATORS, or any one character
    header: bool | None = None
    sheet: str | None = None
    decimal: str | None = None  # "." or ","
    target: str | None = None  # a name, or a position from 1
    ignore: tuple[str, ...] = ()
    include: tuple[str, ...] = ()  # row-naming columns to use as attributes all the same
    categorical: tuple[str, ...] = ()
    numeric: tuple[str, ...] = ()
    all_categorical: bool = False
    keep_case: bool = False  # leave a word in a stray letter case as a value of its own


class Question(UserError):
    """The table can be read in more than one way. Each answer is the options that settle it."""

    def __init__(self, text: str, answers: dict[str, ReadOptions] | None = None) -> None:
        super().__init__(text)
        self.answers = answers or {}
