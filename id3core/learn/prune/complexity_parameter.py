"""Cost-complexity pruning as R's rpart does it: in one pass, from the leaves up.

It looks only one level down for splits that are weaker than the one in hand. So its tree is
sometimes a little different from Breiman's, in `cost_complexity.py`.
"""

import math
from collections import defaultdict

import numpy as np

from id3core.data.dataset import Dataset
from id3core.formula import Formula, Word, number_in, plain, rounded
from id3core.learn.prune.cost_complexity import (
    against_cost,
    alpha_formulas,
    alpha_is,
    alpha_of,
    saved_per_leaf,
    saving,
)
from id3core.learn.prune.loss_words import loss_words
from id3core.learn.prune.pruner import (
    MOST_LISTED,
    Figures,
    HowTo,
    Judgement,
    Pruner,
    PruningDecision,
    cheaper_as_leaf,
    deepest_first,
    places_against,
)
from id3core.learn.tree import Decisions, Ground, Tree
from id3core.words import amount


class ComplexityParameter(Pruner):
    name = "cp"

    @property
    def pseudocode(self) -> str:
        loss = loss_words(self.settings)
        return (
            f"last, from the leaves up, cut splits that save {loss.too_little} {loss.name} per leaf"
        )

    @property
    def statement(self) -> str:
        loss = loss_words(self.settings)
        return (
            f"Then prune from the leaves up. The cost of a leaf is {plain(self.settings.cp)} × the "
            f"training {loss.name} of the root as one leaf. Cut a split if the {loss.name} that it "
            f"saves, for each leaf that it adds, {loss.to_be} at most that cost. A weaker split "
            "directly below it counts as one leaf."
        )

    def prune(self, tree: Tree, validation: Dataset | None) -> tuple[Tree, Decisions]:
        cost = self.settings.cp * float(tree.mistakes[0])
        as_leaf, parents = tree.mistakes.tolist(), tree.parent.tolist()
        of_children = np.bincount(tree.parent[1:], tree.mistakes[1:], len(tree))
        # A split starts with each child as a leaf, and then adds its strong children's subtrees.
        wrong = (of_children + tree.mistakes_ending).tolist()
        leaves = np.bincount(tree.parent[1:], minlength=len(tree)).tolist()
        alpha, is_counted = [math.nan] * len(tree), np.zeros(len(tree), bool)
        kept_children: dict[int, list[int]] = defaultdict(list)
        order = deepest_first(tree, tree.attribute >= 0)
        noises = tree.target.noise(tree.mistakes)
        for node, noise in zip(order.tolist(), noises[order].tolist(), strict=True):
            alpha[node] = alpha_of(as_leaf[node] - wrong[node], leaves[node] - 1, noise)
            for child in sorted(kept_children[node], key=alpha.__getitem__, reverse=True):
                if alpha[child] >= alpha[node] - noise:
                    is_counted[child] = True
                    wrong[node] += wrong[child] - as_leaf[child]
                    leaves[node] += leaves[child] - 1
                    alpha[node] = alpha_of(as_leaf[node] - wrong[node], leaves[node] - 1, noise)
            if alpha[node] > cost + noise:
                kept_children[parents[node]].append(node)

        cut, ground = cheaper_as_leaf(np.array(alpha), np.array(cost), noise=noises)
        decisions = self.decided(
            tree,
            order,
            cut,
            ground,
            alpha=np.array(alpha),
            cost=np.full(len(tree), cost),
            leaf=tree.mistakes,
            split=np.array(wrong),
            leaves=np.array(leaves),
            is_counted=is_counted,
        )
        return tree.cut(np.flatnonzero(cut)), decisions

    def judgement(self, decision: PruningDecision, places: int) -> Judgement:
        alpha, cost = decision["alpha"], decision["cost"]
        loss = loss_words(self.settings)
        places = loss.places([alpha, cost], places)
        limit = loss.limit(cost, alpha, places, decision.noise)
        places = places_against(alpha, number_in(limit), places, decision.noise)
        shown = rounded(alpha, places)
        because = (
            f"This split {saving(decision, places)}, which gives α = {shown}. That is "
            f"{against_cost(decision)} the cost of a leaf, {limit}"
        )
        if decision.ground is Ground.TIE:
            because += ". A tie goes to the smaller tree"
        at_root = loss.text(decision.tree.mistakes[0], places)
        product = f"{plain(self.settings.cp)} × {at_root}"
        formulas = alpha_formulas(decision, places)
        counting = (
            f"A branch that is a split brings the {loss.name} and leaves from its own step. But if "
            "its α is lower than this split's would be, rpart counts it as one leaf."
        )
        notes = [
            alpha_is(loss),
            f"The cost of a leaf is cp × the {loss.name} of the root as one leaf, {at_root}.",
            counting,
        ]
        return Judgement(
            because,
            [_branches_table(decision, places)],
            [*formulas, Formula((Word("Cost of a leaf"),), (((product,),),), limit)],
            {saved_per_leaf(loss): alpha},
            notes,
            methods={saved_per_leaf(loss): HowTo([counting, alpha_is(loss)], formulas)},
        )


def _branches_table(decision: PruningDecision, places: int) -> Figures:
    """What each branch adds to the split's loss and leaves."""
    tree, node, record = decision.tree, decision.node, decision.record
    loss, lines = loss_words(tree.settings), []
    for child in tree.children(node):
        wrong, leaves, alpha, remark = tree.mistakes[child], 1, "", ""
        if not tree.is_leaf(child):
            at = np.flatnonzero(record.node == tree.origin[child])[0]
            alpha = rounded(record.numbers["alpha"][at], places)
            if record.numbers["is_counted"][at]:
                wrong, leaves = record.numbers["split"][at], record.numbers["leaves"][at]
            else:
                remark = "weaker: counts as a leaf"
        lines.append(
            [tree.condition(child), loss.text(wrong, places), amount(leaves), alpha, remark]
        )
    if len(lines) > MOST_LISTED:
        lines[MOST_LISTED:] = [[f"{len(lines) - MOST_LISTED:,} more", "…", "…", "", ""]]
    if tree.ending[node].any():
        lines.append(["Rows with no branch", amount(tree.mistakes_ending[node]), "0", "", ""])
    total = [
        "With the split",
        loss.text(decision["split"], places),
        amount(decision["leaves"]),
        "",
        "",
    ]
    return Figures(["Branch", loss.name.capitalize(), "Leaves", "Its α", ""], lines, total=total)
