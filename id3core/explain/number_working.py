"""The arithmetic of a step where the target is a number, with the real values put in."""

import math

import numpy as np

from id3core.explain.expansion import Candidate, Expansion
from id3core.explain.values import Values, branch_values, scored_values
from id3core.explain.working import KEPT_TOGETHER, applied, gain_formula, share
from id3core.formula import (
    MOST_TERMS,
    Formula,
    Fraction,
    Sub,
    Term,
    Word,
    exact,
    places_apart,
    rounded,
    side_text,
    signed,
)
from id3core.learn.measures import total_deviation
from id3core.learn.tree import Reason
from id3core.words import amount

MOST_VALUES = 16  # in a sum that is written out
MOST_SQUARES = 6
MOST_PRODUCTS = 4


def _of_rows(function: str, of: str) -> Term:
    return (Word(function), "(", Word("S"), *([Sub(of)] if of else []), ")")


def bracketed(number: str) -> str:
    return f"({number})" if number.startswith("−") else number


def _times(values: Values, most: int) -> list[str]:
    """What goes before each of the first rows' terms."""
    weights = values.each_weight[:most].tolist()
    return ["" if weight == 1 else f"{amount(weight, 3, commas=False)} × " for weight in weights]


def _rows(values: Values) -> str:
    return amount(values.size, 3, commas=False)


def mean_formula(values: Values, node: Values, places: int, of: str = "") -> Formula:
    """Mean(S) = (46 + 43 + 52 + 44) / 4 = 185/4 = 46.25. `node` sets the decimal places."""
    left, result = _of_rows("Mean", of), node.text(values.mean, places)
    if len(values.numbers) == 1:
        return Formula(left, (), result)
    total = math.fsum(values.numbers * values.each_weight)
    sides: list[tuple[Term, ...]] = [((Fraction(node.text(total, places), _rows(values)),),)]
    if len(values.numbers) <= MOST_VALUES:
        added = zip(_times(values, MOST_VALUES), values.numbers.tolist(), strict=True)
        first, *others = (times + bracketed(exact(number)) for times, number in added)
        terms: list[Term] = [(f"({first}",), *((f"+ {other}",) for other in others)]
        terms[-1] += (f") / {_rows(values)}",)
        sides.insert(0, tuple(terms))
    return Formula(left, tuple(sides), result)


def squared_error_formula(values: Values, node: Values, places: int, of: str = "") -> Formula:
    """SSE(S) = (46 − 46.25)² + (43 − 46.25)² + ... = 48.750"""
    mean, count = bracketed(node.text(values.mean, places)), len(values.numbers)
    shown = count if count <= MOST_SQUARES else 2
    added = zip(_times(values, shown), values.numbers[:shown].tolist(), strict=True)
    terms = signed([(f"{times}({exact(number)} − {mean})²",) for times, number in added], "+")
    if shown < count:
        terms += (("+ …",),)
    result = rounded(values.squared_error, node.square_places(places))
    return Formula(_of_rows("SSE", of), (terms,), result)


def spread_formulas(
    values: Values, expansion: Expansion, places: int, of: str = ""
) -> list[Formula]:
    """Some of a node's rows: their mean, their squared error, and the criterion's spread."""
    node, criterion = Values.at(expansion), expansion.criterion
    mean = mean_formula(values, node, places, of)
    left = _of_rows(criterion.symbol, of)
    result = rounded(float(criterion.impurity(values.summary)), expansion.places(places))
    if len(values.numbers) == 1:
        return [mean, Formula(left, (), result)]
    error = squared_error_formula(values, node, places, of)
    if not criterion.per_row:
        return [mean, error]
    sides: tuple[tuple[Term, ...], ...] = ()  # the variance of one row or less is 0
    if criterion.total is total_deviation:
        sides = ((("√(", Fraction(error.result, _rows(values)), ")"),),)
    elif values.size > 1 + 1e-9:
        sides = (((Fraction(error.result, f"{_rows(values)} − 1"),),),)
    return [mean, error, Formula(left, sides, result)]


