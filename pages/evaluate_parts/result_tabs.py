"""The Evaluate page's tabs. Only the open one runs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from id3core.errors import UserError
from id3core.explain import tree_notes
from id3core.explain.example import prediction, reached
from id3core.learn.evaluation import curves
from id3core.learn.evaluation.evaluate import Evaluation
from id3core.render import class_scores, html, score_plots, scores
from id3core.render.number_scores import NumberScorecard
from id3core.render.tables import TextTable
from id3core.render.visible_nodes import path_view
from pages.evaluate_parts import evaluating as chosen
from pages.shared import panels, state

MOST_MISTAKES = 500


def show_table(table: TextTable, notes: Sequence[str], key: str) -> None:
    panels.show(html.table_panel(table) + html.notes_panel(notes), key)


def confusion_scores(evaluation: Evaluation) -> None:
    confusion = evaluation.confusion
    left, right = st.columns(2, gap="medium")
    with left, st.container(key="confusion", gap="xsmall"):
        st.subheader("Confusion matrix", anchor=False)
        show_table(
            class_scores.confusion_table(evaluation),
            class_scores.left_out(confusion),
            "confusion table",
        )
    with right, st.container(gap="xsmall"):
        st.subheader("By class", anchor=False)
        show_table(
            class_scores.class_table(confusion, state.work().places),
            [class_scores.DEFINITIONS],
            "by class",
        )
    with left:
        _folds(evaluation)


def error_scores(evaluation: Evaluation) -> None:
    card = NumberScorecard(evaluation, state.work().places)
    left, right = st.columns(2, gap="medium")
    with left:
        worked = (
            html.titled(title, html.formulas_panel(f)) for title, f in card.formulas().items()
        )
        panels.show("".join([*worked, html.notes_panel([" ".join(card.notes())])]), "errors")
    with right:
        panels.show(score_plots.prediction_plot(evaluation), "prediction plot")
    with st.expander("Row by row"):
        show_table(card.row_table(), [], "row errors")
    _folds(evaluation)


def _folds(evaluation: Evaluation) -> None:
    card = scores.scorecard(evaluation, state.work().places)
    if card.lists_folds:
        with st.expander("Fold by fold"):
            show_table(card.fold_table(), [card.fold_spread()], "folds")


def mistakes(evaluation: Evaluation) -> None:
    wrong = {int(evaluation.rows[at]): at for at in evaluation.wrong[:MOST_MISTAKES]}
    if not wrong:
        st.text("Every test row was predicted correctly.")
        return
    places = state.work().places
    titles = {row: scores.mistake_title(evaluation, at, places) for row, at in wrong.items()}
    row = chosen.choices().mistake
    row = row if row in wrong else next(iter(wrong))
    label = scores.scorecard(evaluation).mistakes_title()
    if len(evaluation.wrong) > MOST_MISTAKES:
        label += f", the first {MOST_MISTAKES}"
    trial, example = evaluation.trial_of(row), evaluation.example(row)
    classifier = trial.kept or chosen.result(
        "fold's tree", trial.grow_again, "Growing the tree", row
    )

    side, picture = st.columns([2, 3], gap="medium")
    with side, st.container(gap="xsmall"):
        pickers = st.container(horizontal=True, gap="xsmall")
        panels.bound(
            pickers.selectbox,
            label,
            row,
            lambda other: chosen.choose(mistake=other, tree=None),
            key="evaluate mistake",
            titles=titles,
        )
        tree = classifier.trees[0]
        if classifier.referee:
            predicted = evaluation.class_name(evaluation.predicted[wrong[row]])
            with pickers:
                name = tree_choice(classifier.classes, predicted)
            tree = classifier.trees[classifier.classes.index(name)]
        path = reached(tree.follow(example))
        sentences = [prediction(tree, example, places)]
        if len(evaluation.trials) == len(evaluation.rows) > 1:
            sentences.append("The tree was grown without this row.")
        elif len(evaluation.trials) > 1:
            fold = evaluation.trials.index(trial) + 1
            sentences.append(f"The tree was grown without fold {fold}, which contains this row.")
        st.text(" ".join(sentences))
        if classifier.referee:
            votes = class_scores.votes_table(classifier, example, places)
            panels.show(html.table_panel(votes), "votes")
        panels.show(html.notes_panel([scores.example_text(example)]), "mistaken row")
    with picture:
        view = path_view(tree, path, whole_up_to=15)
        height = min(max(320, 80 * (int(tree.depth[max(path)]) + 1)), 720)
        panels.tree_viewer(tree, "mistake tree", path, height, view)


def tree_choice(classes: Sequence[str], usual: str | None = None) -> str:
    kept = chosen.choices().tree
    name = kept if kept is not None and kept in classes else usual or classes[0]
    options = {"options": sorted(classes), "format_func": "{} against the rest".format}
    chosen.control(st.selectbox, "Tree", "tree", name, width=250, **options)
    return name


def learning(evaluation: Evaluation) -> None:
    target, trace = evaluation.experiment.target, partial(curves.learning_curve, evaluation)
    try:
        curve = chosen.result("learning curve", trace, "Growing on fewer rows")
    except UserError as error:
        panels.error(error)
        return
    side, picture = st.columns([2, 3], gap="medium")
    with side:
        table = score_plots.learning_table(curve, target)
        show_table(table, [score_plots.learning_note(target)], "learning table")
    with picture:
        panels.show(score_plots.learning_plot(curve, target), "learning plot")


def class_trees(evaluation: Evaluation) -> None:
    side, picture = st.columns([2, 3], gap="medium")
    with side:
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            name = tree_choice(state.dataset().classes)
            if st.button("Step through it", type="primary"):
                chosen.choose(per_class=True)
                state.change_settings(positive=name)
                state.work().step = 1
                st.switch_page("pages/step.py")
        tree = state.id3_tree(replace(state.work().settings, positive=name), "class tree")
        st.text(f"On the whole table: {tree_notes.tree_summary(tree)}.")
        panels.show(html.table_panel(class_scores.firing_table(evaluation)), "firing")
    with picture:
        panels.tree_viewer(tree, "class tree", height=320)
