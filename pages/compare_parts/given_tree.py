"""What else can be done with a pasted tree: check how it was read, score, classify and prune."""

from collections.abc import Hashable, Sequence
from functools import partial
from itertools import islice

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from id3core.data.dataset import Dataset
from id3core.data.read.matching import NewRows, as_test_set
from id3core.data.write import csv_of_columns
from id3core.errors import UserError
from id3core.explain.example import prediction
from id3core.explain.tree_notes import brackets, rows_right, tree_summary
from id3core.learn.evaluation.classifier import Classifier
from id3core.learn.options import OPTIONS
from id3core.learn.settings import Settings
from id3core.learn.tree import Tree
from id3core.render import html, scores
from id3core.render.text import tree_lines
from id3core.teach.compare.given import errors, pruned_by
from id3core.teach.compare.read.pairing import Pair, Pairing
from id3core.teach.compare.read.pasted import Pasted
from id3core.teach.compare.views import errors_table, pruning_panels
from id3core.teach.work.facts import FactKind
from id3core.words import amount, capitalised
from pages.compare_parts import second_tree
from pages.evaluate_parts import evaluating, second_table
from pages.shared import example, panels, settings_form, state

TASKS = {
    "compare": "Result",
    "read": "As read",
    "score": "Score",
    "classify": "Classify",
    "prune": "Prune",
}
TASK = FactKind("compare task", str, page="compare")
PAIR = FactKind("compare pair", str, per="table")  # the table's name, by column and their word
PRUNING = FactKind("compare pruning", dict[str, str | int | float], page="compare")
MOST_LINES, MOST_PAIRINGS, MOST_ROWS = 300, 40, 15


def task() -> str:
    kept = state.work().get(TASK)
    current = kept if kept in TASKS else "compare"
    keep = partial(state.work().put, TASK)
    second_tree.tabs("What to do with your tree", current, TASKS, keep, TASK.name)
    return current


def pairs() -> tuple[Pair, ...]:
    kept = state.work().all(PAIR)
    return tuple(Pair(word, name, column) for (column, word), name in kept.items())


def _pair(pairing: Pairing, name: str) -> None:
    state.work().put(PAIR, name, pairing.column, pairing.word)


def pairing_fields(pairings: Sequence[Pairing]) -> None:
    """What was paired for the student can be changed too."""
    if len(pairings) > MOST_PAIRINGS:
        pairings = sorted(pairings, key=lambda each: each.name is not None)[:MOST_PAIRINGS]
    with st.container(horizontal=True, gap="xsmall"):
        for each in pairings:
            panels.bound(
                st.selectbox,
                panels.literal(f"{each.title} is"),
                each.name,
                partial(_pair, each),
                key=f"pair {each.column} {each.word}",
                options=each.choices,
                placeholder="Choose",
                width=165,
            )


def diagram(tree: Tree, name: str, side: int, *ends: int | None) -> None:
    """Any tree on this page, with the paths to `ends` lit."""
    rows = tree.dataset.class_counts.sum()
    right = f"{amount(rows_right(tree))} of {amount(rows)} rows right"
    st.markdown(f"**{capitalised(name)}:** {tree_summary(tree)}; {right}")
    paths = dict.fromkeys(node for end in ends if end is not None for node in tree.lineage(end))
    panels.tree_viewer(tree, f"tree{side}", list(paths), height=350)


def show(task: str, pasted: Pasted, key: Hashable, beside: DeltaGenerator) -> None:
    """`beside` is the room next to the text box."""
    tree = pasted.tree
    left, right = st.columns(2)
    reached: list[int | None] = []
    if task == "read":
        beside.text(" ".join(["Check that this is the tree that you meant.", *pasted.remarks]))
        lines = list(islice(tree_lines(tree), MOST_LINES))
        with right:
            st.caption(f"The counts come from the table's rows. {brackets(tree)}")
            st.code("\n".join(lines + (["…"] if len(tree) > MOST_LINES + 1 else [])), language=None)
            pairing_fields(pasted.pairings)
    elif task == "score":
        with right:
            st.caption("To score it on other rows too:")
            others = _other_rows("test")
        with beside:
            table = errors_table({"Your tree": errors(tree, others)}, state.work().places)
            panels.show(html.table_panel(table), "errors")
    elif task == "classify":
        with beside:
            walk = example.classify(tree)
            reached += walk.lit
            result = prediction(tree, walk.row, state.work().places) if walk.row else ""
            st.markdown(f"**{panels.literal(result)}**" if result else "")
        with right:
            _predict(tree)
    else:
        reached = [_prune(tree, key, beside, right)]
    with left:
        diagram(tree, "your tree", 0, *reached)


