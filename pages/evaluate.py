"""How well the tree does on rows that it never saw."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from id3core.data.encode import NotBinary
from id3core.errors import UserError
from id3core.learn.evaluation.classifier import REFEREES, needs_tree_per_class
from id3core.learn.evaluation.evaluate import Evaluation
from id3core.learn.evaluation.plan import MAX_FOLDS
from id3core.learn.prune import needs_validation
from id3core.learn.target import CLASSES, NUMBERS
from id3core.render import html, scores
from pages.evaluate_parts import evaluating as chosen
from pages.evaluate_parts import overfitting, result_tabs, second_table, uploading
from pages.shared import frame, panels, state, toolbar

METHODS = {"folds": "Cross-validation", "holdout": "Holdout", "test": "Test set"}
PREDICT = "Predict a file"
_FOR_ANY_TARGET = {
    "Overfitting": overfitting.show,
    "Learning curve": result_tabs.learning,
    PREDICT: lambda _: second_table.predict(),
}
TABS: dict[str, dict[str, Callable[[Evaluation], None]]] = {
    CLASSES.name: {
        "Scores": result_tabs.confusion_scores,
        "Mistakes": result_tabs.mistakes,
        **_FOR_ANY_TARGET,
        "Class trees": result_tabs.class_trees,  # last, so that no other moves as it comes and goes
    },
    NUMBERS.name: {
        "Scores": result_tabs.error_scores,
        "Largest errors": result_tabs.mistakes,
        **_FOR_ANY_TARGET,
    },
}
NO_PICKS = "Your own splits are left out, because you could see the test rows when you chose them."
_number = partial(chosen.control, st.number_input, width=130)


def main() -> None:
    toolbar.toolbar()
    plan = st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", key="plan")
    outcome = st.container(gap="xsmall")
    with outcome, st.container(key="test-upload"):
        if chosen.choices().method == "test":
            uploading.settle("test", chosen.test_set)  # first, so that the list has the new table
    with plan:
        method()
        tree_per_class()
    with outcome:
        evaluation = result()
    with st.container():
        if not evaluation:
            st.subheader(PREDICT, anchor=False)
            second_table.predict()
    if evaluation:
        tabs(evaluation)


def method() -> None:
    now = chosen.choices()
    options = {"titles": METHODS, "required": True}
    chosen.control(st.segmented_control, "Test by", "method", now.method, **options)
    if now.method == "folds":
        folds(now)
    elif now.method == "holdout":
        holdout(now)
    else:
        second_table.table_picker("Test set", "test")
        if _draws_other_rows(now):
            seed(is_used=True)


def folds(now: chosen.Choices) -> None:
    most = max(2, min(MAX_FOLDS, len(state.dataset())))
    count = max(2, len(state.dataset())) if now.leave_one_out else chosen.fold_count()
    limits = {"min_value": 2, "max_value": max(most, count)}
    _number("Folds", "folds", count, disabled=now.leave_one_out, **limits)
    seed(is_used=not now.leave_one_out or _draws_other_rows(now))
    with st.container(key="held-out-rows", width="content"):
        chosen.control(st.checkbox, "Leave one out", "leave_one_out", now.leave_one_out)


def holdout(now: chosen.Choices) -> None:
    if now.last_rows:
        most = chosen.most_held_out()
        _number("Test rows", "last_rows", now.last_rows, min_value=1, max_value=most)
    else:
        _number("Test rows, %", "held_percent", now.held_percent, min_value=1, max_value=99, step=5)
    seed(is_used=not now.last_rows or _draws_other_rows(now))
    as_many = max(1, round(now.held_percent / 100 * len(state.dataset())))
    with st.container(key="held-out-rows", width="content"):
        panels.bound(
            st.checkbox,
            "The last rows",
            bool(now.last_rows),
            lambda ticked: chosen.choose(last_rows=as_many if ticked else None),
            key="evaluate last",
        )


def _draws_other_rows(now: chosen.Choices) -> bool:
    """Whether anything but the test rows is chosen at random."""
    chooses_size = now.tab == "Overfitting" and now.curve != "nodes"
    return bool(now.noise_percent) or needs_validation(chosen.settings()) or chooses_size


def seed(is_used: bool) -> None:
    panels.bound(
        st.number_input,
        "Seed",
        chosen.settings().seed,
        lambda seed: state.change_settings(seed=seed),
        key="evaluate seed",
        min_value=0,
        width=130,
        disabled=not is_used,
    )


def tree_per_class() -> None:
    if len(state.dataset().classes) <= 2:
        return
    referee = chosen.referee()
    needed = needs_tree_per_class(state.dataset(), chosen.settings())
    with st.container(key="per-class", width="content"):
        chosen.control(st.toggle, "A tree per class", "per_class", bool(referee), disabled=needed)
    if referee:
        titles = {name: each.title for name, each in REFEREES.items()}
        options = {"titles": titles, "width": 190}
        chosen.control(st.selectbox, "If no tree or several say yes", "referee", referee, **options)


def result() -> Evaluation | None:
    table = chosen.test_table()
    if chosen.choices().method == "test" and not table:
        how = "Choose a sheet, or upload" if chosen.origin().sheets else "Upload"
        st.info(
            f"{how} a test set: other rows with the same columns, including the one to predict."
        )
        return None
    try:
        evaluation = chosen.evaluation()
    except NotBinary:
        raise  # the frame offers the encoding
    except UserError as error:
        second_table.trouble(error, table, "test")
        return None
    assumed = second_table.notes_on(table, "test")
    places = state.work().places
    notes = [note for note in scores.method(evaluation, places) if note not in assumed]
    if evaluation.experiment.picks and not chosen.referee():
        panels.own_splits_notice(state.tree())  # the tested one keeps no rows to judge by
    elif state.work().picks and not chosen.referee():
        notes.append(NO_PICKS)
    headline = scores.headline_html(evaluation, places)
    panels.show(headline + html.notes_panel([" ".join(notes)]), "headline")
    if table:
        second_table.show_notes(assumed.values(), table, "test", untested(evaluation))
    return evaluation


def untested(evaluation: Evaluation) -> set[str]:
    trees = evaluation.trials[0].classifier.trees
    tested = {column.name_in_file for tree in trees for column in tree.tested_columns}
    return {column.name for column in state.dataset().attributes} - tested


def tabs(evaluation: Evaluation) -> None:
    """Only the open tab is worked out. If it goes, the browser opens the first, and so do we."""
    offered = TABS[evaluation.experiment.target.name]
    names = [name for name in offered if name != "Class trees" or chosen.referee()]
    kept, key = chosen.choices().tab, f"evaluate tab {len(names)} {names[1]}"
    st.session_state[key] = current = kept if kept in names else names[0]
    boxes = st.tabs(names, key=key, on_change=lambda: chosen.choose(tab=st.session_state[key]))
    with boxes[names.index(current)]:
        offered[current](evaluation)


frame.page(main)
