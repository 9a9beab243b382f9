"""What a growing tree decided at one node: the numbers compared, and the rule that settled it.

`Expansion.decision` fills in these records from the engine's scores. They hold only names and
numbers, so a sentence, formula or table that is written from them cannot say anything else.
"""

from dataclasses import dataclass
from enum import Enum, auto

from id3core.learn.measures import Criterion
from id3core.learn.selection import Obstacle
from id3core.learn.tree import Reason


class Standing(Enum):
    """The rule that gave one split its place among the others."""

    BEST = auto()
    WINS_TIE = auto()
    LOSES_TIE = auto()
    WORSE = auto()
    BELOW_AVERAGE = auto()  # its gain is too low for it to compete
    NO_AVERAGE = auto()  # there is no average gain to reach, so nothing competes
    NOT_TRIED = auto()  # a student's threshold or subset, better than any that the rules try
    REFUSED = auto()  # it is not a candidate; see its `Refusal`


@dataclass(frozen=True)
class Refusal:
    """Why the rules do not allow a split."""

    obstacles: tuple[Obstacle, ...]  # with several, each threshold meets one of them
    least_rows: float = 0  # that two branches must have
    closest_values: float = 0  # that a threshold may go between


@dataclass(frozen=True)
class ScoreEntry:
    """One split, as it was compared."""

    name: str  # of its attribute
    title: str
    gain: float
    score: float  # even if it is refused; 0 if the attribute has no split to score
    standing: Standing
    refusal: Refusal | None

    @property
    def competes(self) -> bool:
        return self.tied or self.standing is Standing.WORSE

    @property
    def tied(self) -> bool:
        """Whether it has the best score, alone or with others."""
        return self.standing in (Standing.BEST, Standing.WINS_TIE, Standing.LOSES_TIE)


@dataclass(frozen=True)
class Average:
    """The gain that a candidate must reach, under C4.5."""

    value: float | None  # None if no candidate counts towards it
    gains: dict[str, float]  # those that count
    many_valued: dict[str, int]  # the candidates that do not, and how many values each has
    many_share: float  # "many" is at least this share of the rows
    table_rows: float
    margin: float  # a gain may be this far below it


@dataclass(frozen=True)
class Label:
    """The class of a leaf, and how it was found."""

    name: str | None
    majority: str  # at the node or, if it has no rows, at its parent
    by_first_row: bool
    tie_goes_to: str | None  # None if the majority is clear


@dataclass(frozen=True)
class LeafWords:
    """The parts of a leaf's sentence that depend on the kind of target."""

    pure: str  # the whole sentence, if its rows all agree
    empty: str  # follows "the leaf", if it has no rows
    prediction: str  # follows "a leaf with"
    mixed: str  # says that its rows do not agree
    outside: str  # follows "Only 0.1 of a row"


@dataclass(frozen=True)
class Decision:
    reason: Reason  # why the node is what it is
    by_rules: Reason  # the same, if the student had not chosen here
    algorithm: str
    criterion: Criterion
    rows: float
    compared: float | None  # the minority's rows, or the variation, if that is below `limit`
    impurity: float
    unit: float  # about how large its scores are
    limit: float | None  # the setting that `by_rules` compared with a depth, the rows or a gain
    entries: tuple[ScoreEntry, ...]  # best first; none if the node became a leaf without scores
    used_above: tuple[str, ...]  # the attributes that the path has used up
    tie_goes_to: str
    average: Average | None
    picked: ScoreEntry | None  # the student's own split
    least_variation: float  # 0 if no node stops for a low one
    empty_branch: str | None  # the condition of a branch with no rows, where that decided it

    @property
    def competing(self) -> list[ScoreEntry]:
        return [entry for entry in self.entries if entry.competes]

    @property
    def candidates(self) -> list[ScoreEntry]:
        return [entry for entry in self.entries if not entry.refusal]

    @property
    def best(self) -> ScoreEntry | None:
        """The rules' own choice, if they have one."""
        return next(iter(self.competing), None)

    @property
    def as_the_rules_would(self) -> bool:
        """Whether the node would be the same without the student's choice."""
        if self.reason is Reason.PICKED_SPLIT:
            return self.by_rules is Reason.SPLIT and self.picked == self.best
        if self.reason is Reason.STOPPED_EARLY and self.picked:
            return self.picked == self.best
        return self.reason is self.by_rules or self.by_rules is not Reason.SPLIT

    @property
    def breaks_a_tie(self) -> bool:
        """Whether the student took a split that scores as well as the rules' own."""
        return self.by_rules is Reason.SPLIT and self.picked is not None and self.picked.tied
