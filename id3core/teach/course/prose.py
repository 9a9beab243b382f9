"""The course's text as HTML."""

import re
from collections.abc import Collection, Sequence

from markupsafe import Markup

from id3core.explain.glossary import find_terms
from id3core.formula import Formula
from id3core.render.formulas import formula_html
from id3core.render.html import with_definitions

Block = str | Formula | list[str]  # a paragraph, ready HTML as Markup, a sum, or a list of points
Prose = Block | tuple[Block, ...]
# These are in nearly every sentence, and to underline them all would hide the other terms.
_COMMON_WORDS = {"row", "rows", "tree", "trees"}
# In a question or an explanation, and in the second week, so would these.
BASIC_WORDS = {
    *("class", "classes", "attribute", "attributes", "node", "nodes", "root", "split", "splits"),
    *("branch", "branches", "leaf", "leaves"),
}


def unbroken(text: str) -> str:
    """A line never ends inside “log₂ 6” or “Study ≤ 4”."""
    return re.sub(r"(?<=log₂) |(?<=\bln) | (?=[≤>=])|(?<=[≤>=]) ", "\N{NO-BREAK SPACE}", text)


def prose_html(prose: Prose, plain: Collection[str] = ()) -> Markup:
    """A new term is written **so**. The first use of each glossary term carries its meaning.

    `plain` are further terms that do not.
    """
    passed_over = {form for word in (*_COMMON_WORDS, *plain) for form in (word, word.capitalize())}

    def sentence(text: str) -> Markup:
        html = with_definitions(unbroken(text), passed_over)
        passed_over.update(piece for piece, term in list(find_terms(text)) if term)
        return Markup(re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", str(html)))

    def block_html(block: Block) -> Markup:
        match block:
            case Markup():
                return block
            case Formula():
                return Markup(formula_html(block))
            case list():
                points = (Markup("<li>{}</li>").format(sentence(point)) for point in block)
                return Markup('<ul class="points">{}</ul>').format(Markup().join(points))
        return Markup("<p>{}</p>").format(sentence(block)) if block else Markup()

    blocks: Sequence[Block] = prose if isinstance(prose, tuple) else [prose]
    return Markup().join(map(block_html, blocks))


def folded(summary: str, *blocks: Block) -> Markup:
    """Something that only some students need, behind one line that opens it."""
    details = Markup('<details class="folded"><summary>{}</summary>{}</details>')
    return details.format(summary, prose_html(blocks))
