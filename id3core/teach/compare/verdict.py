"""Two trees compared as a whole. For a student's: what gives it, or its first mistake."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from id3core.data.dataset import MISSING_TEXT, Dataset
from id3core.errors import UserError
from id3core.learn.fit import fit
from id3core.learn.picks import Pick, Picks
from id3core.learn.prune import pruners
from id3core.learn.settings import Settings
from id3core.learn.tree import Tree
from id3core.progress import Progress, quiet
from id3core.teach.compare import bugs
from id3core.teach.compare.audit import Audit, audited, under
from id3core.teach.compare.bugs import either
from id3core.teach.compare.difference import Difference, Parting, differences, first_difference
from id3core.teach.compare.methods import Variant, changes, methods, variants, with_gaps
from id3core.teach.compare.read.encoders import is_numerals
from id3core.teach.compare.read.pasted import Pasted
from id3core.words import counted, listed

MOST_LISTED = 20
MOST_PICKED = 500  # splits, in a tree that is grown again to see where its pruner stops


@dataclass(frozen=True)
class Comparison:
    words: str
    places: list[Difference]  # where the trees differ, in order
    sound: bool | None = None  # whether every difference is one of courses or settings, if known
    start: int = 0  # the place to look at first
    also: str = ""  # a sentence on what else would give the same tree


class _Match(NamedTuple):
    """Other settings that grow exactly the student's tree."""

    variant: Variant
    tree: Tree


def compared(tree: Tree, other: Tree) -> Comparison:
    same_rows = len(tree.dataset) == len(other.dataset)
    found = list(islice(differences(tree, other, same_rows), MOST_LISTED + 1))
    if not found:
        return Comparison("The two trees are the same.", [])
    count = counted(min(len(found), MOST_LISTED), "place")
    count = f"more than {count}" if len(found) > MOST_LISTED else count
    return Comparison(f"The trees differ in {count}.", found[:MOST_LISTED])


def _places(ours: Tree, theirs: Tree, **known: Any) -> list[Difference]:
    """Where they differ, each with what else is known of the second tree."""
    return [replace(each, **known) for each in compared(ours, theirs).places]


def same(tree: Tree, other: Tree) -> bool:
    return next(differences(tree, other, same_rows=True), None) is None


def judged(ours: Tree, pasted: Pasted, dataset: Dataset, progress: Progress = quiet) -> Comparison:
    """`ours` follows the chosen settings, and `dataset` is the table before any encoding."""
    chosen, theirs = ours.settings, under(pasted.tree, ours.settings)
    if same(ours, theirs) or (pasted.any_order and _rules(ours) == _rules(theirs)):
        words = f"Your tree is right: the {chosen.rule_set.title} rules give exactly this tree."
        if first_difference(ours, theirs) and not pasted.any_order:
            words += " Some tests are written differently, but they divide the rows alike."
        return Comparison(words, [], sound=True)
    places = compared(ours, theirs).places
    kinds, depth = {each.kind for each in places}, min(len(each.path) for each in places)
    audits = _audits(pasted, chosen, progress)
    first = next(audits)
    is_hopeless = _has_wrong_pure_leaf(first)
    tries = [] if is_hopeless else variants(pasted, chosen, kinds)
    matches = list(_matches(pasted, dataset, tries, depth, progress))
    fitted = [each.variant.words for each in matches if each.variant.is_fitted]
    case = _Case(ours, pasted, first, first.limits + fitted + _find_bugs(first, pasted, kinds))
    return (
        case.matched([each for each in matches if not each.variant.is_fitted])
        or case.audited(chain([first], () if is_hopeless else audits))
        or case.fitted(matches)
        or case.unexplained()
        or _mistaken(ours, first)
    )


