"""The sentence, arithmetic and notes of a growth decision, each written from its record alone."""

from id3core.explain.decision import Average, Decision, LeafWords, Refusal, ScoreEntry, Standing
from id3core.formula import (
    MOST_TERMS,
    PLACES,
    Formula,
    Word,
    apart,
    equation,
    places_apart,
    places_for,
    plain,
    rounded,
    signed,
)
from id3core.learn.selection import Obstacle
from id3core.learn.tree import Reason
from id3core.words import agreeing, amount, capitalised, counted, listed

MOST_NAMES = 5
_STANDINGS = {
    Standing.BEST: "best",
    Standing.WINS_TIE: "wins tie",
    Standing.LOSES_TIE: "tie",
    Standing.WORSE: "",
    Standing.BELOW_AVERAGE: "gain below average",
    Standing.NO_AVERAGE: "too many values",
    Standing.NOT_TRIED: "it chooses another split of that attribute",
}
_OBSTACLES = {
    Obstacle.NO_VALUES: "no values",
    Obstacle.ONE_VALUE: "only one value",
    Obstacle.SMALL_BRANCHES: "branches too small",
    Obstacle.CLOSE_VALUES: "values too close",
    Obstacle.SAME_CLASS: "class does not change",
    Obstacle.COST: "no gain after its cost",
    Obstacle.NO_GAIN: "no gain",
}


def leaf_sentence(decision: Decision, leaf: LeafWords, places: int = PLACES) -> str:
    """Why a node is the leaf that it is."""
    if decision.reason is Reason.PURE:
        return leaf.pure
    if decision.reason is Reason.EMPTY:
        return f"No row here has {decision.empty_branch}, so the leaf {leaf.empty}."
    why = _why_a_leaf(decision, leaf, places_for(decision.unit, places))
    return f"{why}, so this is a leaf with {leaf.prediction}."


def _why_a_leaf(decision: Decision, leaf: LeafWords, places: int) -> str:
    compared = decision.compared or 0
    best, limit, gain_name = decision.best, decision.limit or 0, decision.criterion.gain_name
    match decision.reason:
        case Reason.NO_ATTRIBUTES if decision.entries:
            return f"{leaf.mixed}, but no attribute can separate them{_each(decision)}"
        case Reason.NO_ATTRIBUTES:
            return f"{leaf.mixed}, but no attribute is left"
        case Reason.MAX_DEPTH:
            return f"This node is at the maximum depth, {amount(limit)}"
        case Reason.FEW_ROWS:
            rows = amount(decision.rows, places_apart([decision.rows, limit], 2))
            return f"A split needs {counted(limit, 'row')} and this node has {rows}"
        case Reason.ALMOST_PURE:
            shown = places_apart([0, compared, limit], 2)
            minority, least = rounded(compared, shown), rounded(limit, shown)
            return f"Only {minority} of a row {leaf.outside}. A split needs at least {least}"
        case Reason.LOW_VARIATION:
            percent = apart(100 * compared, 100 * limit, 1)[0]
            return (
                f"The coefficient of variation, {percent}%, is less than the minimum of "
                f"{plain(100 * limit)}%"
            )
        case Reason.EQUAL_ROWS:
            return f"{leaf.mixed}, but no attribute has two different values in these rows"
        case Reason.NONE_ALLOWED if decision.candidates:
            return (
                f"{decision.algorithm} compares each gain with the average gain, but every "
                "candidate has too many values to be counted in it. There is no average"
            )
        case Reason.NONE_ALLOWED:
            return f"{_blocked(decision, places)}No attribute has a split that these rules allow"
        case Reason.ZERO_GAIN if blocked := _blocked(decision, places):
            return f"{blocked}No allowed split has any gain"
        case Reason.ZERO_GAIN:
            return (
                f"No {_subject(decision)} has any gain. Textbook ID3 would split anyway, but these "
                "rules stop"
            )
        case Reason.LOW_GAIN if best:
            gain = apart(_merit(decision, best), limit, places)[0]
            start = capitalised(f"{_among(decision, places)}the best {gain_name}")
            return f"{start}, {gain}, is less than the minimum of {plain(limit)}"
        case Reason.COLLAPSED if split := decision.picked or best:
            whose = "Your split" if decision.picked else "The split"
            return (
                f"{whose} on {split.name} would have an empty branch ({decision.empty_branch}). "
                "Textbook ID3 keeps such a split, but these rules do not"
            )
        case Reason.STOPPED_EARLY:
            return "The split here does not improve the result on the validation rows"
        case Reason.PRUNED:
            return "The split here was pruned"
    if decision.by_rules is not Reason.SPLIT or best is None:
        return f"You chose to stop here, as {decision.algorithm} does"
    score = f"{decision.criterion.score_name} {rounded(best.score, places)}"
    return f"{decision.algorithm} would split on {best.title} ({score}). You chose to stop here"


