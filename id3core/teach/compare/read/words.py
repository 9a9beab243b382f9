"""The words that a printed tree is made of: atoms, the table's names, and tests."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from id3core.data.dataset import MISSING_TEXT, Dataset
from id3core.data.names import Vocabulary, loose
from id3core.learn.signs import CUTS, HOLDS, NUMBER, spelled

MISSING_WORDS = (MISSING_TEXT, "missing", "nan", "NA", "<NA>", "null")
NO_CLASS_TEXT = "no class"
NO_CLASS_WORDS = (NO_CLASS_TEXT, "null", "None", "nan", "unknown", MISSING_TEXT)
TRUTH = dict.fromkeys(["yes", "y", "true", "t"], True)
TRUTH |= dict.fromkeys(["no", "n", "false", "f"], False)
ELSE = "else"  # the sign of the branch that takes whatever its siblings leave

_PLAIN = re.compile(r"[a-z=<>!:;,()\[\]{}|*#]+")  # which loose spelling leaves alone
_NUMBER = rf"(?:(?<![\w-])[-−])?{NUMBER}(?<!\.)(?!\w|\.\d)"  # a last point ends a sentence
ATOM = re.compile(
    rf"(?P<arrow>-+>|=+>|[→⇒⟶])|(?P<number>{_NUMBER})|(?P<word>\w+(?:\[\d+\])?)"
    rf"|(?P<sign>==|<>|{spelled(*HOLDS)})|(?P<mark>\S)"
)


def is_measure(word: str) -> bool:
    """Whether it looks like a gain or an accuracy, rather than a name."""
    return bool(re.fullmatch(r"-?\d*\.\d*[1-9]\d*", word))


class Test(NamedTuple):
    """In the printout's own words."""

    attribute: str
    sign: str  # in its plain spelling, or ELSE
    values: tuple[str, ...] = ()

    @property
    def is_cut(self) -> bool:
        """Whether it compares with a threshold."""
        return self.sign in CUTS


class Lexicon(Vocabulary):
    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(names)
        self.longest = max((len(ATOM.findall(name)) for name in names), default=0) + 2  # atoms
        self._spellings = sorted(str(loose(name)) for name in names)
        self._may_start = cache(self._starts_a_name)
        self.look_up = cache(self._look_up)

    def _starts_a_name(self, atom: str) -> bool:
        """Most atoms start no name, and a plain word or mark shows that at once."""
        if not _PLAIN.fullmatch(start := atom.lower()):
            return True
        at = bisect_left(self._spellings, start)
        return at < len(self._spellings) and self._spellings[at].startswith(start)

    def _look_up(self, text: str) -> str | None:
        name = self.name(text)
        return self.name(text.replace("\\", "", 1)) if not name and "\\" in text else name

    def starting(self, atoms: Sequence[re.Match[str]], at: int) -> tuple[str, int] | None:
        """The longest name that starts at this atom of a line, and the atom after it."""
        if at >= len(atoms) or not self._may_start(atoms[at][0]):
            return None
        best, line = None, atoms[at].string
        for end in range(at + 1, min(at + self.longest, len(atoms)) + 1):
            text = line[atoms[at].start() : atoms[end - 1].end()]
            name = self.look_up(text)
            if name is not None and (best is None or name != best[0] or name == text):
                best = name, end
        return best


class Words:
    """The names that a tree of this table may use."""

    def __init__(self, dataset: Dataset) -> None:
        columns = dataset.attributes
        self.attributes = Lexicon([column.name for column in columns])
        self.target = Lexicon([dataset.target.name])
        self.classes = Lexicon([*dataset.classes, NO_CLASS_TEXT])
        self.no_class, self.missing = Lexicon(NO_CLASS_WORDS), Lexicon(MISSING_WORDS)
        # The columns that ID3 Lab's own one-hot encoding made, by the names that pandas gives them.
        self.one_hot = {"_".join(c.indicates): c.name for c in columns if c.indicates}
        dummies = (f"{c.name}_{value}" for c in columns for value in c.domain[:200])
        self.dummies = Lexicon([*self.one_hot, *dummies])
        self.with_blanks = {column.name for column in columns if column.has_missing}
        domains = {column.name: column.domain for column in columns}
        every_value = list(dict.fromkeys(chain(*(domain[:200] for domain in domains.values()))))
        self.values = cache(lambda attribute: Lexicon(domains.get(attribute, every_value)))
        self.values_and_classes = Lexicon(list(dict.fromkeys([*every_value, *self.classes.names])))
        names = chain(domains, self.dummies.names, self.values_and_classes.names)
        self.whole = {*domains, *self.dummies.names, *dataset.classes} - set(every_value)
        self.every = Lexicon(list(dict.fromkeys([*names, dataset.target.name])))

    def name_length(self, text: str) -> int:
        """How many characters at the start of the text are one of the table's names."""
        atoms = list(islice(ATOM.finditer(text), self.every.longest))
        found = self.every.starting(atoms, 0)
        return atoms[found[1] - 1].end() if found else 0

    def no_value(self, word: str) -> bool:
        return bool(self.missing.look_up(word) or self.no_class.look_up(word))

    def has(self, word: str) -> bool:
        return any(each.look_up(word) for each in (self.attributes, self.classes, self.values("")))
