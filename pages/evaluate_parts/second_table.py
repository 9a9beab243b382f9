"""Choose a second table, a test set or rows to predict, and show what comes of it."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from pathlib import PurePath

import streamlit as st

from id3core.data.notes import Kind, Note, Question
from id3core.data.write import csv_of_columns
from id3core.errors import UserError
from id3core.learn.evaluation.classifier import Predictions, train
from id3core.progress import Progress
from id3core.render import html, scores
from id3core.words import counted
from pages.evaluate_parts import evaluating as chosen
from pages.evaluate_parts import uploading
from pages.evaluate_parts.evaluating import OtherTable
from pages.shared import jobs, panels, reader_notes, state

MOST_ROWS = 15


def table_picker(label: str, purpose: str) -> OtherTable | None:
    """`purpose` names the choice: test or predict."""
    tables, current = chosen.tables(purpose), getattr(chosen.choices(), purpose)
    if tables:
        chosen.control(
            st.selectbox,
            label,
            purpose,
            current if current in tables else None,
            titles={name: table.title for name, table in tables.items()},
            placeholder="Choose a table",
            width=200,
        )
    uploading.button(purpose)
    return tables.get(current)


def trouble(error: UserError, table: OtherTable | None, purpose: str) -> None:
    """The message, and a button for each answer if it is a question about this table."""
    if table and isinstance(error, Question):
        reader_notes.show(error.note, table.options, table.read_with, f"{purpose} question")
    else:
        panels.error(error)


def notes_on(table: OtherTable | None, purpose: str) -> dict[str, Note]:
    """By their texts, the notes on these rows that may change a result or that a click reverses."""
    notes = chosen.rows_of(table, purpose).notes if table else ()
    return {
        note.text: note
        for note in notes
        if note.answers or note.changes_tree
        if note.kind != Kind.SHEET or not (table and table.sheet)  # the picker has these sheets
        if note.kind != Kind.HEADER or note.changes_tree
    }


def show_notes(
    notes: Collection[Note], table: OtherTable, purpose: str, unused: Collection[str] = ()
) -> None:
    """What may make a result wrong stands out. Another spelling of a known value does not.

    Nor does an unknown value in one of the `unused` columns, which no tree tests.
    """

    def matters(note: Note) -> bool:
        if note.kind == Kind.UNSEEN:
            return not all(name in unused for name in note.columns)
        return note.changes_tree and note.kind != Kind.SPELLING

    for number, note in enumerate(sorted(notes, key=matters, reverse=True)):
        look = "marked" if matters(note) else "quiet"
        reader_notes.show(note, table.options, table.read_with, f"{look}-{purpose}-{number}")


def predict() -> None:
    with st.container():
        uploading.settle("predict", _predictions)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        table = table_picker("Rows to predict", "predict")
        download = st.container(width="content")
    if table is None:
        st.text(
            "Upload rows to predict. Columns are matched by name, and the target may be left out."
        )
        return
    try:
        rows = chosen.rows_of(table, "predict")
        predictions = _predictions(table)
    except UserError as error:
        trouble(error, table, "predict")
        return
    columns, count = predictions.columns, len(predictions.predicted.cells)
    later = partial if count * len(columns) <= jobs.SMALL_CELLS else jobs.download
    file = f"{PurePath(table.source.name).stem}-predictions.csv"
    download.download_button(
        "Download predictions",
        later(csv_of_columns, columns),
        file,
        type="primary",
        on_click="ignore",
    )
    learned = counted(len(state.dataset()), "row")
    notes = [f"{counted(count, 'row')} predicted from all {learned} of the training table."]
    if chosen.choices().noise_percent:
        notes.append("Label noise is not used here.")
    if count > MOST_ROWS:
        notes.append(f"These are the first {MOST_ROWS}.")
    if blank := int(predictions.predicted.missing.sum()):
        notes.append(f"These rules give no class to {counted(blank, 'row')}.")
    notes = [" ".join(notes), *scores.prediction_notes(rows, predictions)]
    assumed = notes_on(table, "predict")
    panels.show(html.notes_panel([note for note in notes if note not in assumed]), "predicted from")
    show_notes(assumed.values(), table, "predict")
    added = [predictions.predicted]  # first, where a wide table cannot hide them
    if (marks := predictions.no_branch).domain:  # with a blank, not "?", where there was a branch
        added.append(replace(marks, cells=marks.cells + 1, values=("", *marks.domain)))
    shown = scores.columns_table([*added, *predictions.given], MOST_ROWS)
    panels.show(html.table_panel(shown), "predictions")


def _predictions(table: OtherTable) -> Predictions:
    rows = chosen.rows_of(table, "predict")
    dataset, referee = state.dataset(), chosen.referee()
    grow = partial(train, dataset, state.work().settings, referee, state.work().picks)

    def work(progress: Progress) -> Predictions:
        return grow(progress).predictions(rows.columns)

    key = state.tree_key(), referee, table.key
    small = jobs.is_small(dataset) and jobs.is_small_file(table.source)
    make = partial(jobs.result, "predictions", key, work, "Predicting", small=small)
    return state.cached("predictions", key, make, public=False)
