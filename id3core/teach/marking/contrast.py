"""A student's arithmetic beside the right arithmetic, down to the first term that differs."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from id3core.explain.working import MOST_TERMS, impurity_formula, share
from id3core.formula import LOG2, PLACES, Formula, Fraction, Term, Word, rounded
from id3core.teach.marking.calculation import LOST_MINUS, Calculation, QuantityKind
from id3core.teach.marking.quantity import Quantity
from id3core.words import amount, capitalised

UNKNOWN = "?"  # in place of a result that is still the student's to find
_OTHER_ROWS = ("whole-table", "no-weights")
_WEIGHTED = (QuantityKind.GAIN, QuantityKind.REMAINDER)
_LOGS = {"log10": "log₁₀", "ln": "ln"}


class Contrast(NamedTuple):
    theirs: Formula
    right: Formula
    term: int | None  # the first that differs; None if it is past the terms that are written


def contrasts(theirs: Calculation, quantity: Quantity, places: int = PLACES) -> Iterator[Contrast]:
    """The whole calculation, then the part of it that first goes astray, and so on inwards."""
    # A Gini index may have been given where the gain was asked for.
    part: tuple[Calculation, Quantity] | None = theirs, replace(quantity, kind=theirs.kind)
    while part:
        theirs, quantity = part
        right = quantity.calculation()
        pair = [written(each, quantity, places) for each in (theirs, right)]
        terms = enumerate(zip_longest(*(each.sides[0] for each in pair)))
        yield Contrast(pair[0], pair[1], next((i for i, (a, b) in terms if a != b), None))
        part = _astray(theirs, quantity)


def _astray(theirs: Calculation, quantity: Quantity) -> tuple[Calculation, Quantity] | None:
    """The first part that they worked out wrongly. A number that they only gave has no working."""
    parts: list[tuple[Calculation, Quantity, float | None]] = []
    if theirs.kind is QuantityKind.RATIO:
        givens = {
            QuantityKind.GAIN: theirs.given_gain,
            QuantityKind.SPLIT_INFORMATION: theirs.given_split,
        }
        parts = [(replace(theirs, kind=k), replace(quantity, kind=k), g) for k, g in givens.items()]
    elif theirs.kind in _WEIGHTED and quantity.candidate and theirs.mistake not in _OTHER_ROWS:
        alone = replace(theirs, kind=QuantityKind.IMPURITY)
        if theirs.kind is QuantityKind.GAIN and not theirs.missing:
            parts = [(alone, Quantity.impurity(quantity.expansion), theirs.given_before)]
        for index, counts in enumerate(theirs.table[:MOST_TERMS]):
            branch = Quantity.branch_impurity(quantity.candidate, index)
            parts.append((replace(alone, counts=counts), branch, theirs.given_branches.get(index)))
    for calculation, part, number in parts:
        if number is None and abs(calculation.value() - part.exact) > 1e-9:
            return calculation, part
    return None


def written(calculation: Calculation, quantity: Quantity, places: int = PLACES) -> Formula:
    """One line of arithmetic with the numbers put in, mistake and all."""
    candidate, kind = quantity.candidate, quantity.kind
    result = rounded(calculation.value(), places)
    if kind is QuantityKind.IMPURITY or candidate is None:
        of = "" if candidate is None else candidate.branch_label(quantity.branch or 0)
        formula = impurity_formula(np.array(calculation.counts), calculation.criterion, places, of)
        return Formula(formula.left, (_as_mistaken(formula, calculation),), result)
    if kind is QuantityKind.SPLIT_INFORMATION:
        formula = impurity_formula(np.array(calculation.parts), calculation.criterion, places)
        return Formula((Word("SplitInfo"),), (_as_mistaken(formula, calculation),), result)
    if kind is QuantityKind.ADJUSTED:
        whole, gain = (rounded(x, places) for x in (calculation.whole_node(), calculation.gain()))
        return Formula((Word(capitalised(quantity.name)),), (((whole,), (f"− {gain}",)),), result)
    if kind in _WEIGHTED:
        name = capitalised(quantity.name) if kind is QuantityKind.REMAINDER else "Gain"
        return Formula((Word(name),), (_gain_terms(calculation, places),), result)
    terms: list[Term] = [(rounded(calculation.gain(), places),)]
    if calculation.mistake != "gain-as-ratio":
        terms.append((f"÷ {rounded(calculation.split(), places)}",))
    return Formula((Word("GainRatio"),), (tuple(terms),), result)


def _as_mistaken(formula: Formula, calculation: Calculation) -> tuple[Term, ...]:
    terms, mistake = formula.sides[0] or (("0",),), calculation.mistake
    if log := _LOGS.get(LOST_MINUS.get(mistake, mistake)):
        swap = {LOG2[0]: Word(log)}
        terms = tuple(
            tuple(swap.get(a, a) if isinstance(a, Word) else a for a in term if a is not LOG2[1])
            for term in terms
        )
    if mistake in LOST_MINUS:
        return tuple(("+ " if i else "", *(term[1:] or "…")) for i, term in enumerate(terms))
    if mistake == "no-one-minus":
        return tuple(("+ " if i else "", *(term[1:] or "…")) for i, term in enumerate(terms[1:]))
    if mistake in ("pure-is-one", "even-is-half"):
        return ((f"{calculation.value():g}",),)
    return terms


def _gain_terms(calculation: Calculation, places: int) -> tuple[Term, ...]:
    """The weighted branches, after the node's own impurity if that comes into it."""
    sizes, mistake = calculation.sizes, calculation.mistake
    present, impurities = np.flatnonzero(sizes), calculation.branches()
    terms: list[Term] = []
    for index in present[:MOST_TERMS]:
        weights: dict[str, Term] = {
            "unweighted-sum": (),
            "unweighted-mean": (Fraction(1, len(present)), " × "),
            "count-weights": (f"{amount(sizes[index])} × ",),
        }
        weight = weights.get(mistake, (share(sizes[index], calculation.out_of), " × "))
        terms.append(("+ " if terms else "", *weight, rounded(impurities[index], places)))
    if len(present) > MOST_TERMS or not terms:
        terms.append(("+ …",))
    subtracted = calculation.kind is not QuantityKind.REMAINDER or mistake == "gain-as-remainder"
    if mistake == "remainder" or not subtracted:
        return tuple(terms)
    terms[0] = ("+ (" if mistake == "added" else "− (", *terms[0])
    terms[-1] += (")",)
    terms.insert(0, (rounded(calculation.before(), places),))
    if calculation.missing and mistake != "unscaled":
        terms[0] = ("[", *terms[0])
        terms.append(("] × ", share(sum(sizes), sum(calculation.parts))))
    if calculation.correction and mistake != "uncorrected":
        terms.append((f"− {rounded(calculation.correction, places)}",))
    return tuple(terms)
