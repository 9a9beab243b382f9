"""The tables that have a column for each class."""

from collections.abc import Iterable

import numpy as np

from id3core.data.dataset import Array
from id3core.explain import working
from id3core.explain.example import pieces
from id3core.explain.expansion import Candidate, Expansion
from id3core.explain.narration import where
from id3core.formula import PLACES, column_sum, equation, rounded
from id3core.learn.prune.pruner import Figures
from id3core.learn.tree import Stops, Tree
from id3core.render.text_table import MOST_BRANCHES, TextTable
from id3core.words import amount, capitalised

MOST_CLASSES = 12  # further classes are summed in one column


def _numbers(counts: Iterable[float]) -> list[str]:
    return [amount(count) for count in counts]


def _share(count: float, size: float) -> str:
    return "/".join(map(str, working.share(count, size)))


def _colours(tree: Tree, classes: list[int]) -> list[int]:
    return [tree.dataset.colour_of(index) for index in classes]


def _class_columns(tree: Tree, table: Array) -> tuple[list[int], list[str], Array]:
    """With many classes, just those that have rows here get a column."""
    totals = table.sum(0)
    shown = np.arange(len(totals)) if len(totals) <= 3 else np.flatnonzero(totals)[:MOST_CLASSES]
    names, columns = [tree.dataset.classes[index] for index in shown], table[:, shown]
    others = table.sum(1) - columns.sum(1)
    if (others > 1e-9).any():
        names, columns = [*names, "others"], np.column_stack([columns, others])
    return shown.tolist(), names, columns


def class_table(expansion: Expansion) -> TextTable:
    classes, names, counts = _class_columns(expansion.tree, expansion.counts[None])
    shares = [_share(count, expansion.size) for count in counts[0]]
    rows = [["Rows", *_numbers([*counts[0], expansion.size])], ["Share", *shares, "1"]]
    header = [expansion.tree.dataset.target.name, *names, "All"]
    return TextTable(header, rows, colours=_colours(expansion.tree, classes))


def count_table(candidate: Candidate, places: int = PLACES) -> TextTable:
    """Branch-by-class counts, with each branch's weight and impurity."""
    expansion, table = candidate.expansion, candidate.table
    classes, names, counts = _class_columns(expansion.tree, table)
    impurities = expansion.criterion.impurity(table[:MOST_BRANCHES])

    def row(name: str, cells: Array, impurity: str) -> list[str]:
        return [name, *_numbers(cells), _share(cells.sum(), candidate.size), impurity]

    rows = [
        row(candidate.branch_label(i), counts[i], rounded(value, places) if table[i].any() else "–")
        for i, value in enumerate(impurities)
    ]
    if len(table) > MOST_BRANCHES:
        rows.append(row(f"{len(table) - MOST_BRANCHES:,} more", counts[MOST_BRANCHES:].sum(0), "…"))
    impurity_name = expansion.criterion.impurity_name
    header = [candidate.name, *names, "Weight", capitalised(impurity_name)]
    total = row(
        "Known" if candidate.left_out else "All", counts.sum(0), rounded(candidate.impurity, places)
    )
    return TextTable(header, rows, total, _colours(expansion.tree, classes))


def vote_table(stops: Stops, places: int = PLACES) -> TextTable:
    """How the parts of one row that is shared out add up to each class's vote."""
    tree, votes = stops.tree, stops.shares[0]
    classes = np.sort(np.argsort(-votes, kind="stable")[:MOST_CLASSES])
    nodes, parts = zip(*pieces(stops), strict=True)
    shares = tree.evidence[list(nodes)][:, classes]
    rows = [
        [where(tree, node), rounded(part, places), *(_vote(part, each, places) for each in row)]
        for node, part, row in zip(nodes[:MOST_BRANCHES], parts, shares, strict=False)
    ]
    if more := len(nodes) - len(rows):
        rows.append([f"{more:,} more", *[""] * (1 + len(classes))])
    columns = [np.array(parts), *(shares.T * parts)]
    sums = [rounded(sum(each), places) if more else column_sum(each, places) for each in columns]
    header = ["Stops at", "Part", *(tree.dataset.classes[index] for index in classes)]
    return TextTable(header, rows, ["Sum", *sums])


def _vote(part: float, share: float, places: int) -> str:
    """The part is in a cell of its own."""
    first = f"{rounded(part, places)} "
    product = equation(f"{first}× {rounded(share, places)}", rounded(part * share, places))
    return product.removeprefix(first)


def figures_table(tree: Tree, figures: Figures) -> TextTable:
    if figures.counts is None:
        return TextTable(figures.header, figures.rows, figures.total)
    classes, names, counts = _class_columns(tree, figures.counts)
    rows = [
        [*row, *_numbers(cells)]
        for row, cells in zip(figures.rows[:MOST_BRANCHES], counts, strict=False)
    ]
    for row, remarks in zip(rows, figures.remarks, strict=False):
        for column, index in enumerate(classes, 1):
            row[column] += f" {remarks[index]}"
    return TextTable([*figures.header, *names], rows, colours=_colours(tree, classes))
