"""The arithmetic of a step as HTML, in the order that a student does it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from markupsafe import Markup

from id3core.data.dataset import Array, number_text
from id3core.explain import narration, working
from id3core.explain.alternatives import threshold_curve
from id3core.explain.expansion import Candidate, Expansion
from id3core.explain.steps import Beat, Step
from id3core.formula import MOST_TERMS, PLACES, rounded
from id3core.render import tables
from id3core.render.colours import ACCENT, INK
from id3core.render.html import formulas_panel, macro, notes_panel, table_panel
from id3core.render.plots import Plot, span
from id3core.words import capitalised

MOST_VALUES = 30
MOST_POINTS = 400
MOST_LINES = 40  # of a table of terms
HEADINGS = {  # by the name that a formula begins with
    "Remainder": "Remainder: their average, by weight",
    "GiniIndex": "Gini index: their average, by weight",
    "Gain": "Gain: before, minus the remainder",
    "Score": "Score: the node's own, minus the gain",
    "SplitInfo": "Split information: the entropy of the weights",
    "GainRatio": "Gain ratio: gain ÷ split information",
}
CALCULATOR = "No log₂ key on your calculator? Use its ln key: ln p ÷ ln 2."


def node_panel(step: Step, places: int = PLACES, revealed: bool = True) -> Markup:
    """The numbers behind a step that is about the node, rather than about a candidate."""
    expansion = step.expansion
    if step.beat is Beat.PRUNE:  # the numbers are the question; only the verdict is the answer
        return weighing_panel(step, places)
    if step.beat is Beat.CANDIDATE:
        return entropy_panel(expansion, places)
    if step.beat is Beat.ROWS and step.node:
        return _starting_again(expansion)
    if step.beat in (Beat.ROWS, Beat.DONE) or not revealed:
        return Markup()
    if not expansion.size:
        parent = step.steps.expansion(int(step.tree.parent[step.node]))
        return notes_panel(["No rows come here. At the parent:"]) + table_panel(
            tables.class_table(parent)
        )
    return entropy_panel(expansion, places)


def weighing_panel(step: Step, places: int = PLACES) -> Markup:
    """Whatever is weighed besides the scores: a pruner's figures, or the average gain."""
    panels = map(table_panel, tables.pruning_tables(step, places))
    formulas, notes = tables.step_formulas(step, places), tables.step_notes(step, places)
    return Markup("").join(panels) + formulas_panel(formulas) + notes_panel(notes)


def _starting_again(expansion: Expansion) -> Markup:
    """The recursion, in words."""
    tree = expansion.tree
    words = Markup(
        "<p>{} treats the rows where {} as a small table of their own, and does for it what it "
        "did for the whole table. The other rows play no part here.</p>"
    ).format(tree.settings.rule_set.algorithm, tree.condition(expansion.node))
    return macro("panels.html", "stages", {"again": ("The same again, with fewer rows", words)})


def entropy_panel(expansion: Expansion, places: int = PLACES) -> Markup:
    """The formula, and each of its terms as a calculator gives it."""
    criterion, counts = expansion.criterion, expansion.counts
    formula = working.impurity_formula(counts, criterion, places)
    shares = counts[counts > 0] / counts.sum()
    symbol, name = criterion.symbol, criterion.impurity_name
    notes = [f"S is the rows at this node, and {symbol}(S) is their {name}."]
    columns = working.calculator_columns(shares, criterion)
    if "log₂ p" in columns:
        terms = [rounded(term, places) for term in columns["−p log₂ p"]]
        if len(terms) <= MOST_TERMS and len(terms) > 1:
            side = tuple((f"+ {term}" if index else term,) for index, term in enumerate(terms))
            formula = replace(formula, sides=(*formula.sides, side))
        example = f"ln {shares[0]:.4g} ÷ ln 2 = {rounded(columns['log₂ p'][0], places)}"
        notes += [CALCULATOR, f"Here, {example}."]
        if rounded(sum(map(float, terms)), places) != formula.result:
            exact = rounded(expansion.impurity, places + 3)
            notes.append(f"Before rounding, the terms add up to {exact}.")
    heading = f"{capitalised(criterion.impurity_name)} of these rows"
    body = _terms(expansion, [], counts[None], places) + formulas_panel([formula])
    return macro("panels.html", "stages", {"terms": (heading, body + notes_panel(notes))})


