"""Two trees compared as a whole. For a student's: what gives it, or where it first slips."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np

from id3core.data.dataset import MISSING_TEXT, Dataset
from id3core.errors import UserError
from id3core.learn.fit import fit
from id3core.learn.picks import Pick, Picks
from id3core.learn.prune import pruners
from id3core.learn.rules import RULE_SETS, TIE_RULES
from id3core.learn.settings import Settings
from id3core.learn.tree import Reason, Tree
from id3core.progress import Progress, quiet
from id3core.teach.compare.audit import Audit, audited, under
from id3core.teach.compare.causes import cause
from id3core.teach.compare.difference import Difference, differences, first_difference
from id3core.teach.compare.methods import methods, with_gaps
from id3core.teach.compare.read.encoders import is_numerals, lost_to_pandas
from id3core.teach.compare.read.pasted import Pasted
from id3core.teach.compare.split_causes import same_criterion
from id3core.words import counted, listed

MOST_LISTED = 20
MOST_PICKED = 500  # splits, in a tree that is grown again to see where its pruner stops


@dataclass(frozen=True)
class Comparison:
    words: str
    places: list[Difference]  # where the trees part, in order
    sound: bool | None = None  # whether every difference is one of courses or settings, if known
    start: int = 0  # the place to look at first


def compared(tree: Tree, other: Tree) -> Comparison:
    same_rows = len(tree.dataset) == len(other.dataset)
    found = list(islice(differences(tree, other, same_rows), MOST_LISTED + 1))
    if not found:
        return Comparison("The two trees are the same.", [])
    count = counted(min(len(found), MOST_LISTED), "place")
    count = f"more than {count}" if len(found) > MOST_LISTED else count
    return Comparison(f"The trees part in {count}.", found[:MOST_LISTED])


def _places(ours: Tree, theirs: Tree, **known: Any) -> list[Difference]:
    """Where they part, each with what else is known of the second tree."""
    return [replace(each, **known) for each in compared(ours, theirs).places]


def same(tree: Tree, other: Tree) -> bool:
    return next(differences(tree, other, same_rows=True), None) is None


def judged(ours: Tree, pasted: Pasted, dataset: Dataset, progress: Progress = quiet) -> Comparison:
    """`ours` follows the chosen settings, and `dataset` is the table before any encoding."""
    chosen, theirs = ours.settings, under(pasted.tree, ours.settings)
    matches = dict(_rule_sets_giving(pasted, dataset, chosen, progress))
    if same(ours, theirs) or (pasted.any_order and _rules(ours) == _rules(theirs)):
        titles = listed(list(dict.fromkeys([chosen.rule_set.title, *matches])))
        words = f"Your tree is right: the {titles} rules give exactly it."
        if first_difference(ours, theirs) and not pasted.any_order:
            words += " Some tests are written differently, but they part the rows alike."
        return Comparison(words, [], sound=True)
    if matches:
        grown, *alike = matches.values()
        words = f"Your tree is exactly what the {listed(list(matches))} rules give."
        return Comparison(words, _places(ours, grown, alike=tuple(alike)), sound=True)
    first = None
    for method in methods(pasted, chosen):
        progress(0.9, "Checking every node")
        with suppress(UserError):  # dropping the rows with missing values may leave none
            audit = audited(pasted.tree, method)
            first = first or audit
            stops = None if audit.slip is not None else _stops(audit, pasted, audit is first)
            if stops is not None and not (stops and pasted.doubt):  # or lines were only skipped
                places = _places(ours, audit.tree, encoded=method.encoded is not None)
                return Comparison(_allowed(audit, stops, pasted, chosen), places, sound=True)
    for settings, words in [] if pasted.program else _last_resorts(chosen):
        if match := _grown_alike(pasted.tree, dataset, settings):
            return Comparison(words, _places(ours, match), sound=True)
    assert first is not None
    if doubt := _doubt(pasted):
        return Comparison(doubt, _places(ours, first.tree, in_doubt=True))
    return _slipped(ours, first, pasted)


def _rule_sets_giving(
    pasted: Pasted, dataset: Dataset, chosen: Settings, progress: Progress
) -> Iterator[tuple[str, Tree]]:
    """The rule sets that grow exactly this tree, with the tree as each grows it."""
    tries = [chosen.changing(rules=name) for name in RULE_SETS] + [Settings("c45").unpruned]
    tries.sort(key=lambda each: each.rule_set.algorithm != chosen.rule_set.algorithm)
    if pasted.program:  # any other would be a coincidence
        tries = [Settings(**pasted.program.settings)]
    found: list[Settings] = []
    for done, settings in enumerate(tries):
        rules = settings.rule_set
        if found and (rules.algorithm != found[0].rule_set.algorithm or rules is found[0].rule_set):
            continue  # the first algorithm to match is explanation enough
        progress(0.9 * done / len(tries), f"Trying the {rules.title} rules")
        is_unpruned = Settings(settings.rules).prunes and not settings.prunes
        if not pruners(settings) and settings.max_depth is None and not pasted.any_order:
            settings = replace(settings, max_depth=pasted.tree.height + 1)  # deeper cannot match
        if grown := _grown_alike(pasted.tree, dataset, settings, pasted.any_order):
            found.append(settings)
            yield f"unpruned {rules.title}" if is_unpruned else rules.title, grown


def _grown_alike(
    tree: Tree, dataset: Dataset, settings: Settings, any_order: bool = False
) -> Tree | None:
    with suppress(UserError):  # these settings cannot take the table
        grown = fit(dataset, settings)
        # Only rows that lack a value go another way under other settings.
        theirs = under(tree, settings) if with_gaps(tree.dataset) else tree
        if same(grown, theirs) or (any_order and _rules(grown) == _rules(tree)):
            return grown
    return None


def _rules(tree: Tree) -> set[tuple[frozenset[str], str | None]]:
    """Each leaf's class, with the conditions that no later one implies."""
    conditions: list[dict[Hashable, str]] = [{}]
    for node in range(1, len(tree)):
        bound = tree.split(tree.parent[node]).bound(tree.branch[node])
        conditions.append(conditions[tree.parent[node]] | {bound: tree.condition(node)})
    leaves = np.flatnonzero(tree.attribute < 0).tolist()
    return {(frozenset(conditions[node].values()), tree.class_name(node)) for node in leaves}


