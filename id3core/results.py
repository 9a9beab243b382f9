"""What the API returns. Each prints as text, and shows as pictures and tables in Jupyter."""

from __future__ import annotations

import warnings
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from markupsafe import Markup

from id3core.data.dataset import Dataset
from id3core.data.notes import Kind, Note
from id3core.data.read.matching import read_new_rows
from id3core.data.read.reader import Data, source_of
from id3core.data.source import ReadOptions
from id3core.errors import UserError
from id3core.explain import narration
from id3core.explain.steps import ORDERS, Step, Steps
from id3core.learn.evaluation import curves
from id3core.learn.evaluation import evaluate as evaluation
from id3core.learn.evaluation.classifier import Classifier, Predictions
from id3core.learn.evaluation.sizing import SizeChoice, choose_size
from id3core.learn.importance import importances
from id3core.learn.target import CLASSES, NUMBERS
from id3core.learn.tree import Tree
from id3core.render import export, html, notebook, program, score_plots, scores, size_choice, tables
from id3core.render.step_text import step_text, table_text
from id3core.render.text import tree_lines
from id3core.words import counted, listed

MOST_LINES = 200  # of a tree's repr; `print` gives them all


@dataclass(frozen=True)
class Display:
    """Text for a terminal, and HTML for a notebook."""

    text: str
    html: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html


@dataclass(frozen=True, eq=False, repr=False)
class Table(Dataset):
    """A dataset, with the reader's notes on what it decided."""

    notes: tuple[str, ...] = ()
    guesses: tuple[Note, ...] = ()  # the notes that change the tree, with their alternatives

    def __repr__(self) -> str:
        attributes = counted(len(self.attributes), "attribute")
        return " ".join([f"{self.name}: {counted(len(self), 'row')}, {attributes}.", *self.notes])

    def _repr_html_(self) -> str:
        columns = [self.row_labels, *self.attributes[:20], self.target]
        first_rows = html.table_panel(scores.columns_table(columns, html.MOST_ROWS))
        return notebook.cell(html.notes_panel([repr(self)]), first_rows)


class TreeView:
    """A finished tree to look at and export. `nodes` is the engine's own record of it."""

    def __init__(self, nodes: Tree) -> None:
        self.nodes = nodes

    def __len__(self) -> int:
        return len(self.nodes)

    def to_dict(self) -> Any:
        """{attribute: {value: subtree}}, with a leaf as its class."""
        return program.nested_dict(self.nodes)

    @property
    def importances(self) -> pd.Series:
        """Each attribute's share of the impurity that the splits remove."""
        names = [attribute.name for attribute in self.nodes.dataset.attributes]
        return pd.Series(importances(self.nodes), names, name="importance")

    def export(self, form: str) -> str | bytes:
        """Any format of `id3lab tree`: bytes for png and pdf, and text for the rest."""
        if form not in export.FORMATS:
            raise UserError(f"There is no format “{form}”. Use {listed(list(export.FORMATS))}.")
        content = export.export(self.nodes, form)
        return content if form in ("png", "pdf") else content.decode()

    def save(self, path: str | PathLike[str]) -> None:
        """Write the format that the file's suffix names."""
        if (form := export.format_of(Path(path).name)) is None:
            suffixes = [f".{each.suffix}" for each in export.FORMATS.values()]
            raise UserError(f"The file's name must end in one of {listed(suffixes)}.")
        Path(path).write_bytes(export.export(self.nodes, form))

    def __str__(self) -> str:
        return "\n".join(tree_lines(self.nodes))

    def __repr__(self) -> str:
        lines = list(islice(tree_lines(self.nodes), MOST_LINES + 1))
        if len(lines) > MOST_LINES:
            lines[-1] = f"… {len(self):,} nodes"
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        return notebook.tree_html(self.nodes)


class GrownTree(TreeView):
    """A tree that still has its rows, so it can show how it grew."""

    def __init__(self, nodes: Tree, dataset: Dataset) -> None:
        super().__init__(nodes)
        self.dataset = dataset

    def predict(self, data: Data | dict[str, Any], sheet: str | None = None) -> Any:
        """A class or number for one example as a dict, or a list for a table. None is no class."""
        predicted = self._predictions(data, sheet).predicted
        cells = predicted.cells
        answers = cells if predicted.numeric else np.array([*predicted.domain, None], object)[cells]
        return answers.tolist()[0] if isinstance(data, dict) else answers.tolist()

    def predictions(self, data: Data | dict[str, Any], sheet: str | None = None) -> pd.DataFrame:
        """The rows with their predictions, and a mark on any that found no branch."""
        return pd.DataFrame(
            {
                each.name: each.cells
                if each.numeric
                else pd.Categorical.from_codes(each.cells, list(each.domain))
                for each in self._predictions(data, sheet).columns
            }
        )

    def _predictions(self, data: Data | dict[str, Any], sheet: str | None) -> Predictions:
        source = pd.DataFrame([data]) if isinstance(data, dict) else source_of(data)
        options = ReadOptions(sheet=None if sheet is None else str(sheet))
        rows = read_new_rows(source, self.dataset, options)
        predictions = Classifier((self.nodes,)).predictions(rows.columns)
        if predictions.no_branch.domain or any(note.kind == Kind.UNSEEN for note in rows.notes):
            warnings.warn(" ".join(scores.prediction_notes(rows, predictions)), stacklevel=3)
        return predictions

    def steps(self, order: str = "depth") -> StepList:
        if order not in ORDERS:
            raise UserError(f"There is no order “{order}”. Use one of {listed(list(ORDERS))}.")
        return StepList(Steps(self.nodes, order))

    def step(self, number: int) -> StepView:
        """The step with this number on the Step page, from 1."""
        return StepView(self._steps.at(number))

    @cached_property
    def _steps(self) -> Steps:
        return Steps(self.nodes)


