"""The pictures and tables that only the lessons need."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from id3core.explain.books import printed_gain
from id3core.explain.expansion import Expansion
from id3core.formula import rounded
from id3core.learn.evaluation.evaluate import Evaluation
from id3core.learn.measures import CRITERIA
from id3core.render.colours import ACCENT, INK, LINE
from id3core.render.documents.blocks import Document
from id3core.render.html import formulas_panel, macro, notes_panel, table_panel, with_definitions
from id3core.render.plots import Plot
from id3core.render.scores import percent
from id3core.render.tables import TextTable, verdict
from id3core.teach.lessons.tracing import Moment


def impurity_curves(no: int, yes: int, *criteria: str) -> Markup:
    """The impurity of two classes against the share of one, with these counts marked."""
    shares, share = np.linspace(0, 1, 101), yes / (no + yes)
    measures = [CRITERIA[name] for name in criteria]
    title = "entropy, bits" if criteria == ("gain",) else "impurity"
    plot = Plot("proportion of Yes", (0, 1), title, (0, 1.05), width=320, height=200)
    for measure, colour in zip(measures, (ACCENT, LINE), strict=False):
        heights = measure.impurity(np.column_stack([shares, 1 - shares]))
        plot.line(shares, heights, colour, name=measure.impurity_name if criteria[1:] else "")
    name, height = measures[0].impurity_name, float(measures[0].impurity([no, yes]))
    plot.line([0, share, share], [height, height, 0], INK, dashed=True)
    plot.dots([share], [height], INK)
    return Markup(plot.html(f"At a proportion of {share:.2f}, the {name} is {rounded(height)}."))


def tokens(counts: Sequence[int]) -> Markup:
    """A mark for each No and Yes row, in the shapes and colours of every other picture."""
    marks = (macro("panels.html", "swatch", k) * int(count) for k, count in enumerate(counts))
    return Markup('<p class="tokens" aria-hidden="true">{}</p>').format(Markup().join(marks))


def book_table(expansion: Expansion) -> TextTable:
    """The exact gains, beside the book's where it prints them."""
    printed = {each.name: printed_gain(each) for each in expansion.candidates}
    book = next((found[0] for found in printed.values() if found), None)
    rows = [
        [each.name, rounded(each.gain, 6), rounded(each.gain)]
        + ([rounded(found[1])] if (found := printed[each.name]) else [])
        for each in expansion.ranked(expansion.candidates)
    ]
    return TextTable(["Attribute", "Gain", "Rounded", *filter(None, [book])], rows)


def score_table(expansion: Expansion) -> TextTable:
    rows = [[each.name, rounded(each.score), verdict(each)] for each in expansion.candidates]
    return TextTable(["At the root", expansion.criterion.score_name.capitalize(), ""], rows)


def accuracy_table(evaluations: dict[str, Evaluation]) -> TextTable:
    rows = [
        [name, f"{each.mean_nodes:g}", percent(each.training_accuracy), percent(each.accuracy)]
        for name, each in evaluations.items()
    ]
    return TextTable(["Tree", "Nodes", "Training", "Test"], rows)


def successors_panel() -> Markup:
    rows = [
        ["Chooses by", "gain", "gain ratio", "Gini index"],
        ["Branches", "one for each value", "one for each value", "always two"],
        ["Numbers", "no rule", "thresholds", "thresholds"],
        ["Missing value", "no rule", "divides the row", "uses a surrogate split"],
        ["Prunes by", "no rule", "a pessimistic error estimate", "a cost for each leaf"],
    ]
    note = "Here, CART sends a missing value to the largest branch, and prunes only if you ask."
    return table_panel(TextTable(["", "ID3", "C4.5", "CART"], rows)) + notes_panel([note])


def code_panel(lines: Sequence[str], moment: Moment) -> Markup:
    """The code with the line that has just run lit, what that line did, and the variables."""
    line = Markup('<li aria-current="{}">{}</li>')
    code = (line.format(str(at == moment.line).lower(), text) for at, text in enumerate(lines, 1))
    variable = Markup('<div class="{}"><dt>{}</dt><dd>{}</dd></div>')
    variables = (
        variable.format("changed" if name in moment.changed else "", name, value)
        for name, value in moment.shown().items()
    )
    return Markup(
        '<div class="running"><p role="status"><b>{}, line {}.</b> {}</p>'
        '<div class="listing" tabindex="0" role="group" aria-label="Code"><ol>{}</ol></div>'
        '<dl aria-label="Variables">{}</dl></div>'
    ).format(
        moment.where, moment.line, moment.sentence, Markup().join(code), Markup().join(variables)
    )


def said(sentence: str) -> Markup:
    return Markup('<div class="cause"><p>{}</p></div>').format(with_definitions(sentence))


def sheet_panel(sheet: Document) -> Markup:
    """A document of short rules with their formulas, in as many columns as fit."""
    rule = Markup("<div><p><b>{}</b> {}</p>{}</div>")
    sections = (
        Markup("<section><h4>{}</h4>{}</section>").format(
            section.heading,
            Markup().join(
                rule.format(each.label, each.text, formulas_panel(each.formulas))
                for each in section.passages
            ),
        )
        for section in sheet.sections
    )
    return Markup('<div class="formula-sheet">{}</div>').format(Markup().join(sections))
