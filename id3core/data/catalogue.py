"""The bundled datasets, in teaching order."""

from dataclasses import dataclass

from id3core.data.dataset import listed
from id3core.data.source import Source
from id3core.errors import UserError
from id3core.paths import DATASETS


@dataclass(frozen=True)
class Entry:
    title: str
    teaches: str
    credit: str
    test: Source | None = None


CATALOGUE: dict[str, Entry] = {
    "play_tennis": Entry(
        "PlayTennis",
        "The classic first example, small enough to work by hand.",
        "Quinlan (1986), as worded in Mitchell, Machine Learning (1997)",
    ),
    "restaurant": Entry(
        "Restaurant",
        "Tied gains, and a branch that no example reaches.",
        "Russell and Norvig, Artificial Intelligence: A Modern Approach",
    ),
    "buys_computer": Entry(
        "Buys computer",
        "A second table to work by hand, with the same root gain as PlayTennis.",
        "Han and Kamber, Data Mining: Concepts and Techniques",
    ),
    "weather_numeric": Entry(
        "Weather, with numbers",
        "Choosing a threshold for a numeric attribute.",
        "Quinlan, as given in Witten and Frank, Data Mining",
    ),
}

# A name from a URL or a saved file is only ever a key here, so it cannot reach another file.
_NAMES = [*CATALOGUE, *(entry.test.name for entry in CATALOGUE.values() if entry.test)]
_FILES = {name: DATASETS / f"{name}.csv" for name in _NAMES}


def is_bundled(name: str) -> bool:
    """Whether this names a bundled dataset or one of their test sets."""
    return name in _FILES


def content_of(source: Source) -> bytes:
    """The bytes of an upload or of a bundled dataset."""
    if source.content is not None:
        return source.content
    if not is_bundled(source.name):
        names = listed(list(CATALOGUE), most=len(CATALOGUE))
        raise UserError(f"There is no bundled dataset “{source.name}”. The datasets are {names}.")
    return _FILES[source.name].read_bytes()
