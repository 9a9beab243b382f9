"""Why two trees make different splits of the same rows."""

from dataclasses import dataclass, replace

import numpy as np

from id3core.explain.expansion import Candidate, Expansion
from id3core.formula import apart, rounded
from id3core.learn.measures import CRITERIA, TIE
from id3core.learn.rules import TIE_RULES
from id3core.learn.settings import Settings
from id3core.words import listed


@dataclass(frozen=True)
class Cause:
    title: str
    text: str
    slip: bool = False  # no course does this, whereas courses and settings differ on the rest


def rival(expansion: Expansion, other: Expansion) -> Candidate | None:
    """The split that another tree makes, scored on this node's rows and by its criterion."""
    if other.tree.is_leaf(other.node):
        return None
    split = other.tree.split(other.node)
    candidate = expansion.candidate(split.name)
    if candidate is None or candidate.split is None:
        return candidate
    same = split.on(candidate.attribute, candidate.column)
    return candidate.using(same) if same else candidate


def used_up(name: str) -> Cause:
    return Cause(
        "An attribute used twice",
        f"{name} cannot part these rows, since they agree on it. ID3 takes a categorical "
        "attribute off the list once it has split on it.",
        slip=True,
    )


def tolerance(expansion: Expansion) -> float:
    return max(expansion.selection.tolerance, 1e-9)


def is_two_way(expansion: Expansion) -> bool:
    """Whether its tree parts in two an attribute that ID3 would give more branches."""
    wide = any(len(column.domain) > 2 for column in expansion.tree.dataset.attributes)
    return wide and expansion.tree.settings.rule_set.categories.groups_values


def other_kind(one: Expansion, other: Expansion, places: int) -> Cause:
    text = (
        "ID3 gives an attribute a branch for each value. CART, rpart and scikit-learn part the "
        "values in two, and may use the attribute again, so they rank other splits."
    )
    scores = [
        f"{each.chosen.title} has {each.criterion.score_name} {rounded(each.chosen.score, places)}"
        for each in (one, other)
        if each.chosen
    ]
    return Cause("Another kind of split", f"{text} Here {listed(scores)}.")


def other_split(ours: Expansion, theirs: Expansion, places: int) -> Cause:
    best, other, own = ours.chosen, rival(ours, theirs), theirs.chosen
    assert best is not None
    assert own is not None
    one, two = ours.tree.settings, theirs.tree.settings
    is_tie = other is not None and abs(best.merit - other.merit) <= tolerance(ours)
    if is_two_way(ours) != is_two_way(theirs) and not (is_tie and best.column.numeric):
        return other_kind(ours, theirs, places)
    if other is None or other.split is None:
        return used_up(own.name)
    if is_tie and other.contends:
        rule = TIE_RULES[one.attribute_tie].attribute if best.name != other.name else "the first"
        return Cause(
            "A tie",
            f"{best.title} and {other.title} have the same {ours.criterion.score_name}, "
            f"{rounded(best.score, places)}, so either is right. Here a tie goes to {rule}.",
        )
    if _was_raised(theirs, own) or _was_raised(ours, best):
        text = "C4.5's pruning raised a split from lower down into this node's place."
        return Cause("Pruning", text)
    other_algorithm = one.rule_set.selection is not two.rule_set.selection
    if other_algorithm or not same_criterion(one, two):
        first, second = (f"{e.rule_set.algorithm}: " if other_algorithm else "" for e in (one, two))
        text = f"{first}{_ranking(ours, theirs, places)} {second}{_ranking(theirs, ours, places)}"
        return Cause("Another criterion", text)
    if one.min_branch != two.min_branch:
        least = max(one.min_branch, two.min_branch)
        return Cause(
            "A minimum number of rows",
            f"One tree needs {least:,} rows in a branch, which rules out the other's split.",
        )
    if one.midpoints != two.midpoints:
        return Cause(
            "Other thresholds",
            "One tree tries every midpoint, and the other only those where the class changes.",
        )
    return lower_gain(ours, best, other, places)


