"""A student's answers: from the fields of a code, and as the key would hand them in."""

from collections.abc import Sequence

from id3core.formula import rounded
from id3core.render.text import tree_lines
from id3core.teach.homework.menu_tree import MenuTree, key_as_json, read_menu_tree
from id3core.teach.homework.problems import NO_CLASS_TEXT, Problem
from id3core.teach.homework.questions import HomeworkQuestion
from id3core.teach.homework.version_1_tree import read_version_1_tree

Answer = str | MenuTree  # as typed or chosen; "" is no answer
# What the posted file counts as a number. The marker reads all of these, and more.
NUMBER_PATTERN = r"[-+−]?([0-9]{1,8}([.,][0-9]*)?|[.,][0-9]+|(0|[1-9][0-9]{0,7})/[1-9][0-9]{0,7})"
_TREE_READERS = {1: read_version_1_tree, 2: read_menu_tree}  # by the code's version


def is_finished(answer: Answer) -> bool:
    return answer.finished if isinstance(answer, MenuTree) else bool(answer)


def answers_in(
    fields: Sequence[str], version: int, questions: Sequence[HomeworkQuestion], problem: Problem
) -> tuple[Answer, ...]:
    """A tree that the menus could not have made stays text, to be read as a typed one is."""
    answers: list[Answer] = list(fields)
    for at, question in enumerate(questions):
        if question.kind == "tree" and fields[at]:
            answers[at] = _TREE_READERS[version](fields[at], problem) or fields[at]
    return tuple(answers)


def right_answer(question: HomeworkQuestion, problem: Problem) -> str:
    """As a key prints it."""
    tree, expansion = problem.tree, question.node(problem)
    if question.kind == "tree":
        return "\n".join(tree_lines(tree))
    if question.kind == "class":
        return tree.class_name(expansion.node) or NO_CLASS_TEXT
    if question.kind == "attribute":
        return " or ".join(each.name for each in expansion.tied)
    return rounded(question.quantity(expansion).exact)


def right_field(question: HomeworkQuestion, problem: Problem) -> str:
    """The same answer, as the posted file puts it in a code."""
    if question.kind == "tree":
        return key_as_json(problem)
    if question.kind == "attribute":
        text = question.node(problem).best.name  # a menu takes one side of a tie
    else:
        text = right_answer(question, problem)
    return text.strip().replace("\t", " ")