@dataclass(frozen=True)
class StepList:
    """Indexed from 0 as any list is, with each step worked out when it is asked for."""

    steps: Steps

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, index: int | slice) -> Any:
        numbers = range(1, len(self) + 1)[index]
        if isinstance(numbers, range):
            return [StepView(self.steps.at(number)) for number in numbers]
        return StepView(self.steps.at(numbers))

    def __repr__(self) -> str:
        return f"<{counted(len(self), 'step')}>"

    def _repr_html_(self) -> str:
        return notebook.steps_html(self.steps)


@dataclass(frozen=True)
class StepView:
    step: Step

    @property
    def sentence(self) -> str:
        return narration.sentence(self.step)

    @property
    def scores(self) -> dict[str, float]:
        """The unrounded score of each attribute that has been tried so far at this node."""
        tried = self.step.expansion.candidates[: self.step.scored] if self.step.scored else ()
        return {each.name: float(each.score) for each in tried if each.possible}

    def __repr__(self) -> str:
        return step_text(self.step).rstrip()

    def _repr_html_(self) -> str:
        return notebook.step_html(self.step)


class Report:
    """The result of `evaluate`. `details` has each trial and prediction."""

    def __init__(self, details: evaluation.Evaluation) -> None:
        self.details = details
        self.notes = scores.method(details)

    def size_curve(self, positive: str | None = None) -> Display:
        """The score against tree size. With a tree per class, name the class."""
        found = curves.size_curves(self.details, positive)
        return _plotted(score_plots.size_plot(found), score_plots.size_table(found))

    def learning_curve(self) -> Display:
        found = curves.learning_curve(self.details), self.details.experiment.target
        return _plotted(score_plots.learning_plot(*found), score_plots.learning_table(*found))

    def choose_size(self, by: str = "depth") -> SizeReport:
        """Choose "depth" or "alpha" by cross-validation. No holdout or test set is used."""
        experiment = self.details.experiment
        return SizeReport(choose_size(experiment.dataset, experiment.settings, by, experiment.plan))

    def __repr__(self) -> str:
        return scores.report_text(self.details)

    def _repr_html_(self) -> str:
        return notebook.evaluation_html(self.details)


class ClassReport(Report):
    def __init__(self, details: evaluation.Evaluation) -> None:
        super().__init__(details)
        self.accuracy, self.baseline = details.accuracy, details.baseline
        self.training_accuracy = details.training_accuracy

    @property
    def confusion(self) -> pd.DataFrame:
        counts, classes = self.details.confusion, list(self.details.confusion.classes)
        frame = pd.DataFrame(counts.matrix, index=classes, columns=classes)
        if counts.unclassified.any():
            frame.insert(len(classes), "no class", counts.unclassified, allow_duplicates=True)
        return frame.rename_axis(index="actual", columns="predicted")

    @property
    def scores(self) -> pd.DataFrame:
        counts = self.details.confusion
        columns = {"precision": counts.precision, "recall": counts.recall, "f1": counts.f1}
        return pd.DataFrame(columns | {"rows": counts.actual}, index=list(counts.classes))


class NumberReport(Report):
    def __init__(self, details: evaluation.Evaluation) -> None:
        super().__init__(details)
        self.rmse, self.mae, self.r2 = details.errors.rmse, details.errors.mae, details.errors.r2
        self.baseline, self.training_rmse = details.baseline_errors.rmse, details.training_rmse

    @property
    def scores(self) -> pd.DataFrame:
        """The tree's, and those of always predicting the training rows' mean."""
        errors = self.details.errors, self.details.baseline_errors
        rows = [[each.rmse, each.mae, each.r2] for each in errors]
        return pd.DataFrame(rows, ["tree", "mean"], ["rmse", "mae", "r2"])


def report_on(details: evaluation.Evaluation) -> Report:
    kinds = {CLASSES.name: ClassReport, NUMBERS.name: NumberReport}
    return kinds[details.experiment.target.name](details)


class SizeReport:
    """`best` and `one_standard_error` are options for `grow`, such as {"max_depth": 2}."""

    def __init__(self, details: SizeChoice) -> None:
        self.details = details
        self.best = details.changes(details.best)
        self.one_standard_error = details.changes(details.simplest)

    @property
    def curve(self) -> pd.DataFrame:
        choice = self.details
        columns = {"error": choice.errors, "standard_error": choice.standard_errors}
        return pd.DataFrame({"leaves": choice.leaves, **columns}, choice.values)

    def __repr__(self) -> str:
        return size_choice.text(self.details)

    def _repr_html_(self) -> str:
        choice = self.details
        notes = html.notes_panel([*size_choice.notes(choice), size_choice.rule(choice)])
        return notebook.cell(
            notes, size_choice.plot(choice), html.table_panel(size_choice.table(choice))
        )


def _plotted(plot: str, table: tables.TextTable) -> Display:
    return Display(table_text(table), notebook.cell(Markup(plot), html.table_panel(table)))
