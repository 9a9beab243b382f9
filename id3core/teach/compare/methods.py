"""The ways in which a student's tree may rightly have been grown, the likeliest first."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from id3core.data.dataset import Dataset
from id3core.learn.missing import POLICIES
from id3core.learn.settings import Settings
from id3core.learn.tree import Tree
from id3core.teach.compare.read.encoders import (
    as_codes,
    as_dummies,
    is_numerals,
    lost_to_pandas,
    recoded,
)
from id3core.teach.compare.read.pasted import Pasted


@dataclass(frozen=True, eq=False)
class Method:
    settings: Settings
    encoded: Dataset | None = None  # the same rows, in the columns that the program chose from
    encoding: str = ""  # as in "two-way splits on ..."


def with_gaps(dataset: Dataset) -> list[str]:
    """The names of the attributes that some row lacks."""
    return [column.name for column in dataset.attributes if column.has_missing]


def methods(pasted: Pasted, chosen: Settings) -> Iterator[Method]:
    """The first keeps as much of the chosen settings as the tree's kind of split allows."""
    tree, program = pasted.tree, pasted.program
    if program and not Settings(**program.settings).rule_set.categories.groups_values:
        encoded = as_dummies(tree.dataset) if program.two_way else None
        yield Method(Settings(**program.settings), encoded)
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
    yield from (Method(c45.unpruned), Method(c45))


def _two_way(pasted: Pasted, chosen: Settings, missing: str) -> Iterator[Method]:
    tree, program = pasted.tree, pasted.program
    least = [chosen.min_branch]
    if program and len(tree) > 1:  # its minimum for a leaf is at most the smallest that it made
        least.append(int(tree.counts[1:].sum(1).min()))
    encodings = list(_encodings(pasted))
    criteria = ["gini"] if program and program.name == "rpart" else [chosen.criterion]
    criteria += [name for name in ("gain", "gini") if name not in criteria]
    rules = chosen.rules if chosen.rule_set.categories.groups_values else "cart"
    chosen = chosen.changing(rules=rules, missing=missing)
    for rows, criterion, (name, encoded) in product(dict.fromkeys(least), criteria, encodings):
        yield Method(chosen.changing(criterion=criterion, min_branch=rows), encoded, name)


def _encodings(pasted: Pasted) -> Iterator[tuple[str, Dataset | None]]:
    dataset, program = pasted.tree.dataset, pasted.program
    categorical = [column for column in dataset.attributes if not column.numeric]
    if not categorical:
        yield "", None
        return
    if not program or program.name == "rpart":
        yield "subsets of values", None
        if any(map(is_numerals, categorical)):
            numbered = recoded(dataset, lambda c: [as_codes(c) if is_numerals(c) else c])
            yield "subsets of values", numbered
    lost = [False, True] if any(lost_to_pandas(c) is not None for c in categorical) else [False]
    codes = [("the values' codes", recoded(dataset, lambda c, e=e: [as_codes(c, e)])) for e in lost]
    dummies = [
        ("dummy columns" if program else "one value against the rest", encoded)
        for options in product((0, 1), lost)
        if (encoded := as_dummies(dataset, *options))
    ]
    uses_codes = any(e.is_code and e.column != dataset.target.name for e in pasted.pairings)
    yield from codes + dummies if uses_codes else dummies + codes
    numbers = recoded(dataset, lambda column: [])
    on_categories = any(split.subset(0) for split in pasted.tree.splits.distinct)
    if numbers.attributes and not on_categories:
        yield "the numeric columns alone", numbers