def _merit(decision: Decision, entry: ScoreEntry) -> float:
    """What the minimum gain is compared with."""
    return entry.gain if decision.criterion.lowest_wins else entry.score


def _subject(decision: Decision) -> str:
    """A claim about every attribute must hold for those that were refused too."""
    return "attribute" if len(decision.candidates) == len(decision.entries) else "candidate"


def _each(decision: Decision) -> str:
    """Why each of the attributes that are left is of no use, in brackets."""
    names: dict[str, list[str]] = {}
    for entry in decision.entries:
        names.setdefault(_remark(entry), []).append(entry.name)
    return f" ({'; '.join(f'{listed(each, MOST_NAMES)}: {why}' for why, each in names.items())})"


def _blocked(decision: Decision, places: int) -> str:
    """A sentence about the split that would be made, if its branches were large enough."""
    small = [
        (entry, entry.refusal)
        for entry in decision.entries
        if entry.refusal and Obstacle.SMALL_BRANCHES in entry.refusal.obstacles
    ]
    if not small:
        return ""
    entry, refusal = max(small, key=lambda each: each[0].gain)
    if entry.gain <= 0:
        return f"A split on {entry.name} cannot give {two_branches(refusal)}. "
    gain = apart(entry.gain, 0, places)[0]
    return f"{entry.title} has a gain of {gain}, but it does not give {two_branches(refusal)}. "


def two_branches(refusal: Refusal) -> str:
    return f"two branches of at least {counted(refusal.least_rows, 'row')}"


def _among(decision: Decision, places: int) -> str:
    """Starts a sentence whose "best" is not the best of all the attributes."""
    if len(decision.competing) < len(decision.candidates):
        return f"Of the candidates with {_at_least_average(decision, places)}, "
    best = decision.competing[0]
    sign = -1 if decision.criterion.lowest_wins else 1
    refused = (entry for entry in decision.entries if entry.refusal and entry.gain > 0)
    if any(sign * entry.score >= sign * best.score for entry in refused):
        return "Of the allowed splits, "
    return ""


def _at_least_average(decision: Decision, places: int) -> str:
    average = decision.average
    assert average is not None and average.value is not None
    value = rounded(average.value, shown_places(decision, places))
    margin = f", minus {plain(average.margin)}" if _just_below_average(decision) else ""
    return f"at least the average gain ({value}{margin})"


def _just_below_average(decision: Decision) -> list[ScoreEntry]:
    """Those that compete only because of the margin."""
    value = decision.average.value if decision.average else None
    return [entry for entry in decision.competing if value and entry.gain < value - 1e-9]


def shown_places(decision: Decision, places: int) -> int:
    """Enough places to show that the best score is the best, and which gains are below average."""
    places = places_for(decision.unit, places)
    value = decision.average.value if decision.average else None
    below = [each.gain for each in decision.entries if each.standing is Standing.BELOW_AVERAGE]
    if value is not None and below:
        places = places_apart([value, max(below)], places)
    worse = [each.score for each in decision.entries if each.standing is Standing.WORSE]
    if decision.best and worse:
        places = places_apart([decision.best.score, worse[0]], places)
    return places


def split_sentence(decision: Decision, places: int = PLACES) -> str:
    """Why this split, of all those that could be made."""
    if decision.picked:
        return _own_split(decision, decision.picked, places_for(decision.unit, places))
    best, *others = decision.competing
    criterion, places = decision.criterion, shown_places(decision, places)
    name, top = criterion.score_name, rounded(best.score, places)
    alone = len(decision.candidates) == 1
    if not _merit(decision, best) and all(other.tied for other in others):
        which = "the only one" if alone else decision.tie_goes_to
        return (
            f"No {_subject(decision)} has any gain, but these rules split anyway, on {which}: "
            f"{best.title}."
        )
    if alone:
        return f"{best.title} is the only candidate ({name} {top}), so we split on it."
    if not others:
        average = _at_least_average(decision, places)
        return f"Only {best.title} has {average}, so we split on it."
    among = _among(decision, places)
    if best.standing is Standing.WINS_TIE:
        names = listed([entry.name for entry in decision.entries if entry.tied], MOST_NAMES)
        return (
            f"{among}{names} tie at {top}; a tie goes to {decision.tie_goes_to}, so we split on "
            f"{best.title}."
        )
    second = f"{rounded(others[0].score, places)} for {others[0].name}"
    return (
        f"{among}{best.title} has the {criterion.best} {name} ({top}, against {second}), so we "
        "split on it."
    )