@dataclass(frozen=True)
class _Case:
    """A student's tree that is not ours. Each method gives its verdict, if that one holds."""

    ours: Tree
    pasted: Pasted
    first: Audit  # by the likeliest method
    possible: list[str]  # limits and bugs that would give the tree; none of them makes it right

    def _changes(self, audit: Audit) -> list[str]:
        return changes(audit.method, self.ours.settings, self.pasted)

    def _maker(self, audit: Audit) -> str:
        program, changed = self.pasted.program, self._changes(audit)
        name = program.name if program else audit.method.settings.rule_set.algorithm
        return f"{name} with {listed(changed)}" if changed else name

    @property
    def _correct(self) -> str:
        """A sentence, if the tree differs only in choices that the chosen rules leave open."""
        is_plain = self.first.is_clean and not (self.pasted.program or self._changes(self.first))
        return f"Your tree is a correct {self._maker(self.first)} tree." if is_plain else ""

    def matched(self, matches: list[_Match]) -> Comparison | None:
        """Other rules, or one changed setting, grow exactly this tree."""
        if not matches:
            return None
        rule_sets = listed([each.variant.words for each in matches if each.variant.is_rule_set])
        ways = [each.variant.words for each in matches if not each.variant.is_rule_set]
        what, others = f"the {rule_sets} rules give", []
        if ways:
            what = f"{self.ours.settings.rule_set.algorithm} gives {ways[0]}"
            others = ways[1:] + ([f"with the {rule_sets} rules"] if rule_sets else [])
        trees = tuple(each.tree for each in matches)
        if self._correct:
            words = f"{self._correct} It is exactly what {what}."
            places = _places(self.ours, self.first.tree, audit=self.first, alike=trees)
        else:
            words = f"Your tree is exactly what {what}."
            places = _places(self.ours, trees[0], alike=trees[1:])
        return Comparison(words, places, True, also=_also(others + self.possible))

    def audited(self, audits: Iterable[Audit]) -> Comparison | None:
        """One method allows every node, or every node but for stopping early."""
        program, limited = self.pasted.program, []
        for audit in audits:
            if audit.is_clean and not audit.method.is_fitted:
                words = f"Your tree is right for {self._maker(audit)}."
                if self._correct:
                    words = f"{self._correct} It differs only where courses differ, as in ties."
                places = _places(self.ours, audit.tree, audit=audit)
                return Comparison(words, places, True, also=_also(self.possible))
            # Another method and a limit together would fit too many trees by chance.
            is_likely = audit is self.first or (
                len(audit.tree.split_nodes) > 2 and not self.possible
            )
            if not audit.wrong and (program or (is_likely and audit.limits)):
                limited.append(audit)
        # Lines that were skipped, or rows that went another way, would look like an early stop.
        routes_gaps = program and program.encodes and with_gaps(self.pasted.tree.dataset)
        is_trusted = not (self.pasted.doubt or routes_gaps)
        return self._stops_early(limited[0]) if limited and is_trusted else None

    def _stops_early(self, audit: Audit) -> Comparison:
        program, audit.may_stop = self.pasted.program, True
        words = f"Your splits follow {self._maker(audit)}"
        ways = self.possible if audit is self.first else audit.limits
        if audit.method.is_fitted:
            words += f" if a branch needs {audit.method.settings.min_branch:,} rows"
        words += ", but your tree stops early." if audit.early else "."
        if len(audit.tree) == 1:
            words = "Your tree stops early, at its root."
        if program:
            words += " A limit or pruning in the program may be the reason."
        else:
            words += " That is right only if you set a limit or pruned it."
        if ways and not audit.method.is_fitted and (not program or program.is_followed):
            words += f" You would get it {either(ways)}."
        sound = True if program else None  # a library stops only for a reason
        return Comparison(words, _places(self.ours, audit.tree, audit=audit), sound)

    def fitted(self, matches: list[_Match]) -> Comparison | None:
        """A limit or a pruner that the student did not choose here grows exactly this tree."""
        if not matches or self.pasted.doubt:
            return None
        words = "Your tree is right only if you set a limit or pruned it."
        words += f" You would get it {either(self.possible)}."
        return Comparison(words, _places(self.ours, matches[0].tree))

    def unexplained(self) -> Comparison | None:
        if (doubt := _doubt(self.pasted)) is None:
            return None
        self.first.in_doubt, self.first.bugs, self.first.label_bugs = True, [], []
        return Comparison(doubt, _places(self.ours, self.first.tree, audit=self.first))


def _has_wrong_pure_leaf(audit: Audit) -> bool:
    """No rules give a leaf of one class another class, so then none need be tried."""
    leaves = [node for node in audit.wrong if audit.tree.is_leaf(node)]
    is_pure = np.count_nonzero(audit.tree.counts[leaves], axis=1) == 1
    return bool(is_pure.any()) and not with_gaps(audit.tree.dataset)


