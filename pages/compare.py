"""Why is my tree different? Two trees side by side, where they differ, and the cause."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple, TypeVar

import streamlit as st

from id3core.data.classes_only import with_classes
from id3core.data.encode import NotBinary
from id3core.errors import UserError
from id3core.learn.tree import Tree
from id3core.progress import Progress
from id3core.render.text import tree_lines
from id3core.teach.compare.difference import Difference
from id3core.teach.compare.read.pairing import Unpaired
from id3core.teach.compare.read.pasted import Pasted, read_tree
from id3core.teach.compare.verdict import Comparison, compared, judged
from id3core.teach.compare.views import cause_panel, evidence_panels
from pages.compare_parts import given_tree, second_tree
from pages.shared import frame, jobs, panels, state, toolbar

T = TypeVar("T")
MOST_TO_COPY = 500  # nodes
SHORT_TEXT = 20_000  # characters, which are read in a moment
HELP = (
    "Paste your tree as your program prints it: indented text, a nested dictionary, rules, or the "
    "output of scikit-learn, Weka or rpart. At the top, choose the table that it came from. The "
    "text is never run."
)


class Other(NamedTuple):
    tree: Tree
    name: str  # as in a sentence
    key: Hashable  # changes whenever the tree does
    own: Pasted | None = None  # if it is the student's, and so is judged


def main() -> None:
    toolbar.toolbar()
    with_classes(state.dataset(), "Compare")
    ours, other, difference = state.id3_tree(), None, None
    left, right = st.columns([5, 6])
    findings = right.container(key="findings", gap="xsmall")
    try:
        with left.container(gap="xsmall"):
            is_pasted = second_tree.is_pasted()
            other = pasted_tree(ours) if is_pasted else grown_tree(ours)
        with findings:
            task = given_tree.task() if other and is_pasted else "compare"
            if other is None:
                st.info(HELP)
            elif task == "compare":
                difference = explain(ours, other)
            if other and other.tree.picks:
                panels.own_splits_notice(other.tree)
        if other and other.own and task != "compare":
            given_tree.show(task, other.own, other.key, findings)
            return
    except UserError as error:
        with findings:
            trouble(error)

    left, right = st.columns(2)
    first, second = difference.trees if difference else (ours, other.tree if other else None)
    lit = [difference.node_to_show(side) if difference else None for side in (0, 1)]
    with left:
        followed = f"{first.settings.rule_set.algorithm}, with your choices above"
        given_tree.diagram(first, followed if first.picks else first_name(ours, other), 0, lit[0])
    if other and second:
        with right:
            given_tree.diagram(second, other.name, 1, lit[1])
    if difference:
        evidence = evidence_panels(difference, state.work().places)
        for index, column in enumerate(st.columns(3)[: len(evidence)]):
            with column:
                panels.show(evidence[index], f"evidence{index}")


def trouble(error: UserError) -> None:
    if isinstance(error, NotBinary):
        toolbar.offer_encoding(error)
    elif isinstance(error, Unpaired):
        st.info(panels.literal(f"{error} Choose the name that it means, or choose another table."))
        given_tree.pairing_fields(error.pairings)
    else:
        panels.error(error)


def worked_out(
    name: str, key: Hashable, work: Callable[[Progress], T], doing: str, small: bool = True
) -> T:
    small = small and jobs.is_small(state.dataset())
    return state.cached(name, key, partial(jobs.result, name, key, work, doing, small=small), False)


def grown_tree(ours: Tree) -> Other:
    picked = state.tree().grown  # pruning may cut away the very split that was picked
    settings = second_tree.grown(has_picks=bool(picked.picks))
    if settings is None:
        return Other(picked, "your tree", ("picks", *picked.picks.items()), Pasted(picked))
    is_other_rule_set = settings.rules != ours.settings.rules
    name = f"the {settings.rule_set.title} tree" if is_other_rule_set else "the second tree"
    return Other(state.id3_tree(settings, "other tree"), name, settings)


def pasted_tree(ours: Tree) -> Other | None:
    text, pairs = second_tree.pasted(), given_tree.pairs()
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Compare", type="primary")  # leaving the box is what sends its text
        if not text.strip() and len(ours) <= MOST_TO_COPY:
            start = f"Start from {ours.settings.rule_set.algorithm}'s tree"
            st.button(start, on_click=lambda: second_tree.keep_text("\n".join(tree_lines(ours))))
    if not text.strip():
        return None
    dataset, settings = ours.dataset, ours.settings
    pasted = worked_out(
        "pasted",
        (state.tree_key(), text, pairs),
        lambda _: read_tree(text, dataset, settings, pairs),
        "Reading your tree",
        small=len(text) <= SHORT_TEXT,
    )
    return Other(pasted.tree, "your tree", (text, pairs), pasted)


def first_name(ours: Tree, other: Other | None) -> str:
    rules = ours.settings.rule_set
    if other is None or other.own:
        return f"{rules.algorithm}'s tree"
    return "the first tree" if other.tree.settings.rule_set is rules else f"the {rules.title} tree"


def explain(ours: Tree, other: Other) -> Difference | None:
    dataset, own, tree = state.dataset(), other.own, other.tree

    def judge(progress: Progress) -> Comparison:
        return judged(ours, own, dataset, progress) if own else compared(ours, tree)

    key = state.tree_key(), other.key
    verdict = worked_out("verdict", key, judge, "Comparing")
    say = {True: st.success, False: st.warning, None: st.info}[verdict.sound]
    say(panels.literal(verdict.words))
    if remarks := " ".join([verdict.also, *(own.remarks if own else ())]).strip():
        st.caption(panels.literal(remarks))
    if not verdict.places:
        return None
    place = verdict.start
    if len(verdict.places) > 1:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.caption("Difference", width="content")
            place = st.segmented_control(
                "Difference",
                range(len(verdict.places)),
                default=place,
                required=True,
                format_func=lambda index: str(index + 1),
                label_visibility="collapsed",
                key=f"place {hash(key)}",
            )
    difference = verdict.places[place]
    names = first_name(ours, other), other.name
    places = state.work().places
    why = worked_out(
        "cause",
        (key, place, places),
        lambda _: cause_panel(difference, names, places),
        "Finding the cause",
    )
    panels.show(why, "cause")
    return difference


frame.page(main)
