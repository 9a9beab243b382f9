"""What the scores of every kind of target have, so that no page or report asks which it is."""

from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from id3core.data.dataset import Array
from id3core.formula import PLACES, Formula
from id3core.learn.evaluation.evaluate import Evaluation
from id3core.render.tables import TextTable

MOST_FOLDS_LISTED = 200


class MainScore(NamedTuple):
    name: str
    value: str
    source: str


@dataclass(frozen=True)
class Scorecard:
    """An evaluation's scores, in words and tables."""

    evaluation: Evaluation
    places: int = PLACES

    holdout_is: ClassVar[str]  # ends "the other rows, which are ..."
    folds_are: ClassVar[str]  # ends "the rows are divided into 10 folds ..."
    prediction: ClassVar[str]  # what a node predicts

    def headline(self) -> list[MainScore]:
        raise NotImplementedError

    def baseline_notes(self) -> list[str]:
        """Under cross-validation, whatever is surprising about the baseline."""
        return []

    def result_on(self, wanted: Array) -> str:
        """Ends "the tree ...", for some of the test rows."""
        raise NotImplementedError

    def mistakes_title(self) -> str:
        raise NotImplementedError

    def comparison(self, position: int) -> str:
        """One test row's actual value and its prediction."""
        raise NotImplementedError

    def tables(self) -> list[TextTable]:
        return []

    def formulas(self) -> dict[str, list[Formula]]:
        """Under their titles."""
        return {}

    def notes(self) -> list[str]:
        """What the tables and formulas need."""
        raise NotImplementedError

    def fold_table(self) -> TextTable:
        raise NotImplementedError

    def fold_spread(self) -> str:
        raise NotImplementedError

    def record(self) -> dict[str, Any]:
        """For JSON: nothing is rounded, and 0/0 is null."""
        raise NotImplementedError

    def row_name(self, position: int) -> str:
        label = self.evaluation.experiment.scored.row_labels
        name = label.text(self.evaluation.rows[position])
        if label.numeric:
            return (
                f"{'Row' if label.name[-1:].isdigit() else label.name} {name}"  # not "Column 1 7"
            )
        return name

    @property
    def lists_folds(self) -> bool:
        return 1 < len(self.evaluation.trials) <= MOST_FOLDS_LISTED
