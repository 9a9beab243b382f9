"""All that is drawn differently where the target is classes. See `TargetLooks`."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from markupsafe import Markup

from id3core.data.dataset import Array, Dataset
from id3core.explain import working
from id3core.explain.class_words import count_of
from id3core.explain.expansion import Candidate, Expansion
from id3core.formula import MOST_TERMS, PLACES, equation, rounded, rounding_remark, signed
from id3core.learn.tree import Tree
from id3core.render import class_tables
from id3core.render import split_picture as marks
from id3core.render.colours import LINE, class_colour, leaf_colour
from id3core.render.html import formulas_panel, macro, notes_panel, table_panel, titled
from id3core.render.plots import Plot
from id3core.render.short_names import told_apart
from id3core.render.text_table import TextTable
from id3core.words import amount, capitalised, counted

MOST_CLASSES = 12  # in a key, or a chart
MOST_LINES = 40  # of a table of terms
HEADINGS = {
    "Remainder": "Remainder: the weighted average of the branches",
    "GiniIndex": "Gini index: the weighted average of the branches",
    "SplitInfo": "Split information: the entropy of the branch sizes",
    "GainRatio": "Gain ratio: the gain divided by the split information",
}
CALCULATOR = "If your calculator has no log₂ key, use ln p ÷ ln 2."
SHARED_TITLE = "The vote"
UNFINISHED = "A grey part is split further, in a way that is not drawn here."
FUNCTION = "classify"
NODES_HAVE = "its attribute or its class, its class shares, and its branches"
SHARED_CODE = """\
    # A row that lacks a value goes down several branches, and the leaves that it reaches vote.
    votes, waiting = dict.fromkeys({classes!r}, 0.0), [(0, 1.0)]
    for node, weight in waiting:
        name, shares, branches = NODES[node]
        if branches and row.get(name, "") in (None, math.nan):
            taken = [(child, weight * share) for _, child, share in branches if share]
        else:
            taken = [(child, weight) for test, child, _ in branches if test(row)]
        waiting += taken
        if not taken:
            if weight == 1 and not branches:
                return name
            for label, share in shares.items():
                votes[label] += weight * share
    return max(votes, key=lambda label: round(votes[label], 9))
"""

node_picture = marks.node_picture
split_picture = marks.split_picture
strip = marks.strip
binned_strip = marks.binned_strip
node_colour = leaf_colour
node_table = class_tables.class_table
branch_table = class_tables.count_table
shared_table = class_tables.vote_table


def node_evidence(tree: Tree, node: int) -> dict[str, float]:
    shares = zip(tree.dataset.classes, tree.evidence[node].tolist(), strict=True)
    return {name: share for name, share in shares if share}


def node_bar(tree: Tree, node: int) -> list[tuple[float, str]]:
    counts, colour_of = tree.counts[node], tree.dataset.colour_of
    return [(counts[at], class_colour(colour_of(at))) for at in np.flatnonzero(counts).tolist()]


def node_lines(tree: Tree, node: int) -> list[str]:
    """A node's class counts: on one line if that is short, since wide nodes make a tree small."""
    counts, classes = tree.counts[node], tree.dataset.classes
    present = np.flatnonzero(counts).tolist()
    named = present if len(present) <= 3 else [int(counts.argmax())]
    parts = [count_of(counts[index], told_apart(classes[index], classes)) for index in named]
    if len(named) < len(present):
        parts.append(f"{amount(counts.sum() - counts.max())} other")
    line = ", ".join(parts) or "no rows"
    return [line] if len(line) <= 16 else parts


def region_fill(tree: Tree, node: int, is_leaf: bool) -> str:
    return f"{leaf_colour(tree, node) if is_leaf else LINE}38"


def draw_rows(plot: Plot, tree: Tree, x: Array, y: Array, targets: Array) -> None:
    present = np.unique(targets).tolist()
    for index in present:
        name = tree.dataset.classes[index] if len(present) <= MOST_CLASSES else ""
        colour, of_class = tree.dataset.colour_of(index), targets == index
        plot.dots(x[of_class], y[of_class], class_colour(colour), name, colour)


def target_panel(dataset: Dataset) -> Markup:
    counts = dataset.class_counts.tolist()
    classes = [
        (dataset.colour_of(index), name, counts[index])
        for index, name in enumerate(dataset.classes[:MOST_CLASSES])
    ]
    more = len(counts) - MOST_CLASSES
    return macro("panels.html", "balance", classes, max(counts), sum(counts), more)


def sides_heading(candidate: Candidate) -> str:
    """With few classes it names them, and a cell is just their counts."""
    classes, present = candidate.expansion.tree.dataset.classes, candidate.expansion.counts > 0
    names = [classes[index] for index in np.flatnonzero(present).tolist()]
    return f" ({', '.join(names)})" if len(names) <= 3 else ""


def side_cell(candidate: Candidate, summary: Array, places: int) -> str:
    if np.count_nonzero(candidate.expansion.counts) > 3:
        return counted(summary.sum(), "row")
    return ", ".join(map(amount, summary.tolist()))


def impurity_tables(expansion: Expansion, places: int) -> list[TextTable]:
    """The formula has all the counts."""
    return []


def impurity_note(expansion: Expansion) -> str:
    symbol, name = expansion.criterion.symbol, expansion.criterion.impurity_name
    return f"S is the set of rows at this node, and {symbol}(S) is its {name}."


def impurity_terms_panel(expansion: Expansion, places: int = PLACES) -> Markup:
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


def branch_terms_panel(candidate: Candidate, places: int = PLACES) -> Markup:
    """The count table, and from it each branch's entropy, term by term."""
    expansion, criterion = candidate.expansion, candidate.expansion.criterion
    counts = class_tables.count_table(candidate, places)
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
