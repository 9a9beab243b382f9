"""All that is drawn differently where the target is a number. See `TargetLooks`."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from id3core.data.dataset import Array, Dataset
from id3core.explain import number_words, number_working
from id3core.explain.example import pieces
from id3core.explain.expansion import Candidate, Expansion
from id3core.explain.narration import where
from id3core.explain.values import Values, branch_values, scored_values
from id3core.formula import equation, exact, places_for, rounded, rounding_remark
from id3core.learn.measures import ROWS, SUM
from id3core.learn.tree import Stops, Tree
from id3core.render import number_line
from id3core.render.colours import INK, LINE, LOW_TO_HIGH
from id3core.render.html import formulas_panel, macro, notes_panel, table_panel, titled
from id3core.render.plots import Plot
from id3core.render.shades import shades, stops
from id3core.render.text_table import MOST_BRANCHES, TextTable
from id3core.words import amount, capitalised, counted

MOST_LINES = 24  # of rows, in a table of their differences from the mean
BARS = 24

HEADINGS = {
    "Remainder": "Remainder: the weighted average of the branches",
    "SDR": "Reduction: the {} before the split, minus the remainder",
    "WeightedVar": "Weighted variance: the weighted average of the branches",
    "TotalSSE": "Squared error: the sum over the branches",
    "Mean": "Mean: of the rows that have a value",
    "SSE": "Squared error: of the rows that have a value",
}
SHARED_TITLE = "The weighted mean"
UNFINISHED = "Some parts are split further than is drawn here. They show the mean of their rows."
FUNCTION = "predict"
SHARED_CODE = """\
    # A row that lacks a value goes down several branches, and gets the leaves' weighted mean.
    total, waiting = 0.0, [(0, 1.0)]
    for node, weight in waiting:
        name, mean, branches = NODES[node]
        if branches and row.get(name, "") in (None, math.nan):
            taken = [(child, weight * share) for _, child, share in branches if share]
        else:
            taken = [(child, weight) for test, child, _ in branches if test(row)]
        waiting += taken
        if not taken:
            total += weight * mean
    return total
"""
NODES_HAVE = "its attribute or its prediction, its mean, and its branches"
_MEANINGS = {
    "SD": "S is the set of rows at this node. SSE is its squared error, and SD its {}.",
    "SSE": "S is the set of rows at this node, and SSE(S) is its {}.",
    "Var": "S is the set of rows at this node. SSE is its squared error, and Var its {}.",
}

node_picture = number_line.node_picture
split_picture = number_line.split_picture
strip = number_line.strip
binned_strip = number_line.binned_strip
node_evidence = number_words.leaf_value


def node_colour(tree: Tree, node: int) -> str:
    return shades(tree, tree.label[node : node + 1])[0]


def node_bar(tree: Tree, node: int) -> list[tuple[float, str]]:
    """Filled as far as its mean is from the tree's lowest to its highest."""
    if not tree.sizes[node]:
        return []
    filled = float(np.interp(tree.label[node], stops(tree)[[0, -1]], (0.08, 1)))
    return [(filled, node_colour(tree, node)), (1 - filled, f"{LINE}40")]


def node_lines(tree: Tree, node: int) -> list[str]:
    if not tree.sizes[node]:
        return ["no rows"]
    return [counted(tree.sizes[node], "row"), f"mean {number_words.leaf_name(tree, node)}"]


def region_fill(tree: Tree, node: int, is_leaf: bool) -> str:
    return f"{node_colour(tree, node)}60"


def draw_rows(plot: Plot, tree: Tree, x: Array, y: Array, targets: Array) -> None:
    colours = np.array(shades(tree, targets))
    for colour in np.unique(colours).tolist():
        plot.dots(x[colours == colour], y[colours == colour], colour, edge=INK)
    name = tree.dataset.target.name
    if plot.y_title != name:  # an axis says it better than a key
        key = {number_words.in_unit(tree, stops(tree)[at], 1): LOW_TO_HIGH[at] for at in (0, -1)}
        for at, (number, colour) in enumerate(key.items()):
            plot.dots([], [], colour, number if at else f"{name}: {number}")


def target_panel(dataset: Dataset) -> Markup:
    values = Values.of(dataset.target.cells, dataset.weights)
    low, high = values.numbers.min(), values.numbers.max()
    bars = min(BARS, len(values.numbers))
    place = np.interp(values.numbers, (low, high), (0, bars - 1e-9)).astype(np.intp)
    heights = np.bincount(place, values.weights, bars)
    percents = np.ceil(100 * heights / heights.max()).tolist()
    mean, deviation = values.text(values.mean), values.text(values.deviation)
    summary = f"Mean {mean}, standard deviation {deviation}."
    return macro("number_line.html", "histogram", percents, (exact(low), exact(high)), summary)


def node_table(expansion: Expansion) -> TextTable:
    values = Values.at(expansion)
    row = [expansion.tree.dataset.target.name, amount(values.size), values.text(values.mean)]
    return TextTable(["", "Rows", "Mean"], [row])


