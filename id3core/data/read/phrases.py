"""The words that the user says belong together, in a table that has only spaces between cells."""

from collections.abc import Iterable, Sequence

from id3core.data.read.cells import Row

BAR = " | "
Words = tuple[str, ...]


def words_of(row: Row) -> Words:
    return tuple(" ".join(row).split(" "))


def joined_gaps(row: Row) -> set[int]:
    """The gaps that are inside a cell. Gap 1 follows the first word.

    >>> joined_gaps(["Old", "Full time", "Very good"])
    {2, 4}
    """
    gaps: set[int] = set()
    before = 0
    for cell in row:
        words = cell.count(" ") + 1
        gaps.update(range(before + 1, before + words))
        before += words
    return gaps


def cells_from(words: Words, gaps: set[int]) -> list[str]:
    """
    >>> cells_from(("Old", "Full", "time", "Very", "good"), {2, 4})
    ['Old', 'Full time', 'Very good']
    """
    cells = [words[0]]
    for gap, word in enumerate(words[1:], 1):
        if gap in gaps:
            cells[-1] += f" {word}"
        else:
            cells.append(word)
    return cells


class JoinedWords:
    """A phrase is one cell wherever its words meet. A whole line, with bars, is an exception.

    >>> phrases = JoinedWords(["Very High", "Very | High | No"])
    >>> phrases.applied(["Rain", "Very", "High"]), phrases.applied(["Very", "High", "No"])
    (['Rain', 'Very High'], ['Very', 'High', 'No'])
    """

    def __init__(self, texts: Iterable[str] = ()) -> None:
        rows = [text.split(BAR) for text in texts]
        self._lines = {words_of(row): row for row in rows if len(row) > 1}
        self._phrases = {words_of(row) for row in rows if len(row) == 1}
        self._lengths = {len(phrase) for phrase in self._phrases}

    def __bool__(self) -> bool:
        return bool(self._lines or self._phrases)

    def applied(self, row: Row) -> Row:
        words = words_of(row)
        if words in self._lines:
            return self._lines[words]
        gaps = joined_gaps(row)
        for length in self._lengths:
            for start in range(len(words) - length + 1):
                if words[start : start + length] in self._phrases:
                    gaps.update(range(start + 1, start + length))
        return cells_from(words, gaps)


def phrases_for(typed: Sequence[Row], wanted: Sequence[Row]) -> tuple[str, ...]:
    """What to give `JoinedWords`, so that it turns each typed row into the wanted one.

    >>> phrases_for([["a", "b", "c"], ["a", "b"]], [["a b", "c"], ["a", "b"]])
    ('a b', 'a | b')
    """
    pairs = list(zip(typed, wanted, strict=True))
    texts = dict.fromkeys(cell for old, new in pairs for cell in new if cell not in old)
    joins = [text for text in texts if " " in text]
    phrases = JoinedWords(joins)
    exceptions = (BAR.join(new) for old, new in pairs if phrases.applied(old) != list(new))
    return tuple(dict.fromkeys([*joins, *exceptions]))