def rows_formulas(expansion: Expansion, places: int) -> list[Formula]:
    values = Values.at(expansion)
    return [mean_formula(values, values, places)] if len(values.numbers) > 1 else []


def impurity_formulas(expansion: Expansion, places: int) -> list[Formula]:
    """The step before has calculated the mean."""
    return spread_formulas(Values.at(expansion), expansion, places)[1:]


def branch_formulas(candidate: Candidate, places: int) -> list[Formula]:
    """The mean and the spread of each branch that has rows."""
    formulas = []
    for line, values in branch_values(candidate, MOST_TERMS).items():
        label = candidate.branch_label(line)
        formulas += spread_formulas(values, candidate.expansion, places, label)
    return formulas


def _remainder_formula(candidate: Candidate, name: str, places: int) -> Formula:
    """The weighted average of the branches' spreads or, for a total, their sum."""
    criterion = candidate.expansion.criterion
    weighted: list[Term] = []
    products = []
    for values in branch_values(candidate, MOST_TERMS + 1).values():
        spread = float(criterion.impurity(values.summary))
        weighted.append((share(values.size, candidate.size), f" × {rounded(spread, places)}"))
        products.append(spread * values.size / candidate.size if criterion.per_row else spread)
    terms = signed([(rounded(product, places),) for product in products], "+")
    sides = [signed(weighted, "+")] if criterion.per_row else [terms]
    is_short = criterion.power == 1 and np.count_nonzero(products) <= MOST_PRODUCTS
    if is_short and np.count_nonzero(products) > 1:
        # A line that broke after the first product would seem to end with the result.
        sides.append(((side_text(terms[:KEPT_TOGETHER]),), *terms[KEPT_TOGETHER:]))
    left = applied(name, candidate.title)
    return Formula(left, tuple(sides), rounded(candidate.remainder, places))


def score_formulas(candidate: Candidate, places: int) -> list[Formula]:
    """The remainder and, if the score needs it, how much lower it is than the node's spread."""
    expansion, criterion = candidate.expansion, candidate.expansion.criterion
    shown = expansion.places(places)
    name = "Remainder" if criterion.per_row else "TotalSSE"
    formulas = [_remainder_formula(candidate, name, shown)]
    if candidate.left_out:
        known = spread_formulas(scored_values(candidate), expansion, places, "known")
        formulas = [*known, *formulas]
    if not criterion.lowest_wins:
        return [*formulas, gain_formula(candidate, shown, "SDR")]
    if not candidate.left_out:
        return [_remainder_formula(candidate, "WeightedVar" if criterion.per_row else name, shown)]
    gain = gain_formula(candidate, shown)
    terms = (rounded(expansion.impurity, shown),), (f"− {bracketed(gain.result)}",)
    score = Formula(applied("Score", candidate.title), (terms,), rounded(candidate.score, shown))
    return [*formulas, gain, score]


def decision_formulas(expansion: Expansion, places: int) -> list[Formula]:
    """The coefficient of variation, wherever it was compared with its minimum."""
    decision, least = expansion.decision, expansion.tree.settings.min_cv
    values = Values.at(expansion)
    if decision.reason is not Reason.LOW_VARIATION and not (least and decision.entries):
        return []
    if abs(values.mean) <= values.deviation * 1e-9:  # nothing can be divided by a mean of 0
        return []
    formulas, deviation = [], values.text(values.deviation, places)
    if not decision.entries or expansion.criterion.total is not total_deviation:
        error = squared_error_formula(values, values, places)
        root: Term = ("√(", Fraction(error.result, _rows(values)), ")")
        formulas = [] if decision.entries else [error]
        formulas.append(Formula(_of_rows("SD", ""), ((root,),), deviation))
    percent = 100 * values.deviation / abs(values.mean)
    result = rounded(percent, places_apart([percent, 100 * least], 1))
    quotient: Term = (Fraction(deviation, values.text(abs(values.mean), places)),)
    return [*formulas, Formula(_of_rows("CV", ""), ((quotient,),), f"{result}%")]