def _was_raised(node: Expansion, split: Candidate) -> bool:
    return bool(node.tree.pruning and node.tied) and split.merit < node.best.merit - tolerance(node)


def same_criterion(one: Settings, two: Settings) -> bool:
    """Whether they rank splits alike, as the gain and the remainder do."""
    return (one.measure.total, one.measure.ratio) == (two.measure.total, two.measure.ratio)


def lower_gain(ours: Expansion, best: Candidate, other: Candidate, places: int) -> Cause:
    if other.possible and other.contends:
        top, own = apart(best.score, other.score, places)
        text = f"{other.title} has {ours.criterion.score_name} {own}, but {best.title} has {top}."
    else:
        text = f"{_why_barred(ours, other, places)}, so {best.title} wins."
    return Cause("A lower-gain choice", " ".join([text, *_suspects(ours, other)]), slip=True)


def _why_barred(expansion: Expansion, candidate: Candidate, places: int) -> str:
    if candidate.possible and expansion.average_gain is not None:
        gain, average = apart(candidate.gain, expansion.average_gain, places)
        return f"{candidate.title} has gain {gain}, under the average of {average}"
    return f"{candidate.title} is not allowed, for too few rows in its branches or too little gain"


def _ranking(expansion: Expansion, other: Expansion, places: int) -> str:
    chosen, loser = expansion.chosen, rival(expansion, other)
    assert chosen is not None
    if loser is None or loser.split is None:
        return f"{chosen.title} is the best on offer."
    if not (loser.possible and loser.contends):
        return f"{_why_barred(expansion, loser, places)}, so {chosen.title} wins."
    by = f"By {expansion.criterion.score_name}, {chosen.title}"
    if abs(chosen.merit - loser.merit) <= TIE:
        return f"{by} ties with {loser.title} at {rounded(chosen.score, places)}, and wins the tie."
    if chosen.merit < loser.merit:
        return f"{chosen.title} has the higher gain, which is what chooses among thresholds."
    top, own = apart(chosen.score, loser.score, places)
    return f"{by} ({top}) beats {loser.title} ({own})."


def _suspects(expansion: Expansion, chosen: Candidate) -> list[str]:
    """The common slips that would lead to just this choice."""
    tree, criterion = expansion.tree, expansion.criterion
    offered = [each for each in expansion.candidates if each.possible]
    at_its_best = chosen.merit >= (expansion.candidate(chosen.name) or chosen).merit - TIE
    if len(offered) < 2 or not chosen.possible or not at_its_best:
        return []

    def wins(scores: dict[str, float]) -> bool:
        return scores[chosen.name] >= max(scores.values()) - TIE

    ways = []
    if wins({each.name: -each.merit for each in offered}):
        name = criterion.score_name
        lowest = f"taking the lowest {name} (or the highest remainder)"
        ways.append(f"taking the highest {name}" if criterion.lowest_wins else lowest)
    if expansion.node:
        at_root = {each.name: each.merit for each in Expansion(tree, 0).candidates}
        if wins({each.name: at_root[each.name] for each in offered}):
            ways.append("scoring the whole table in place of this node's rows")
    impurity = criterion.impurity
    for combine, words in ((np.sum, "adding"), (np.mean, "averaging")):
        if wins({c.name: -float(combine(impurity(c.table[c.table.any(1)]))) for c in offered}):
            ways.append(f"{words} the branches without their weights")
    for name, other in CRITERIA.items():
        by_other = replace(tree, settings=replace(tree.settings, criterion=name))
        tied = [] if other.lowest_wins else Expansion(by_other, expansion.node).tied
        if [each.name for each in tied] == [chosen.name]:
            ways.append(f"going by {other.score_name}")
    return [f"You would get {chosen.name} by {', or by '.join(ways)}."] if ways else []
