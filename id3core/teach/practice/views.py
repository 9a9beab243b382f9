"""The panels of the Practice page. None holds a number that the student has yet to find."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from markupsafe import Markup

from id3core.data.dataset import Array
from id3core.explain.glossary import own_words
from id3core.explain.narration import missing_note, where, why_no_candidate
from id3core.explain.tree_notes import tree_summary
from id3core.formula import Formula, rounded
from id3core.learn.prune.pruner import Figures
from id3core.learn.split import Known
from id3core.learn.tree import Tree
from id3core.render.formulas import formula_html
from id3core.render.html import notes_panel, rows_panel, table_panel, templates, with_definitions
from id3core.render.live_diagram import viewer_drawing
from id3core.render.tables import TextTable, figures_table
from id3core.render.visible_nodes import view_around
from id3core.teach.marking.feedback import arithmetic_html
from id3core.teach.marking.marker import Mark
from id3core.teach.marking.typed import LONGEST, read_number
from id3core.teach.practice.answers import DECISION, Box
from id3core.teach.practice.building import TreeSoFar
from id3core.teach.practice.hints import Content, hints
from id3core.teach.practice.pruning import PruningSheet, place_of
from id3core.teach.practice.sheet import MOST_ATTRIBUTES, MOST_COUNTED_CLASSES, Sheet
from id3core.teach.practice.summary import Summary
from id3core.words import amount, capitalised, counted, listed

MOST_LISTED = 40  # class counts written out in one cell
MOST_CRUMBS = 4
WHOLE_UP_TO = 60  # nodes; a bigger tree is drawn a part at a time


def box_id(box: Box) -> str:
    return json.dumps(box)


def _count_list(counts: Array) -> str:
    return listed([amount(count) for count in counts[counts > 0][: 10**4].tolist()], MOST_LISTED)


@cache
def _macros() -> Any:
    known = {"Box": Box, "box_id": box_id, "count_list": _count_list, "LONGEST": LONGEST}
    known |= {"MOST_ATTRIBUTES": MOST_ATTRIBUTES, "MOST_COUNTED_CLASSES": MOST_COUNTED_CLASSES}
    known |= {"counted": counted, "amount": amount, "capitalised": capitalised}
    known |= {"with_definitions": with_definitions}
    return templates.from_string(
        Path(__file__).with_suffix(".html").read_text("utf-8"), globals=known
    ).module


def worksheet_panel(sheet: Sheet, opened: str | None) -> Markup:
    """Empty boxes, with the working of the `opened` attribute."""
    working = Markup()
    if candidate := sheet.candidates.get(opened or ""):
        rows = [
            (candidate.name, branch, candidate.branch_label(index), candidate.table[index])
            for branch, index in sheet.branches(candidate.name).items()
        ]
        notes = []
        if rows and (more := int(candidate.table.any(1).sum()) - len(rows)) > 0:
            notes.append(f"Not shown: {counted(more, 'more branch', 'more branches')}.")
        if rows and candidate.missing:
            notes.append(missing_note(candidate))
        working = _macros().working(sheet, candidate, rows, notes)
    # Where the rules turn an attribute down, say why it has no box.
    refused = [each for each in sheet.expansion.candidates if not each.possible]
    explained = sheet.candidates and sheet.expansion.selection.refuses_splits
    notes = [why_no_candidate(each) for each in refused[:MOST_CRUMBS]] if explained else []
    return _macros().worksheet(sheet, opened, working, notes)


def node_rows_panel(sheet: Sheet, asked: Box) -> Markup:
    """The node's rows, parted by the split that is being worked on, unless that gives it away."""
    name = asked.attribute or ""
    by = sheet.candidates.get(name)
    if by and asked.kind == "way":
        by = sheet.ways(name)[asked.branch or ""]
    elif by and sheet.is_open(name):
        # One branch for them all still lists the rows by the attribute's value.
        by = by.using(Known(by.attribute, name)) if by.column.numeric else None
        by = by and replace(by, merit=0.0)
    return rows_panel(sheet.expansion, by)


def pruning_panel(sheet: PruningSheet) -> Markup:
    return _macros().pruning(sheet)


def evidence_panel(sheet: PruningSheet) -> Markup:
    """What the decision goes by: the training counts at each leaf, and any validation rows."""
    tree, node, leaves = sheet.tree, sheet.node, sheet.leaves
    paths = [tree.lineage(leaf)[tree.depth[node] + 1 :] for leaf in leaves[:MOST_LISTED]]
    names = [", ".join(map(tree.condition, path[-MOST_CRUMBS:])) for path in paths]
    named = dict(zip(leaves, names, strict=False)) | {node: "One leaf instead"}
    rows = [[f"{name} → {tree.class_name(each) or 'no class'}"] for each, name in named.items()]
    counts = Figures(["Training rows"], rows, tree.counts[list(named)])
    panel = table_panel(figures_table(tree, counts)) + _not_shown(len(leaves), "leaves")
    if (validation := sheet.pruning.validation) is None:
        return panel
    if not (reaching := sheet.validation_rows):
        return panel + notes_panel(["No validation row reaches this node."])
    tested = {tree.column(tree.parent[each]).name for path in paths for each in path}
    columns = [column for column in validation.attributes if column.name in tested]
    columns += filter(None, [validation.weight, validation.target])
    shown = reaching[:MOST_LISTED]
    rows = [[column.text(row) for column in (validation.row_labels, *columns)] for row in shown]
    table = TextTable(["Validation row", *(column.name for column in columns)], rows)
    return panel + table_panel(table) + _not_shown(len(reaching), "validation rows")


def _not_shown(count: int, things: str) -> Markup:
    notes = [f"These are the first {MOST_LISTED} of {count:,} {things}."]
    return notes_panel(notes if count > MOST_LISTED else [])


