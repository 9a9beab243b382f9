"""Common bugs in students' programs. One is named only if it fits the whole tree."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from id3core.explain.expansion import Candidate, Expansion
from id3core.learn.measures import CRITERIA, TIE
from id3core.learn.tree import Tree
from id3core.teach.compare.audit import is_majority

MOST_SPLITS = 100  # that are scored again; a wrong guess nearly always fails in the first few
SHARED_LIST = (
    "by sharing one list of attributes between all the branches, so that an attribute that one "
    "branch uses is lost to the others (a common bug: give each branch a copy)"
)
Score = Callable[[Candidate], float]  # the highest wins


def either(ways: Sequence[str]) -> str:
    """
    >>> either(["by luck", "with a limit"])
    'by luck, or with a limit'
    """
    return ", or ".join(dict.fromkeys(ways))


def split_bugs(tree: Tree, exactly: bool) -> Iterator[str]:
    """The ways of choosing that give every split. Unless `exactly`, ties may go any way."""
    at = cache(partial(Expansion, tree))
    for words, score in _scores(tree, at(0)).items():
        nodes = tree.split_nodes[:MOST_SPLITS].tolist()
        if nodes and all(_wins(at(node), score, exactly) for node in nodes):
            yield words


def _scores(tree: Tree, root: Expansion) -> dict[str, Score]:
    criterion = tree.settings.measure

    def impurities(candidate: Candidate) -> np.ndarray:
        return criterion.impurity(candidate.table[candidate.table.any(1)])

    worst = f"{'highest' if criterion.lowest_wins else 'lowest'} {criterion.score_name}"
    return {
        f"by taking the {worst}": lambda each: -each.merit,
        "by always taking the first column that is left": lambda each: -each.attribute,
        "by scoring the whole table in place of each node's rows": lambda each: (
            (root.candidate(each.name) or each).merit
        ),
        "by adding the branches without their weights": lambda each: -impurities(each).sum(),
        "by averaging the branches without their weights": lambda each: -impurities(each).mean(),
    }


def other_criteria(tree: Tree) -> Iterator[str]:
    """For a tree with a further mistake: the criteria that give every split."""
    for name, criterion in CRITERIA.items():
        scored = replace(tree, settings=replace(tree.settings, criterion=name))
        nodes = (Expansion(scored, node) for node in tree.split_nodes[:MOST_SPLITS].tolist())
        if not criterion.lowest_wins and all(_wins(each, _merit, True) for each in nodes):
            yield f"by using {criterion.score_name}"


def _merit(candidate: Candidate) -> float:
    return candidate.merit


def _wins(node: Expansion, score: Score, exactly: bool, gone: Collection[str] = ()) -> bool:
    offered = [each for each in node.candidates if each.possible and each.name not in gone]
    chosen = node.chosen
    own = chosen and node.candidate(chosen.name)
    if not chosen or own not in offered or chosen.merit < own.merit - TIE:
        return False
    if np.count_nonzero(node.counts) < 2:
        return False
    top = max(map(score, offered))
    best = [each for each in offered if score(each) >= top - TIE]
    return own in (best[:1] if exactly else best)


def shares_one_list(tree: Tree, exactly: bool) -> bool:
    """Whether the tree follows if no attribute comes back once any branch has used it.

    The program's order of branches is not known. Using up attributes never spoils a choice that
    fitted, so any branch that fits now may be taken next.
    """
    splits = tree.split_nodes
    if not 0 < len(np.unique(tree.attribute[splits])) == len(splits) <= MOST_SPLITS:
        return False
    at = cache(partial(Expansion, tree))

    @cache
    def used_after(node: int, used: frozenset[str]) -> frozenset[str] | None:
        if tree.is_leaf(node):
            left = [each for each in at(node).candidates if each.name not in used]
            goes_on = any(each.possible and (exactly or each.gain > TIE) for each in left)
            return None if goes_on and np.count_nonzero(tree.counts[node]) > 1 else used
        if not _wins(at(node), _merit, exactly, used):
            return None
        used, waiting = used | {tree.column(node).name}, list(tree.children(node))
        while waiting:
            fitting = (each for each in waiting if used_after(each, used) is not None)
            if (child := next(fitting, None)) is None:
                return None
            waiting.remove(child)
            used |= used_after(child, used) or frozenset()
        return used

    return used_after(0, frozenset()) is not None


def label_bugs(tree: Tree) -> Iterator[str]:
    """The ways of labelling that give every empty leaf, or every mixed one."""
    present = np.where(tree.attribute < 0, np.count_nonzero(tree.counts, axis=1), 1)
    empty, mixed = np.flatnonzero(present == 0), np.flatnonzero(present > 1)[:MOST_SPLITS]
    if len(empty) and all(is_majority(tree.counts[0], label) for label in tree.label[empty]):
        yield "by giving an empty branch the majority of the whole table"
    first_rows = (tree.dataset.target.cells[Expansion(tree, node).rows[0]] for node in mixed)
    if len(mixed) and all(map(np.equal, first_rows, tree.label[mixed])):
        yield "by giving a mixed leaf the class of its first row"
