"""The arithmetic of a step as HTML, in the order that a student does it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from markupsafe import Markup

from id3core.data.dataset import Array
from id3core.explain import narration, working
from id3core.explain.alternatives import threshold_curve
from id3core.explain.expansion import Candidate, Expansion
from id3core.explain.steps import Step
from id3core.formula import (
    MOST_TERMS,
    PLACES,
    Formula,
    equation,
    plain,
    rounded,
    rounding_remark,
    signed,
)
from id3core.render import tables
from id3core.render.colours import ACCENT, INK
from id3core.render.html import formulas_panel, macro, notes_panel, table_panel, titled
from id3core.render.plots import Plot, span
from id3core.words import capitalised

MOST_POINTS = 400
FEW_ALTERNATIVES = 14  # a projector has room for these
MOST_LINES = 40  # of a table of terms
HEADINGS = {  # by the name that a formula begins with
    "Remainder": "Remainder: the weighted average of the branches",
    "GiniIndex": "Gini index: the weighted average of the branches",
    "Gain": "Gain: the {} before the split, minus the remainder",
    "Score": "Score: the {} before the split, minus the gain",
    "SplitInfo": "Split information: the entropy of the branch sizes",
    "GainRatio": "Gain ratio: the gain divided by the split information",
}
CALCULATOR = "If your calculator has no log₂ key, use ln p ÷ ln 2."


def entropy_panel(expansion: Expansion, places: int = PLACES) -> Markup:
    criterion = expansion.criterion
    formula = working.impurity_formula(expansion.counts, criterion, places)
    symbol, name = criterion.symbol, criterion.impurity_name
    note = f"S is the set of rows at this node, and {symbol}(S) is its {name}."
    return formulas_panel([formula]) + notes_panel([note])


def entropy_terms_panel(expansion: Expansion, places: int = PLACES) -> Markup:
    """Each term of the formula, as a calculator gives it."""
    criterion, counts = expansion.criterion, expansion.counts
    body = _terms(expansion, [], counts[None], places)
    shares = counts[counts > 0] / counts.sum()
    columns = working.calculator_columns(shares, criterion)
    if "log₂ p" in columns:
        terms = signed([(rounded(term, places),) for term in columns["−p log₂ p"]], "+")
        total = replace(working.impurity_formula(counts, criterion, places), sides=(terms,))
        share = "/".join(map(str, working.share(counts[counts > 0][0], counts.sum())))
        example = equation(f"ln ({share}) ÷ ln 2", rounded(columns["log₂ p"][0], places))
        body += formulas_panel([total]) + notes_panel([f"{CALCULATOR} For example, {example}."])
    return titled(f"{capitalised(criterion.impurity_name)}, term by term", body)


def score_panel(candidate: Candidate, places: int = PLACES) -> Markup:
    """From the branches' entropies to the score: the remainder, then the gain."""
    measure = candidate.expansion.criterion.impurity_name
    parts = []
    if candidate.neighbours:
        parts.append(_midpoint(candidate))
    for formula in working.score_formulas(candidate, places):
        name = str(formula.left[0][0])
        heading = HEADINGS.get(name, "Before the split: the {} of the rows that have a value")
        term, meaning = heading.format(measure).split(": ")
        parts.append(macro("panels.html", "explained", term, meaning, formulas_panel([formula])))
    return Markup().join(parts) + notes_panel(narration.candidate_notes(candidate, places))


def branch_terms_panel(candidate: Candidate, places: int = PLACES) -> Markup:
    """The count table, and from it each branch's entropy, term by term."""
    expansion, criterion = candidate.expansion, candidate.expansion.criterion
    counts = tables.count_table(candidate, places)
    # Its last column is the result of the terms.
    counts = replace(
        counts, header=counts.header[:-1], rows=[row[:-1] for row in counts.rows], total=()
    )
    filled = np.flatnonzero(candidate.table.any(1))[:MOST_LINES]
    labels = [candidate.branch_label(index) for index in filled]
    terms = _terms(expansion, labels, candidate.table[filled], places)
    if "log₂ p" in working.calculator_columns(np.ones(1), criterion):
        terms += notes_panel([CALCULATOR])
    heading = f"{capitalised(criterion.impurity_name)} of each branch"
    return titled("Rows of each class in each branch", table_panel(counts)) + titled(heading, terms)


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
    """For a node with no rows, the counts that its class comes from."""
    parent = step.steps.expansion(int(step.tree.parent[step.node]))
    return titled("The rows at its parent node", table_panel(tables.class_table(parent)))


def _terms(expansion: Expansion, labels: Sequence[str], table: Array, places: int) -> Markup:
    """A line for each class in each row of the table, from its share to its term."""
    criterion, classes = expansion.criterion, expansion.tree.dataset.classes
    groups, remarks, room = [], [], MOST_LINES
    for counts, impurity in zip(table, criterion.impurity(table), strict=True):
        present = np.flatnonzero(counts)
        shown = present[:MOST_TERMS]
        shares = counts[shown] / counts.sum()
        columns = working.calculator_columns(shares, criterion)
        lines = []
        for line, index in enumerate(shown.tolist()):
            share = "/".join(map(str, working.share(counts[index], counts.sum())))
            if not labels:
                share = equation(share, rounded(shares[line], places))
            cells = [rounded(column[line], places) for column in columns.values()]
            lines.append((expansion.tree.dataset.colour_of(index), classes[index], [share, *cells]))
        groups.append((lines, len(present) - len(shown), rounded(impurity, places)))
        if labels and columns and len(shown) == len(present):
            terms = [cells[-1] for _, _, cells in lines]
            total = " − ".join(["1", *terms]) if "p²" in columns else " + ".join(terms)
            if rounding_remark(total, rounded(impurity, places)):
                remarks.append("Each result is calculated before its terms are rounded.")
        if (room := room - len(lines)) <= 0:
            break
    header = ["Share p", *columns]
    panel = macro("panels.html", "terms", header, labels, groups, criterion.symbol)
    return panel + notes_panel(remarks[:1])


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
    limits = span(np.append(x, candidate.threshold)), (0, max(y.max() * 1.15, 0.01))
    plot = Plot(f"threshold on {candidate.name}", limits[0], score, limits[1], height=130)
    plot.line([candidate.threshold] * 2, plot.y_limits, INK, dashed=True)
    plot.line(x, y, ACCENT)
    if len(x) <= 40:
        plot.dots(x, y, ACCENT)
    return plot.html(f"The {score} of {len(scores):,} thresholds; {candidate.title} is marked.")
