"""The Practice page's one component. Its boxes live in the browser, so typing never waits."""

import json
from dataclasses import dataclass, field
from functools import partial
from random import randrange
from typing import Any

import streamlit as st
from markupsafe import Markup

from id3core.errors import UserError
from id3core.learn.fit import fit, prepare
from id3core.learn.picks import Pick
from id3core.learn.prune import pruners
from id3core.learn.tree import Path, Tree
from id3core.progress import Progress
from id3core.teach.homework.generator import generate
from id3core.teach.marking.locate import expansion_at
from id3core.teach.practice import answers, building, views
from id3core.teach.practice.answers import LAST_HINT, PRUNING, STORY, Box
from id3core.teach.practice.building import TreeSoFar
from id3core.teach.practice.pruning import PruningSheet
from id3core.teach.practice.sheet import Sheet
from id3core.teach.practice.sitting import Growing, Judging, OnShow
from id3core.teach.work.facts import as_key
from pages.shared import components, jobs, outbox, state


@dataclass
class _Screen:
    key: str = ""  # of the attempt that `view` belongs to
    view: OnShow = field(default_factory=OnShow)


def _screen() -> _Screen:
    return state.local("practice screen", _Screen)


def _table_key() -> tuple[Any, ...]:
    work = state.work()
    return work.source.name, work.data_key, work.settings.unpruned


def _sheet_at(path: Path, pick: Pick | None) -> Sheet:
    data, settings = state.dataset(), state.work().settings
    name, key = "practice sheet", (_table_key(), path, pick)

    def count(_: Progress) -> Sheet:
        sheet = Sheet(expansion_at(data, settings, path, pick))
        sheet.candidates  # noqa: B018 (it keeps them, and scoring them is the slow part)
        return sheet

    make = partial(jobs.result, name, key, count, "Counting", small=jobs.is_small(data), quick=True)
    return state.cached(name, key, make)


def _progress_of(decided: tuple[building.DecidedNode, ...]) -> TreeSoFar:
    data, settings = state.dataset(), state.work().settings
    name, key = "practice tree", (_table_key(), decided)

    def grow() -> TreeSoFar:
        work = partial(TreeSoFar.of, data, settings, decided)
        small = jobs.is_small(data)
        return jobs.result(name, key, lambda _: work(), "Growing your tree", small=small)

    return state.cached(name, key, grow)


def _pruned() -> tuple[Tree, str]:
    """The tree with the student's own splits, pruned, and the stage that its answers go under."""
    work, data = state.work(), state.dataset()
    settings, decided = work.settings, building.decisions(answers.load(work))
    key = _table_key(), settings, decided

    def prune(progress: Progress) -> tuple[Tree, str]:
        tree = fit(data, settings, building.picks_of(decided, prepare(data, settings)), progress)
        return tree, answers.pruning_stage(tree.pruning.grown if tree.pruning else tree)

    make = partial(
        jobs.result, "practice pruning", key, prune, "Pruning", small=jobs.is_small(data)
    )
    return state.cached("practice pruning", key, make, public=False)


def is_pruning() -> bool:
    return bool(pruners(state.work().settings) and state.work().get(PRUNING))


def _stage() -> str:
    return _pruned()[1] if is_pruning() else ""


def _sitting(stage: str) -> Growing | Judging | None:
    """None if there is nothing to prune."""
    work, screen = state.work(), _screen()
    if screen.key != (key := answers.attempt_key(work, stage)):
        screen.key, screen.view = key, OnShow()
    so_far = answers.load(work, stage), screen.view, work.places
    if not stage:
        growing = Growing(*so_far, work.settings, _sheet_at, _progress_of)
        try:
            _sheet_at(growing.attempt.at, None)
        except UserError:  # a stored node that the tree lacks must not hide the other answers
            growing.attempt.at = ()
        return growing
    tree = _pruned()[0]
    if (pruning := tree.pruning) is None or not len(pruning.tested):
        return None

    def sheet_at(at: int) -> PruningSheet:
        make = partial(PruningSheet, pruning, at, work.places)
        return state.cached("practice judgement", (key, at, work.places), make, public=False)

    return Judging(*so_far, tree, sheet_at)


def new_problem() -> None:
    work = state.work()
    criterion, rules = work.settings.criterion, work.settings.rules
    try:
        problem = generate(randrange(10_000), criterion=criterion, rules=rules)
        work.put(STORY, problem.story, table=work.add(problem.source))
        state.use(problem.source)
    except UserError as error:
        _screen().view.trouble = str(error)


