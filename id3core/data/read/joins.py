"""Put two-word values and names back together in a table that was split at every space.

The reader joins only where one way fits. Otherwise it asks, and `JoinedWords` has the answer.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, combinations_with_replacement, islice, pairwise

from id3core.data.notes import Account, Kind, Question
from id3core.data.read.cells import Row, filled
from id3core.data.read.phrases import JoinedWords
from id3core.data.read.spelling import NUMBER, pattern_of
from id3core.data.source import ReadOptions
from id3core.errors import UserError
from id3core.words import counted, listed, quoted

# A join is the column, from 1, that takes one more word. A column may be there more than once.
Places = tuple[int, ...]

_MOST_WAYS = 300  # that are weighed for one row
_MOST_COLUMNS = 40  # nobody pastes a wider table from a page of a book
_OPENS_A_VALUE = re.compile(
    r"(?i)very|not|extra|too|quite|fairly|slightly|highly|partly|mostly|semi|non"
    r"|over|under|above|below|middle|don['’]t"
    r"|muy|muito|sangat|très|sehr|[<>]=?|[≤≥]"
)
_RANGE = re.compile(r"\D?\d\S* (to|\.\.\.?|[-–…]) \D?\d\S*")
_ENDS_A_NAME = re.compile(
    r"(?i)status|income|rating|type|size|level|length|width|rate|score|history|owner|borrower"
    r"|group|speed|range|label|tennis|golf|computer|id|no\.?|\(.*\)"
)


def joined(row: Row, places: Iterable[int]) -> list[str]:
    """
    >>> joined(["Rain", "Very", "High", "No"], [2])
    ['Rain', 'Very High', 'No']
    """
    cells = list(row)
    for place in sorted(places):
        cells[place - 1 : place + 1] = [" ".join(cells[place - 1 : place + 1]).strip()]
    return cells


@dataclass(frozen=True)
class Joins:
    """How rows that are too long become `width` cells."""

    width: int
    values: Places = ()
    names: Places = ()
    usual: Sequence[Collection[str]] = ()  # each column's cells in the rows that need no join
    phrases: JoinedWords = field(default_factory=JoinedWords)

    def fitted(self, row: Row) -> Row:
        if self.phrases:
            return self.phrases.applied(row)
        if not self.values or not 0 < (extra := len(row) - self.width) <= len(self.values):
            return row
        if extra == len(self.values):
            return joined(row, self.values)
        return joined(row, self.best(row, combinations(self.values, extra)))

    def best(self, row: Row, ways: Iterable[Places]) -> Places:
        return max(islice(ways, _MOST_WAYS), key=lambda places: self.fit(row, places))

    def fit(self, row: Row, places: Places) -> int:
        """How many cells look right once the row is joined in this way."""
        cells = joined(row, places)
        known = sum(pattern_of(c) in seen for c, seen in zip(cells, self.usual, strict=False))
        return known + 2 * _opened(cells, places)


def _opened(cells: Row, places: Places) -> int:
    """How many of the joins begin with a word that cannot stand alone, or are in a range."""
    values = [cells[place - 1] for place in set(places)]
    words = (word for value in values for word in value.split(" ")[:-1])
    ranges = sum(bool(_RANGE.fullmatch(value)) for value in values)
    return sum(bool(_OPENS_A_VALUE.fullmatch(word)) for word in words) + 2 * ranges


def chosen_joins(header: Row | None, rows: Sequence[Row], account: Account) -> Joins:
    """For rows in which the user's phrases are joined already. Nothing more is guessed."""
    options, lengths = account.options, Counter(map(len, rows))
    if options.join_values or options.join_names:
        raise UserError("Give the words to join or the columns to join, but not both.")
    width = len(header) if header else min(lengths, default=1)
    one_name_short = header is not None and set(lengths) == {width + 1}
    misfit = next((row for row in rows if len(row) != width), None)
    if misfit and not (one_name_short and options.unnamed_column):
        raise Question(
            Kind.COLUMNS,
            f"{'The header has' if header else 'Some rows have'} {counted(width, 'cell')}, but "
            f"{quoted(_shown(misfit))} has {len(misfit)}. Which words belong together?",
            _unnamed_column_answers(options) if one_name_short else {},
            pointing="join",
        )
    account.note(Kind.COLUMNS, "Words are joined as you chose.", pointing="join")
    return Joins(max(lengths, default=width), phrases=JoinedWords(options.join))


def _unnamed_column_answers(options: ReadOptions) -> dict[str, ReadOptions]:
    return {
        f"The {end} column has no name": replace(options, unnamed_column=end)
        for end in ("last", "first")
    }


