"""Breiman's pruning: a tree costs its training mistakes, plus α for each leaf.

Cutting the weakest link again and again gives a sequence of subtrees. Each is the cheapest for a
range of α.
"""

import heapq
import math

import numpy as np

from id3core.data.dataset import Array, Dataset
from id3core.formula import Formula, Fraction, places_apart, plain, rounded
from id3core.learn.prune.pruner import (
    MOST_LISTED,
    NOISE,
    Figures,
    HowTo,
    Judgement,
    Pruner,
    PruningDecision,
    cheaper_as_leaf,
    places_against,
)
from id3core.learn.tree import Decisions, Ground, Tree, Verdict
from id3core.words import amount, counted

MOST_SUBTREES = 8  # in their table, around the one in hand
SAVED_PER_LEAF = "Mistakes saved for each added leaf"
ALPHA_IS = "A split's α is (mistakes as one leaf − mistakes with the split) ÷ (its leaves − 1)."


def alpha_of(saved: float, added_leaves: float) -> float:
    """The mistakes that a split saves for each leaf that it adds.

    It is negative in a given tree whose leaves do worse than one leaf. A split with one branch
    adds no leaf, so anything that it saves is free.

    >>> alpha_of(3, 2), alpha_of(-1, 1), alpha_of(1e-15, 0), alpha_of(1, 0)
    (1.5, -1.0, 0.0, inf)
    """
    if abs(saved) <= NOISE:
        return 0.0
    return saved / added_leaves if added_leaves else math.copysign(math.inf, saved)


def alpha_formulas(as_leaf: float, as_split: float, leaves: float, alpha: str) -> list[Formula]:
    """None for a split with one leaf, since that would divide by zero."""
    quotient = Fraction(f"{amount(as_leaf)} − {amount(as_split)}", f"{amount(leaves)} − 1")
    return [Formula(("α",), (((quotient,),),), alpha)] if leaves > 1 else []


def saving(as_leaf: float, as_split: float, leaves: float) -> str:
    """
    >>> saving(3, 1, leaves=2), saving(3, 4, leaves=3)
    ('saves 2 mistakes and adds 1 leaf', 'adds 1 mistake and adds 2 leaves')
    """
    saved = as_leaf - as_split
    verb = "adds" if saved < -NOISE else "saves"
    mistakes = counted(abs(saved) if abs(saved) > NOISE else 0, "mistake")
    return f"{verb} {mistakes} and adds {counted(leaves - 1, 'leaf', 'leaves')}"


def against_cost(decision: PruningDecision) -> str:
    """How the split's α compares with the cost of a leaf."""
    if decision.ground is Ground.TIE:
        return "equal to"
    return "below" if decision.verdict is Verdict.CUT else "above"


def weakest_links(tree: Tree) -> Array:
    """The cuts that lead down to the root, in order: (α, node, mistakes added, leaves lost).

    Each subtree passes up its own cuts. Those that would come after its top's own never happen,
    so the top takes them over. That avoids calculating every link again after each cut.
    """
    parents = tree.parent.tolist()
    of_children = np.bincount(tree.parent[1:], tree.mistakes[1:], len(tree))
    added = (tree.mistakes - of_children - tree.mistakes_ending).tolist()
    lost = (np.bincount(tree.parent[1:], minlength=len(tree)) - 1).tolist()
    cuts: dict[int, list[tuple[float, int]]] = {}  # heaps, with the highest α on top
    for node in tree.split_nodes[::-1].tolist():
        heap = cuts.pop(node, [])
        alpha = alpha_of(added[node], lost[node])
        while heap and -heap[0][0] >= alpha - NOISE:
            later = heapq.heappop(heap)[1]
            added[node] += added[later]
            lost[node] += lost[later]
            alpha = alpha_of(added[node], lost[node])
        heapq.heappush(heap, (-alpha, node))
        smaller, larger = sorted([heap, cuts.get(parents[node], [])], key=len)
        for each in smaller:
            heapq.heappush(larger, each)
        cuts[parents[node]] = larger
    order = sorted((-negated, node) for negated, node in cuts.get(-1, []))
    links = [(alpha, node, added[node], lost[node]) for alpha, node in order]
    return np.array(links).reshape(-1, 4)


