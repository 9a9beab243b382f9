"""The bundled datasets, in teaching order."""

from dataclasses import dataclass

from id3core.data.source import Source
from id3core.errors import UserError
from id3core.paths import DATASETS
from id3core.words import listed


@dataclass(frozen=True)
class Entry:
    title: str
    teaches: str
    credit: str
    test: Source | None = None
    predicts: str = ""  # ends "We want to predict …", where the class's name does not say enough


CATALOGUE: dict[str, Entry] = {
    "play_tennis": Entry(
        "PlayTennis",
        "The classic first example, small enough to calculate by hand.",
        "Quinlan (1986), as worded in Mitchell, Machine Learning (1997)",
        predicts="whether someone plays tennis",
    ),
    "restaurant": Entry(
        "Restaurant",
        "Tied gains, and a branch that no example reaches.",
        "Russell and Norvig, Artificial Intelligence: A Modern Approach",
        predicts="whether a customer waits for a table",
    ),
    "buys_computer": Entry(
        "Buys computer",
        "A second table to calculate by hand, with the same root gains as PlayTennis.",
        "Han and Kamber, Data Mining: Concepts and Techniques",
        predicts="whether a customer buys a computer",
    ),
    "contact_lenses": Entry(
        "Contact lenses",
        "Three classes, so entropy can be more than 1.",
        "Cendrowska (1987)",
        predicts="which contact lenses a patient needs",
    ),
    "xor": Entry(
        "XOR",
        "Every gain is zero, yet two splits are perfect. Should ID3 stop?",
        "Generated from its truth table",
    ),
    "greedy_trap": Entry(
        "Greedy trap",
        "ID3 grows 19 nodes, though Dress and Event alone fit every row with 7.",
        "Invented for ID3 Lab",
        predicts="whether a guest looks right at an event",
    ),
    "multiplexer": Entry(
        "Multiplexer",
        "All 0s and 1s, as the matlab rules need. The bits that matter most have no gain.",
        "Generated from its truth table",
    ),
    "titanic": Entry(
        "Titanic",
        "Rows that agree on every attribute but not the class, so leaves stay mixed.",
        "British Board of Trade data, from Dawson (1995)",
        predicts="whether a person on the Titanic survived",
    ),
    "zoo": Entry(
        "Zoo",
        "Seven classes. Add the animal's name, and see that gain prefers many values.",
        "Richard Forsyth (1990)",
        predicts="the type of an animal",
    ),
    "voting": Entry(
        "Congressional voting",
        "Missing values, and one attribute that predicts nearly every row.",
        "Congressional Quarterly Almanac (1984), from Jeff Schlimmer",
        predicts="the party of a member of the US Congress",
    ),
    "tic_tac_toe": Entry(
        "Tic-tac-toe",
        "A simple rule, three in a row, that needs a very large tree.",
        "Generated from the rules of the game, after David Aha (1991)",
        predicts="whether x has won a game of tic-tac-toe",
    ),
    "monks1": Entry(
        "MONK's 1",
        "The rule is a1 = a2 or a5 = 1. The test set shows whether ID3 found it.",
        "Thrun and others (1991), with our own training sample",
        test=Source("monks1_test"),
    ),
    "monks3": Entry(
        "MONK's 3",
        "5% of the training classes are wrong: overfitting, and why we prune.",
        "Thrun and others (1991), with our own training sample and noise",
        test=Source("monks3_test"),
    ),
    "weather_numeric": Entry(
        "Weather, with numbers",
        "Choosing a threshold for a numeric attribute.",
        "Quinlan, as given in Witten and Frank, Data Mining",
        predicts="whether a game is played",
    ),
    "hours_played": Entry(
        "Hours played",
        "Regression: the target is a number, and a leaf predicts the mean of its rows.",
        "Quinlan's weather table (1986), with the hours that many courses add to it",
        predicts="how many hours are played",
    ),
    "iris": Entry(
        "Iris",
        "Four measurements, with one attribute tested more than once on a path.",
        "Fisher (1936), measured by Edgar Anderson",
        predicts="the species of an iris flower",
    ),
    "penguins": Entry(
        "Penguins",
        "Measurements, categories and missing values in one real table.",
        "Kristen Gorman and Palmer Station LTER, from Horst, Hill and Gorman",
        predicts="the species of a penguin",
    ),
}

# A name from a URL or a saved file must be one of these, so it cannot reach another file.
_NAMES = {*CATALOGUE, *(entry.test.name for entry in CATALOGUE.values() if entry.test)}


def title_of(name: str) -> str:
    return CATALOGUE[name].title if name in CATALOGUE else name


def is_bundled(name: str) -> bool:
    """Whether this names a bundled dataset or one of their test sets."""
    return name in _NAMES


def content_of(source: Source) -> bytes:
    """The bytes of an upload or of a bundled dataset."""
    if source.content is not None:
        return source.content
    if not is_bundled(source.name):
        names = listed(list(CATALOGUE), most=len(CATALOGUE))
        raise UserError(f"There is no bundled dataset “{source.name}”. The datasets are {names}.")
    return (DATASETS / f"{source.name}.csv").read_bytes()