def _differences_table(
    values: Values, names: Sequence[str], node: Values, places: int
) -> TextTable:
    """Each row's difference from the mean, and its square."""
    shown, weighted = node.square_places(places), values.weights is not None
    squares = values.each_weight * values.differences**2
    rows = []
    for at, name in enumerate(names):
        weight = [amount(values.each_weight[at], 3)] if weighted else []
        difference = rounded(values.differences[at], places_for(node.deviation, places))
        number = exact(values.numbers[at])
        rows.append([name, number, difference, *weight, rounded(squares[at], shown)])
    header = ["Row", "Value", "Value − mean", "Square"]
    if weighted:
        header[3:] = ["Weight", "Weight × square"]
    blanks = [""] * (len(header) - 2)
    if more := len(values.numbers) - len(rows):
        rows.append([f"{more:,} more", *blanks, "…"])
    total = rounded(values.squared_error, shown)
    adds_up = more or not rounding_remark(" + ".join(row[-1] for row in rows), total)
    name = "Sum, SSE" if adds_up else "Sum before rounding, SSE"
    return TextTable(header, rows, [name, *blanks, total])


def _row_names(expansion: Expansion, rows: Array) -> list[str]:
    return [expansion.tree.dataset.row_labels.text(row) for row in rows[:MOST_LINES]]


def impurity_tables(expansion: Expansion, places: int) -> list[TextTable]:
    values = Values.at(expansion)
    return [_differences_table(values, _row_names(expansion, expansion.rows), values, places)]


def impurity_note(expansion: Expansion) -> str:
    criterion = expansion.criterion
    return _MEANINGS[criterion.symbol].format(criterion.impurity_name)


def impurity_terms_panel(expansion: Expansion, places: int) -> Markup:
    (table,) = impurity_tables(expansion, places)
    mean = formulas_panel(number_working.rows_formulas(expansion, places))
    return titled("Squared error, row by row", mean + table_panel(table))


def branch_table(candidate: Candidate, places: int) -> TextTable:
    """Each branch's rows, mean and spread."""
    expansion, criterion = candidate.expansion, candidate.expansion.criterion
    node, branches = Values.at(expansion), branch_values(candidate, MOST_BRANCHES)

    def row(name: str, values: Values | None) -> list[str]:
        if values is None:
            return [name, "0", "–", "–"]
        spread = rounded(float(criterion.impurity(values.summary)), expansion.places(places))
        return [name, amount(values.size), node.text(values.mean, places), spread]

    sizes = candidate.branch_sizes
    lines = range(min(len(sizes), MOST_BRANCHES))
    rows = [row(candidate.branch_label(line), branches.get(line)) for line in lines]
    if more := len(sizes) - len(rows):
        rows.append([f"{more:,} more", amount(sizes[len(rows) :].sum()), "…", "…"])
    header = [candidate.name, "Rows", "Mean", capitalised(criterion.impurity_name)]
    total = row("Known" if candidate.left_out else "All", scored_values(candidate))
    return TextTable(header, rows, total)


def branch_terms_panel(candidate: Candidate, places: int) -> Markup:
    """Each branch's mean and spread, from its own values."""
    heading = f"Mean and {candidate.expansion.criterion.impurity_name} of each branch"
    branches = branch_values(candidate, MOST_LINES // 2)
    body = Markup()
    for line, values in branches.items():
        label = candidate.branch_label(line)
        formulas = number_working.spread_formulas(values, candidate.expansion, places, label)
        body += Markup('<div class="one-branch">{}</div>').format(formulas_panel(formulas))
    if more := int(np.count_nonzero(candidate.branch_sizes)) - len(branches):
        body += notes_panel([f"Not shown: {counted(more, 'more branch', 'more branches')}."])
    return titled(heading, body)


def sides_heading(candidate: Candidate) -> str:
    return " (rows; mean)"


def side_cell(candidate: Candidate, summary: Array, places: int) -> str:
    node = Values.at(candidate.expansion)
    if not summary[ROWS]:
        return "0"
    mean = node.mean + summary[SUM] / summary[ROWS]  # the sum is about the node's mean
    return f"{amount(summary[ROWS])}; {node.text(mean, places)}"


def shared_table(stops: Stops, places: int) -> TextTable:
    """How the parts of one row that is shared out add up to its prediction."""
    tree, rows = stops.tree, []
    for node, part in pieces(stops)[:MOST_BRANCHES]:
        mean = number_working.bracketed(number_words.in_unit(tree, tree.label[node], places))
        product = number_words.in_unit(tree, part * tree.label[node], places)
        rows.append([where(tree, node), equation(f"{rounded(part, places)} × {mean}", product)])
    if more := len(stops.node) - len(rows):
        rows.append([f"{more:,} more", "…"])
    total = number_words.in_unit(tree, stops.predictions[0], places)
    return TextTable(["Stops at", "Part × mean"], rows, ["Sum, before rounding", total])
