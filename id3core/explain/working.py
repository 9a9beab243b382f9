"""The arithmetic of a step, with the real counts put in."""

from dataclasses import replace

import numpy as np

from id3core.data.dataset import Array
from id3core.explain.expansion import Candidate
from id3core.formula import (
    LOG2,
    MOST_TERMS,
    PLACES,
    Formula,
    Fraction,
    Sub,
    Term,
    Word,
    rounded,
    side_text,
    signed,
)
from id3core.learn.measures import (
    CRITERIA,
    Criterion,
    entropy,
    gain_ratio,
    remainder,
    total_error,
    total_gini,
)
from id3core.words import amount

KEPT_TOGETHER = 3  # terms; more may not fit across a phone


def share(count: float, size: float) -> Fraction:
    return Fraction(amount(count, commas=False), amount(size, commas=False))


def impurity_formula(
    counts: Array, criterion: Criterion, places: int = PLACES, of: str = ""
) -> Formula:
    """H(S) = − 9/14 log2 9/14 − 5/14 log2 5/14. Classes with no rows add nothing."""
    size = counts.sum()
    shares = [share(count, size) for count in counts[counts > 0][: MOST_TERMS + 1]]
    terms: tuple[Term, ...]
    if criterion.total is total_gini:
        terms = (("1",), *signed([("(", each, ")²") for each in shares], "−", "− "))
    elif criterion.total is total_error:
        terms = (("1",), ("− ", share(counts.max(), size)))
    else:
        terms = signed([(each, " ", *LOG2, " ", each) for each in shares], "−", "−")
    left: Term = (Word(criterion.symbol), "(", Word("S"), *([Sub(of)] if of else []), ")")
    return Formula(left, (terms,), rounded(float(criterion.impurity(counts)), places))


def calculator_columns(shares: Array, criterion: Criterion) -> dict[str, Array]:
    """What a calculator shows on the way from each class's share to its term, which is last."""
    if criterion.total is total_gini:
        return {"p²": shares**2}
    if criterion.total is total_error:
        return {}
    return {"log₂ p": np.log2(shares), "−p log₂ p": -shares * np.log2(shares)}


def has_working(candidate: Candidate) -> bool:
    """A threshold that gains less than C4.5's cost is not a candidate, but is still calculated."""
    return candidate.possible or bool(candidate.split and candidate.correction)


def branch_formulas(candidate: Candidate, places: int = PLACES) -> list[Formula]:
    """The impurity of each branch that has rows."""
    criterion, table = candidate.expansion.criterion, candidate.table
    return [
        impurity_formula(table[index], criterion, places, candidate.branch_label(index))
        for index in np.flatnonzero(table.any(1))[:MOST_TERMS]
    ]


def remainder_formula(table: Array, criterion: Criterion, of: str, places: int = PLACES) -> Formula:
    """Remainder(S, A) = 5/14 × 0.971 + ... = 0.347 + ..."""
    shown = table[table.any(1)][: MOST_TERMS + 1]
    sizes, impurities = shown.sum(1), criterion.impurity(shown)
    weighted: list[Term] = [
        (share(size, table.sum()), f" × {rounded(impurity, places)}")
        for size, impurity in zip(sizes, impurities, strict=True)
    ]
    sides, products = [signed(weighted, "+")], sizes / table.sum() * impurities
    if np.count_nonzero(products) > 1:
        terms = signed([(rounded(product, places),) for product in products], "+")
        # A line that broke after the first product would seem to end with the result.
        sides.append(((side_text(terms[:KEPT_TOGETHER]),), *terms[KEPT_TOGETHER:]))
    name = (
        "Remainder"
        if criterion.total is not total_gini or not criterion.lowest_wins
        else "GiniIndex"
    )
    result = rounded(float(remainder(table, criterion.total)), places)
    return Formula(applied(name, of), tuple(sides), result)


def gain_formula(candidate: Candidate, places: int = PLACES, name: str = "Gain") -> Formula:
    """Gain(S, A) = 0.940 − 0.694, with any share of known rows and any cost of the threshold."""
    before, after = (rounded(x, places) for x in (candidate.impurity, candidate.remainder))
    terms: list[Term] = [(before,), (f"− {after}",)]
    if candidate.left_out:
        terms = [
            (share(candidate.size, candidate.expansion.size), f" × ({before}"),
            (f"− {after})",),
        ]
    if candidate.correction:
        rows = share(1, candidate.expansion.size)
        terms.append(("− ", rows, " ", *LOG2, f" {candidate.tried}"))
    return Formula(applied(name, candidate.title), (tuple(terms),), rounded(candidate.gain, places))


def ratio_formulas(sizes: Array, gain: float, of: str, places: int = PLACES) -> list[Formula]:
    """The split information of branches of these sizes, and the gain ratio."""
    information = entropy(sizes)
    split = replace(
        impurity_formula(sizes, CRITERIA["gain"], places), left=applied("SplitInfo", of)
    )
    quotient = (((Fraction(rounded(gain, places), split.result),),),) if information else ()
    ratio = rounded(float(gain_ratio(np.array(gain), information)), places)
    return [split, Formula(applied("GainRatio", of), quotient, ratio)]


def score_formulas(candidate: Candidate, places: int = PLACES) -> list[Formula]:
    """The remainder, and as much as the criterion needs of the gain and the gain ratio."""
    criterion, title = candidate.expansion.criterion, candidate.title
    formulas = [remainder_formula(candidate.table, criterion, title, places)]
    if candidate.left_out:
        formulas.insert(0, impurity_formula(candidate.table.sum(0), criterion, places, "known"))
    if criterion.lowest_wins and not (candidate.left_out or candidate.correction):
        return formulas
    formulas.append(gain_formula(candidate, places))
    if candidate.correction and not candidate.possible:
        return formulas
    if criterion.lowest_wins:
        terms = (rounded(candidate.expansion.impurity, places),), (f"− {formulas[-1].result}",)
        formulas.append(
            Formula(applied("Score", title), (terms,), rounded(candidate.score, places))
        )
    if criterion.ratio:
        formulas += ratio_formulas(candidate.sizes, candidate.gain, title, places)
    return formulas


def applied(function: str, of: str) -> Term:
    return (Word(function), "(", Word("S"), ", ", Word(of), ")")
