"""A node's candidates side by side: to guess the best, as they are scored, and at the decision."""

from markupsafe import Markup

from id3core.explain.expansion import Candidate
from id3core.explain.steps import Step
from id3core.formula import rounded
from id3core.render import tables
from id3core.render.html import macro
from id3core.render.strips import Strip
from id3core.render.targets import looks_for

MOST_CANDIDATES = 50
MOST_LABELLED = 6  # candidates; more leave no room to name their branches
MOST_LETTERS = 48  # in the names of one candidate's branches


def candidate_steps(step: Step) -> dict[Candidate, int]:
    """The step that scores each candidate of this node. They follow its rows and its entropy."""
    first = int(step.steps.first[step.node]) + 2
    return {each: number for number, each in enumerate(step.expansion.candidates, first)}


def guess_panel(step: Step) -> Markup:
    """Every candidate's picture, with no score, threshold or subset."""
    numbers = candidate_steps(step)
    strips = {each: _unscored_strip(each) for each in numbers if each.possible}
    entries = [(numbers[each], each.name, strip) for each, strip in strips.items()]
    labelled = _has_room_for_labels(list(strips.values()))
    return macro("comparison.html", "guesses", entries, labelled)


def gain_panel(step: Step, places: int, current: Candidate | None, known: int) -> Markup:
    """The candidates from left to right, with the scores of those that are `known`."""
    expansion, numbers = step.expansion, candidate_steps(step)
    start = max(0, step.scored - MOST_CANDIDATES)
    listed = expansion.candidates[start : start + MOST_CANDIDATES]
    # Bars share a scale that no hidden score affects: the most that any split could gain.
    full = 1.0 if expansion.criterion.ratio else expansion.impurity
    rows = [
        {
            "step": numbers[each],
            "selected": each is current,
            "title": each.title if index < known else each.name,
            "known": index < known,
            "score": rounded(each.score, expansion.places(places)) if each.possible else "–",
            "share": min(100, round(100 * each.score / full, 1)) if full else 0,
        }
        for index, each in enumerate(listed, start)
    ]
    more = len(expansion.candidates) - len(rows)
    return macro("comparison.html", "gains", rows, expansion.criterion.score_name, more)


def decision_panel(step: Step, places: int) -> Markup:
    """The candidates, best first, each with its picture, its scores and what became of it."""
    expansion, numbers = step.expansion, candidate_steps(step)
    table = tables.gain_table(step, places)
    ranked = expansion.ranked(expansion.candidates)
    # A student's own threshold or subset has the last row, and no step of its own.
    if expansion.picked and len(table.rows) > len(ranked):
        ranked.append(expansion.picked)
    ranked = ranked[:MOST_CANDIDATES]
    looks = looks_for(step.tree.dataset)
    strips = [looks.strip(each) if each.possible else None for each in ranked]
    rows = [
        {
            "step": numbers.get(each),
            "title": title,
            "strip": strip,
            "scores": scores,
            "verdict": verdict,
            "chosen": expansion.chosen is not None and expansion.chosen.split == each.split,
        }
        for each, strip, (title, *scores, verdict) in zip(ranked, strips, table.rows, strict=False)
    ]
    labelled = _has_room_for_labels([strip for strip in strips if strip])
    more = len(table.rows) - len(rows)
    return macro("comparison.html", "ranking", rows, table.header[1:-1], labelled, more)


def _has_room_for_labels(strips: list[Strip]) -> bool:
    """Labels are whole or absent, since two that were cut short could look the same."""
    return len(strips) <= MOST_LABELLED and all(each.letters <= MOST_LETTERS for each in strips)


def _unscored_strip(candidate: Candidate) -> Strip:
    """Where to cut a number, or how to group the values, is part of the answer."""
    looks = looks_for(candidate.expansion.tree.dataset)
    is_plain = candidate.title == candidate.name
    return looks.strip(candidate) if is_plain else looks.binned_strip(candidate)
