"""Reach the node that some conditions describe, whether or not ID3's own tree has it."""

from collections.abc import Sequence

from id3core.data.dataset import Dataset
from id3core.errors import UserError
from id3core.explain.expansion import Expansion
from id3core.explain.narration import where
from id3core.learn.conditions import parse_branch, parse_condition
from id3core.learn.fit import prepare
from id3core.learn.grow import grow
from id3core.learn.picks import Pick, Picks
from id3core.learn.settings import Settings
from id3core.learn.split import Split
from id3core.learn.tree import Path, Reason, Tree


def grown_to(dataset: Dataset, settings: Settings, picks: Picks, depth: int) -> Tree:
    """The top of the tree as it is grown, which on a big table is far quicker than all of it."""
    limit = depth if settings.max_depth is None else min(depth, settings.max_depth)
    settings = settings.unpruned.changing(max_depth=limit)
    return grow(prepare(dataset, settings), settings, picks)


def child_with(tree: Tree, node: int, split: Split, branch: int) -> int | None:
    """The child on the branch that a condition means, however the condition was spelled."""
    if tree.is_leaf(node) or (made := tree.split(node)).name != split.name:
        return None
    for child in tree.children(node):
        if made.is_branch(tree.branch[child], split, branch):
            return child
    return None


def expansion_at(
    dataset: Dataset, settings: Settings, path: Path, pick: Pick | None = None
) -> Expansion:
    """The node at the end of a path. `pick` overrules ID3 there."""
    learned = prepare(dataset, settings)
    steps = [parse_branch(learned, learned.index(name), branch) for name, branch in path]
    picks = {path[:at]: Pick.of(*step) for at, step in enumerate(steps)}
    if pick:
        picks[path] = pick
    tree = grown_to(dataset, settings, picks, len(path) + 1)
    node = tree.descend(path)
    if tree.depth[node] < len(path):
        raise _no_node(tree, node, *steps[tree.depth[node]])
    return Expansion(tree, node)


def expansion_where(dataset: Dataset, settings: Settings, conditions: Sequence[str]) -> Expansion:
    """The node that typed conditions, such as "Outlook=Sunny" or "degrees<=26", lead to."""
    expansion = expansion_at(dataset, settings, ())
    for text in conditions:
        step = parse_condition(expansion.tree.dataset, text)
        path = expansion.tree.path(expansion.node)
        above = expansion_at(dataset, settings, path, Pick.of(*step))
        if (child := child_with(above.tree, above.node, *step)) is None:
            raise _no_node(above.tree, above.node, *step)
        expansion = expansion_at(dataset, settings, above.tree.path(child))
    return expansion


def _no_node(tree: Tree, node: int, split: Split, branch: int) -> UserError:
    why = {
        Reason.PURE: "the rows there are all of one class",
        Reason.EMPTY: "no rows get there",
    }.get(Reason(tree.reason[node]), "these rules make no such branch there")
    return UserError(
        f"There is no node {split.condition(branch)} below {where(tree, node)}: {why}."
    )
