"""A tree with exactly one changed rule or one bug: Compare names that cause or none, never another.

The trees come from the plain recursive program below, which shares no code with id3core. Some trees
follow from several causes. Compare must then name the true one among them.
"""

import json
import random
import re
from collections import Counter

from id3core.errors import UserError
from id3core.learn.fit import fit
from id3core.teach.compare.causes import cause
from id3core.teach.compare.read.pasted import read_tree
from id3core.teach.compare.verdict import judged
from tests.plain_id3 import entropy, score
from tests.tables import dataset_of
from tests.teach.compare.awkward import awkward_table
from tests.teach.compare.read import layouts

# How Compare names each cause.
RULES = {
    "gain ratio": "criterion “Gain ratio”|by gain ratio",
    "gini": "criterion “Gini”|by Gini",
    "error": "Misclassification|by error drop",
    "rightmost": "A tie|tie goes to the rightmost",
    "last class": "A leaf-label rule|class seen last",
    "first row": "first row",
    "zero gain": "zero-gain rule",
    "no empty branch": "An empty branch",
    "commonest value": "Most common value",
    "drop rows": "Drop the row",
    "depth": "maximum depth",
    "rows": "rows for a split",
    "gain": "minimum gain",
    "branch": "rows in a branch",
}
BUGS = {
    "lowest": "taking the lowest",
    "first column": "first column",
    "whole table": "scoring the whole table",
    "sum": "adding the branches",
    "mean": "averaging the branches",
    "shared list": "sharing one list",
    "table's majority": "majority of the whole table",
    "wrong leaf": "A wrong leaf",
    "lost branch": "A branch left out",
}
CAUSES = RULES | BUGS


def grown(header, rows, change=None):
    """Mitchell's ID3 with one change, as a class or (attribute, {value: tree})."""
    *domains, classes = (list(dict.fromkeys(cells)) for cells in zip(*rows, strict=True))
    domains = [[value for value in values if value is not None] for values in domains]
    table = [row for row in rows if None not in row] if change == "drop rows" else rows
    once = [change]  # for a mistake that is made at one node

    def majority(rows):
        order = classes[::-1] if change == "last class" else classes
        return max(order, key=[row[-1] for row in rows].count)

    def parts(rows, column):
        groups = {value: [row for row in rows if row[column] == value] for value in domains[column]}
        if blank := [row for row in rows if row[column] is None]:
            is_joined = change == "commonest value"
            (max(groups.values(), key=len) if is_joined else groups.setdefault("?", [])).extend(
                blank
            )
        return groups

    def merit(rows, column):
        groups = parts(table if change == "whole table" else rows, column).values()
        entropies = [entropy([row[-1] for row in group]) for group in groups if group]
        criteria = {"gain ratio": "gain_ratio", "gini": "gini", "error": "error"}
        return {
            "lowest": -score(groups),
            "first column": 0,
            "sum": -sum(entropies),
            "mean": -sum(entropies) / len(entropies),
        }.get(change, score(groups, criteria.get(change, "gain")))

    def id3(rows, columns, depth):
        if len({row[-1] for row in rows}) == 1:
            if once == ["wrong leaf"] and once.pop():
                return next(name for name in classes if name != rows[0][-1])
            return rows[0][-1]
        leaf = rows[0][-1] if change == "first row" else majority(rows)
        allowed = columns[::-1] if change == "rightmost" else columns
        if change == "branch":
            allowed = [c for c in columns if sum(len(g) >= 3 for g in parts(rows, c).values()) > 1]
        if not allowed or (change, depth) == ("depth", 2) or (change == "rows" and len(rows) < 5):
            return leaf
        top = max(merit(rows, column) for column in allowed)
        if top < {"zero gain": 1e-9, "gain": 0.3}.get(change, -99):
            return leaf
        best = next(column for column in allowed if merit(rows, column) > top - 1e-12)
        left = columns if change == "shared list" else columns.copy()
        left.remove(best)
        below = {}
        for value, part in parts(rows, best).items():
            may_be_lost = part and depth and len(below) > 1 and value != "?"
            if may_be_lost and once == ["lost branch"] and once.pop():
                continue
            if part:
                below[value] = id3(part, left, depth + 1)
            elif change != "no empty branch":
                below[value] = majority(table if change == "table's majority" else rows)
        return header[best], below

    return id3(table, list(range(len(domains))), 0)


def as_dictionary(tree):
    if isinstance(tree, str):
        return tree
    return {tree[0]: {value: as_dictionary(below) for value, below in tree[1].items()}}


def printed(tree, chance):
    if isinstance(tree, str):
        return repr(tree)
    forms = [repr(as_dictionary(tree)), f"Tree:\n{json.dumps(as_dictionary(tree), indent=2)}"]
    return chance.choice([*forms, layouts.branch_a_line(tree, layouts.Style(chance))])


def outcome(change, seed):
    """ "named", "none", or None if the change makes no difference on this table."""
    header, rows = awkward_table(
        seed, blanks=change in ("commonest value", "drop rows") or seed % 5 == 0
    )
    theirs = grown(header, rows, change)
    if theirs == grown(header, rows):
        return None
    data, text = dataset_of(header, rows), printed(theirs, random.Random(seed))
    ours = fit(data)
    try:
        verdict = judged(ours, read_tree(text, data, ours.settings), data)
    except UserError:
        return "none"
    causes = [cause(place) for place in verdict.places]
    said = " ".join(
        [verdict.words, verdict.also, *(f"{each.title}. {each.text}" for each in causes)]
    )
    context = change, seed, said, text
    if change in RULES:
        assert verdict.sound is not False, context
        assert not any(each.slip for each in causes), context
    if re.search(CAUSES[change], said):
        return "named"
    assert not verdict.sound, context
    assert not re.search("|".join(CAUSES.values()), said), context
    return "none"


def outcomes(seeds):
    return {change: Counter(outcome(change, seed) for seed in seeds) for change in CAUSES}


def test_the_one_cause_is_named_or_none_is():
    total = sum(outcomes(range(4)).values(), Counter())
    assert total["named"] >= 0.9 * (total["named"] + total["none"]) >= 50


if __name__ == "__main__":  # python -m tests.teach.compare.test_one_cause
    for change, counts in outcomes(range(100, 150)).items():
        print(f"{change:18} {counts['named']:4} named of {counts['named'] + counts['none']}")