def candidate_panel(candidate: Candidate, places: int = PLACES) -> Markup:
    """From the counts to the score: branch entropies, remainder, gain."""
    if not working.has_working(candidate):
        return notes_panel([narration.why_no_candidate(candidate, places)])
    expansion, criterion = candidate.expansion, candidate.expansion.criterion
    counts = tables.count_table(candidate, places)
    # Its last column is the result of the next stage.
    counts = replace(
        counts, header=counts.header[:-1], rows=[row[:-1] for row in counts.rows], total=()
    )
    filled = np.flatnonzero(candidate.table.any(1))[:MOST_LINES]
    labels = [candidate.branch_label(index) for index in filled]
    terms = _terms(expansion, labels, candidate.table[filled], places)
    if "log₂ p" in working.calculator_columns(np.ones(1), criterion):
        terms += notes_panel([CALCULATOR])
    stages = {}
    if candidate.neighbours:
        stages["threshold"] = "Threshold", Markup("<p>{}</p>").format(_midpoint(candidate))
    stages["count"] = "Count the classes in each branch", table_panel(counts)
    stages["terms"] = f"{capitalised(criterion.impurity_name)} of each branch", terms
    for formula in working.score_formulas(candidate, places):
        name = str(formula.left[0][0])
        heading = HEADINGS.get(name, f"{capitalised(criterion.impurity_name)} of the known rows")
        stages[name.lower()] = heading, formulas_panel([formula])
    notes = notes_panel(narration.candidate_notes(candidate, places))
    return macro("panels.html", "stages", stages) + notes


def _terms(expansion: Expansion, labels: Sequence[str], table: Array, places: int) -> Markup:
    """A line for each class in each row of the table, from its share to its term."""
    criterion, classes = expansion.criterion, expansion.tree.dataset.classes
    groups, room = [], MOST_LINES
    for counts, impurity in zip(table, criterion.impurity(table), strict=True):
        present = np.flatnonzero(counts)
        shown = present[:MOST_TERMS]
        shares = counts[shown] / counts.sum()
        columns = working.calculator_columns(shares, criterion)
        lines = []
        for line, index in enumerate(shown.tolist()):
            share = "/".join(map(str, working.share(counts[index], counts.sum())))
            if not labels:
                share += f" = {rounded(shares[line], places)}"
            cells = [rounded(column[line], places) for column in columns.values()]
            lines.append((expansion.tree.dataset.colour_of(index), classes[index], [share, *cells]))
        groups.append((lines, len(present) - len(shown), rounded(impurity, places)))
        if (room := room - len(lines)) <= 0:
            break
    header = ["Share p", *columns]
    return macro("panels.html", "terms", header, labels, groups, criterion.symbol)


def _midpoint(candidate: Candidate) -> str:
    """Where the threshold came from."""
    assert candidate.neighbours
    (below, above), threshold = candidate.neighbours, candidate.threshold
    middle = below / 2 + above / 2
    # Enough digits to tell the neighbours apart, and no more than a student would copy.
    digits = next((n for n in range(7, 17) if f"{below:.{n - 2}g}" != f"{above:.{n - 2}g}"), 17)
    low, high, half, cut = (
        f"{value:.{digits}g}".replace("-", "−") for value in (below, above, middle, threshold)
    )
    high = f"({high})" if above < 0 else high
    worked = f"The midpoint of two neighbours: ({low} + {high}) ÷ 2 = {half}"
    if cut == half:
        return worked
    return f"{worked}. These rules write it as {cut}, which parts these rows in the same way."


def alternatives_panel(candidate: Candidate, places: int = PLACES) -> Markup:
    """The attribute's other thresholds or subsets: plotted if many, and listed if few."""
    panel = threshold_panel(candidate)
    if (not panel or len(candidate.expansion.rows) <= MOST_VALUES) and (
        table := tables.alternatives_table(candidate, places)
    ):
        panel += Markup('<div class="wrapping alternatives">{}</div>').format(table_panel(table))
    return panel


def threshold_panel(candidate: Candidate) -> Markup:
    """The score of each cut, and the sorted values around the best with their classes."""
    if np.isnan(candidate.threshold) or not candidate.possible:
        return Markup()
    rows, dataset = candidate.expansion.rows, candidate.expansion.tree.dataset
    cells = candidate.column.cells[rows]
    values = np.unique(cells[~np.isnan(cells)])
    cut = int(values.searchsorted(candidate.threshold, "right"))
    start = max(0, min(cut - MOST_VALUES // 2, len(values) - MOST_VALUES))
    near = values[start : start + MOST_VALUES]
    inside = (cells >= near[0]) & (cells <= near[-1])
    cells, classes = cells[inside], dataset.target.cells[rows[inside]]
    strip = []
    for value in near:
        counts = np.bincount(classes[cells == value], minlength=len(dataset.classes))
        described = narration.class_counts(candidate.expansion.tree, counts)
        colours = [dataset.colour_of(index) for index in np.flatnonzero(counts)[:4]]
        strip.append((number_text(value), colours, described))
    hidden = start, len(values) - start - len(near)
    values_panel = macro("panels.html", "sorted_values", strip, cut - start, *hidden)
    return Markup(_threshold_plot(candidate)) + values_panel


def _threshold_plot(candidate: Candidate) -> str:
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