def _last_resorts(chosen: Settings) -> Iterator[tuple[Settings, str]]:
    """Settings whose trees cannot be checked a node at a time, and so must match exactly."""
    for name, rules in RULE_SETS.items() if chosen.changed else ():
        words = f"Your tree is exactly what the {rules.title} rules give with their usual settings."
        yield Settings(name), words
    # This criterion ties so often that almost any tree would pass if its ties could go any way.
    words = "Your tree is exactly what misclassification error gives as the criterion."
    yield chosen.changing(criterion="error"), words
    # What a pruner does depends on how the ties went in the part that it cut away.
    for name, rule in TIE_RULES.items() if pruners(chosen) else ():
        words = f"Your tree is exactly what these rules give if a tie goes to {rule.attribute}."
        both = chosen.changing(attribute_tie=name, label_tie=name)
        for settings in (chosen.changing(attribute_tie=name), both, both.unpruned):
            yield settings, words


# Sound trees


def _stops(audit: Audit, pasted: Pasted, likeliest: bool) -> str | None:
    """What explains all the leaves that could have been split, or None if nothing does."""
    tree, early, settings = audit.tree, np.array(audit.early, np.intp), audit.method.settings
    if not len(early):
        return ""
    splits, sizes = tree.split_nodes, tree.counts.sum(1)
    # With few splits, another method and a limit together would fit too many trees by chance.
    always_prunes = pasted.program and pasted.program.name != "scikit-learn"
    if len(splits) and not always_prunes and (likeliest or pasted.program or len(splits) > 2):
        if (tree.depth[early] == tree.height).all():
            tree.reason[early] = Reason.MAX_DEPTH
            audit.tree = replace(tree, settings=replace(settings, max_depth=tree.height))
            return f"a maximum depth of {tree.height}"
        least = int(sizes[splits].min())
        if len(early) > 1 and sizes[early].max() < least and not pasted.program:
            tree.reason[early] = Reason.FEW_ROWS
            audit.tree = replace(tree, settings=replace(settings, min_rows=least))
            return f"no split of fewer than {least:,} rows"
    if pasted.program:
        tree.reason[early] = Reason.PRUNED
        return "its own limits or pruning"
    if len(splits) <= MOST_PICKED and not audit.method.encoded:
        unencoded = replace(settings, one_hot=False, positive=None)
        grown = fit(tree.dataset, unencoded, _picks(tree, splits))
        ends = np.array([grown.descend(tree.path(node)) for node in early])
        if same(grown, tree) or (likeliest and (grown.attribute[ends] < 0).all()):
            tree.reason[early] = grown.reason[ends]
            return ""
    return None


def _picks(tree: Tree, nodes: np.ndarray | list[int]) -> Picks:
    return {tree.path(node): Pick.of(tree.split(node)) for node in nodes}


