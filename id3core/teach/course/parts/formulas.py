"""The formula sheet, as a screen."""

from markupsafe import Markup

from id3core.render.documents.blocks import Passage, Section
from id3core.render.html import formulas_panel
from id3core.teach.course.formula_sheet import formula_sheet
from id3core.teach.course.screens import ScreenDraft, screen

# The printed sheet has no room for these, since it must stay on one page.
_JUDGING = Section(
    "How good is a tree?",
    [
        Passage("Right predictions ÷ all the rows. Measure it on test rows.", "Accuracy."),
        Passage("Right Yes predictions ÷ all the Yes predictions.", "Precision, P."),
        Passage("Right Yes predictions ÷ all the rows that really are Yes.", "Recall, R."),
        Passage("2 × P × R ÷ (P + R).", "F1."),
        Passage("For predicting a number: Σ (value − mean of its leaf)².", "Squared error."),
    ],
)


def screens() -> list[ScreenDraft]:
    sheet = formula_sheet()
    sections = Markup().join(map(_section, [*sheet.sections, _JUDGING]))
    html = Markup('<p>{}</p><div class="formula-sheet">{}</div>').format(sheet.subtitle, sections)
    return [screen("sheet", sheet.title, html, "")]


def _section(section: Section) -> Markup:
    rule = Markup("<div><p><b>{}</b> {}</p>{}</div>")
    rules = (
        rule.format(each.label, each.text, formulas_panel(each.formulas))
        for each in section.passages
    )
    return Markup("<section><h3>{}</h3>{}</section>").format(section.heading, Markup().join(rules))