def joins_for(
    header: Row | None, rows: Sequence[Row], account: Account, spaced: bool
) -> Joins | None:
    """The columns that the user chose to join, or that a table split at spaces needs joined."""
    options, lengths = account.options, Counter(map(len, rows))
    values, names = options.join_values, options.join_names if header else ()
    chosen, longest = bool(values or names), max(lengths, default=0)
    guessing = spaced and options.guesses("joins") and not options.unnamed_column
    guessing = guessing and longest <= _MOST_COLUMNS and all(filled(r) == len(r) for r in rows)
    if not rows or not (chosen or guessing):
        return None
    # A lone short row has lost a word. Several are the rows with no two-word value.
    common = [length for length, count in lengths.items() if count >= max(2, len(rows) / 5)]
    shortest = min(common, default=longest)
    if guessing and header and not names and 0 < len(header) - shortest <= 6:
        names = _names_joined(header, shortest, account)
    width = len(joined(header, names)) if header else longest - len(values) if values else shortest
    if not all(0 < place <= width for place in (*values, *names)):
        raise Question(
            Kind.COLUMNS,
            "A column that is to be joined is not in the table.",
            {"Join nothing": replace(options, join_values=(), join_names=())},
        )
    whole = [row for row in rows if len(row) == width]
    joins = Joins(width, values, names, [set(map(pattern_of, c)) for c in zip(*whole, strict=True)])
    if chosen:
        example = joins.fitted(max(rows, key=len)) if values else joined(header or (), names)
        undo = replace(options.for_any_table(), encoding=options.encoding, sheet=options.sheet)
        text = f"Joined words as you chose: {_shown(example)}."
        account.note(
            Kind.COLUMNS, text, {"Undo the joins": undo}, pointing="join" if spaced else None
        )
    if guessing and longest > width and not values:
        return _values_joined(joins, header, [row for row in rows if len(row) > width], account)
    if values or names:
        return joins
    if header and min(lengths) == width:
        _ask_about_lone_words(rows, options)
    return None


def _values_joined(
    joins: Joins, header: Row | None, long: list[Row], account: Account
) -> Joins | None:
    options, width = account.options, joins.width
    extra = max(map(len, long)) - width
    if extra > 4:
        return None

    def ways(count: int) -> list[Places]:
        return list(islice(combinations_with_replacement(range(1, width + 1), count), _MOST_WAYS))

    examples = list(dict.fromkeys(map(tuple, long)))[:30]
    best = {row: joins.best(row, ways(len(row) - width)) for row in examples}
    needed: Counter[int] = Counter()
    for places in best.values():
        needed |= Counter(places)
    likeliest = tuple(sorted(needed.elements()))
    clear = header and all(_opened(joined(row, at), at) == len(at) for row, at in best.items())
    if not clear and extra == 1 and not joins.usual and _start_with_row_names(long):
        return None  # row names, as R and pandas print them

    row = max(examples, key=len)
    if clear:
        value = joined(row, best[row])[best[row][0] - 1]
        text = f"{quoted(value)} looks like one value, so such words are joined."
        account.note(Kind.COLUMNS, text, changes_tree=True, pointing="join")
        return replace(joins, values=likeliest)
    raise Question(
        Kind.COLUMNS,
        f"{'The header has' if header else 'Some rows have'} {counted(width, 'word')}, but "
        f"{quoted(' '.join(row))} has {len(row)}. Which words belong together?",
        _unnamed_column_answers(options) if extra == 1 and not joins.usual else {},
        pointing="join",
    )


def _start_with_row_names(rows: Sequence[Row]) -> bool:
    """Whether the first cells differ, and are numbers or stand beside numbers."""
    beside_numbers = all(
        row[0].strip("().").isdecimal() or pattern_of(row[1]) == NUMBER for row in rows
    )
    return beside_numbers and len({row[0] for row in rows}) == len(rows)


def _names_joined(header: Row, width: int, account: Account) -> Places:
    """The joins that make `width` names of the header, if just so many words continue a name."""
    capitals = sum(word.istitle() for word in header) >= width - 1
    gaps = [
        gap
        for gap, (word, after) in enumerate(pairwise(header), 1)
        if _ENDS_A_NAME.fullmatch(after) or word.endswith(":") or (capitals and after.islower())
    ]
    if len(header) - len(gaps) != width:
        raise Question(
            Kind.COLUMNS,
            f"The header has {len(header)} words, but some rows have {width}. Which words make one "
            "name? If cells are empty instead, type ? in their place.",
            {},
            pointing="join",
        )
    places = tuple(gap - before for before, gap in enumerate(gaps))
    names = [quoted(name) for name in joined(header, places) if " " in name]
    text = f"The header has more words than the rows, so some are joined: {listed(names)}."
    account.note(Kind.COLUMNS, text, changes_tree=True, pointing="join")
    return places


def _ask_about_lone_words(rows: Sequence[Row], options: ReadOptions) -> None:
    """A two-word name and a two-word value in every row leave the counts of words equal."""
    for place, cells in enumerate([*zip(*rows, strict=True)][:-1], 1):
        if len(rows) > 2 and all(map(_OPENS_A_VALUE.fullmatch, cells)) and len(set(cells)) == 1:
            raise Question(
                Kind.COLUMNS,
                f"{quoted(joined(rows[0], [place])[place - 1])} looks like one value. "
                "Which words belong together?",
                {"Keep every word apart": options.also(no_guess=["joins"])},
                pointing="join",
            )


def _shown(cells: Row) -> str:
    return " | ".join(cell[:40] for cell in cells[:_MOST_COLUMNS])