def _allowed(audit: Audit, stops: str, pasted: Pasted, chosen: Settings) -> str:
    settings, encoding = audit.method.settings, audit.method.encoding
    changes = [f"two-way splits on {encoding}"] if encoding else []
    if not same_criterion(settings, chosen):
        changes.append(f"the criterion “{settings.measure.title}”")
    if with_gaps(pasted.tree.dataset) and settings.policy is not chosen.policy:
        changes.append(f"“{settings.policy.title}” for missing values")
    if pasted.program and settings.rules == "cart" and settings.min_branch > 1:
        changes.append("a minimum of rows in a leaf")
    changes += [stops] if stops else []
    maker = pasted.program.name if pasted.program else settings.rule_set.algorithm
    if changes:
        return f"Your tree is right for {maker} with {listed(changes)}."
    if pasted.program:
        return f"Your tree is right for {maker}. It differs only in how ties go."
    words = f"Your tree is a correct {maker} tree. It differs only where courses do, as in ties."
    for name, rule in TIE_RULES.items():
        tied = replace(settings, attribute_tie=name, one_hot=False, positive=None)
        if _grown_alike(audit.tree, audit.tree.dataset, tied):
            return f"{words} It is exactly the tree in which a tie goes to {rule.attribute}."
    return words


# Other trees


def _doubt(pasted: Pasted) -> str | None:
    """Where something that the text does not show may explain the tree, nobody is blamed."""
    tree, program = pasted.tree, pasted.program
    if tree.picks:  # it was grown here, so nothing is hidden
        return None
    rows = float(tree.dataset.class_counts.sum())
    gaps = with_gaps(tree.dataset)
    coded = [c.name for c in tree.dataset.attributes if not c.numeric and is_numerals(c)]
    if pasted.doubt:
        return (
            f"Your tree may have been misread, so it is not judged. {pasted.doubt} If the tree as "
            "read is not yours, write one branch a line, as in “Wind = Weak: Yes”."
        )
    if program and program.rows and abs(program.rows - rows) > 0.5 + rows / 1000:
        why = (
            f"{program.name} learned from {program.rows:,.0f} rows, and the table has {rows:,.0f}. "
            "Choose a table of just its training rows."
        )
    elif program and gaps:
        why = f"{program.name} has its own way with missing values, which is not followed here."
    elif program and coded:
        why = (
            f"{program.name} may have read {listed(coded, 3)} as numbers, not as categories. "
            "If so, choose that on the Data page."
        )
    elif program:
        why = (
            f"{program.name} makes no slips, so it had other rows (as after a split into training "
            "and test rows), columns, codes or settings."
        )
    elif any(each.is_code for each in pasted.pairings):
        why = "Its codes were taken to follow sorted order. If yours do not, pair them yourself."
    elif gaps and not any(tree.branch_name(node) == MISSING_TEXT for node in range(1, len(tree))):
        why = "The table has missing values, which your program may fill in some other way."
    else:
        return None
    return f"No setting here gives your tree from this table. {why}"


def _slipped(ours: Tree, audit: Audit, pasted: Pasted) -> Comparison:
    theirs, node = audit.tree, audit.early[0] if audit.slip is None else audit.slip
    places = _places(ours, theirs)
    start = next((at for at, each in enumerate(places) if each.nodes[1] == node), None)
    same_settings = ours.settings == theirs.settings
    if start is None and same_settings and ours.find(theirs.path(node)) is not None:
        # Our tree has this split too, though it is not the best here: pruning raised it.
        start = next((at for at, each in enumerate(places) if cause(each).slip), 0)
    elif start is None or not same_settings:
        # The slip lies below a difference that is allowed, so our tree must follow theirs there.
        free = Settings(theirs.settings.rules, theirs.settings.criterion, theirs.settings.missing)
        free = replace(free.unpruned, min_branch=theirs.settings.min_branch)
        following = fit(theirs.dataset, free, _picks(theirs, theirs.lineage(node)[:-1]))
        slips = [each for each in differences(following, theirs, True) if each.nodes[1] == node]
        places = [each for each in places if each.nodes[1] != node] + slips[:1]
        start = len(places) - 1
    words = "No rule set gives your tree."
    if set(theirs.lineage(node)[:-1]) & {each.nodes[1] for each in places}:
        words += " Its first difference is allowed, but a later one is a slip."
    return Comparison(words, [_with_trap(each, pasted) for each in places], False, max(start, 0))


def _with_trap(place: Difference, pasted: Pasted) -> Difference:
    """Marks a place that the student's program reached by a value that pandas had lost."""
    theirs = place.trees[1]
    for node in theirs.lineage(place.nodes[1])[1:]:
        above = theirs.parent[node]
        is_lost = theirs.branch[node] == lost_to_pandas(theirs.column(above))
        if is_lost and theirs.attribute[above] in pasted.read_as_nan:
            return replace(place, lost_value=theirs.branch_name(node))
    return place
