"""The ways in which a student's tree may rightly have been grown, the likeliest first."""

from collections.abc import Collection, Iterator
from itertools import product
from typing import NamedTuple

from id3core.data.dataset import Dataset
from id3core.learn.measures import CRITERIA
from id3core.learn.missing import POLICIES
from id3core.learn.options import PRUNING_METHODS
from id3core.learn.prune import needs_validation, pruners
from id3core.learn.rules import RULE_SETS, TIE_RULES
from id3core.learn.settings import Settings
from id3core.learn.tree import Tree
from id3core.teach.compare.audit import Method
from id3core.teach.compare.difference import Parting
from id3core.teach.compare.read.encoders import (
    as_codes,
    as_dummies,
    is_numerals,
    lost_to_pandas,
    recoded,
    without_one_hot,
)
from id3core.teach.compare.read.pasted import Pasted

MOST_FITTED = 5  # rows in a branch; a larger minimum would fit a wrong split by chance


class Variant(NamedTuple):
    """Other settings, which may grow exactly the student's tree."""

    settings: Settings
    words: str  # a rule set's title, or else such as "with the criterion ..."
    is_rule_set: bool = False
    is_fitted: bool = False  # a limit or pruning that the student never said that they used


def with_gaps(dataset: Dataset) -> list[str]:
    """The names of the attributes that some row lacks."""
    return [column.name for column in dataset.attributes if column.has_missing]


def variants(pasted: Pasted, chosen: Settings, kinds: Collection[Parting]) -> list[Variant]:
    """Each single change that could make differences of these kinds, then each rule set."""
    if program := pasted.program:  # any other would be a coincidence
        settings = Settings(**program.settings)
        return [Variant(settings, _title(settings), True)] if program.is_followed else []
    found = [] if pasted.tree.picks else list(_single_changes(pasted.tree, chosen, kinds))
    tries = [Settings(name) for name in RULE_SETS] + [Settings("c45").unpruned]
    tries += [chosen.changing(rules=name) for name in RULE_SETS if chosen.changed]
    tries.sort(key=lambda e: (e.rule_set.algorithm != chosen.rule_set.algorithm, e.prunes))
    for settings in dict.fromkeys(tries):
        # Pruning leaves one leaf of so many tables that a match would say nothing.
        if settings != chosen and (len(pasted.tree) > 1 or not pruners(settings)):
            found.append(Variant(settings, _title(settings), is_rule_set=True))
    return found


def _title(settings: Settings) -> str:
    is_unpruned = Settings(settings.rules).prunes and not settings.prunes
    return f"{'unpruned ' * is_unpruned}{settings.rule_set.title}"


def _single_changes(tree: Tree, chosen: Settings, kinds: Collection[Parting]) -> Iterator[Variant]:
    tries: list[tuple[dict[str, str], str]] = [({"prune": "none"}, "with no pruning")]
    if set(kinds) - {Parting.LABEL, Parting.BRANCH} or pruners(chosen):
        for name, rule in TIE_RULES.items():
            tries.append(({"attribute_tie": name}, words := f"if a tie goes to {rule.attribute}"))
            if pruners(chosen):  # what is cut depends on how the ties went in that part
                both = {"attribute_tie": name, "label_tie": name}
                tries += [(both, words), (both | {"prune": "none"}, f"with no pruning, {words}")]
        for name, each in CRITERIA.items():
            if not each.lowest_wins and not _ranks_alike(chosen.changing(criterion=name), chosen):
                tries.append(({"criterion": name}, f"with the criterion “{each.title}”"))
    for name, rule in TIE_RULES.items() if Parting.LABEL in kinds else ():
        tries.append(({"label_tie": name}, f"if a tied vote goes to {rule.label}"))
    for name, policy in POLICIES.items() if with_gaps(tree.dataset) else ():
        tries.append(({"missing": name}, f"with “{policy.title}” for missing values"))
    for change, words in tries:
        if (settings := chosen.changing(**change)) != chosen:
            yield Variant(settings, words)
    if 1 < (rows := min(_smallest_branch(tree), MOST_FITTED)) != chosen.min_branch:
        words = f"with a minimum of {rows} rows in a branch"
        yield Variant(chosen.changing(min_branch=rows), words, is_fitted=True)
    for name in PRUNING_METHODS if Parting.STOP in kinds and len(tree) > 1 else ():
        settings = chosen.changing(prune=name)
        is_random = needs_validation(settings) and not tree.dataset.validation
        if settings.prunes and name != chosen.prune and not is_random:
            yield Variant(settings, "with pruning", is_fitted=True)


def _smallest_branch(tree: Tree) -> int:
    """The most rows that two branches of every split have."""
    sizes = tree.counts.sum(1).tolist()
    branches = ([0, 0, *(sizes[child] for child in tree.children(n))] for n in tree.split_nodes)
    return int(min((sorted(each)[-2] for each in branches), default=0))


