"""Check every node of a given tree on its own rows: could this method have done that?

Nothing is grown again, so a tie may go either way at any number of nodes.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from id3core.data.dataset import Array
from id3core.learn.counting.examples import Examples
from id3core.learn.counting.growing_tree import GrowingTree
from id3core.learn.counting.level import Level
from id3core.learn.counting.scoring import Candidates, Scorer
from id3core.learn.given import GivenNode, Shape, build
from id3core.learn.grow import reason_to_stop
from id3core.learn.selection import NO_CANDIDATE
from id3core.learn.settings import Settings
from id3core.learn.split import Split
from id3core.learn.tree import NO_CLASS, Reason, Tree
from id3core.teach.compare.methods import Method


@dataclass(eq=False)
class Audit:
    method: Method
    tree: Tree  # with the method's settings, and the reason for each leaf that has one
    slip: int | None = None  # the highest node at which the method would do otherwise
    early: list[int] = field(default_factory=list)  # mixed leaves that it would have split


def under(tree: Tree, settings: Settings) -> Tree:
    """The same splits and leaves, with the rows sent down them as these settings say."""
    nodes = [
        GivenNode(label=int(tree.label[n])) if tree.is_leaf(n) else GivenNode(tree.split(n))
        for n in range(len(tree))
    ]
    for node in range(1, len(tree)):
        nodes[tree.parent[node]].children[int(tree.branch[node])] = nodes[node]
    return build(settings.policy.rows_kept(tree.dataset), settings, nodes[0])


def audited(given: Tree, method: Method) -> Audit:
    settings = method.settings
    tree = under(given, settings)
    columns = method.encoded or tree.dataset
    audit = Audit(method, replace(tree, reason=tree.reason.copy()))
    scorer = Scorer(columns, settings, settings.selection(columns))
    for nodes, level, unused in _levels(tree):
        mixed = (level.counts > 0).sum(1) > 1
        wrong = [node for node in nodes[~mixed].tolist() if not _is_right_leaf(tree, node)]
        if mixed.any():
            if method.encoded:
                unused = np.ones((len(nodes), len(columns.attributes)), bool)
            level = level.only(mixed)
            gains = scorer.score_attributes(level, unused[mixed])
            wrong += _wrong_among_mixed(audit, nodes[mixed], level, gains)
        if wrong:
            audit.slip = min(wrong)
            break
    return audit


def _levels(tree: Tree) -> Iterator[tuple[Array, Level, Array]]:
    """The nodes of each depth, with their rows and the attributes that their paths leave."""
    dataset, shape = tree.dataset, Shape.of(tree)
    growing = GrowingTree(dataset, tree.settings, Examples(dataset.attributes, len(dataset)))
    for layer in [slice(0, 1), *tree.layers()]:
        nodes = np.arange(layer.start, layer.stop)
        yield nodes, growing.level, growing.unused
        growing.make_leaves(~shape.is_split(nodes), Reason.PICKED_LEAF)
        if len(nodes := nodes[growing.open]):
            splits = tree.splits.take(nodes)
            growing.split(splits, growing.children(splits, shape.branches(nodes)))


def is_majority(counts: Array, label: int) -> bool:
    return label != NO_CLASS and bool(counts[label] >= counts.max() * (1 - 1e-9))


def _is_right_leaf(tree: Tree, node: int) -> bool:
    """For a node with one class, or with no rows."""
    if not tree.is_leaf(node):
        return False
    if tree.counts[node].any():
        return is_majority(tree.counts[node], tree.label[node])
    return is_right_for_empty(tree, node)


def is_right_for_empty(tree: Tree, node: int) -> bool:
    return tree.label[node] == NO_CLASS or is_majority(tree.evidence[node], tree.label[node])


def _wrong_among_mixed(
    audit: Audit, nodes: Array, level: Level, gains: Candidates
) -> Iterator[int]:
    tree, settings = audit.tree, audit.method.settings
    stops = reason_to_stop(gains, int(tree.depth[nodes[0]]), settings)
    order = np.argsort(level.node, kind="stable")
    pieces = np.split(order, level.node[order].searchsorted(np.arange(1, len(nodes))))
    for at, node in enumerate(nodes.tolist()):
        here = level.take(pieces[at])
        if not tree.is_leaf(node):
            if not _is_best_split(audit, node, here, gains, at):
                yield node
            continue
        if settings.rule_set.mixed_leaf == "first_row":
            is_right = tree.label[node] == here.classes[0]
        else:
            is_right = is_majority(tree.counts[node], tree.label[node])
        if not is_right:
            yield node
        elif stops[at] != Reason.SPLIT:
            tree.reason[node] = stops[at]
        elif gains.top[at] < 1e-6:
            tree.reason[node] = Reason.ZERO_GAIN
        else:
            audit.early.append(node)


def _is_best_split(audit: Audit, node: int, here: Level, gains: Candidates, at: int) -> bool:
    tree, selection = audit.tree, gains.scorer.selection
    split = tree.split(node)
    table = _count_table(tree, split, here)
    lacking = np.ones(len(table), bool)
    lacking[tree.branch[tree.children(node)]] = False
    if table[:-1][lacking[:-1]].any() or not np.isclose(table.sum(), tree.counts[node].sum()):
        return False  # some rows have a value, and no branch
    absent = table[-1:] if table[-1].any() else None
    if absent is not None and lacking[-1] and tree.settings.policy.own_branch:
        return False
    tried, top = None, gains.top[at]
    if not audit.method.encoded:
        if gains.contending[split.attribute, at] == NO_CANDIDATE:
            return False
        if tree.column(node).numeric:
            tried = gains.tried[split.attribute, [at]]
    merit = float(selection.scores(table[None, :-1], absent, tried)[1][0])
    # A split that beats the best on offer was not made from these columns.
    too_good = bool(audit.method.encoded) and merit > top + 1e-6
    return merit >= top - max(selection.tolerance, 1e-9) and not too_good


def _count_table(tree: Tree, split: Split, here: Level) -> Array:
    """Branches × classes, with the rows that lack the value last."""
    branch = split.route(tree.dataset.attributes[split.attribute].take(here.rows))
    classes, routed = len(tree.dataset.classes), here.take(np.flatnonzero(branch >= 0))
    key = branch[branch >= 0] * classes + routed.classes
    return routed.count(key, (split.branches + 1) * classes).reshape(-1, classes)
