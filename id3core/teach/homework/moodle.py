"""Moodle XML: each problem is one Embedded answers (Cloze) question, with a gap per question."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from id3core.render.documents.blocks import whole_table
from id3core.render.text import rule_lines
from id3core.teach.homework.answers import right_answer
from id3core.teach.homework.assignment import Assignment
from id3core.teach.homework.problems import TOLERANCE, Problem, mistaken_numbers
from id3core.teach.homework.questions import HomeworkQuestion
from id3core.teach.marking.choices import mark_choice
from id3core.teach.marking.mistakes import advice_on, causes_of

# Moodle takes the decimal mark from the student's language, and in English reads 0,940 as 940.
_TASK = (
    "Grow a tree by ID3. Keep three decimal places or more, in every step and answer. Type "
    "the decimal mark of the language that this site is shown in: in English a point, as in 0.125."
)
_COMMA = "Your decimal mark was read as a thousands separator. In English, type a point."


def quiz(questions: Iterable[Element], category: str) -> bytes:
    root = Element("quiz")
    _field(SubElement(root, "question", type="category"), "category", category)
    root.extend(questions)
    indent(root)
    return tostring(root, encoding="UTF-8", xml_declaration=True)


def cloze(assignment: Assignment) -> Element:
    """It names no student, since Moodle deals the problems out itself."""
    problem = assignment.problem
    table = whole_table(problem.dataset)
    rows = [_tags("th", table.header), *(_tags("td", row) for row in table.rows)]
    questions = (each for each in assignment.questions if each.kind != "tree")  # no gap holds one
    asked = (f"<li>{_html(each.text)} {_gap(each, problem)}</li>" for each in questions)
    text = (
        f"<p>{_html(problem.story)} {_TASK}</p>"
        f'<table class="table table-sm w-auto"><tr>{"</tr><tr>".join(rows)}</tr></table>'
        f"<ul>{_tags('li', problem.rules)}</ul><ol>{''.join(asked)}</ol>"
    )
    question = Element("question", type="cloze")
    _field(question, "name", assignment.code)
    _field(question, "questiontext", text, format="html")
    tree = f"<p>The tree, as rules:</p><ul>{_tags('li', rule_lines(problem.tree))}</ul>"
    _field(question, "generalfeedback", tree, format="html")
    return question


def _field(parent: Element, tag: str, text: str, **attributes: str) -> None:
    SubElement(SubElement(parent, tag, attributes), "text").text = text


def _tags(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{_html(text)}</{tag}>" for text in texts)


def _html(text: str) -> str:
    return escape(text, quote=False).replace("{", "&#123;")  # a brace could open a gap


def _in_gap(text: str) -> str:
    """Moodle decodes entities once after it has split a gap at its signs, and then shows HTML.

    >>> _in_gap("a}b~<c")
    'a&#125;b&#126;&#38;lt;c'
    """
    return re.sub(r"[&{}~#\\]|^[=%]", lambda sign: f"&#{ord(sign[0])};", escape(text, quote=False))


def _gap(question: HomeworkQuestion, problem: Problem) -> str:
    expansion = question.node(problem)
    if question.kind in ("impurity", "score"):
        quantity = question.quantity(expansion)
        return _number_gap(abs(quantity.exact), tuple(mistaken_numbers(quantity.calculation())))
    if question.kind == "attribute":
        # Every attribute is on offer, or the list would give the root away.
        marks = {c.name: mark_choice(c.name, expansion) for c in problem.dataset.attributes}
        choices = [
            f"{'=' if mark.credit else ''}{_in_gap(name)}#{_in_gap(mark.words)}"
            for name, mark in marks.items()
        ]
    else:
        right = right_answer(question, problem)
        choices = [("=" if name == right else "") + _in_gap(name) for name in problem.class_choices]
    return f"{{1:MULTICHOICE:{'~'.join(choices)}}}"


@lru_cache(1024)  # small tables have few different counts
def _number_gap(exact: float, mistaken: tuple[tuple[str, float], ...]) -> str:
    """Moodle takes the first answer that fits, so the right one leads."""
    mistakes = defaultdict(list)
    for name, number in mistaken:
        if abs(number - exact) > TOLERANCE:
            mistakes[round(number, 4) + 0.0].append(name)
    answers = [f"={exact:.4f}:{TOLERANCE}#Right."]
    for number in mistakes:
        # Any other mistake that is as near is named too, since Moodle would never reach it.
        near = [n for x, names in mistakes.items() if abs(x - number) <= TOLERANCE for n in names]
        words = _in_gap(f"This is what you get by {causes_of(near)}. {advice_on(near)}")
        answers.append(f"%0%{number:.4f}:{TOLERANCE}#{words}")
    if exact > TOLERANCE:
        answers.append(f"%0%{exact * 1000:.1f}:{TOLERANCE * 1000:g}#{_COMMA}")
    return f"{{1:NUMERICAL:{'~'.join(answers)}}}"
