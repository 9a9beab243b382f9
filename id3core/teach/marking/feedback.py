"""A mark with its arithmetic, as plain text or as HTML."""

import re
from dataclasses import replace

from markupsafe import Markup

from id3core.formula import PLACES, Formula
from id3core.render.formulas import formula_html, formula_text
from id3core.teach.marking.contrast import UNKNOWN, Contrast, contrasts
from id3core.teach.marking.marker import Mark
from id3core.teach.marking.mistakes import MISTAKES
from id3core.teach.marking.quantity import Quantity

_CONTRAST = Markup(
    '<dl class="contrast"><dt>Yours</dt><dd>{}</dd><dt>Right</dt><dd>{}</dd></dl>'
    '<p class="note">{}</p>'
)


def _cases(mark: Mark, quantity: Quantity, places: int) -> list[tuple[str, list[Contrast]]]:
    """Each way to the student's number, titled where there is more than one."""
    several = len(mark.mistakes) > 1
    return [
        (MISTAKES[each.mistake].title if several else "", list(contrasts(each, quantity, places)))
        for each in mark.calculations
    ]


def _first_difference(contrast: Contrast) -> str:
    if contrast.term is None:
        return "The terms shown here agree. The difference is in later decimal places or terms."
    theirs, right = (_term_text(each, contrast.term) for each in contrast[:2])
    return f"First term that differs: {theirs} instead of {right}."


def _term_text(formula: Formula, index: int) -> str:
    terms = formula.sides[0]
    if index >= len(terms):
        return "nothing"
    text = formula_text(Formula(terms[index], (), "")).removesuffix(" = ").replace("log2", "log₂")
    # A bracket may open in one term and close in another.
    return f"“{text if text.count('(') == text.count(')') else re.sub('[()]', '', text)}”"


def arithmetic_lines(mark: Mark, quantity: Quantity) -> list[str]:
    lines = []
    for title, chain in _cases(mark, quantity, PLACES):
        lines += ["", f"{title}:"] if title else [""]
        for each in chain:
            lines.append(f"  Yours: {formula_text(each.theirs)}")
            lines.append(f"  Right: {formula_text(each.right)}")
            lines.append(f"  {_first_difference(each)}")
    return lines


def arithmetic_html(mark: Mark, quantity: Quantity, places: int = PLACES) -> Markup:
    """The right line stops short of its result, which is still the student's to find."""
    parts = []
    for title, chain in _cases(mark, quantity, places):
        if title:
            parts.append(Markup("<h3>{}</h3>").format(title))
        for each in chain:
            if mark.credit:  # the right line would give away the earlier number that is wrong
                parts.append(_marked(each.theirs, None))
                break
            theirs = _marked(each.theirs, each.term)
            right = _marked(replace(each.right, result=UNKNOWN), each.term)
            parts.append(_CONTRAST.format(theirs, right, _first_difference(each)))
    return Markup("").join(parts)


def _marked(formula: Formula, term: int | None) -> Markup:
    """Each term is one span, after the span of the left-hand side."""
    pieces = formula_html(formula).split("<span>")
    differs = term + 1 if term is not None and term < len(formula.sides[0]) else None
    spans = (
        ('<span class="differs">' if index == differs else "<span>") + piece
        for index, piece in enumerate(pieces[1:])
    )
    return Markup(pieces[0] + "".join(spans))
