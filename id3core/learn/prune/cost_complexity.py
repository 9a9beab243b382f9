"""Breiman's pruning: a tree costs its training mistakes or squared error, plus α for each leaf.

Cutting the weakest link again and again gives a sequence of subtrees. Each is the cheapest for a
range of α.
"""

import heapq
import math

import numpy as np

from id3core.data.dataset import Array, Dataset
from id3core.formula import Formula, Fraction, plain, rounded
from id3core.learn.prune.loss_words import Mistakes, loss_words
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


def saved_per_leaf(loss: Mistakes) -> str:
    return f"{loss.name.capitalize()} saved for each added leaf"


def alpha_is(loss: Mistakes) -> str:
    return (
        f"A split's α is ({loss.name} as one leaf − {loss.name} with the split) ÷ (its leaves − 1)."
    )


def alpha_of(saved: float, added_leaves: float, noise: float = NOISE) -> float:
    """The loss that a split saves for each leaf that it adds.

    It is negative in a given tree whose leaves do worse than one leaf. A split with one branch
    adds no leaf, so anything that it saves is free.

    >>> alpha_of(3, 2), alpha_of(-1, 1), alpha_of(1e-15, 0), alpha_of(1, 0)
    (1.5, -1.0, 0.0, inf)
    """
    if abs(saved) <= noise:
        return 0.0
    return saved / added_leaves if added_leaves else math.copysign(math.inf, saved)


def alpha_formulas(decision: PruningDecision, places: int) -> list[Formula]:
    """None for a split with one leaf, since that would divide by zero."""
    loss, leaves = loss_words(decision.tree.settings), decision["leaves"]
    saved = f"{loss.text(decision['leaf'], places)} − {loss.text(decision['split'], places)}"
    quotient = Fraction(saved, f"{amount(leaves)} − 1")
    alpha = rounded(decision["alpha"], places)
    return [Formula(("α",), (((quotient,),),), alpha)] if leaves > 1 else []


def saving(decision: PruningDecision, places: int) -> str:
    """Such as "saves 2 mistakes and adds 1 leaf"."""
    saved = decision["leaf"] - decision["split"] if decision["alpha"] else 0
    change = loss_words(decision.tree.settings).change(saved, places)
    return f"{change} and adds {counted(decision['leaves'] - 1, 'leaf', 'leaves')}"


def against_cost(decision: PruningDecision) -> str:
    """How the split's α compares with the cost of a leaf."""
    if decision.ground is Ground.TIE:
        return "equal to"
    return "below" if decision.verdict is Verdict.CUT else "above"


def weakest_links(tree: Tree) -> Array:
    """The cuts that lead down to the root, in order: (α, node, loss added, leaves lost).

    Each subtree passes up its own cuts. Those that would come after its top's own never happen,
    so the top takes them over. That avoids calculating every link again after each cut.
    """
    parents, noise = tree.parent.tolist(), tree.target.noise(tree.mistakes).tolist()
    of_children = np.bincount(tree.parent[1:], tree.mistakes[1:], len(tree))
    added = (tree.mistakes - of_children - tree.mistakes_ending).tolist()
    lost = (np.bincount(tree.parent[1:], minlength=len(tree)) - 1).tolist()
    cuts: dict[int, list[tuple[float, int]]] = {}  # heaps, with the highest α on top
    for node in tree.split_nodes[::-1].tolist():
        heap = cuts.pop(node, [])
        alpha = alpha_of(added[node], lost[node], noise[node])
        while heap and -heap[0][0] >= alpha - noise[node]:
            later = heapq.heappop(heap)[1]
            added[node] += added[later]
            lost[node] += lost[later]
            alpha = alpha_of(added[node], lost[node], noise[node])
        heapq.heappush(heap, (-alpha, node))
        smaller, larger = sorted([heap, cuts.get(parents[node], [])], key=len)
        for each in smaller:
            heapq.heappush(larger, each)
        cuts[parents[node]] = larger
    order = sorted((-negated, node) for negated, node in cuts.get(-1, []))
    links = [(alpha, node, added[node], lost[node]) for alpha, node in order]
    return np.array(links).reshape(-1, 4)


def cuts_at(tree: Tree, links: Array, cost: float) -> tuple[Array, Array]:
    """Whether each of the weakest links is cut when a leaf has this cost, and on what ground."""
    alpha, nodes = links[:, 0], links[:, 1].astype(np.intp)
    return cheaper_as_leaf(alpha, np.array(cost), noise=tree.target.noise(tree.mistakes[nodes]))


