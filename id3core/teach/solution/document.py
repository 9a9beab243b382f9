"""A worked solution: the steps of the Step page, as a document."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from id3core.data.catalogue import title_of
from id3core.data.dataset import Array, Dataset
from id3core.explain import narration, tree_notes
from id3core.explain.node_state import on_show, states_at
from id3core.explain.statement import rules_in_force
from id3core.explain.steps import Beat, Step
from id3core.explain.targets import words_for
from id3core.learn.tree import Tree
from id3core.render import tables
from id3core.render.documents.blocks import Document, Figure, Passage, Section, rows_tables
from id3core.render.text import rule_lines
from id3core.render.visible_nodes import VisibleNodes, top_view
from id3core.teach.solution.extent import Extent

MOST_ACROSS = 10  # boxes side by side that can still be read on paper
MOST_DOWN = 7


def solution(extent: Extent) -> Document:
    dataset, settings = extent.tree.dataset, extent.tree.settings
    name = title_of(dataset.name)
    about = f"{settings.rule_set.title} rules. Numbers are rounded only when they are shown."
    if not extent.whole:
        levels = f", to depth {extent.depth}" if extent.unworked else ""
        about += f" This is the tree from {narration.where(extent.steps.tree, extent.top)}{levels}."
    about = f"{tree_notes.overruled(extent.tree)} {about}".strip()
    points = rules_in_force(settings, dataset) + tree_notes.rows_not_used(extent.tree)
    rules = Section("The rules", [Passage(points=points)])
    if held := extent.tree.pruning and extent.tree.pruning.validation:
        passage = Passage("The validation rows:")
        rules.passages.extend(_with_rows(passage, held, np.arange(len(held)), held.weights))
    return Document(f"Worked solution: {name}", about, [rules, *working(extent)])


def working(extent: Extent, partial_trees: bool = True) -> list[Section]:
    """A section for each node, then the pruning and the finished tree."""
    sections: list[Section] = []
    for step in extent:
        heading = _heading(step)
        if not sections or heading not in (None, sections[-1].heading):
            sections.append(Section(heading or _at(step), []))
        passage, *continued = _passages(step, extent.places)
        if partial_trees and step.beat is Beat.DECISION and not step.tree.is_leaf(step.node):
            passage = replace(passage, figure=_printable(extent, step))
        sections[-1].passages.extend([passage, *continued])
    if extent.whole:
        sections[-1].passages[:] = _finished(extent.tree, passage)
    elif _fits(extent.steps.tree, extent.nodes):
        figure = replace(_growing(extent, extent.steps.at(extent.numbers[-1])), lit=())
        sections.append(Section("The tree so far", [Passage(figure=figure)]))
    return sections


def _at(step: Step) -> str:
    return f"At {narration.where(step.tree, step.node)}"


def _heading(step: Step) -> str | None:
    if step.beat in (Beat.PRUNE, Beat.DONE):
        return "Pruning" if step.beat is Beat.PRUNE else "The finished tree"
    return _at(step) if step.number == step.steps.first[step.node] else None


def _passages(step: Step, places: int) -> list[Passage]:
    """A step with its tables and arithmetic."""
    passage = Passage(
        narration.sentence(step, places),
        f"Step {step.number}.",
        tables=tables.step_tables(step, places),
        formulas=tables.step_formulas(step, places),
        notes=tables.step_notes(step, places),
    )
    expansion = step.expansion
    if step.beat is Beat.ROWS and (expansion.level.variety[0] > 1 or not step.node):
        return _with_rows(passage, step.tree.dataset, expansion.rows, expansion.weights)
    if step.beat is Beat.PRUNE:
        return [replace(passage, text=f"{_at(step)}. {passage.text}")]
    return [passage]


def _with_rows(
    passage: Passage, dataset: Dataset, rows: Array, weights: Array | None
) -> list[Passage]:
    (table, *wider), notes = rows_tables(dataset, rows, weights)
    continued = (Passage("The same rows, continued:", rows=each) for each in wider)
    return [replace(passage, rows=table, notes=notes), *continued]


def _growing(extent: Extent, step: Step) -> Figure:
    """The part as it stands after a step. Until pruning reshapes it, the layout is the same."""
    shown, nodes = on_show(step), extent.nodes
    tree = shown.tree
    if tree is not step.tree:
        nodes = np.flatnonzero(np.isin(tree.origin, nodes)).tolist()
        # A part is drawn as far as it still hangs together.
        kept = {nodes[0]}
        for node in nodes:
            if tree.parent[node] in kept:
                kept.add(node)
        nodes = sorted(kept)
    states = states_at(step, nodes)
    if tree is step.tree:
        states |= {node: "open" for node in extent.unworked if states[node] == "decided"}
    lit = [] if step.beat is Beat.DONE else tree.lineage(shown.node)
    return Figure(tree, VisibleNodes(tuple(nodes), frozenset()), states, lit)


def _fits(tree: Tree, nodes: Sequence[int]) -> bool:
    across = len(set(nodes) - set(tree.parent[list(nodes)].tolist()))
    return across <= MOST_ACROSS and np.ptp(tree.depth[list(nodes)]) < MOST_DOWN


def _printable(extent: Extent, step: Step) -> Figure:
    """The tree so far or, where that would be too small to read, just the new split."""
    if _fits(step.tree, extent.nodes):
        return _growing(extent, step)
    children = step.tree.children(step.node)
    gaps = (children[MOST_ACROSS:],) if len(children) > MOST_ACROSS else ()
    view = VisibleNodes((step.node, *children[:MOST_ACROSS]), frozenset(), gaps)
    return Figure(step.tree, view, dict.fromkeys(children, "open"), [step.node])


def _finished(tree: Tree, last_step: Passage) -> list[Passage]:
    views = (top_view(tree, size=size) for size in range(2 * MOST_ACROSS, 0, -1))
    view = next(view for view in views if _fits(tree, view.nodes))
    folded = len(view.nodes) < len(tree)
    notes = ["The drawing shows the top of the tree. The rules give all of it."] if folded else []
    rules, brackets = list(rule_lines(tree)), words_for(tree.dataset).brackets(tree)
    return [
        replace(last_step, notes=notes, figure=Figure(tree, view)),
        Passage(f"As rules, one for each leaf. {brackets}", points=rules),
    ]
