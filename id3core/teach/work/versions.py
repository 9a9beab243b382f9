"""Which version of a table came from which, so that editing it in two places loses neither.

Each unbroken run of edits has a name. A version counts the edits of each run that went into it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from secrets import token_hex
from typing import Self

from id3core.teach.work import facts


@dataclass(frozen=True)
class Version:
    content: str  # a Source.key
    edits: dict[str, int]  # by run
    options: str | None = None  # as stored. They name columns and rows, so they go with the cells.

    @classmethod
    def first(cls, content: str, options: str | None) -> tuple[str, Self]:
        """Of a table with no known past. Its run is named alike wherever the table is."""
        run = f"0-{content[:12]}"
        return run, cls(content, {run: 1}, options)

    def includes(self, other: "Version") -> bool:
        """Whether this one came from the other, or is the same.

        >>> home, lab = Version("a", {"0": 1, "home": 2}), Version("b", {"0": 1, "lab": 1})
        >>> home.includes(Version("c", {"0": 1, "home": 1})), home.includes(lab)
        (True, False)
        """
        return all(self.edits.get(run, 0) >= count for run, count in other.edits.items())


def new_run() -> str:
    """Names sort by age, so every tab agrees on which of two runs began first."""
    return f"{facts.now():011x}{token_hex(3)}"


def all_edits(versions: Iterable[Version]) -> dict[str, int]:
    edits: dict[str, int] = {}
    for version in versions:
        for run, count in version.edits.items():
            edits[run] = max(count, edits.get(run, 0))
    return edits


def latest(versions: Mapping[str, Version]) -> dict[str, Version]:
    """Those that no other came from, with the oldest run first."""
    return {
        run: version
        for run, version in sorted(versions.items())
        if not any(
            other.includes(version) and other.edits != version.edits for other in versions.values()
        )
    }
