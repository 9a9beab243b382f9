"""Cut back a grown tree, and keep what is needed to explain each decision."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from id3core.data.dataset import Dataset
from id3core.learn.given import Shape
from id3core.learn.prune.c45 import Pessimistic
from id3core.learn.prune.chi_square import ChiSquare
from id3core.learn.prune.complexity_parameter import ComplexityParameter
from id3core.learn.prune.cost_complexity import CostComplexity
from id3core.learn.prune.pessimistic import PlainPessimistic
from id3core.learn.prune.pruner import Judgement, Pruner, PruningDecision
from id3core.learn.prune.useless import Useless
from id3core.learn.prune.validation import EarlyStop, ReducedError
from id3core.learn.settings import Settings
from id3core.learn.tree import Pruning, Tree, Verdict

PRUNERS: dict[str, type[Pruner]] = {
    pruner.name: pruner
    for pruner in (
        ReducedError,
        EarlyStop,
        ChiSquare,
        Pessimistic,
        PlainPessimistic,
        CostComplexity,
        ComplexityParameter,
        Useless,
    )
}


def chosen_pruners(settings: Settings) -> list[Pruner]:
    """The one that the Pruning setting names, if any."""
    return [PRUNERS[settings.prune](settings)] if settings.prunes else []


def pruners(settings: Settings) -> list[Pruner]:
    """Those that judge a grown tree, in order. Stopping early leaves nothing for the others."""
    found = [PRUNERS[name](settings) for name in settings.rule_set.always_prunes]
    found += chosen_pruners(settings)
    return [pruner for pruner in found if pruner.early] or found


def needs_validation(settings: Settings) -> bool:
    return any(pruner.needs_validation for pruner in pruners(settings))


def pruned(
    grown: Tree, validation: Dataset | None = None, by: Sequence[Pruner] | None = None
) -> Tree:
    """The tree after these pruners, or else after all those of its settings."""
    in_force = pruners(grown.settings) if by is None else by
    if not in_force:
        return grown
    tree, passes = grown, []
    for pruner in in_force:
        tree, decisions = pruner.prune(tree, validation)
        passes.append(decisions)
    pruning = Pruning(grown, tuple(passes), validation, in_force[0].early)
    return replace(tree, picks=grown.picks, dropped=grown.dropped, pruning=pruning)


def standing(pruning: Pruning, made: int) -> Tree:
    """The tree once this many of the decisions are made."""
    grown, nodes, verdict = pruning.grown, pruning.tested[:made], pruning.verdict[:made]
    if not (verdict == Verdict.RAISE).any():
        return grown.cut(nodes[verdict == Verdict.CUT])
    shape = Shape.of(grown)
    largest = np.concatenate([each.numbers.get("largest", each.node) for each in pruning.passes])
    for at in np.flatnonzero(verdict != Verdict.KEEP):
        if verdict[at] == Verdict.CUT:
            shape.cut(nodes[at])
        else:
            shape.lift(nodes[at], largest[at])
    return shape.instead_of(grown)


class Judged(NamedTuple):
    tree: Tree  # as it stood before the decision
    node: int  # in that tree
    pruner: Pruner
    verdict: Verdict
    judgement: Judgement


def judged(pruning: Pruning, at: int, places: int) -> Judged:
    """One decision, with its calculation."""
    tree = standing(pruning, at)
    for decisions in pruning.passes:
        if at < len(decisions.node):
            break
        at -= len(decisions.node)
    decision = PruningDecision(pruning, decisions, at, tree)
    pruner = PRUNERS[decisions.pruner](tree.settings)
    return Judged(tree, decision.node, pruner, decision.verdict, pruner.judgement(decision, places))
