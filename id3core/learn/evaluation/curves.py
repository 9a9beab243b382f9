"""Training and test scores against the size of the tree, and against the number of rows.

The score is the accuracy, or for numbers the root mean squared error.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from id3core.data.dataset import Array, Dataset
from id3core.errors import UserError
from id3core.learn.evaluation.evaluate import Evaluation
from id3core.learn.evaluation.experiment import Experiment, Trial, run_trial
from id3core.learn.evaluation.plan import MANY_FOLDS
from id3core.learn.fit import prepare, set_aside
from id3core.learn.prune import standing
from id3core.learn.target import Target
from id3core.learn.tree import Tree, Verdict
from id3core.progress import Progress, quiet, stages, tracked

MOST_POINTS = 200
SAMPLED_POINTS = 16
SHARES = (0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75)  # of the training rows, besides all of them


class Curve(NamedTuple):
    size: Array  # nodes or training rows; with several trials, their mean
    training: Array
    test: Array


class SizeCurves(NamedTuple):
    growing: Curve  # from the root alone, adding the splits breadth first
    pruning: Curve | None  # from the grown tree, making the cuts in order
    target: Target


def size_curves(
    evaluation: Evaluation, positive: str | None = None, progress: Progress = quiet
) -> SizeCurves:
    """With a tree per class, `positive` says whose tree, and it is scored as yes or no."""
    _check_folds(evaluation)
    experiment = evaluation.experiment
    growing, pruning, rows = [], [], np.zeros(2)
    for trial in tracked(evaluation.trials, progress, "Tree"):
        classifier = trial.classifier
        if classifier.referee and positive not in classifier.classes:
            continue  # this fold held out every row of the class
        tree = classifier.trees[classifier.classes.index(positive) if classifier.referee else 0]
        parts = experiment.parts(trial.training_rows, trial.test_rows)
        raised = tree.pruning and Verdict.RAISE in tree.pruning.verdict
        shared = ((tree.grown.missing_share > 0) & (tree.grown.missing_share < 1)).any()
        up, down = (_sampled if raised or shared else _added_up)(experiment, tree, parts)
        growing.append(up)
        pruning += [down[::-1]] if tree.grown is not tree else []
        rows += trial.taught, trial.tested
    if not growing:
        raise UserError(f"There is no tree for “{positive}”. Name a class of the training rows.")
    shrinking = None
    if pruning:
        shrinking = Curve(*(part[::-1] for part in _pooled(experiment, pruning, rows)))
    return SizeCurves(_pooled(experiment, growing, rows), shrinking, experiment.target)


def _check_folds(evaluation: Evaluation) -> None:
    if not evaluation.keeps_trees:
        raise UserError(
            f"This curve is drawn for up to {MANY_FOLDS} folds, and there are "
            f"{len(evaluation.trials):,}. Use fewer folds."
        )


def _added_up(experiment: Experiment, tree: Tree, parts: Sequence[Dataset]) -> tuple[Array, Array]:
    """(Nodes, training loss, test loss) after each split, and after each cut."""
    start, change = _changes(experiment, tree.grown, parts)
    up = np.vstack([start, change[tree.grown.attribute >= 0]]).cumsum(0)
    if not tree.pruning or tree.grown is tree:
        return up, up[-1:]
    cuts = tree.pruning.tested[tree.pruning.verdict == Verdict.CUT]
    lost = _left_below(tree.grown, change, tree.pruning.cut)[cuts]
    return up, np.vstack([up[-1], -lost]).cumsum(0)


def _sampled(experiment: Experiment, tree: Tree, parts: Sequence[Dataset]) -> tuple[Array, Array]:
    """The same at a few sizes. Where leaves vote or subtrees move, a tree is scored whole."""

    def point(tree: Tree) -> list[float]:
        return [len(tree), *(experiment.loss_of(tree, part) for part in parts)]

    splits = tree.grown.split_nodes
    up = [
        point(tree.grown.cut(splits[count:])) for count in spread(len(splits) + 1, SAMPLED_POINTS)
    ]
    down = up[-1:]
    if tree.pruning and tree.grown is not tree:
        # The trial's tree has let go of its rows, which a raised subtree needs again.
        training = set_aside(prepare(parts[0], tree.settings), tree.settings)[0]
        pruning = replace(tree.pruning, grown=replace(tree.grown, dataset=training))
        down += [
            point(standing(pruning, made))
            for made in spread(len(pruning.tested) + 1, SAMPLED_POINTS)
        ]
    return np.array(up), np.array(down)


def spread(count: int, most: int) -> Array:
    """Some of the positions, closer together at the start, where the score changes fastest."""
    if count <= most:
        return np.arange(count)
    return np.unique((np.linspace(0, 1, most) ** 2 * (count - 1)).round().astype(int))


def _changes(experiment: Experiment, tree: Tree, parts: Sequence[Dataset]) -> tuple[Array, Array]:
    """The point of the root alone, and what each split adds."""
    as_leaf, staying = np.ones((2, len(tree), 3))
    for column, part in enumerate(parts, 1):
        as_leaf[:, column], staying[:, column] = _losses(experiment, tree, part)
    change = staying - as_leaf
    np.add.at(change, tree.parent[1:], as_leaf[1:])
    return as_leaf[0], change


def _losses(experiment: Experiment, tree: Tree, part: Dataset) -> tuple[Array, Array]:
    """The loss of each node's label: on the rows that reach it, and on those that stop there."""
    node, wanted = tree.route(part.attributes), experiment.wanted_of(tree, part)
    weights = np.ones(len(part)) if part.weights is None else part.weights
    stopping = np.bincount(node, weights * tree.target.losses(tree.label[node], wanted), len(tree))
    reaching = stopping.copy()
    while (below_root := node > 0).any():  # every row climbs one level
        node, wanted, weights = (
            tree.parent[node[below_root]],
            wanted[below_root],
            weights[below_root],
        )
        np.add.at(reaching, node, weights * tree.target.losses(tree.label[node], wanted))
    return reaching, stopping


