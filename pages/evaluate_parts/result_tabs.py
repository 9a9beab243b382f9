"""The Evaluate page's tabs. Only the open one runs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from id3core.explain import tree_notes
from id3core.explain.example import prediction, reached
from id3core.learn.evaluation import curves
from id3core.learn.evaluation.evaluate import Evaluation
from id3core.learn.settings import PRUNING_METHODS
from id3core.render import html, score_plots, scores
from id3core.render.tables import TextTable
from id3core.render.visible_nodes import path_view
from id3core.words import counted
from pages.evaluate_parts import evaluating as chosen
from pages.shared import panels, state

MOST_MISTAKES = 500
OVERFITTING = (
    "Splits are added one level at a time. Where training accuracy rises and test accuracy falls, "
    "the tree is overfitting. The test rows are not used to choose the tree."
)
LEARNING = (
    "The same test rows, with more and more of the training rows. If test accuracy is still "
    "rising at the end, more data may help."
)


def _show(table: TextTable, notes: Sequence[str], key: str) -> None:
    panels.show(html.table_panel(table) + html.notes_panel(notes), key)


def class_scores(evaluation: Evaluation) -> None:
    confusion = evaluation.confusion
    left, right = st.columns(2, gap="medium")
    with left, st.container(key="confusion", gap="xsmall"):
        st.subheader("Confusion matrix", anchor=False)
        _show(scores.confusion_table(evaluation), scores.left_out(confusion), "confusion table")
    with right, st.container(gap="xsmall"):
        st.subheader("By class", anchor=False)
        _show(scores.class_table(confusion, state.work().places), [scores.DEFINITIONS], "by class")
    if len(evaluation.trials) > 1:
        with left, st.expander("Fold by fold"):
            _show(scores.fold_table(evaluation), [scores.fold_spread(evaluation)], "folds")


def mistakes(evaluation: Evaluation) -> None:
    wrong = {int(evaluation.rows[at]): at for at in evaluation.wrong[:MOST_MISTAKES]}
    if not wrong:
        st.text("Every test row was predicted correctly.")
        return
    titles = {row: scores.mistake_title(evaluation, at) for row, at in wrong.items()}
    row = chosen.choices().mistake
    row = row if row in wrong else next(iter(wrong))
    label = counted(len(evaluation.wrong), "wrong prediction")
    if len(evaluation.wrong) > MOST_MISTAKES:
        label += f", the first {MOST_MISTAKES}"
    trial, example = evaluation.trial_of(row), evaluation.example(row)
    classifier = trial.classifier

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
                name = _tree_choice(classifier.classes, predicted)
            tree = classifier.trees[classifier.classes.index(name)]
        path = reached(tree.follow(example))
        sentences = [prediction(tree, example, state.work().places)]
        if len(evaluation.trials) > 1:
            fold = evaluation.trials.index(trial) + 1
            sentences.append(f"The tree was grown without fold {fold}, which contains this row.")
        st.text(" ".join(sentences))
        if classifier.referee:
            votes = scores.votes_table(classifier, example, state.work().places)
            panels.show(html.table_panel(votes), "votes")
        panels.show(html.notes_panel([scores.example_text(example)]), "mistaken row")
    with picture:
        view = path_view(tree, path, whole_up_to=15)
        height = min(max(320, 80 * (int(tree.depth[max(path)]) + 1)), 720)
        panels.tree_viewer(tree, "mistake tree", path, height, view)


def _tree_choice(classes: Sequence[str], usual: str | None = None) -> str:
    kept = chosen.choices().tree
    name = kept if kept is not None and kept in classes else usual or classes[0]
    options = {"options": sorted(classes), "format_func": "{} against the rest".format}
    chosen.control(st.selectbox, "Tree", "tree", name, width=250, **options)
    return name


def overfitting(evaluation: Evaluation) -> None:
    side, picture = st.columns([2, 3], gap="medium")
    with side:
        noise = chosen.choices().noise_percent
        limits = {"min_value": 0, "max_value": 50, "step": 5, "format": "%d%%"}
        per_class = evaluation.experiment.plan.per_class
        with st.container(horizontal=True):
            chosen.control(st.slider, "Label noise in training", "noise_percent", noise, **limits)
            positive = _tree_choice(state.dataset().classes) if per_class else None
        panels.bound(
            st.selectbox,
            "Pruning",
            state.work().settings.prune,
            lambda method: state.change_settings(prune=method),
            key="evaluate pruning",
            titles=PRUNING_METHODS,
        )
        trace = partial(curves.size_curves, evaluation, positive)
        found = chosen.result("size curves", trace, "Calculating the curves", positive)
        notes = [OVERFITTING]
        if len(evaluation.trials) > 1:
            notes.append("The results of all the folds are added together.")
        if per_class:
            notes.append("These are one tree's yes-or-no answers.")
        _show(score_plots.size_table(found), [" ".join(notes)], "size table")
    with picture:
        panels.show(score_plots.size_plot(found), "size plot")


def learning(evaluation: Evaluation) -> None:
    side, picture = st.columns([2, 3], gap="medium")
    with side:
        trace = partial(curves.learning_curve, evaluation)
        curve = chosen.result("learning curve", trace, "Growing on fewer rows")
        _show(score_plots.learning_table(curve), [LEARNING], "learning table")
    with picture:
        panels.show(score_plots.learning_plot(curve), "learning plot")


def class_trees(evaluation: Evaluation) -> None:
    side, picture = st.columns([2, 3], gap="medium")
    with side:
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            name = _tree_choice(state.dataset().classes)
            if st.button("Step through it", type="primary"):
                chosen.choose(per_class=True)
                state.change_settings(positive=name)
                state.work().step = 1
                st.switch_page("pages/step.py")
        tree = state.id3_tree(replace(state.work().settings, positive=name), "class tree")
        st.text(f"On the whole table: {tree_notes.tree_summary(tree)}.")
        panels.show(html.table_panel(scores.firing_table(evaluation)), "firing")
    with picture:
        panels.tree_viewer(tree, "class tree", height=320)