class CostComplexity(Pruner):
    name = "cost_complexity"
    pseudocode = "last, cut the weakest link while it saves at most α mistakes per leaf"

    @property
    def statement(self) -> str:
        return (
            "Then prune by cost-complexity: find the split that saves the fewest training mistakes "
            "for each leaf that it adds. Cut it and repeat, while that number is at most "
            f"{plain(self.settings.alpha)}."
        )

    def prune(self, tree: Tree, validation: Dataset | None) -> tuple[Tree, Decisions]:
        alpha, nodes, added, lost = weakest_links(tree).T
        nodes = nodes.astype(np.intp)
        cut, ground = cheaper_as_leaf(alpha, np.array(self.settings.alpha))
        judged = slice(cut.sum() + 1)  # the first link that is kept ends the pruning
        as_leaf = tree.mistakes[nodes]
        numbers = {"alpha": alpha, "leaf": as_leaf, "split": as_leaf - added, "leaves": lost + 1}
        subtrees = {
            "alpha": np.append(0, alpha),
            "mistakes": tree.mistakes_ending.sum() + np.append(0, added).cumsum(),
            "leaves": tree.leaves - np.append(0, lost).cumsum(),
        }
        decisions = Decisions(
            self.name,
            tree.origin[nodes[judged]],
            np.where(cut[judged], Verdict.CUT, Verdict.KEEP),
            ground[judged],
            {name: values[judged] for name, values in numbers.items()},
            subtrees,
        )
        return tree.cut(nodes[cut]), decisions

    def judgement(self, decision: PruningDecision, places: int) -> Judgement:
        alpha, cost = decision["alpha"], self.settings.alpha
        parts = decision["leaf"], decision["split"], decision["leaves"]
        links = _Links(decision)
        places = places_apart([alpha, links.next_alpha], places)
        places = places_against(alpha, cost, places)
        tie = f", tied with {counted(links.tied, 'other split')}" if links.tied else ""
        because = (
            f"This is the weakest link{tie}: it {saving(*parts)}, which gives α = "
            f"{rounded(alpha, places)}. That is {against_cost(decision)} the cost of a leaf, "
            f"{plain(cost)}"
        )
        if decision.ground is Ground.TIE:
            because += ". A tie goes to the smaller tree"
        notes = [f"{ALPHA_IS} The weakest link has the lowest α."]
        if links.tied:
            notes.append("Tied splits may be taken in any order. The pruned tree is the same.")
        if decision.verdict is Verdict.KEEP:
            notes.append("No split has a lower α, so the pruning ends here.")
        notes.append(
            "Each cut gives the next subtree. A subtree's cost is its training mistakes + "
            f"{plain(cost)} × its leaves."
        )
        formulas = alpha_formulas(*parts, rounded(alpha, places))
        steps = ["Count the training mistakes here as one leaf, and then with the split.", ALPHA_IS]
        return Judgement(
            because,
            [links.table(places), _subtrees_table(decision, cost, places)],
            formulas,
            {SAVED_PER_LEAF: alpha},
            notes,
            methods={SAVED_PER_LEAF: HowTo(steps, formulas)},
        )


class _Links:
    """Every split of the tree as it stands: the one in hand, and then the others by their α."""

    def __init__(self, decision: PruningDecision) -> None:
        self.tree = tree = decision.tree
        self.as_split = tree.subtree_sums(tree.mistakes_ending)
        self.leaves = tree.subtree_sums(tree.attribute < 0)
        splits = tree.split_nodes
        saved, added = (tree.mistakes - self.as_split)[splits], self.leaves[splits] - 1
        alphas = np.array(list(map(alpha_of, saved.tolist(), added.tolist())))
        order = np.lexsort((alphas.round(9), splits != decision.node))
        self.splits, self.alphas = splits[order], alphas[order]
        is_higher = self.alphas > decision["alpha"] + NOISE
        self.tied = int((~is_higher).sum()) - 1
        self.next_alpha = float(self.alphas[is_higher].min(initial=np.inf))

    def table(self, places: int) -> Figures:
        tree = self.tree
        rows = [
            [
                _name(tree, node),
                amount(tree.mistakes[node]),
                amount(self.as_split[node]),
                amount(self.leaves[node]),
                rounded(self.alphas[at], places),
                "weakest" if at == 0 else "tie" if at <= self.tied else "",
            ]
            for at, node in enumerate(self.splits[:MOST_LISTED].tolist())
        ]
        if more := len(self.splits) - len(rows):
            lowest = rounded(self.alphas[MOST_LISTED], places)
            rows.append([f"{more:,} more", "", "", "", f"from {lowest}", ""])
        return Figures(["Split", "Mistakes as a leaf", "With the split", "Leaves", "α", ""], rows)


def _name(tree: Tree, node: int) -> str:
    """A split, with the last two conditions that lead to it."""
    conditions = [tree.condition(each) for each in (tree.parent[node], node) if each > 0]
    return f"{tree.split(node).name} ({', '.join(conditions) or 'the root'})"


def _subtrees_table(decision: PruningDecision, cost: float, places: int) -> Figures:
    """The subtrees around the one in hand."""
    alphas, wrong, leaves = map(
        decision.record.overall.__getitem__, ("alpha", "mistakes", "leaves")
    )
    start = max(0, min(decision.at - 2, len(alphas) - MOST_SUBTREES))
    end = min(start + MOST_SUBTREES, len(alphas))
    rows = [
        [
            f"T{index}" + (" (now)" if index == decision.at else ""),
            rounded(alphas[index], places),
            amount(leaves[index]),
            amount(wrong[index]),
            amount(wrong[index] + cost * leaves[index], places),
        ]
        for index in range(start, end)
    ]
    if start == 0 and alphas[1] < 0:
        rows[0][1] = "–"  # the whole tree is not the best even when a leaf costs nothing
    if others := len(alphas) - len(rows):
        rows.append([counted(others, "other"), "", "", "", ""])
    return Figures(["Subtree", "Best from α", "Leaves", "Mistakes", "Cost"], rows)
