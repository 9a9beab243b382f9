"""Typeset a formula as plain text or as HTML."""

from functools import lru_cache
from html import escape

from id3core.formula import Atom, Formula, Fraction, Power, Sub, Term, Word, side_text, term_text


def formula_text(formula: Formula) -> str:
    text = " = ".join([term_text(formula.left), *map(side_text, formula.sides), formula.result])
    return f"{text} {remark}" if (remark := formula.remark) else text


def formula_html(formula: Formula) -> str:
    """Browsers never break a line inside MathML, so only the fractions use it."""
    spans = [_term_html(formula.left)]
    for first, *rest in formula.sides:
        spans += [_term_html(("= ", *first)), *map(_term_html, rest)]
    spans.append(f"<span>= <b>{escape(formula.result)}</b></span>")
    if remark := formula.remark:
        spans.append(f'<small class="rounding">{remark}</small>')
    return f'<p class="formula">{" ".join(spans)}</p>'


def _term_html(term: Term) -> str:
    return f"<span>{''.join(map(_atom_html, term))}</span>"


@lru_cache(1024, typed=True)  # typed, or a Word would pass for the Sub with its text
def _atom_html(atom: Atom) -> str:
    match atom:
        case Fraction(top, bottom):
            parts = (f"<mn>{escape(str(part))}</mn>" for part in (top, bottom))
            return f"<math><mfrac>{''.join(parts)}</mfrac></math>"
        case Sub(text):
            return f"<sub>{escape(text)}</sub>"
        case Power(text):
            return f"<sup>{escape(text)}</sup>"
        case Word(text):
            return escape(text)
    return escape(atom)