def _own_split(decision: Decision, picked: ScoreEntry, places: int) -> str:
    best, algorithm, name = decision.best, decision.algorithm, decision.criterion.score_name
    start, own = f"You chose {picked.title}", rounded(picked.score, places)
    if decision.by_rules is not Reason.SPLIT or best is None:
        return f"{start} ({name} {own}), where {algorithm} would make a leaf."
    if picked == best:
        return f"{start} ({name} {own}), as {algorithm} does."
    if picked.tied:
        return f"{start} ({name} {own}), which ties with {algorithm}'s {best.title}."
    own, top = apart(picked.score, best.score, places)
    start = f"{start} ({own}) over {algorithm}'s {best.title} ({top})"
    if picked.standing is Standing.WORSE:
        better = "lower" if decision.criterion.lowest_wins else "higher"
        return f"{start}, whose {name} is {better}."
    return f"{start}. {algorithm} does not consider your split: {_remark(picked)}."


def verdict(decision: Decision, entry: ScoreEntry) -> str:
    """A few words for a table: what became of this split, or nothing if it simply lost."""
    if entry == decision.picked:
        return "your pick"
    if entry.standing is Standing.WINS_TIE and decision.reason is not Reason.SPLIT:
        return "tie"
    return _remark(entry)


def _remark(entry: ScoreEntry) -> str:
    if entry.refusal:
        return " or ".join(_OBSTACLES[each] for each in entry.refusal.obstacles)
    return _STANDINGS[entry.standing]


def obstacle_words(refusal: Refusal) -> str:
    """Why a threshold or a pair of subsets is not tried."""
    words = {
        Obstacle.SMALL_BRANCHES: f"a branch has fewer than {counted(refusal.least_rows, 'row')}",
        Obstacle.CLOSE_VALUES: f"the values differ by {plain(refusal.closest_values)} or less",
        Obstacle.SAME_CLASS: "the class does not change",
    }
    return " or ".join(words.get(each, _OBSTACLES[each]) for each in refusal.obstacles)


def formulas(decision: Decision, places: int = PLACES) -> list[Formula]:
    """The numbers that the decision compared, where no earlier step has calculated them."""
    found, best, average = [], decision.best, decision.average
    places = places_for(decision.unit, places)
    if average and average.value is not None and len(decision.candidates) > 1:
        shown = shown_places(decision, places)
        gains = [(rounded(gain, shown),) for gain in average.gains.values()]
        opening, closing = "()" if len(gains) > 1 else ("", "")
        terms = list(signed(gains[: MOST_TERMS + 1], "+", opening))
        terms[-1] += (f"{closing} / {len(gains)}",)
        left = (Word("Average gain"),)
        found.append(Formula(left, (tuple(terms),), rounded(average.value, shown)))
    if decision.reason is Reason.LOW_GAIN and decision.criterion.lowest_wins and best:
        shown = places_apart([best.gain, decision.limit or 0], places)
        side = (rounded(decision.impurity, shown),), (f"− {rounded(best.score, shown)}",)
        found.append(Formula((Word("Best gain"),), (side,), rounded(best.gain, shown)))
    return found


def notes(decision: Decision) -> list[str]:
    """The rules that left something out of the comparison, or let something in."""
    found = []
    average = decision.average
    if average and average.many_valued:
        found.append(_many_values(average))
    if average and (close := _just_below_average(decision)):
        names = listed([entry.name for entry in close], MOST_NAMES)
        found.append(
            f"A gain may be up to {plain(average.margin)} below the average, so {names} "
            f"still {agreeing(len(close), 'competes', 'compete')}."
        )
    if decision.least_variation and decision.entries:
        found.append(
            "CV, the coefficient of variation, is SD ÷ mean. These rules stop where it is less "
            f"than {plain(100 * decision.least_variation)}%."
        )
    if decision.entries and (used := decision.used_above):
        found.append(
            f"{listed(used, MOST_NAMES)} {agreeing(len(used), 'is', 'are')} already used above "
            "this node."
        )
    return found


def _many_values(average: Average) -> str:
    names = [f"{name} ({counted(n, 'value')})" for name, n in average.many_valued.items()]
    share, rows = plain(average.many_share), average.table_rows
    limit = equation(f"{share} × {amount(rows)}", amount(average.many_share * rows, 3))
    competes = " Such an attribute can still be chosen." if average.value is not None else ""
    return (
        f"The average leaves out {listed(names, MOST_NAMES)}, because it counts no attribute with "
        f"many values. “Many” is at least {share} × the table's rows: {limit}.{competes}"
    )
