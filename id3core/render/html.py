"""HTML panels for the pages, notebooks and documents. The templates escape all text."""

from collections.abc import Collection, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from id3core.data.dataset import Array, Column, Dataset
from id3core.explain.expansion import Candidate, Expansion
from id3core.explain.glossary import FOR_CLASSES, Glossary
from id3core.explain.pseudocode import current_line, pseudocode
from id3core.explain.steps import Beat, Step
from id3core.explain.targets import words_for
from id3core.formula import Formula
from id3core.render.colours import class_colour, ink_on
from id3core.render.formulas import formula_html
from id3core.render.text_table import TextTable
from id3core.words import counted

FOLDER = Path(__file__).parent / "templates"
WEB = Path(__file__).parent / "web"  # the scripts and styles that the app shares with a walkthrough
PANEL_CSS = (FOLDER / "panels.css").read_text(encoding="utf-8")  # styles what is inside .id3
MOST_ROWS = 24
ROWS_UNDER_PICTURE = 14  # more would fit a projector only in type too small to read
MOST_COLUMNS = 12
MOST_COLUMNS_AT_FIRST = 16
SAMPLE_AT_FIRST = 12  # rows, of a table that is too long to show whole
NARROW, WIDE = 50, 70  # in letters: what fits half of the page, and two thirds of a projector

templates = Environment(
    loader=FileSystemLoader(FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.globals |= {"class_colour": class_colour, "ink_on": ink_on, "counted": counted}


def macro(file: str, name: str, *arguments: Any, **named: Any) -> Markup:
    """The HTML that a macro in one of the templates makes."""
    return Markup(getattr(templates.get_template(file).module, name)(*arguments, **named))


def table_panel(table: TextTable) -> Markup:
    return macro("panels.html", "table", table)


def titled(title: str, body: Markup) -> Markup:
    return Markup('<div class="titled"><h3>{}</h3>{}</div>').format(title, body)


def formulas_panel(formulas: Sequence[Formula]) -> Markup:
    return Markup("".join(map(formula_html, formulas)))


def notes_panel(notes: Sequence[str]) -> Markup:
    return Markup("").join(Markup('<p class="note">{}</p>').format(note) for note in notes)


def pseudocode_panel(step: Step, revealed: bool = True) -> Markup:
    # Which line a decision is on would give the decision away.
    line = current_line(step) if revealed or step.beat is not Beat.DECISION else None
    settings = step.tree.settings
    lines = macro("panels.html", "pseudocode", pseudocode(settings, step), line)
    return titled(f"{settings.rule_set.algorithm}(S, attributes)", lines)


def with_definitions(
    text: str, names: Collection[str] = (), glossary: Glossary = FOR_CLASSES
) -> Markup:
    """The text, with the meaning of each term at hand. `names` are the table's own words."""
    marked = Markup('<dfn tabindex="0" data-meaning="{}">{}</dfn>')
    pieces = glossary.find(text, names)
    return Markup("").join(
        marked.format(glossary.meanings[term], piece) if term else piece for piece, term in pieces
    )


def definitions_panel(glossary: Glossary = FOR_CLASSES) -> Markup:
    return macro("panels.html", "definitions", glossary.meanings)


def width_in_letters(dataset: Dataset) -> int:
    """About how wide a table of its rows is, from each column's name and first few values."""
    columns = [*dataset.attributes[:WIDE], dataset.target]  # that many are wide, whatever follows
    return sum(max(4, len(each.name), *map(len, each.domain[:4])) for each in columns)


def rows_panel(
    expansion: Expansion, by: Candidate | None = None, with_roles: bool = False
) -> Markup:
    """The node's rows, grouped by the branches of a candidate if there is one.

    `with_roles` shows a newcomer which columns are the attributes, and which is the class.
    """
    dataset = expansion.tree.dataset
    columns: list[Column] = list(dataset.attributes)
    groups: list[tuple[str, Array]] = [("", expansion.rows[:MOST_ROWS])]
    if with_roles and len(expansion.rows) > MOST_ROWS:
        # From all over the table, since its first rows may all be of one class.
        sample = np.linspace(0, len(expansion.rows) - 1, SAMPLE_AT_FIRST).astype(np.intp)
        groups = [("", expansion.rows[sample])]
    if by and by.possible:
        columns.sort(key=lambda column: column is not by.column)
        each = MOST_ROWS if len(expansion.rows) <= MOST_ROWS else max(2, MOST_ROWS // len(by.table))
        groups = [
            (by.branch_label(index), rows)
            for index, rows in enumerate(by.rows_by_branch(MOST_ROWS, each))
        ]
    columns = columns[: MOST_COLUMNS_AT_FIRST if with_roles else MOST_COLUMNS]
    more_columns = len(dataset.attributes) - len(columns)
    # The class comes early where a wide table would push it out of sight.
    class_at = len(columns) + 1
    if width_in_letters(dataset) > NARROW:
        class_at = 2 if by else 1
    columns.insert(0, dataset.row_labels)
    columns.insert(class_at, dataset.target)
    if expansion.weights is not None:
        weights = np.zeros(len(dataset))
        weights[expansion.rows] = expansion.weights.round(3)
        columns.insert(class_at + 1, Column("Weight", weights))
    body = [
        [(dataset.colour_of_row(row), [column.text(row) for column in columns]) for row in rows]
        for _, rows in groups
        if len(rows)
    ]
    more_rows = len(expansion.rows) - len({row for _, rows in groups for row in rows.tolist()})
    names = [column.name for column in columns]
    role_of = dict.fromkeys(dataset.attributes, "attributes") | {
        dataset.target: words_for(dataset).ROLE
    }
    roles = [(role, len(list(run))) for role, run in groupby(map(role_of.get, columns))]
    return macro(
        "panels.html",
        "rows",
        names,
        body,
        class_at,
        bool(by and by.possible),
        more_rows,
        more_columns,
        roles if with_roles else [],
    )
