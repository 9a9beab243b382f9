"""What is said beside a finished tree: its size, its rows, its scores and whose it is."""

import numpy as np

from id3core.data.dataset import weighed
from id3core.explain.expansion import Expansion
from id3core.formula import PLACES, rounded
from id3core.learn.measures import Criterion
from id3core.learn.tree import Tree
from id3core.words import NOISE, agreeing, counted

_SHORT_NAMES = {"SD": ("SD", "SD reduction"), "SSE": ("SSE", "SSE after the split")}


def tree_summary(tree: Tree) -> str:
    leaves = counted(tree.leaves, "leaf", "leaves")
    return f"{counted(len(tree), 'node')}, {leaves}, depth {tree.height}"


def rows_right(tree: Tree) -> float:
    """How many of its training rows the tree classifies correctly."""
    if not _shares_rows(tree, slice(None)) or not len(tree.dataset):
        return (tree.counts[0].sum() - tree.mistakes_ending.sum()).item()
    # A row that was shared out is right or wrong as a whole.
    right = tree.predict(tree.dataset.attributes) == tree.dataset.target.cells
    return float(weighed(right, tree.dataset.weights))


def _shares_rows(tree: Tree, nodes: slice) -> bool:
    """Whether any of these nodes got just a fraction of a row from its parent."""
    share = tree.missing_share[nodes]
    return bool((tree.had_missing[nodes] & (share > 0) & (share < 1)).any())


def rows_wrong(tree: Tree) -> float:
    """Exactly 0 if it classifies them all correctly, whatever their weights."""
    wrong = tree.counts[0].sum().item() - rows_right(tree)
    return wrong if wrong > NOISE else 0


def brackets(tree: Tree) -> str:
    """What ends each rule, or each leaf of the tree as text."""
    wrong = (tree.mistakes[(tree.attribute < 0) & (tree.label >= 0)] > 1e-9).any()
    slash = " The number after a slash counts the rows that it gets wrong." if wrong else ""
    return f"The number in brackets counts the leaf's rows.{slash}"


def rows_not_used(tree: Tree) -> list[str]:
    """How many of the table's rows the tree was not grown on, and why."""
    notes = []
    if tree.dropped:
        were = agreeing(tree.dropped, "was", "were")
        notes.append(f"{counted(tree.dropped, 'row')} with a missing value {were} dropped.")
    if validation := tree.pruning and tree.pruning.validation:
        notes.append(f"The tree is not grown on the {counted(len(validation), 'validation row')}.")
    return notes


def overruled(tree: Tree) -> str:
    """Says so if the student's own choices shaped the tree. It quotes nothing from the table."""
    grown = tree.pruning.grown if tree.pruning else tree
    nodes = (node for node in map(grown.find, tree.picks) if node is not None)
    decisions = (Expansion(grown, node).decision for node in nodes)
    own = [each for each in decisions if not each.as_the_rules_would]
    if not own:
        return ""
    algorithm, at = tree.settings.rule_set.algorithm, counted(len(own), "node")
    if all(each.breaks_a_tie for each in own):
        return f"This is {algorithm}'s tree, except that a tie was broken by hand at {at}."
    if tree.pruning:  # the rules' own tree may be pruned to the same one
        return f"Before pruning, {algorithm}'s choice was changed by hand at {at}."
    return f"This is not {algorithm}'s tree: its choice was changed by hand at {at}."


def score_names(criterion: Criterion) -> tuple[str, str]:
    """Of the impurity and the score, short enough for a node of a diagram."""
    return _SHORT_NAMES.get(criterion.symbol, (criterion.impurity_name, criterion.score_name))


def node_scores(tree: Tree, node: int, places: int = PLACES) -> list[str]:
    """A node's impurity and its split's score, as a report gives them."""
    expansion, children = Expansion(tree, node), tree.children(node)
    criterion, table = expansion.criterion, tree.counts[children.start : children.stop]
    if not expansion.size:
        return []
    places, names = expansion.places(places), score_names(criterion)
    lines = [f"{names[0]} {rounded(expansion.impurity, places)}"]
    if not children:
        return lines
    score = float(criterion.score(table))
    if criterion.power and not criterion.lowest_wins:  # each child's sums are about its own mean
        score = expansion.impurity - float(criterion.remainder(table))
    # The branches' counts are enough, unless rows are shared out or a threshold pays a cost.
    shared = _shares_rows(tree, slice(children.start, children.stop))
    costs = expansion.selection.correction(np.array(2), np.array(1)) and tree.column(node).numeric
    if (shared or costs) and (chosen := expansion.chosen):
        score = chosen.entry.score
    return [*lines, f"{names[1]} {rounded(score, places)}"]
