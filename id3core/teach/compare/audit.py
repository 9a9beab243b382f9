"""Check every node of a given tree on its own rows: could this method have done that?

Nothing is grown again, so a tie may go either way at any number of nodes.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from id3core.data.dataset import Array, Dataset
from id3core.formula import PLACES, apart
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


@dataclass(frozen=True, eq=False)
class Method:
    """A way in which a student's tree may have been grown."""

    settings: Settings
    encoded: Dataset | None = None  # the same rows, in the columns that the program chose from
    encoding: str = ""  # as in "two-way splits on ..."
    is_fitted: bool = False  # its minimum for a branch was taken from the tree itself


@dataclass(eq=False)
class Audit:
    method: Method
    tree: Tree  # with the method's settings, and the reason for each leaf that has one
    wrong: list[int] = field(default_factory=list)  # nodes at which the method would do otherwise
    early: list[int] = field(default_factory=list)  # mixed leaves that it would have split
    no_gain: list[int] = field(default_factory=list)  # the same, but with no gain: allowed
    limits: list[str] = field(default_factory=list)  # each would make just those leaves
    # What the verdict found out afterwards:
    bugs: list[str] = field(default_factory=list)
    label_bugs: list[str] = field(default_factory=list)
    may_stop: bool = False  # a limit or pruning may have made the early leaves
    in_doubt: bool = False  # it may have been misread, or grown from other data
    read_as_nan: Collection[int] = ()  # the attributes in which pandas lost a value

    @property
    def is_clean(self) -> bool:
        return not (self.wrong or self.early)


def under(tree: Tree, settings: Settings) -> Tree:
    """The same splits and leaves, with the rows sent down them as these settings say."""
    nodes = [
        GivenNode(label=int(tree.label[n])) if tree.is_leaf(n) else GivenNode(tree.split(n))
        for n in range(len(tree))
    ]
    for node in range(1, len(tree)):
        nodes[tree.parent[node]].children[int(tree.branch[node])] = nodes[node]
    return build(settings.policy.rows_kept(tree.dataset), settings, nodes[0])


def audited(given: Tree, method: Method, whole: bool = False) -> Audit:
    """Unless `whole`, it ends at the first level that has a wrong node."""
    settings = method.settings
    tree = under(given, settings)
    columns = method.encoded or tree.dataset
    audit = Audit(method, replace(tree, reason=tree.reason.copy()))
    scorer = Scorer(columns, settings, settings.selection(columns))
    best_gain = np.zeros(len(tree))
    for nodes, level, unused in _levels(tree):
        mixed = (level.counts > 0).sum(1) > 1
        audit.wrong += [node for node in nodes[~mixed].tolist() if not _is_right_leaf(tree, node)]
        if mixed.any():
            if method.encoded:
                unused = np.ones((len(nodes), len(columns.attributes)), bool)
            level = level.only(mixed)
            gains = scorer.score_attributes(level, unused[mixed])
            best_gain[nodes[mixed]] = gains.top
            audit.wrong += _wrong_among_mixed(audit, nodes[mixed], level, gains)
        if audit.wrong and not whole:
            break
    if not audit.wrong and (stops := audit.early or audit.no_gain):
        audit.limits += _limits(tree, stops, best_gain)
    return audit


def _limits(tree: Tree, early: list[int], best_gain: Array) -> Iterator[str]:
    """Those that would stop at each early leaf and at no split. They fit, but are not proved."""
    splits, sizes = tree.split_nodes, tree.counts.sum(1)
    if (tree.depth[early] == tree.height).all():
        yield f"with a maximum depth of {tree.height}"
    if (least := int(sizes[early].max()) + 1) <= sizes[splits].min(initial=least):
        yield f"with a minimum of {least:,} rows for a split"
    if (low := best_gain[early].max()) < (high := best_gain[splits].min(initial=np.inf)) - 1e-9:
        above, below = apart(low, high if len(splits) else 0, PLACES)
        yield f"with a minimum gain above {above}" + (f" and below {below}" if len(splits) else "")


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
    return is_right_for_empty(tree, node, tree.evidence[node])


def is_right_for_empty(tree: Tree, node: int, above: Array) -> bool:
    return tree.label[node] == NO_CLASS or is_majority(above, tree.label[node])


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
        is_right = is_majority(tree.counts[node], tree.label[node])
        if settings.rule_set.mixed_leaf == "first_row":
            is_right = tree.label[node] == here.targets[0]
        if not is_right:
            yield node
        elif stops[at] != Reason.SPLIT:
            tree.reason[node] = stops[at]
        elif gains.top[at] < 1e-6:
            tree.reason[node] = Reason.ZERO_GAIN
            audit.no_gain.append(node)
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
    routed = here.take(np.flatnonzero(branch >= 0))
    return routed.summaries(branch[branch >= 0], split.branches + 1)