def _picked_rows(label: str, purpose: str) -> NewRows | None:
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        source = second_table.table_picker(label, purpose)
    try:
        return evaluating.rows_of(source, purpose) if source else None
    except UserError as error:
        second_table.trouble(error, source, purpose)
        return None


def _other_rows(role: str) -> dict[str, Dataset | None]:
    """The table's own validation rows, and a second table as the "test" or "validation" rows."""
    dataset = state.dataset()
    others = {"validation": dataset.validation}
    if others.get(role) is None and (rows := _picked_rows(f"{role.capitalize()} rows", "test")):
        try:
            others[role] = as_test_set(rows, dataset, f"{role} set")
            if rows.remarks:
                panels.show(html.notes_panel(rows.remarks), f"{role} remarks")
        except UserError as error:
            panels.error(error)
    return others


def _predict(tree: Tree) -> None:
    st.caption("Or classify a whole table:")
    if rows := _picked_rows("Rows to classify", "predict"):
        try:
            predictions = Classifier((tree,)).predictions(rows.columns)
        except UserError as error:
            panels.error(error)
            return
        columns = predictions.columns
        write = partial(csv_of_columns, columns)
        st.download_button("Download predictions", write, "predictions.csv", on_click="ignore")
        table = scores.columns_table([columns[-1], *columns[:-1]], MOST_ROWS)
        notes = html.notes_panel(scores.prediction_notes(rows, predictions))
        panels.show(notes + html.table_panel(table), "predictions")


def _pruning() -> Settings:
    """Its own choice, so that trying a pruner does not change the tree that is compared with."""
    now = state.work().settings
    usual = "reduced_error" if state.dataset().validation else "cost_complexity"
    return second_tree.changed(
        state.work().get(PRUNING), {"prune": now.prune if now.prunes else usual}
    )


def _prune(tree: Tree, key: Hashable, beside: DeltaGenerator, right: DeltaGenerator) -> int | None:
    """Returns the node whose decision is on show."""
    settings = _pruning()
    names = ["prune", *(n for n, each in OPTIONS.items() if each.pruners and n != "validation")]

    def keep(new: Settings) -> None:
        state.work().put(PRUNING, {name: getattr(new, name) for name in names})

    with beside:
        with (row := st.container(horizontal=True, gap="xsmall")):
            for name in filter(settings.uses, names):
                settings_form.field(name, settings, keep, "given")
        others = {"validation": state.dataset().validation}
        if settings.uses("validation"):
            others = _other_rows("validation")
        try:
            pruned = pruned_by(tree, settings, others["validation"])
        except UserError as error:
            st.info(f"{error} Choose or upload them here.")
            return None
    with right:
        diagram(pruned, "pruned", 1)
    beneath, totals = st.columns(2)
    places = state.work().places
    with totals:
        both = {"Your tree": errors(tree, others), "Pruned": errors(pruned, others)}
        panels.show(html.table_panel(errors_table(both, places)), "errors")
    if not pruned.pruning or not (count := len(pruned.pruning.tested)):
        return None
    with row:
        label, key = f"Decision, of {count:,}", f"decision {hash((key, settings))}"
        at = st.number_input(label, 1, count, width=135, key=key) - 1
    sentence, calculation = pruning_panels(pruned.pruning, at, places)
    with beside:
        panels.show(sentence, "decision")
    with beneath:
        panels.show(calculation, "pruning")
    return int(pruned.pruning.tested[at])