def _left_below(tree: Tree, change: Array, cut: Array) -> Array:
    """What each split still adds, with those under it, once the deeper cuts are made."""
    left = change.copy()
    for layer in reversed(list(tree.layers())):
        np.add.at(left, tree.parent[layer], left[layer] * ~cut[layer, None])
    return left


def _pooled(experiment: Experiment, trials: list[Array], rows: Array) -> Curve:
    """For each limit on size, take every trial's largest tree within it, or else its smallest."""
    limits = np.unique(np.concatenate([points[:, 0] for points in trials]))
    limits = limits[spread(len(limits), MOST_POINTS)]
    total = np.zeros((len(limits), 3))
    for points in trials:
        total += points[np.maximum(points[:, 0].searchsorted(limits, "right") - 1, 0)]
    losses = total[:, 1:]
    losses[losses < experiment.target.noise(losses.max(0))] = 0  # left over by the running sums
    return Curve(total[:, 0] / len(trials), *experiment.score(losses / rows).T)


def learning_curve(evaluation: Evaluation, progress: Progress = quiet) -> Curve:
    """Repeat every trial on parts of its training rows, with the same test rows."""
    _check_folds(evaluation)
    experiment, trials = evaluation.experiment, evaluation.trials
    rows = len(trials[0].training_rows)
    by_size = {round(share * rows): share for share in SHARES}
    shares = [share for size, share in by_size.items() if 2 <= size < rows]
    tallies = []
    for (share, trial), listener in stages(list(product(shares, trials)), progress, "Trial"):
        try:
            tallies.append(_tally(run_trial(experiment, trial.test_rows, listener, share)))
        except UserError:  # dropping rows left too little of so small a sample to learn from
            tallies.append((0, 0, 0, 0))
    tallies += map(_tally, trials)
    totals = np.reshape(tallies, (-1, len(trials), 4)).sum(1)
    taught, training_loss, tested, test_loss = totals[totals[:, 0] > 0].T
    training, test = experiment.score(training_loss / taught), experiment.score(test_loss / tested)
    return Curve(taught / len(trials), training, test)


def _tally(trial: Trial) -> tuple[float, ...]:
    return trial.taught, trial.training_loss, trial.tested, trial.test_loss
