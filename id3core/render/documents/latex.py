"""Documents as LaTeX that pdflatex, lualatex and xelatex all compile as it is."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from id3core.formula import LOG2, Atom, Formula, Fraction, Power, Sub, Term, Word
from id3core.render.colours import ACCENT
from id3core.render.diagram import STYLES, counts_lines, node_colour, node_title, shown_as_leaf
from id3core.render.documents.blocks import MOST_ROWS, Document, Figure, Passage, header_lines
from id3core.render.html import FOLDER
from id3core.render.tables import TextTable

_PREAMBLE = (FOLDER / "preamble.tex").read_text(encoding="utf-8")
_SIGNS = {"−": "-", "×": r"\times ", "≤": r"\le ", "≥": r"\ge ", "χ": r"\chi ", "²": "^2"}
_SIGNS |= {"α": r"\alpha ", "Σ": r"\Sigma ", "÷": r"\div ", "₂": "_2", "∈": r"\in "}
_SIGNS |= {"√": r"\surd "}
_MATHS = str.maketrans(_SIGNS | {"…": r"\dots ", "%": r"\%"})
_TEXT = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {sign: f"${maths.strip()}$" for sign, maths in _SIGNS.items()}
    # In braces, these neither join into a ligature nor read as an option of what came before.
    | {sign: f"{{{sign}}}" for sign in "[]*<>"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        '"': r"\textquotedbl{}",
        "`": r"\textasciigrave{}",
        "…": r"\dots{}",
        "“": r"\textquotedblleft{}",
        "”": r"\textquotedblright{}",
        "–": r"\textendash{}",
    }
)
_LONGEST = 200  # characters in a cell; TeX cannot measure a box of more than 5 metres
_LONGEST_IN_TREE = 30


def escaped(text: str) -> str:
    r"""The user's text, to be printed as it was typed.

    >>> print(escaped("50% of a_b -- x≤1"))
    50\% of a\_b -{\kern0pt}- x$\le$1
    """
    text = "".join(" " if unicodedata.category(c)[0] in "CZ" else c for c in text)
    return re.sub(r"([-,'])(?=\1)", r"\1{\\kern0pt}", text.translate(_TEXT))


def _short(text: str, most: int = _LONGEST) -> str:
    return escaped(text if len(text) <= most else text[: most - 1] + "…")


def formula_latex(formula: Formula) -> str:
    """Inline maths, since TeX breaks only that across lines."""
    sides = (" ".join(map(_term, side)) for side in formula.sides)
    result = rf"\mathbf{{{_maths(formula.result)}}}"
    if remark := formula.remark:
        result += rf"\allowbreak\enspace\text{{\small {escaped(remark)}}}"
    return rf"\formula{{{' = '.join([_term(formula.left), *sides, result])}}}"


def _maths(text: str) -> str:
    """In braces, a comma between thousands gets no space after it."""
    return re.sub(r"(?<=\d),(?=\d{3})", "{,}", text.translate(_MATHS))


def _term(term: Term) -> str:
    return "".join(map(_atom, term))


def _atom(atom: Atom) -> str:
    match atom:
        case Fraction(top, bottom):
            return rf"\frac{{{_maths(str(top))}}}{{{_maths(str(bottom))}}}"
        case Sub(text):
            return rf"_{{\text{{{_short(text, 60)}}}}}"
        case Power(text):
            return f"^{{{_maths(text)}}}"
        case Word(text):
            return r"\log" if atom == LOG2[0] else rf"\text{{{_short(text, 60)}}}"
    return _maths(atom)


def _heading(name: str) -> str:
    lines = [escaped(line) for line in header_lines(name[:_LONGEST])]
    stacked = r"\\".join(rf"\strut {line}" for line in lines)
    return lines[0] if len(lines) == 1 else rf"\shortstack[l]{{{stacked}}}"


def _tabulars(table: TextTable, align: str) -> Iterator[str]:
    """A long table comes in pieces, so that each fits on a page."""

    def line(cells: Sequence[str]) -> str:
        return " & ".join(map(_short, cells)) + r" \\"

    for start in range(0, len(table.rows), MOST_ROWS + 1):
        lines = [rf"\begin{{tabular}}[t]{{l{align * (len(table.header) - 1)}}}", r"\toprule"]
        lines += [" & ".join(map(_heading, table.header)) + r" \\", r"\midrule"]
        lines += map(line, table.rows[start : start + MOST_ROWS + 1])
        lines += [r"\midrule", line(table.total)] if table.total else []
        yield "\n".join([r"\fitted{", *lines, r"\bottomrule", r"\end{tabular}}\quad"])


def _forest(figure: Figure) -> str:
    tree, view = figure.tree, figure.view

    def lines(node: int) -> Iterator[str]:
        state = figure.state(node)
        decided = STYLES[state] == "filled"
        title = _short(node_title(tree, node, state), _LONGEST_IN_TREE) if decided else "?"
        below = [f"+ {tree.subtree_size[node] - 1:,} below"] if node in view.folded else []
        text = rf"\textbf{{{title}}}"
        for line in counts_lines(tree, node) + below:
            text += rf"\\{{\footnotesize {_short(line, _LONGEST_IN_TREE)}}}"
        styles = ["box"] if decided else ["box", "dashed"]
        if shown_as_leaf(tree, node, state):
            styles.append(f"rounded corners, fill={node_colour(tree, node)[1:]}!20")
        if node in figure.lit:
            styles.append(f"very thick, draw={ACCENT[1:]}")
        yield f"[{{{text}}}, {', '.join(styles)}"
        for child in tree.children(node):
            if child in view.nodes and STYLES[figure.state(child)] != "invis":
                # A branch's name is a node of its own, so the layout leaves room for it.
                yield f"  [{{{_short(tree.branch_label(child), _LONGEST_IN_TREE)}}}, branch"
                yield from (f"    {line}" for line in lines(child))
                yield "  ]"
        for gap in view.gaps:
            if tree.parent[gap[0]] == node:
                yield f"  [{{{len(gap):,} more branches}}, branch]"
        yield "]"

    body = [r"\begin{forest} id3 tree", *lines(view.nodes[0]), r"\end{forest}}"]
    return "\n".join([r"\fitted{", *body])


def _passage(passage: Passage) -> Iterator[str]:
    if passage.text:
        label = rf"\textbf{{{passage.label}}} " if passage.label else ""
        yield label + escaped(passage.text)
    if passage.points:
        items = (rf"\item {escaped(point)}" for point in passage.points)
        yield "\n".join([r"\begin{itemize}\setlength{\itemsep}{0pt}", *items, r"\end{itemize}"])
    boxes = list(_tabulars(passage.rows, "l")) if passage.rows else []
    boxes += [box for table in passage.tables for box in _tabulars(table, "r")]
    boxes += [_forest(passage.figure)] if passage.figure else []
    if boxes:
        yield "\n".join([r"\nopagebreak", *boxes])
    yield from map(formula_latex, passage.formulas)
    yield from (rf"{{\small {escaped(note)}\par}}" for note in passage.notes)


def to_latex(document: Document) -> bytes:
    parts = [rf"\section*{{{escaped(document.title)}}}", escaped(document.subtitle)]
    for section in document.sections:
        parts.append(rf"\subsection*{{{escaped(section.heading)}}}")
        parts += [part for passage in section.passages for part in _passage(passage)]
    body = "\n\n".join(parts)
    letters = sorted(letter for letter in set(body) if not letter.isascii())
    colours = sorted(set(re.findall(r"(?:fill|draw)=([0-9A-Fa-f]{6})", body)))
    lines = [
        _PREAMBLE,
        *(rf"\definecolor{{{colour}}}{{HTML}}{{{colour.upper()}}}" for colour in colours),
        *(rf"\letter{{{letter}}}{{{ord(letter):04X}}}" for letter in letters),
        "\n\\begin{document}\n\\lackingletters\n",
        body,
        "\n\\end{document}\n",
    ]
    if any(ord(letter) > 0x17F for letter in letters):
        lines.insert(0, "% !TeX program = lualatex")
    return "\n".join(lines).encode()