class CostComplexity(Pruner):
    name = "cost_complexity"

    @property
    def pseudocode(self) -> str:
        loss = loss_words(self.settings)
        return f"last, cut the weakest link while it saves at most α {loss.name} per leaf"

    @property
    def statement(self) -> str:
        loss = loss_words(self.settings)
        return (
            f"Then prune by cost-complexity: find the split that saves the {loss.least} training "
            f"{loss.name} for each leaf that it adds. Cut it and repeat, while that number is at "
            f"most {plain(self.settings.alpha)}."
        )

    def prune(self, tree: Tree, validation: Dataset | None) -> tuple[Tree, Decisions]:
        links = weakest_links(tree)
        alpha, nodes, added, lost = links.T
        nodes = nodes.astype(np.intp)
        cut, ground = cuts_at(tree, links, self.settings.alpha)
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
        loss, links = loss_words(self.settings), _Links(decision)
        places = loss.places([alpha], places)
        while 10.0**-places > decision.noise and _look_equal(alpha, links.next_alpha, places):
            places += 1
        places = places_against(alpha, cost, places, decision.noise)
        tie = f", tied with {counted(links.tied, 'other split')}" if links.tied else ""
        because = (
            f"This is the weakest link{tie}: it {saving(decision, places)}, which gives α = "
            f"{rounded(alpha, places)}. That is {against_cost(decision)} the cost of a leaf, "
            f"{plain(cost)}"
        )
        if decision.ground is Ground.TIE:
            because += ". A tie goes to the smaller tree"
        notes = [f"{alpha_is(loss)} The weakest link has the lowest α."]
        if links.tied:
            notes.append("Tied splits may be taken in any order. The pruned tree is the same.")
        if decision.verdict is Verdict.KEEP:
            notes.append("No split has a lower α, so the pruning ends here.")
        notes.append(
            f"Each cut gives the next subtree. A subtree's cost is its training {loss.name} + "
            f"{plain(cost)} × its leaves."
        )
        formulas = alpha_formulas(decision, places)
        find = f"{loss.find} the training {loss.name} here as one leaf, and then with the split."
        return Judgement(
            because,
            [links.table(places), _subtrees_table(decision, cost, places)],
            formulas,
            {saved_per_leaf(loss): alpha},
            notes,
            methods={saved_per_leaf(loss): HowTo([find, alpha_is(loss)], formulas)},
        )


def _look_equal(one: float, other: float, places: int) -> bool:
    return rounded(one, places) == rounded(other, places)


class _Links:
    """Every split of the tree as it stands: the one in hand, and then the others by their α."""

    def __init__(self, decision: PruningDecision) -> None:
        self.tree = tree = decision.tree
        self.as_split = tree.subtree_sums(tree.mistakes_ending)
        self.leaves = tree.subtree_sums(tree.attribute < 0)
        splits = tree.split_nodes
        saved, added = (tree.mistakes - self.as_split)[splits], self.leaves[splits] - 1
        noise = tree.target.noise(tree.mistakes[splits])
        alphas = np.array(list(map(alpha_of, saved.tolist(), added.tolist(), noise.tolist())))
        is_higher = alphas > decision["alpha"] + np.maximum(noise, decision.noise)
        # Without their last digits, equal α are in the tree's order whatever the float noise.
        roughly = np.array([float(f"{alpha:.9g}") for alpha in alphas])
        order = np.lexsort((roughly, is_higher, splits != decision.node))
        self.splits, self.alphas, is_higher = splits[order], alphas[order], is_higher[order]
        self.tied = int((~is_higher).sum()) - 1
        self.next_alpha = float(self.alphas[is_higher].min(initial=np.inf))

    def table(self, places: int) -> Figures:
        tree, loss = self.tree, loss_words(self.tree.settings)
        rows = [
            [
                _name(tree, node),
                loss.text(tree.mistakes[node], places),
                loss.text(self.as_split[node], places),
                amount(self.leaves[node]),
                rounded(self.alphas[at], places),
                "weakest" if at == 0 else "tie" if at <= self.tied else "",
            ]
            for at, node in enumerate(self.splits[:MOST_LISTED].tolist())
        ]
        if more := len(self.splits) - len(rows):
            lowest = rounded(self.alphas[MOST_LISTED], places)
            rows.append([f"{more:,} more", "", "", "", f"from {lowest}", ""])
        as_leaf = f"{loss.name.capitalize()} as a leaf"
        return Figures(["Split", as_leaf, "With the split", "Leaves", "α", ""], rows)


def _name(tree: Tree, node: int) -> str:
    """A split, with the last two conditions that lead to it."""
    conditions = [tree.condition(each) for each in (tree.parent[node], node) if each > 0]
    return f"{tree.split(node).name} ({', '.join(conditions) or 'the root'})"


def _subtrees_table(decision: PruningDecision, cost: float, places: int) -> Figures:
    """The subtrees around the one in hand."""
    alphas, wrong, leaves = map(
        decision.record.overall.__getitem__, ("alpha", "mistakes", "leaves")
    )
    loss = loss_words(decision.tree.settings)
    start = max(0, min(decision.at - 2, len(alphas) - MOST_SUBTREES))
    end = min(start + MOST_SUBTREES, len(alphas))
    rows = [
        [
            f"T{index}" + (" (now)" if index == decision.at else ""),
            rounded(alphas[index], places),
            amount(leaves[index]),
            loss.text(wrong[index], places),
            loss.cost(wrong[index] + cost * leaves[index], places),
        ]
        for index in range(start, end)
    ]
    if start == 0 and alphas[1] < 0:
        rows[0][1] = "–"  # the whole tree is not the best even when a leaf costs nothing
    if others := len(alphas) - len(rows):
        rows.append([counted(others, "other"), "", "", "", ""])
    return Figures(["Subtree", "Best from α", "Leaves", loss.name.capitalize(), "Cost"], rows)