def _ranks_alike(one: Settings, two: Settings) -> bool:
    """As the gain and the remainder do."""
    return (one.measure.total, one.measure.ratio) == (two.measure.total, two.measure.ratio)


def changes(method: Method, chosen: Settings, pasted: Pasted) -> list[str]:
    """How a method differs from the chosen settings, or from its program's defaults."""
    settings = method.settings
    usual = Settings(**pasted.program.settings) if pasted.program else chosen
    if settings.rule_set.algorithm != usual.rule_set.algorithm:
        usual = Settings(settings.rules, missing=usual.missing)
    found = [f"two-way splits on {method.encoding}"] if method.encoding else []
    if settings.one_hot and not usual.one_hot:
        found.append("one-hot encoding")
    if not _ranks_alike(settings, usual):
        found.append(f"the criterion “{settings.measure.title}”")
    if with_gaps(pasted.tree.dataset) and settings.policy is not usual.policy:
        found.append(f"“{settings.policy.title}” for missing values")
    if settings.rule_set.mixed_leaf != usual.rule_set.mixed_leaf:
        found.append(f"the leaf classes of the {settings.rule_set.title} rules")
    if settings.min_branch < usual.min_branch and not method.is_fitted:
        found.append("no minimum for a branch")
    return found


def methods(pasted: Pasted, chosen: Settings) -> Iterator[Method]:
    """The first keeps as much of the chosen settings as the tree's kind of split allows."""
    tree, program = pasted.tree, pasted.program
    if program:
        chosen = Settings(**program.settings)
    chosen = chosen.changing(one_hot=tree.settings.one_hot)
    if program and not chosen.rule_set.categories.groups_values:
        yield Method(chosen, as_dummies(tree.dataset) if program.two_way else None)
        return
    policies = [tree.settings.missing]
    if with_gaps(tree.dataset) and not program:
        policies += [n for n, way in POLICIES.items() if not (way.drops_rows and pasted.two_way)]
    for missing in dict.fromkeys(policies):
        if pasted.two_way:
            yield from _two_way(pasted, chosen, missing)
        else:
            yield from _many_way(tree, chosen.changing(missing=missing))


def _many_way(tree: Tree, chosen: Settings) -> Iterator[Method]:
    has_wide_split = any(split.branches > 2 for split in tree.splits.distinct)
    if not chosen.rule_set.categories.groups_values or not has_wide_split:
        yield Method(chosen)
    plain = chosen.changing(rules="textbook", missing=chosen.missing, min_branch=0)
    for criterion in ("gain", "gain_ratio", "gini"):
        yield Method(plain.changing(criterion=criterion))
    yield Method(plain.changing(rules="r", criterion="gain"))
    c45 = Settings("c45", missing=chosen.missing)
    if len(tree) > 1:
        yield from (Method(c45.unpruned), Method(c45))


def _two_way(pasted: Pasted, chosen: Settings, missing: str) -> Iterator[Method]:
    tree, least = pasted.tree, [chosen.min_branch, 0]
    if pasted.program and len(tree) > 1:  # its minimum is at most the smallest leaf that it made
        least.append(int(tree.counts[1:].sum(1).min()))
    encodings = list(_encodings(pasted))
    rules = chosen.rules if chosen.rule_set.categories.groups_values else "cart"
    criteria = dict.fromkeys([chosen.criterion, "gain", "gini"])
    for rows, criterion, (name, encoded) in product(dict.fromkeys(least), criteria, encodings):
        settings = chosen.changing(
            rules=rules, missing=missing, criterion=criterion, min_branch=rows
        )
        yield Method(settings, encoded, name, is_fitted=rows not in least[:2])


def _encodings(pasted: Pasted) -> Iterator[tuple[str, Dataset | None]]:
    dataset, program = without_one_hot(pasted.tree.dataset), pasted.program
    categorical = [column for column in dataset.attributes if not column.numeric]
    if not categorical:
        yield "", None
        return
    if not (program and program.encodes):
        yield "subsets of values", None
        if any(map(is_numerals, categorical)):
            numbered = recoded(dataset, lambda c: [as_codes(c) if is_numerals(c) else c])
            yield "subsets of values", numbered
    if program and not program.encodes:
        return
    lost = [False, True] if any(lost_to_pandas(c) is not None for c in categorical) else [False]
    codes = [("the values' codes", recoded(dataset, lambda c, e=e: [as_codes(c, e)])) for e in lost]
    dummies = [
        ("dummy columns" if program else "one value against the rest", encoded)
        for options in product((0, 1), lost, {False, any(map(is_numerals, categorical))})
        if (encoded := as_dummies(dataset, *options))
    ]
    uses_codes = any(e.is_code and e.column != dataset.target.name for e in pasted.pairings)
    yield from codes + dummies if uses_codes else dummies + codes
    numbers = recoded(dataset, lambda column: [])
    on_categories = any(split.subset(0) for split in pasted.tree.splits.distinct)
    if numbers.attributes and not on_categories:
        yield "the numeric columns alone", numbers
