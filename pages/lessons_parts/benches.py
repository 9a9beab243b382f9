"""What there is to play with in each lesson. None of it touches the student's table or settings."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st
from markupsafe import Markup

from id3core.data.dataset import number_text
from id3core.explain import narration, tree_notes, working
from id3core.explain.alternatives import threshold_curve
from id3core.explain.example import prediction
from id3core.explain.expansion import Candidate
from id3core.formula import PLACES, rounded
from id3core.learn.evaluation.curves import size_curves
from id3core.learn.measures import CRITERIA
from id3core.learn.rules import RULE_SETS
from id3core.learn.settings import PRUNING_METHODS
from id3core.learn.tree import Tree
from id3core.render import html, working_panels
from id3core.render.score_plots import size_plot
from id3core.render.split_picture import split_picture
from id3core.teach.lessons import exhibits, views
from id3core.teach.lessons.basics import RAIN
from id3core.teach.lessons.course import lessons
from id3core.teach.lessons.quiz import answers_in
from pages.shared import panels, state

# Two pruners are enough to show the idea. The Step page has the others.
_PRUNING_NOTES = {
    "none": "The curves follow the tree as it grows, one split at a time.",
    "reduced_error": "A split is removed if a leaf does as well on separate validation rows.",
    "chi_square": "A split is removed if its counts could easily be due to chance.",
}
_MISSING_METHODS = {
    "drop": "Drop the row",
    "branch": "A separate branch",
    "commonest": "Largest branch",
    "fractional": "Divide the row",
}
_NOTATION = "H(S) is the entropy of the rows S. A small Left or Right means one branch."


def _pick(label: str, titles: Mapping[Any, str], **options: Any) -> Any:
    """One of a few choices, the first to begin with."""
    choices = list(titles)
    return st.segmented_control(
        label, choices, default=choices[0], required=True, format_func=titles.__getitem__, **options
    )


def _tree(tree: Tree, height: int = 300) -> None:
    panels.tree_viewer(tree, "lesson tree", height=height)


def _size_and_fit(tree: Tree) -> None:
    right = f"{tree_notes.rows_right(tree)} of {len(tree.dataset)} rows correct"
    panels.show(views.said(f"{tree_notes.tree_summary(tree)}; {right}."), "size and fit")


def _score_working(split: Candidate) -> Markup:
    return html.formulas_panel(working.score_formulas(split))


def _side_by_side(left: Markup, right: Markup) -> None:
    for column, key, panel in zip(st.columns(2), "ab", (left, right), strict=True):
        with column:
            panels.show(panel, key)


def trees() -> None:
    tree = exhibits.tree("play_tennis")
    asked = [tree.column(node) for node in tree.depth_first if not tree.is_leaf(node)]
    left, right = st.columns([9, 11])
    with left:
        panels.show(html.rows_panel(exhibits.root(tree)), "a")
    with right:
        with st.container(horizontal=True, gap="xsmall"):
            day = {c.name: _pick(c.name, {value: value for value in c.domain}) for c in asked}
        leaf = exhibits.leaf_of(tree, day)
        panels.tree_viewer(tree, "lesson tree", lit=tree.lineage(leaf), height=230)
        panels.show(views.said(prediction(tree, exhibits.one_row(day))), "b")


def splits() -> None:
    root = exhibits.node("play_tennis")
    name = _pick("Ask about", {each.name: each.name for each in reversed(root.candidates)})
    split = exhibits.candidate(root, name)
    panels.show(split_picture(split, PLACES, scored=False, measured=False), "a")


def _mixing(*criteria: str) -> None:
    """The working is for the first criterion."""
    left, right = st.columns(2, gap="medium")
    yes = left.slider("Yes rows", 0, exhibits.MOST_OF_A_CLASS, 9)
    no = right.slider("No rows", 0, exhibits.MOST_OF_A_CLASS, 5)
    if not yes + no:
        st.info("With no rows there is nothing to measure. Add a row.")
        return
    node = exhibits.node_of(no, yes, criteria[0])
    _side_by_side(
        views.tokens([no, yes]) + views.impurity_curves(no, yes, *criteria),
        working_panels.entropy_panel(node) + working_panels.entropy_terms_panel(node),
    )


def gain() -> None:
    no, yes = exhibits.node("play_tennis").counts.tolist()
    left, right = st.columns(2, gap="medium")
    left_yes = left.slider("Yes rows that go left", 0, yes, 6)
    left_no = right.slider("No rows that go left", 0, no, 2)
    branches = {"Left": (left_no, left_yes), "Right": (no - left_no, yes - left_yes)}
    split = exhibits.split_of(branches, name="Side")
    formulas = html.formulas_panel(working.branch_formulas(split)) + _score_working(split)
    _side_by_side(split_picture(split, PLACES), views.said(_NOTATION) + formulas)


def tennis() -> None:
    tree = exhibits.tree("play_tennis")
    stops = {0: "Root"} | {child: tree.branch_label(child) for child in tree.children(0)}
    at = _pick("Node", stops | {-1: "Tree"}, label_visibility="collapsed")
    solved = lessons()["tennis"].solved(answers_in(state.work()))
    if at < 0:
        _tree(tree, 340)
        return
    node = exhibits.node("play_tennis", tree.path(at))
    hidden = tree.path(at) == RAIN and not solved
    left, right = st.columns([6, 5])
    with left:
        panels.show(html.rows_panel(node, None if hidden else node.chosen), "a")
    with right:
        panel = html.formulas_panel([working.impurity_formula(node.counts, node.criterion)])
        if node.chosen and not hidden:
            panel += html.table_panel(views.book_table(node))
        words = "The gains appear here after you answer the questions." if hidden else None
        panels.show(panel + views.said(words or narration.decision(node)), "b")


def xor() -> None:
    titles = {
        "textbook": "Split, as the textbook does",
        "weka": "Stop at zero gain, as Weka does",
    }
    tree = exhibits.tree("xor", _pick("Rule set", titles, label_visibility="collapsed"))
    root = exhibits.root(tree)
    left, right = st.columns([2, 3])
    with left:
        panels.show(html.rows_panel(root) + views.said(narration.decision(root)), "a")
    with right:
        _tree(tree)


def id_column() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        day = st.toggle("Include Day as an attribute")
        titles = {name: CRITERIA[name].title for name in ("gain", "gain_ratio")}
        tree = exhibits.with_day(_pick("Criterion", titles, label_visibility="collapsed"), day)
    scores = html.table_panel(views.score_table(exhibits.root(tree)))
    _side_by_side(scores, views.said(exhibits.twin_day(tree)))
    _tree(tree, 220)


def greedy() -> None:
    root = exhibits.node("greedy_trap")
    ranked = root.ranked(root.candidates)
    titles = {each.name: f"{each.name} (gain {rounded(each.score)})" for each in ranked}
    tree = exhibits.tree("greedy_trap", first=_pick("Root", titles, label_visibility="collapsed"))
    _size_and_fit(tree)
    _tree(tree, 370)


def thresholds() -> None:
    root = exhibits.node("weather_numeric")
    left, right = st.columns([2, 3], vertical_alignment="center")
    with left:
        numeric = {each.name: each.name for each in root.candidates if each.column.numeric}
        best = exhibits.candidate(root, _pick("Attribute", numeric, label_visibility="collapsed"))
    cuts = threshold_curve(best)[0].tolist()
    split = best.at(right.select_slider(f"Threshold on {best.name}", cuts, format_func=number_text))
    curve = Markup(working_panels.threshold_plot(split))
    _side_by_side(split_picture(split, PLACES), curve + _score_working(split))


def noise() -> None:
    left, right = st.columns(2, gap="medium")
    percent = left.select_slider("More noise", exhibits.NOISE_PERCENTS, format_func="{}%".format)
    with right:
        prune = _pick("Pruning", {name: PRUNING_METHODS[name] for name in _PRUNING_NOTES})
    shown = {"Not pruned": exhibits.noisy(percent)}
    if prune != "none":
        shown[f"{PRUNING_METHODS[prune]} pruning"] = exhibits.noisy(percent, prune)
    plot = size_plot(size_curves(exhibits.noisy(percent, prune)))
    panels.show(plot + str(html.table_panel(views.accuracy_table(shown))), "a")
    st.caption(_PRUNING_NOTES[prune])


def missing() -> None:
    split = exhibits.outlook_with_gap(
        _pick(f"What to do with {exhibits.GAP_DAY}", _MISSING_METHODS)
    )
    statement = split.expansion.tree.settings.policy.statement
    _side_by_side(split_picture(split, PLACES), views.said(statement) + _score_working(split))


def successors() -> None:
    titles = {name: RULE_SETS[name].algorithm for name in exhibits.ALGORITHMS}
    with st.container(horizontal=True, vertical_alignment="center"):
        rules = _pick("Algorithm", titles, label_visibility="collapsed")
        tree = exhibits.tree("contact_lenses", rules)
        _size_and_fit(tree)
    _tree(tree, 400)
    panels.show(views.successors_panel(), "a")


BENCHES: dict[str, Callable[[], None]] = {
    "trees": trees,
    "splits": splits,
    "entropy": lambda: _mixing("gain"),
    "gain": gain,
    "tennis": tennis,
    "xor": xor,
    "id": id_column,
    "greedy": greedy,
    "thresholds": thresholds,
    "gini": lambda: _mixing("gini", "gain"),
    "missing": missing,
    "noise": noise,
    "successors": successors,
}
