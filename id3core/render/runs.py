"""Runs of steps, packed for a browser, which then steps through them without asking Python."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import Any

from id3core.explain.node_state import on_show
from id3core.explain.steps import Step, Steps
from id3core.explain.targets import words_for
from id3core.learn.tree import Tree
from id3core.render.html import definitions_panel
from id3core.render.live_diagram import stage_drawing
from id3core.render.packing import packed
from id3core.render.scene import Scenes
from id3core.render.visible_nodes import VisibleNodes, view_around

WHOLE_UP_TO = 320  # nodes; a bigger tree is shown a part at a time
LONGEST_PLACE = 50  # conditions
LARGE_TABLE = 1_000_000  # cells


def are_slow(steps: Steps) -> bool:
    dataset = steps.tree.dataset
    return len(dataset) * len(dataset.attributes) > LARGE_TABLE


def run_length(steps: Steps) -> int:
    """Shorter where each step takes long to work out, so that the first is not kept waiting."""
    return 8 if are_slow(steps) else 32


def _place(step: Step) -> tuple[object, ...] | None:
    """For the browser to store. Python works it out from the number where the path is long."""
    if step.tree.depth[step.node] > LONGEST_PLACE:
        return None
    path, beat, scored = step.place
    return path, beat.value, scored


def packed_run(steps: Steps, numbers: range, places: int, questions: bool = True) -> str:
    return packed(run_content(steps, numbers, places, questions))


def run_content(
    steps: Steps, numbers: Iterable[int], places: int, questions: bool = True
) -> dict[str, Any]:
    """The scenes of some steps with their diagrams.

    The `questions` are for Predict first, and nearly double the work.
    """
    scenes = Scenes(steps, places)
    views: dict[tuple[Tree, int], VisibleNodes] = {}
    drawings: dict[tuple[Tree, VisibleNodes], dict[str, Any]] = {}

    def drawing(step: Step) -> str:
        shown = on_show(step)
        tree, node = shown.tree, shown.node if len(shown.tree) > WHOLE_UP_TO else 0
        if (tree, node) not in views:
            views[tree, node] = view_around(tree, node, WHOLE_UP_TO)
        if (key := (tree, views[tree, node])) not in drawings:
            drawings[key] = stage_drawing(step, views[tree, node])
        return str(drawings[key]["key"])

    run: dict[int, dict[str, Any]] = {}
    for step in map(steps.at, numbers):
        starts = steps.node_starts(step.number, 2)
        earlier = starts[: bisect_left(starts, step.number)]
        later = starts[bisect_right(starts, step.number) :]
        run[step.number] = {
            "scenes": scenes.of(step) if questions else [scenes.answer(step)],
            "drawing": drawing(step),
            "place": _place(step),
            "backNode": earlier[-1] if earlier else step.number,
            "nextNode": later[0] if later else step.number,
        }
    # Each panel is sent once. Sorting puts like beside like, which is where deflate looks.
    every_scene = [scene for step in run.values() for scene in step["scenes"]]
    panels = sorted({str(panel) for scene in every_scene for panel in scene["panels"].values()})
    position = {panel: index for index, panel in enumerate(panels)}
    for scene in every_scene:
        scene["panels"] = {name: position[panel] for name, panel in scene["panels"].items()}
    content: dict[str, Any] = {"steps": run, "panels": panels, "drawings": list(drawings.values())}
    content["algorithm"] = steps.tree.settings.rule_set.algorithm
    content["glossary"] = definitions_panel(words_for(steps.tree.dataset).GLOSSARY)
    return content
