"""The arithmetic of a step as HTML, in the order that a student does it."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from id3core.explain import narration, working
from id3core.explain.alternatives import threshold_curve
from id3core.explain.expansion import Candidate, Expansion
from id3core.explain.steps import Step
from id3core.explain.targets import words_for
from id3core.formula import (
    PLACES,
    Formula,
    equation,
    plain,
)
from id3core.render import tables
from id3core.render.colours import ACCENT, INK
from id3core.render.html import formulas_panel, macro, notes_panel, table_panel, titled
from id3core.render.plots import Plot, span
from id3core.render.targets import looks_for

MOST_POINTS = 400
FEW_ALTERNATIVES = 14  # a projector has room for these
HEADINGS = {  # by the name that a formula begins with; each kind of target has more
    "Gain": "Gain: the {} before the split, minus the remainder",
    "Score": "Score: the {} before the split, minus the gain",
}


def entropy_panel(expansion: Expansion, places: int = PLACES) -> Markup:
    """The node's entropy, or whichever impurity the criterion has."""
    dataset = expansion.tree.dataset
    formulas = words_for(dataset).impurity_formulas(expansion, places)
    return formulas_panel(formulas) + notes_panel([looks_for(dataset).impurity_note(expansion)])


def entropy_terms_panel(expansion: Expansion, places: int = PLACES) -> Markup:
    return looks_for(expansion.tree.dataset).impurity_terms_panel(expansion, places)


def branch_terms_panel(candidate: Candidate, places: int = PLACES) -> Markup:
    return looks_for(candidate.expansion.tree.dataset).branch_terms_panel(candidate, places)


def score_panel(candidate: Candidate, places: int = PLACES) -> Markup:
    """From the branches' entropies to the score: the remainder, then the gain."""
    measure = candidate.expansion.criterion.impurity_name
    dataset, parts = candidate.expansion.tree.dataset, []
    headings = HEADINGS | looks_for(dataset).HEADINGS
    if candidate.neighbours:
        parts.append(_midpoint(candidate))
    for formula in words_for(dataset).score_formulas(candidate, places):
        name = str(formula.left[0][0])
        heading = headings.get(name, "Before the split: the {} of the rows that have a value")
        term, meaning = heading.format(measure).split(": ")
        parts.append(macro("panels.html", "explained", term, meaning, formulas_panel([formula])))
    return Markup().join(parts) + notes_panel(narration.candidate_notes(candidate, places))


def candidate_panel(candidate: Candidate, places: int = PLACES) -> Markup:
    """The whole calculation, from the counts to the score."""
    if not working.has_working(candidate):
        return notes_panel([narration.why_no_candidate(candidate, places)])
    return branch_terms_panel(candidate, places) + score_panel(candidate, places)


def weighing_panel(step: Step, places: int = PLACES) -> Markup:
    """Whatever is compared besides the scores: a pruner's numbers, or the average gain."""
    panels = map(table_panel, tables.pruning_tables(step, places))
    details, their_notes = _pruning_details(step, places)
    formulas = [each for each in tables.step_formulas(step, places) if each not in details]
    notes = [each for each in tables.step_notes(step, places) if each not in their_notes]
    # The deciding lines come first, since a long table would push them out of view.
    return formulas_panel(formulas) + Markup("").join(panels) + notes_panel(notes)


def weighing_terms_panel(step: Step, places: int = PLACES) -> Markup:
    """A pruner's long formulas, if it has any."""
    details, notes = _pruning_details(step, places)
    if not details:
        return Markup()
    return titled("Where these numbers come from", formulas_panel(details) + notes_panel(notes))


def _pruning_details(step: Step, places: int) -> tuple[Sequence[Formula], Sequence[str]]:
    judged = step.judged(places)
    if judged is None or not judged.judgement.details:
        return (), ()
    return judged.judgement.details, judged.judgement.notes


def parent_panel(step: Step) -> Markup:
    """For a node with no rows, the rows that its prediction comes from."""
    parent = step.steps.expansion(int(step.tree.parent[step.node]))
    table = looks_for(step.tree.dataset).node_table(parent)
    return titled("The rows at its parent node", table_panel(table))


def _midpoint(candidate: Candidate) -> Markup:
    """Where the threshold came from."""
    assert candidate.neighbours
    (below, above), threshold = candidate.neighbours, candidate.threshold
    middle = below / 2 + above / 2
    # Enough digits to tell the neighbours apart, and no more than a student would copy.
    digits = next((n for n in range(7, 17) if f"{below:.{n - 2}g}" != f"{above:.{n - 2}g}"), 17)
    digits = max(digits, len(f"{max(-below, above):.0f}") + 1)  # a whole number looks exact
    low, high, half, cut = (plain(value, digits) for value in (below, above, middle, threshold))
    high = f"({high})" if above < 0 else high
    worked = Markup("<p>{}</p>").format(equation(f"({low} + {high}) ÷ 2", half))
    if cut != half:
        worked += notes_panel([f"These rules write it as {cut}, which gives the same split."])
    meaning = "the midpoint of two neighbouring values"
    return macro("panels.html", "explained", "Threshold", meaning, worked)


def alternatives_panel(candidate: Candidate, places: int = PLACES) -> Markup:
    """The score of each of the attribute's thresholds or subsets."""
    table = tables.alternatives_table(candidate, places)
    if table is None:
        return Markup()
    many = " many" if len(table.rows) > FEW_ALTERNATIVES else ""
    listing = Markup('<div class="alternatives{}">{}</div>').format(many, table_panel(table))
    if not candidate.column.numeric:
        return titled("Each way to group the values", listing)
    plot = threshold_plot(candidate) if candidate.possible else ""
    return titled("Each midpoint", Markup(plot) + listing)


def threshold_plot(candidate: Candidate) -> str:
    thresholds, scores = threshold_curve(candidate)
    if not len(scores):
        return ""
    # Thinning a long curve must not lose its best point.
    sample = np.linspace(0, len(scores) - 1, min(len(scores), MOST_POINTS)).astype(np.intp)
    shown = np.union1d(sample, [np.abs(thresholds - candidate.threshold).argmin()])
    x, y, score = thresholds[shown], scores[shown], candidate.own_score_name
    least = 0.01 * (candidate.expansion.unit or 1)
    limits = span(np.append(x, candidate.threshold)), (min(y.min(), 0), max(y.max() * 1.15, least))
    plot = Plot(f"threshold on {candidate.name}", limits[0], score, limits[1], height=130)
    plot.line([candidate.threshold] * 2, plot.y_limits, INK, dashed=True)
    plot.line(x, y, ACCENT)
    if len(x) <= 40:
        plot.dots(x, y, ACCENT)
    return plot.html(f"The {score} of {len(scores):,} thresholds; {candidate.title} is marked.")
