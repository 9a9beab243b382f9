"""A tree's growth as numbered steps. None is stored: each is worked out when it is asked for."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache, partial

import numpy as np

from id3core.data.dataset import Array
from id3core.errors import UserError
from id3core.explain.expansion import SCORED, Candidate, Expansion
from id3core.formula import PLACES
from id3core.learn.prune import Judged, judged
from id3core.learn.tree import Path, Reason, Tree, Verdict

ORDERS = {"depth": "Depth first", "breadth": "Breadth first"}


class Beat(Enum):
    ROWS = "rows"
    ENTROPY = "entropy"
    CANDIDATE = "candidate"
    DECISION = "decision"
    PRUNE = "prune"
    DONE = "done"


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    steps: "Steps"
    number: int  # from 1
    beat: Beat
    expansion: Expansion
    scored: int = 0  # how many candidates have been scored so far

    @property
    def node(self) -> int:
        return self.expansion.node

    @property
    def tree(self) -> Tree:
        return self.expansion.tree

    @property
    def candidate(self) -> Candidate | None:
        """The candidate that this step is about."""
        if not self.scored:
            return None
        if self.beat is Beat.CANDIDATE:
            return self.expansion.candidates[self.scored - 1]
        return self.expansion.chosen or next(iter(self.expansion.tied), None)

    def judged(self, places: int = PLACES) -> Judged | None:
        """What a pruner made of this node at this step. Stopping early judges it as it is split."""
        steps, pruning = self.steps, self.steps.final.pruning
        if self.beat is Beat.PRUNE:
            return steps.judgement(self.number - steps.growing - 1, places)
        if self.beat is Beat.DECISION and pruning and pruning.early:
            for at in np.flatnonzero(pruning.tested == self.tree.origin[self.node]).tolist():
                return steps.judgement(at, places)
        return None

    @property
    def place(self) -> tuple[Path, Beat, int]:
        """Where this step is, in terms that outlast a change of rules or of order."""
        return self.tree.path(self.node), self.beat, self.scored

    def __repr__(self) -> str:
        return f"<Step {self.number} of {len(self.steps)}: {self.beat.value}>"


class Steps:
    """Each node's beats in viewing order, then each pruning decision, then the finished tree."""

    def __init__(self, tree: Tree, order: str = "depth") -> None:
        self.final = tree
        self.tree = grown = tree.grown
        self.order = grown.depth_first if order == "depth" else np.arange(len(grown))
        pruning = tree.pruning if grown is not tree else None
        self.judged = pruning.tested if pruning else np.empty(0, np.intp)

        # A scored node takes its rows, entropy, each candidate and the decision.
        beats = np.where(np.isin(grown.reason, SCORED), 3 + _candidate_counts(grown), 2)
        beats[grown.reason == Reason.EMPTY] = 1
        self._ends = beats[self.order].cumsum()
        self.decided = np.empty_like(beats)  # by node: the step of its decision
        self.decided[self.order] = self._ends
        self.first = self.decided - beats + 1  # by node: its first step
        self.growing = int(self._ends[-1])
        self.pruned = np.zeros_like(beats)  # by node: the step that cuts it, or 0
        # From this step on, a subtree has been raised, so cuts alone do not show the tree.
        self.reshaped = len(self)
        if pruning:
            cuts, raises = (
                np.flatnonzero(pruning.verdict == each) for each in (Verdict.CUT, Verdict.RAISE)
            )
            self.pruned[self.judged[cuts]] = self.growing + 1 + cuts
            self.reshaped = self.growing + 2 + int(raises[0]) if len(raises) else len(self)
        self.judgement = lru_cache(maxsize=8)(partial(judged, tree.pruning))  # type: ignore[arg-type]
        self.expansion = lru_cache(maxsize=32)(partial(Expansion, grown))

    def __len__(self) -> int:
        return self.growing + len(self.judged) + 1

    def __iter__(self) -> Iterator[Step]:
        return map(self.at, range(1, len(self) + 1))

    def at(self, number: int) -> Step:
        if not 1 <= number <= len(self):
            raise UserError(f"There is no step {number}. The steps are 1 to {len(self):,}.")
        if number == len(self):
            return Step(self, number, Beat.DONE, self.expansion(0))
        if number > self.growing:
            node = int(self.judged[number - self.growing - 1])
            return Step(self, number, Beat.PRUNE, self.expansion(node))
        node = int(self.order[self._ends.searchsorted(number)])
        position = number - int(self.first[node])
        if number == self.decided[node]:
            return Step(self, number, Beat.DECISION, self.expansion(node), max(position - 2, 0))
        beat = (Beat.ROWS, Beat.ENTROPY, Beat.CANDIDATE)[min(position, 2)]
        return Step(self, number, beat, self.expansion(node), max(position - 1, 0))

    def node_starts(self, number: int, count: int) -> list[int]:
        """The steps near this one at which a new node is taken up."""
        at = int(self._ends.searchsorted(number))
        growing = self.first[self.order[max(at - count, 0) : at + count]].tolist()
        later = range(max(number - count, self.growing + 1), len(self) + 1)[: 2 * count]
        return growing + (list(later) if at + count >= len(self.order) else [])

    def nearest(self, path: Path, beat: Beat, scored: int) -> int:
        """The step most like one in another tree of the same data; see `Step.place`."""
        if beat is Beat.DONE:
            return len(self)
        node = self.tree.descend(path)
        if beat is Beat.PRUNE:
            return self.growing + 1 + int(next(iter(np.flatnonzero(self.judged == node)), 0))
        if self.tree.depth[node] < len(path) or beat is Beat.DECISION:
            return int(self.decided[node])
        position = 0 if beat is Beat.ROWS else 1 + scored
        return int(min(self.first[node] + position, self.decided[node]))


def _candidate_counts(tree: Tree) -> Array:
    """Each split by value above a node uses up one attribute."""
    uses_up = tree.splits.each("reusable") == 0
    left = np.full(len(tree), len(tree.dataset.attributes))
    for layer in tree.layers():
        parent = tree.parent[layer]
        left[layer] = left[parent] - uses_up[parent]
    return left