def _audits(pasted: Pasted, chosen: Settings, progress: Progress) -> Iterator[Audit]:
    """The first, by the likeliest method, goes through the whole tree even if it finds a fault."""
    for at, method in enumerate(methods(pasted, chosen)):
        progress(0.9, "Checking every node")
        with suppress(UserError):  # dropping the rows with missing values may leave none
            audit = audited(pasted.tree, method, whole=at == 0)
            audit.read_as_nan = pasted.read_as_nan
            if not audit.wrong and audit.early and pruners(method.settings):
                _try_pruning(audit, likeliest=at == 0)
            yield audit


def _try_pruning(audit: Audit, likeliest: bool) -> None:
    """Grow the student's splits again, to see whether the method's pruning makes their leaves."""
    tree, splits = audit.tree, audit.tree.split_nodes.tolist()
    if len(splits) > MOST_PICKED or audit.method.encoded:
        return
    unencoded = replace(tree.settings, one_hot=False, positive=None)
    grown = fit(tree.dataset, unencoded, _picks(tree, splits))
    ends = np.array([grown.descend(tree.path(node)) for node in audit.early])
    if same(grown, tree) or (likeliest and (grown.attribute[ends] < 0).all()):
        tree.reason[audit.early] = grown.reason[ends]
        audit.early, audit.limits = [], []


def _picks(tree: Tree, nodes: list[int]) -> Picks:
    return {tree.path(node): Pick.of(tree.split(node)) for node in nodes}


def _matches(
    pasted: Pasted, dataset: Dataset, tries: list[Variant], depth: int, progress: Progress
) -> Iterator[_Match]:
    """`depth` is that of the highest difference from our tree."""
    tree, families, said = pasted.tree, set[tuple[str, bool]](), set[str]()
    for done, variant in enumerate(tries):
        progress(0.9 * done / len(tries), "Trying other rules")
        settings = variant.settings
        family = settings.rule_set.algorithm, settings.prunes
        if variant.words in said or (variant.is_rule_set and families - {family}):
            continue  # the first algorithm to match is explanation enough
        with suppress(UserError):  # these settings cannot take the table
            if not (pasted.any_order or pruners(settings)):
                if not _starts_alike(tree, dataset, settings, depth):
                    continue
                deepest = tree.height + 1  # deeper cannot match
                settings = replace(settings, max_depth=_at_most(settings.max_depth, deepest))
            grown = fit(dataset, settings)
            # Only rows that lack a value go another way under other settings.
            theirs = under(tree, settings) if with_gaps(tree.dataset) else tree
            if same(grown, theirs) or (pasted.any_order and _rules(grown) == _rules(tree)):
                said.add(variant.words)
                families |= {family} if variant.is_rule_set else set()
                yield _Match(variant, replace(grown, settings=variant.settings))


def _starts_alike(tree: Tree, dataset: Dataset, settings: Settings, depth: int) -> bool:
    """Whether the two test the same attributes down to this depth. Most tries end here."""
    top = fit(dataset, replace(settings, max_depth=_at_most(settings.max_depth, depth + 1)))
    return all(each.kind is not Parting.ATTRIBUTE for each in differences(top, tree))


def _at_most(limit: int | None, depth: int) -> int:
    return depth if limit is None else min(limit, depth)


def _rules(tree: Tree) -> set[tuple[frozenset[str], str | None]]:
    """Each leaf's class, with the conditions that no later one implies."""
    conditions: list[dict[Hashable, str]] = [{}]
    for node in range(1, len(tree)):
        bound = tree.split(tree.parent[node]).bound(tree.branch[node])
        conditions.append(conditions[tree.parent[node]] | {bound: tree.condition(node)})
    leaves = np.flatnonzero(tree.attribute < 0).tolist()
    return {(frozenset(conditions[node].values()), tree.class_name(node)) for node in leaves}


