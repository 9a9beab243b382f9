"""Typeset a formula as plain text or as HTML."""

from functools import lru_cache
from html import escape

from id3core.formula import Atom, Formula, Fraction, Power, Sub, Term, Word


def formula_text(formula: Formula) -> str:
    sides = (" ".join(map(_term_text, side)) for side in formula.sides)
    return " = ".join([_term_text(formula.left), *sides, formula.result])


def _term_text(term: Term) -> str:
    return "".join(map(_atom_text, term))


@lru_cache(1024, typed=True)  # typed, or a Word would pass for the Sub with its text
def _atom_text(atom: Atom) -> str:
    match atom:
        case Fraction(top, bottom):
            return f"{_bracketed(top)}/{_bracketed(bottom)}"
        case Power(text):
            return f"^({text})"
        case Sub(text):
            return text if text == "2" else f"[{text}]"
        case Word(text):
            return text
    return atom


def _bracketed(part: int | str) -> str:
    """On one line, a sum above or below the bar needs brackets."""
    text = str(part)
    return f"({text})" if " " in text and not text.startswith("(") else text


def formula_html(formula: Formula) -> str:
    """Browsers never break a line inside MathML, so only the fractions use it."""
    spans = [_term_html(formula.left)]
    for first, *rest in formula.sides:
        spans += [_term_html(("= ", *first)), *map(_term_html, rest)]
    spans.append(f"<span>= <b>{escape(formula.result)}</b></span>")
    return f'<p class="formula">{" ".join(spans)}</p>'


def _term_html(term: Term) -> str:
    return f"<span>{''.join(map(_atom_html, term))}</span>"


@lru_cache(1024, typed=True)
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
