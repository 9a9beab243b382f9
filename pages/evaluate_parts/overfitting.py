"""The Overfitting tab: the scores as the tree grows, or the choice of its size."""

from functools import partial

import streamlit as st

from id3core.errors import UserError
from id3core.learn.evaluation import curves
from id3core.learn.evaluation.evaluate import Evaluation
from id3core.learn.evaluation.sizing import SizeChoice
from id3core.render import html, score_plots, size_choice
from pages.evaluate_parts import evaluating as chosen
from pages.evaluate_parts.result_tabs import show_table, tree_choice
from pages.shared import panels, state

CURVES = {"nodes": "By nodes", "depth": "Choose depth", "alpha": "Choose α"}
OPTIMISTIC = "The scores above test on the rows that chose this size, so they may be too good."


def show(evaluation: Evaluation) -> None:
    per_class = evaluation.experiment.plan.per_class
    curve = "nodes" if per_class else chosen.choices().curve
    side, picture = st.columns([2, 3], gap="medium")
    with side, st.container(gap="xsmall"):
        if not per_class:
            looks = {"titles": CURVES, "required": True, "label_visibility": "collapsed"}
            chosen.control(st.segmented_control, "Curve", "curve", curve, **looks)
        try:
            if curve == "nodes":
                plot = _by_nodes(evaluation)
            else:
                choice = chosen.size_choice(curve)
                plot = size_choice.plot(choice)
                _choices(choice, evaluation)
        except UserError as error:
            panels.error(error)
            return
    with picture:
        panels.show(plot, "size plot")
    if curve != "nodes":
        _calculation(choice)


def _by_nodes(evaluation: Evaluation) -> str:
    experiment, classes = evaluation.experiment, state.dataset().classes
    with st.container(horizontal=True):
        if classes:
            noise = chosen.choices().noise_percent
            limits = {"min_value": 0, "max_value": 50, "step": 5, "format": "%d%%"}
            chosen.control(st.slider, "Label noise in training", "noise_percent", noise, **limits)
        panels.bound(
            st.selectbox,
            "Pruning",
            experiment.settings.prune,
            lambda method: state.change_settings(prune=method),
            key="evaluate pruning",
            titles=experiment.settings.options["prune"].choices,
        )
    positive = tree_choice(classes) if experiment.plan.per_class else None
    trace = partial(curves.size_curves, evaluation, positive)
    found = chosen.result("size curves", trace, "Calculating the curves", positive)
    notes = [score_plots.size_note(experiment.target)]
    if len(evaluation.trials) > 1:
        notes.append("The results of all the folds are added together.")
    if positive is not None:
        notes.append("These are one tree's yes-or-no answers.")
    show_table(score_plots.size_table(found), [" ".join(notes)], "size table")
    return score_plots.size_plot(found)


def _choices(choice: SizeChoice, evaluation: Evaluation) -> None:
    places, in_force = state.work().places, vars(evaluation.experiment.settings).items()
    panels.show(html.table_panel(size_choice.table(choice, places)), "size choices")
    notes = [size_choice.rule(choice, places), *size_choice.notes(choice)]
    with st.container(horizontal=True, gap="xsmall"):
        for position in dict.fromkeys([choice.best, choice.simplest]):
            setting, changes = size_choice.setting_text(choice, position), choice.changes(position)
            in_use = changes.items() <= in_force
            st.button(
                f"{setting} is in use" if in_use else f"Use {setting}",
                type="primary",
                disabled=in_use,
                on_click=partial(state.change_settings, **changes),
            )
            if in_use and len(evaluation.trials) > 1:
                notes.append(OPTIMISTIC)
    panels.show(html.notes_panel([" ".join(notes)]), "size notes")


def _calculation(choice: SizeChoice) -> None:
    places = state.work().places
    with st.expander("Every size, and the calculation"):
        left, right = st.columns(2, gap="medium")
        with left:
            show_table(size_choice.full_table(choice, places), [], "every size")
        with right:
            parts = (
                html.notes_panel([size_choice.CALCULATION]),
                html.formulas_panel(size_choice.formulas(choice, places)),
                html.table_panel(size_choice.fold_table(choice, places)),
            )
            panels.show("".join(parts), "size calculation")