def decisions_panel(sheet: PruningSheet) -> Markup:
    """Where the split is, and the way to the decisions around it."""
    count, grown = len(sheet.pruning.tested), sheet.pruning.grown
    near = range(max(0, sheet.at - MOST_LISTED), min(count, sheet.at + MOST_LISTED))
    ways = [
        (json.dumps(place_of(at)), f"{at + 1}. At {where(grown, sheet.pruning.tested[at])}")
        for at in near
    ]
    here = f"Decision {sheet.at + 1:,} of {count:,}, at {where(sheet.tree, sheet.node)}"
    return _macros().trail([("", here)], ways if count > 1 else [], "Jump to a decision")


def trail_panel(sheet: Sheet) -> Markup:
    """The way back up to the root, and every way down."""
    tree, node = sheet.expansion.tree, sheet.expansion.node
    path = tree.path(node)
    steps = [
        (json.dumps(path[: tree.depth[each]]), tree.condition(each) if each else "Root")
        for each in [0, *tree.lineage(node)[1:][-MOST_CRUMBS:]]
    ]
    if len(path) > MOST_CRUMBS:
        steps.insert(1, (json.dumps(path[:-MOST_CRUMBS]), "…"))
    ways = [
        (json.dumps((*path, (name, branch))), words) for name, branch, words in sheet.ways_down()
    ]
    return _macros().trail(steps, ways, "Jump to a node below")


def _worked_out(typed: str) -> str:
    """Typed arithmetic, with what it comes to."""
    number = read_number(typed)
    if number is None or "=" in typed or not re.search(r"\d.*[-−+*×/÷^(]|log|ln|sqrt|√", typed):
        return typed
    return f"{typed} = {rounded(number.value, 4)}"


def _own_words(sheet: Sheet | PruningSheet) -> set[str]:
    return own_words((sheet if isinstance(sheet, PruningSheet) else sheet.expansion).tree.dataset)


def feedback_panel(
    sheet: Sheet | PruningSheet, box: Box, typed: str, mark: Mark, places: int
) -> Markup:
    feedback = partial(_macros().feedback, mark=mark, names=_own_words(sheet))
    if isinstance(sheet, PruningSheet):
        return feedback(typed if box == DECISION else f"{box.label}: {typed}")
    if box == DECISION:
        kind, _, name = typed.partition(" ")
        title = f"Split on {name}" if kind == "split" else f"Leaf: {name or 'no class'}"
        return feedback(title)
    name = sheet.name(box)
    arithmetic = arithmetic_html(mark, sheet.quantity(box), places)
    number = read_number(typed)
    if number and mark.calculations and not number.rounds(mark.calculations[0].value()):
        arithmetic += notes_panel([f"With rounding in earlier steps, this becomes your {typed}."])
    return feedback(f"{capitalised(name)}: {_worked_out(typed)}", arithmetic=arithmetic)


def _hint_html(content: Content | TextTable, names: set[str]) -> Markup:
    if isinstance(content, Formula):
        return Markup(formula_html(content))
    if isinstance(content, TextTable):
        return table_panel(content)
    if isinstance(content, str):
        return with_definitions(content, names)
    return Markup("").join(_hint_html(each, names) for each in content)


def hints_panel(sheet: Sheet | PruningSheet, box: Box, taken: int, places: int) -> Markup:
    names, given = _own_words(sheet), hints(sheet, box, places)[:taken]
    shown = [(stage, _hint_html(content, names)) for stage, content in given]
    return _macros().hints(f"Hints for the {sheet.name(box)}", shown)


def trouble_panel(message: str) -> Markup:
    return Markup('<section data-verdict="unreadable"><p>{}</p></section>').format(message)


def welcome_panel(story: str, growing: bool) -> Markup:
    return _macros().welcome(story, growing)


def finished_panel(tree: Tree, summary: Summary, to_prune: bool) -> Markup:
    criterion = tree.settings.measure
    names = {
        "count": "counting",
        "impurity": criterion.impurity_name,
        "gain": "gain",
        "split": "split information",
        "score": criterion.score_name,
        "way": f"the {criterion.score_name} of one split",
        "choice": "choosing a threshold or subset",
        "pruning": "the numbers for pruning",
        "decision": "deciding",
    }

    def topics(times: Mapping[str, int]) -> str:
        return listed(
            [
                f"{names.get(kind, kind)} ({counted(count, 'answer')})"
                for kind, count in times.items()
            ]
        )

    unexplained, hinted = topics(summary.unexplained), topics(summary.hinted)
    others = {
        "right after a hint": summary.helped,
        "calculated correctly from an earlier wrong number": summary.carried,
        "uncertain (?), because of early rounding": summary.unsure,
        "not readable": summary.unreadable,
        "wrong": summary.wrong,
    }
    rest = "; ".join(f"{count} {words}" for words, count in others.items() if count)
    return _macros().finished(tree_summary(tree), summary, rest, unexplained, hinted, to_prune)


def pruning_drawing(tree: Tree, node: int) -> dict[str, Any]:
    return viewer_drawing(tree, view_around(tree, node, WHOLE_UP_TO, opened=False))


def progress_drawing(progress: TreeSoFar, node: int) -> dict[str, Any]:
    """The student's tree around a node, with the path that a click on each node leads to."""
    tree = progress.tree
    view = view_around(tree, node, WHOLE_UP_TO, opened=False)
    drawing = viewer_drawing(tree, view)
    for facts in drawing["nodes"]:
        each = int(facts["id"][1:])
        facts |= {
            "path": tree.path(each),
            "open": facts["id"][0] == "n" and bool(progress.open[each]),
        }
    return drawing