def _find_bugs(audit: Audit, pasted: Pasted, kinds: set[Parting]) -> list[str]:
    """Notes those that fit its splits or its leaves. Returns those that give the whole tree."""
    if pasted.program or pasted.tree.picks or audit.method.encoded:
        return []
    tree, exactly = audit.tree, audit.is_clean  # a right tree is not matched to a bug by a tie
    wrong_splits = [node for node in audit.wrong if not tree.is_leaf(node)]
    of_splits, of_stops = list[str](), list[str]()
    if Parting.ATTRIBUTE in kinds and (wrong_splits or exactly):
        of_splits += bugs.split_bugs(tree, exactly)
    if kinds & {Parting.ATTRIBUTE, Parting.STOP} and bugs.shares_one_list(tree, exactly):
        of_stops.append(bugs.SHARED_LIST)
    audit.bugs = of_splits + of_stops or list(bugs.other_criteria(tree) if wrong_splits else ())
    audit.label_bugs = list(bugs.label_bugs(tree))
    if kinds == {Parting.LABEL}:
        return audit.label_bugs
    return [] if wrong_splits != audit.wrong else of_stops if audit.early else of_splits + of_stops


def _also(ways: list[str]) -> str:
    return f"You would also get it {either(ways)}." if ways else ""


def _doubt(pasted: Pasted) -> str | None:
    """Where something that the text does not show may explain the tree, nobody is blamed."""
    tree, program = pasted.tree, pasted.program
    if tree.picks:  # it was grown here, so nothing is hidden
        return None
    rows = float(tree.dataset.class_counts.sum())
    gaps = with_gaps(tree.dataset)
    coded = [
        c.name for c in tree.dataset.attributes if is_numerals(c) and not (c.numeric or c.indicates)
    ]
    if pasted.doubt:
        return (
            "Your tree may have been misread, so it is not judged. If the tree as read is not "
            "yours, write one branch on each line, as in “Wind = Weak: Yes”."
        )
    if program and program.rows and abs(program.rows - rows) > 0.5 + rows / 1000:
        why = (
            f"{program.name} learned from {program.rows:,.0f} rows, and the table has {rows:,.0f}. "
            "Choose a table of only its training rows."
        )
    elif program and not program.is_followed:
        why = f"{program.name} has its own way to choose splits, which ID3 Lab does not have."
    elif program and gaps:
        why = f"{program.name} may treat missing values in a way that ID3 Lab does not have."
    elif program and coded:
        why = (
            f"{program.name} may have read {listed(coded, 3)} as numbers, not as categories. "
            "If so, choose that on the Data page."
        )
    elif program:
        why = (
            f"{program.name} may have had other rows (as after a split into training and test "
            "rows), columns, codes or settings."
        )
    elif any(each.is_code for each in pasted.pairings):
        why = "Its codes were taken to follow sorted order. If yours do not, pair them yourself."
    elif gaps and not any(tree.branch_name(node) == MISSING_TEXT for node in range(1, len(tree))):
        why = "The table has missing values, which your program may fill in some other way."
    else:
        return None
    return f"No setting here gives your tree from this table. {why}"


def _mistaken(ours: Tree, audit: Audit) -> Comparison:
    theirs, node = audit.tree, min(audit.wrong or audit.early or [0])
    places = _places(ours, theirs, audit=audit)
    words = "Your tree has a mistake."
    if not any(node in _nodes_of(each) for each in places):
        # It lies below a difference that is allowed, so our tree must follow theirs there.
        own = theirs.settings
        free = Settings(own.rules, own.criterion, own.missing, min_branch=own.min_branch)
        free = replace(free.unpruned, one_hot=False, min_rows=2)
        following = fit(theirs.dataset, free, _picks(theirs, theirs.lineage(node)[:-1]))
        below = (e for e in differences(following, theirs, True) if node in _nodes_of(e))
        places += [replace(each, audit=audit) for each in islice(below, 1)]
    if set(theirs.lineage(node)[:-1]) & {each.nodes[1] for each in places if not each.extra}:
        words += " Its first difference is allowed, but a later one is not."
    at_fault = (at for at, each in enumerate(places) if node in _nodes_of(each))
    start = min(at_fault, key=lambda at: _is_harmless(places[at], node), default=0)
    return Comparison(words, places, False, start)


def _nodes_of(place: Difference) -> tuple[int, int]:
    return place.nodes[1], place.node_to_show(1)


def _is_harmless(place: Difference, node: int) -> bool:
    """Whether it is only a branch with no rows, beside the fault at this node."""
    if place.extra is None or place.extra == (1, node):
        return False
    return not place.trees[place.extra[0]].counts[place.extra[1]].any()
