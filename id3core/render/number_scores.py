"""The scores of a tree that predicts a number, beside those of always predicting the mean."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from id3core.data.dataset import Array
from id3core.formula import (
    Formula,
    Fraction,
    Word,
    column_sum,
    equation,
    exact,
    measurement,
    places_for,
    rounded,
)
from id3core.learn.evaluation.metrics import Errors
from id3core.render.scorecard import MainScore, Scorecard
from id3core.render.tables import TextTable
from id3core.words import amount, counted

MOST_ROWS = 50
ERROR_DEFINITIONS = (
    "A row's error is its actual value − its prediction. RMSE is the root mean squared error, MAE "
    "is the mean absolute error, and n is the number of test rows."
)


class NumberScorecard(Scorecard):
    holdout_is = "chosen at random"
    folds_are = " at random"
    prediction = "mean"

    @cached_property
    def _spread(self) -> float:
        """A typical error."""
        return self.evaluation.errors.rmse or self.evaluation.baseline_errors.rmse

    def _score(self, error: float) -> str:
        return rounded(error, places_for(self._spread, self.places))

    def _value(self, number: float) -> str:
        return measurement(number, self._spread, self.places)

    def _square(self, number: float) -> str:
        return measurement(number, self._spread**2, self.places)

    def _r2(self, errors: Errors) -> str:
        return "undefined" if math.isnan(errors.r2) else rounded(errors.r2, self.places)

    def headline(self) -> list[MainScore]:
        evaluation = self.evaluation
        tree, mean, folds = evaluation.errors, evaluation.baseline_errors, len(evaluation.trials)
        taught = f"on {counted(evaluation.taught, 'row')}"
        return [
            MainScore(
                "Test RMSE", self._score(tree.rmse), f"mean baseline: {self._score(mean.rmse)}"
            ),
            MainScore("Test MAE", self._score(tree.mae), f"mean baseline: {self._score(mean.mae)}"),
            MainScore(
                "Test R²",
                self._r2(tree),
                f"mean baseline: {self._r2(mean)}" if tree.total else "the test values do not vary",
            ),
            MainScore(
                "Training RMSE",
                self._score(evaluation.training_rmse),
                f"{taught} in {folds:,} folds" if folds > 1 else taught,
            ),
        ]

    def result_on(self, wanted: Array) -> str:
        evaluation = self.evaluation
        weights = None if evaluation.weights is None else evaluation.weights[wanted]
        errors = Errors.of(evaluation.actual[wanted], evaluation.predicted[wanted], weights)
        return f"has an RMSE of {self._score(errors.rmse)} ({counted(errors.rows, 'row')})"

    def mistakes_title(self) -> str:
        return "Test rows, by the size of their error"

    def comparison(self, position: int) -> str:
        actual, predicted = self.evaluation.actual[position], self.evaluation.predicted[position]
        return f"is {exact(actual)}, predicted {self._value(predicted)}"

    def formulas(self) -> dict[str, list[Formula]]:
        evaluation = self.evaluation
        if len(evaluation.trials) > 1:
            mean = "Always predicting the mean of each fold's training rows"
        else:
            mean = f"Always predicting the training mean, {self._value(evaluation.trials[0].guess)}"
        return {
            "The tree": self._worked(evaluation.errors, in_words=True),
            mean: self._worked(evaluation.baseline_errors, in_words=False),
        }

    def _worked(self, errors: Errors, in_words: bool) -> list[Formula]:
        def formula(
            name: str, before: str, words: Fraction, sums: Fraction, result: str
        ) -> Formula:
            after = ")" if "(" in before else ""
            fractions = [words, sums] if in_words else [sums]
            return Formula((Word(name),), tuple(((before, f, after),) for f in fractions), result)

        rows, squared = amount(errors.rows), self._square(errors.squared)
        mean_square = Fraction("Σ error²", "n"), Fraction(squared, rows)
        mean_size = Fraction("Σ |error|", "n"), Fraction(self._value(errors.absolute), rows)
        formulas = [
            formula("RMSE", "√(", *mean_square, self._score(errors.rmse)),
            formula("MAE", "", *mean_size, self._score(errors.mae)),
        ]
        if errors.total:
            left = Fraction("Σ error²", "SST"), Fraction(squared, self._square(errors.total))
            formulas.append(formula("R²", "1 − ", *left, self._r2(errors)))
        return formulas

    def notes(self) -> list[str]:
        errors = self.evaluation.errors
        if not errors.total:
            return [ERROR_DEFINITIONS, "R² would divide by 0, because the test values do not vary."]
        notes = [
            ERROR_DEFINITIONS,
            f"SST is Σ (actual − {self._value(errors.mean)})², about the test rows' own mean. "
            "R² is 1 for perfect predictions, and below 0 for any that are worse than that mean.",
        ]
        if self.evaluation.weights is not None:
            notes.append("In each sum, and in n, a row counts by its weight.")
        return notes

    def row_table(self) -> TextTable:
        """Where the sums come from."""
        evaluation, weights = self.evaluation, self.evaluation.weights
        errors = evaluation.actual - evaluation.predicted
        sizes = np.abs(errors) * (1 if weights is None else weights)
        squares = sizes * np.abs(errors)
        places = places_for(self._spread, self.places), places_for(self._spread**2, self.places)
        rows = [
            [
                self.row_name(at),
                exact(evaluation.actual[at]),
                self._value(evaluation.predicted[at]),
                *([] if weights is None else [amount(weights[at])]),
                rounded(sizes[at], places[0]),
                rounded(squares[at], places[1]),
            ]
            for at in range(min(len(errors), MOST_ROWS))
        ]
        header = ["Test row", "Actual", "Predicted", "|Error|", "Error²"]
        if weights is not None:
            header[3:] = ["Weight", "Weight × |error|", "Weight × error²"]
        blanks = [""] * (len(header) - 3)
        terms = [each.tolist() for each in (sizes, squares)]
        if more := len(errors) - len(rows):
            terms = [[*each[:MOST_ROWS], sum(each[MOST_ROWS:])] for each in terms]
            rest = (rounded(each[-1], its) for each, its in zip(terms, places, strict=True))
            rows.append([f"{more:,} more", *blanks, *rest])
        return TextTable(header, rows, ["Sum", *blanks, *map(column_sum, terms, places)])

    def fold_table(self) -> TextTable:
        def line(name: str, squared: float, rows: float) -> list[str]:
            root = f"√({self._square(squared)}/{amount(rows)})"
            return [name, amount(rows), equation(root, self._score(math.sqrt(squared / rows)))]

        trials, errors = self.evaluation.trials, self.evaluation.errors
        rows = [line(str(k), trial.test_loss, trial.tested) for k, trial in enumerate(trials, 1)]
        return TextTable(
            ["Fold", "Test rows", "RMSE"], rows, line("All", errors.squared, errors.rows)
        )

    def fold_spread(self) -> str:
        scores = np.array([trial.score for trial in self.evaluation.trials])
        return (
            f"The folds' mean RMSE is {self._score(scores.mean())}, with a sample standard "
            f"deviation of {self._score(scores.std(ddof=1))}."
        )

    def record(self) -> dict[str, Any]:
        def scores(errors: Errors) -> dict[str, float | None]:
            r2 = None if math.isnan(errors.r2) else errors.r2
            return {"rmse": errors.rmse, "mae": errors.mae, "r2": r2}

        return {
            **scores(self.evaluation.errors),
            "baseline": scores(self.evaluation.baseline_errors),
            "training_rmse": self.evaluation.training_rmse,
        }