def start_again() -> None:
    answers.clear(state.work(), _stage())
    _screen().view = OnShow()


def receive(message: dict[str, Any]) -> None:
    """One thing that the student did. It names its stage and node, since it may arrive late."""
    _screen().view.trouble = ""
    try:
        _take(message)
    except UserError as error:
        _screen().view.trouble = str(error)


def _take(message: dict[str, Any]) -> None:
    work, stage, at = state.work(), message["stage"], as_key(message["at"])
    if stage and stage != _pruned()[1]:
        return  # meant for pruning a tree that has since been changed
    if (sitting := _sitting(stage)) is None:
        return
    match message:
        case {"do": "answer", "box": box, "text": text}:
            sitting.answer_at(at, Box(*json.loads(box)), text)
        case {"do": "go", "path": path}:
            sitting.go(as_key(path))
        case {"do": "new"}:
            new_problem()
            return
        case {"do": "prune"}:
            work.put(PRUNING, True)
        case _ if at != sitting.attempt.at:
            return  # the rest only change what is shown of a node that has since been left
        case {"do": "open", "attribute": attribute}:
            sitting.toggle_working(attribute)
        case {"do": "hint"}:
            sitting.hint()
        case {"do": "focus", "box": box}:
            sitting.focus(Box(*json.loads(box)))
        case {"do": "review", "box": box}:
            sitting.review(Box(*json.loads(box)))
    answers.store(work, sitting.attempt, stage)
    _screen().view = sitting.view


def _growing(sitting: Growing) -> tuple[dict[str, Markup], dict[str, Any], int | None]:
    """The panels, the drawing, and the node to light in it."""
    sheet, progress = sitting.sheet, sitting.progress
    path, asked = sitting.attempt.at, sitting.asked
    nearest, way = progress.tree.descend(path), asked if asked.kind == "way" else asked.attribute
    here, opened = (sheet.expansion, tuple(sheet.settled.values())), sitting.view.opened
    panels = {
        "trail": views.trail_panel(sheet),
        "rows": state.cached(
            "practice rows", (here, way), partial(views.node_rows_panel, sheet, asked)
        ),
        "sheet": state.cached(
            "practice boxes", (here, opened), partial(views.worksheet_panel, sheet, opened)
        ),
    }
    key = _table_key(), building.decisions(sitting.attempt), nearest
    drawing = state.cached(
        "practice drawing", key, partial(views.progress_drawing, progress, nearest)
    )
    return panels, drawing, None if progress.tree.find(path) is None else nearest


def _judging(sitting: Judging) -> tuple[dict[str, Markup], dict[str, Any], int | None]:
    sheet = sitting.sheet
    panels = {
        "trail": views.decisions_panel(sheet),
        "rows": state.cached(
            "practice evidence", sheet, partial(views.evidence_panel, sheet), False
        ),
        "sheet": views.pruning_panel(sheet),
    }
    if sitting.summing_up:
        return panels, views.pruning_drawing(sitting.pruned, 0), None
    return panels, views.pruning_drawing(sheet.tree, sheet.node), sheet.node


def show() -> None:
    stage = _stage()
    if (sitting := _sitting(stage)) is None:
        st.info("This tree has no split to prune.")
        return
    sheet, node, asked = sitting.sheet, sitting.node, sitting.asked
    marks = sheet.marks(node)
    panels, drawing, lit = _growing(sitting) if isinstance(sitting, Growing) else _judging(sitting)
    panels["coach"] = sitting.coach(marks) or views.welcome_panel(
        state.work().get(STORY) or "", isinstance(sitting, Growing)
    )
    data = {
        **outbox.stamp(),
        "stage": stage,
        "at": sitting.attempt.at,
        "place": f"{_screen().key} {json.dumps(sitting.attempt.at)}",
        "question": "Your tree is finished." if sitting.summing_up else sheet.question(asked),
        "hints": [node.get(asked).hints, LAST_HINT],
        "finished": sitting.summing_up,
        "panels": panels,
        "answers": {
            views.box_id(box): [node.get(box).typed, mark.verdict.value]
            for box, mark in marks.items()
        },
        "drawing": drawing,
        "current": None if lit is None else f"n{lit}",
    }
    components.mount("practice", key="practice", data=data)
