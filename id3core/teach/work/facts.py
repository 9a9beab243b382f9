"""Work is a set of small facts, each with a time. Tabs and files are joined by one merge."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from time import time_ns
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from pydantic import TypeAdapter

from id3core.data.dataset import Dataset
from id3core.errors import UserError

T = TypeVar("T")
Key = tuple[Any, ...]  # a kind's name, what the fact is about, then any texts, numbers or tuples
Row = tuple[str, int, str | None]  # a fact as it is stored: its key as JSON, its time, its value

CLEARED: Key = ("cleared", "")  # every older fact is void
SHOWN_ON: dict[str, dict[str, "FactKind[Any]"]] = defaultdict(dict)  # by page, then by name


def now() -> int:
    return time_ns() // 1_000_000


def as_json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


@dataclass(frozen=True, eq=False)
class FactKind(Generic[T]):
    """A kind of fact. Its name is stored, and its type may only gain fields that have defaults."""

    name: str
    type: type[T]
    # A reading is a table's cells under one choice of class, columns and types.
    per: Literal["student", "table", "reading"] = "student"
    page: str | None = None  # whose view it is part of, so that a link from there carries it
    # What a link may carry of a value that could name something outside the table as it is used.
    in_link: Callable[[T, Dataset], T | None] = lambda value, _: value

    def __post_init__(self) -> None:
        if self.page:
            SHOWN_ON[self.page][self.name] = self

    @cached_property
    def _adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self.type)

    def dump(self, value: T) -> str:
        return as_json(self._adapter.dump_python(value, mode="json", exclude_defaults=True))

    def load(self, text: str | None) -> T | None:
        """None too for a value that does not fit, such as one from a later release."""
        try:
            return None if text is None else self._adapter.validate_json(text)
        except (ValueError, UserError):
            return None


class Fact(NamedTuple):
    time: int  # in milliseconds
    value: str | None  # JSON. None records a deletion, so that an older copy cannot undo it.

    def beats(self, other: "Fact | None") -> bool:
        return other is None or (self.time, self.value or "") > (other.time, other.value or "")


class Facts:
    def __init__(self) -> None:
        self._groups: dict[Key, dict[Key, Fact]] = {}  # by kind and subject, for quick look-up
        self.unsent: dict[Key, Fact] = {}  # what the browser has yet to be given
        self._clock = 0

    def __iter__(self) -> Iterator[tuple[Key, Fact]]:
        return (item for group in list(self._groups.values()) for item in list(group.items()))

    def _fact(self, key: Key) -> Fact | None:
        return self._groups.get(key[:2], {}).get(key)

    def get(self, key: Key) -> str | None:
        return fact.value if (fact := self._fact(key)) else None

    def under(self, prefix: Key) -> dict[Key, str]:
        """The values whose keys start so, by the rest of the key, oldest first."""
        group = sorted(self._groups.get(prefix[:2], {}).items(), key=lambda item: item[1].time)
        return {
            key[len(prefix) :]: fact.value
            for key, fact in group
            if fact.value is not None and key[: len(prefix)] == prefix
        }

    def put(self, key: Key, value: str | None) -> None:
        """Saying the same again changes nothing, so an idle tab never overrules a busy one."""
        if value != self.get(key):
            self._clock = max(now(), self._clock + 1, self._last_change(key) + 1)
            self.merge([(key, Fact(self._clock, value))])

    def amend(self, key: Key, value: str | None) -> None:
        """Change the version that is here, but never a later one that is still on its way."""
        if value != self.get(key):
            self.merge([(key, Fact(self._last_change(key) + 1, value))])

    def _last_change(self, key: Key) -> int:
        return max((fact.time for fact in map(self._fact, (key, CLEARED)) if fact), default=0)

    def merge(self, others: Iterable[tuple[Key, Fact]], sent: bool = False) -> None:
        """Keep both sides' facts. Of two versions of one fact, the newer wins."""
        for key, fact in others:
            if fact.time >= self._last_change(key) and fact.beats(self._fact(key)):
                self._groups.setdefault(key[:2], {})[key] = fact
                self.unsent[key] = fact
                if sent:
                    del self.unsent[key]
                if key == CLEARED:
                    self._forget_before(fact.time)

    def _forget_before(self, time: int) -> None:
        for key, fact in self:
            if fact.time < time:
                del self._groups[key[:2]][key]
                self.unsent.pop(key, None)

    @property
    def cleared(self) -> int:
        return self._last_change(CLEARED)

    def clear(self) -> None:
        time = max([now(), *(fact.time for _, fact in self)]) + 1
        self.merge([(CLEARED, Fact(time, None))])

    def restore(self, saved: Iterable[tuple[Key, Fact]]) -> None:
        """Merge a saved copy. It deletes nothing, and it brings back what was deleted since."""
        for key, (time, value) in saved:
            if self.get(key) is None:
                time = max(time, self._last_change(key) + 1)
            if value is not None and time > self._last_change(key):
                self.merge([(key, Fact(time, value))])


def to_rows(facts: Iterable[tuple[Key, Fact]]) -> list[Row]:
    return [(as_json(key), *fact) for key, fact in facts]


def from_rows(rows: Any) -> list[tuple[Key, Fact]]:
    """Raises ValueError or TypeError if they are not rows."""
    facts = [(as_key(json.loads(row[0])), Fact(*row[1:])) for row in _rows.validate_python(rows)]
    if not all(isinstance(key, tuple) and len(key) >= 2 for key, _ in facts):
        raise ValueError("A key names a kind and a subject.")
    return facts


def as_key(parsed: Any) -> Any:
    """JSON's lists as tuples.

    >>> as_key(["split", [["Wind", "Weak"]]])
    ('split', (('Wind', 'Weak'),))
    """
    if isinstance(parsed, dict):
        raise TypeError("A key holds no mapping.")
    return tuple(map(as_key, parsed)) if isinstance(parsed, list) else parsed


_rows = TypeAdapter(list[Row])
