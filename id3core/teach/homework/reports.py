"""What marking gives: a feedback page for each student, the marks, and a report on the class."""

from markupsafe import Markup, escape

from id3core.data.write import zipped
from id3core.explain import working
from id3core.explain.expansion import Expansion
from id3core.formula import rounded
from id3core.progress import Progress, quiet, tracked
from id3core.render import html, tables
from id3core.render.documents.blocks import Document, Figure, Passage, Section
from id3core.render.documents.html_file import to_html
from id3core.render.tables import TextTable
from id3core.render.visible_nodes import top_view
from id3core.teach.homework import platforms
from id3core.teach.homework.gradebook import Gradebook, Result, final_words
from id3core.teach.homework.handouts import table_passage
from id3core.teach.homework.questions import HomeworkQuestion
from id3core.teach.homework.script import right_answers
from id3core.teach.marking.contrast import contrasts
from id3core.teach.marking.marker import Grade, Mark
from id3core.words import capitalised, listed

_CARRIED = "* The method is right for your own earlier answers. A mistake loses only one mark."


def marked_files(gradebook: Gradebook, progress: Progress = quiet) -> dict[str, bytes]:
    """By path."""
    files = {
        "gradebook.csv": gradebook.csv(),
        "report.html": report(gradebook),
        "moodle.csv": platforms.moodle_marks(gradebook),
        "canvas.csv": platforms.canvas_marks(gradebook),
    }
    for_moodle = {}
    for each in tracked(gradebook.scored, progress, "Writing the feedback"):
        page = to_html([feedback(each, gradebook.homework.title)])
        files[f"feedback/{each.student.file_name}.html"] = named = _with_name(page, each)
        for sender in each.settled.recipients if each.settled else ():
            name = platforms.moodle_feedback_name(sender.address.number)
            # Any other sender is known only by the id that they typed, which may not be theirs.
            for_moodle[name] = named if sender.student else page
    if for_moodle:
        files["moodle-feedback.zip"] = zipped(for_moodle)
    return files


def _with_name(page: bytes, result: Result) -> bytes:
    """The same page, without drawing its tree again."""
    assert result.assignment
    line = escape(f"Problem {result.assignment.code}.")
    return page.replace(line.encode(), (escape(f"{result.student}. ") + line).encode(), 1)


def feedback(result: Result, title: str) -> Document:
    """It has no name or id."""
    assignment, settled = result.assignment, result.settled
    assert assignment and settled
    tree, rows, sections = assignment.problem.tree, [], []
    same_root = True  # so far; below another root, their numbers are about other rows
    answered = zip(
        assignment.questions, settled.answers, right_answers(assignment), result.marks, strict=True
    )
    for number, (question, answer, right, mark) in enumerate(answered, 1):
        typed = str(answer)
        pair = ["below", "below"] if question.kind == "tree" else [typed or "–", right]
        label = " ".join(filter(None, [f"Q{number}", question.attribute, question.title]))
        earned = "1*" if mark.verdict is Grade.CARRIED else str(int(mark.credit))
        rows.append([label, *pair, earned])
        if question.kind == "attribute" and question.row is None:
            same_root = typed.casefold() == tree.column(0).name.casefold()
        if question.kind == "tree":
            lines = typed.splitlines()
            theirs = TextTable(["Your tree"], [[line] for line in lines])
            passages = [Passage(final_words(mark), rows=theirs if lines else None)]
        elif mark.verdict is Grade.RIGHT:
            continue
        else:
            given = f"You wrote {typed}." if typed else "You gave no answer."
            passages = [Passage(f"{given} {final_words(mark)} The key has {right}.")]
            passages += _working(question, question.node(assignment.problem), mark, same_root)
        sections.append(Section(f"Q{number}. {question.text}", passages))
    answers = TextTable(["Question", "Yours", "Right", "Mark"], rows)
    notes = [_CARRIED] if any(row[-1] == "1*" for row in rows) else []
    if earlier := listed(settled.taken_from_earlier):
        notes.append(f"Your last hand-in has no answer to {earlier}, so an earlier one is used.")
    drawing = Figure(tree, top_view(tree, size=len(tree)))
    return Document(
        f"{title}: {result.total} out of {len(rows)}",
        f"Problem {assignment.code}.",
        [
            Section("Your answers", [Passage(rows=answers, notes=notes)]),
            *sections,
            Section("The right tree", [Passage(figure=drawing)]),
            Section("Your table", [table_passage(assignment)]),
        ],
    )


def _working(
    question: HomeworkQuestion, node: Expansion, mark: Mark, same_root: bool
) -> list[Passage]:
    """How the right answer comes about, after the arithmetic that gives the student's."""
    tree = node.tree
    path = [tree.condition(each) for each in tree.lineage(node.node) if each]
    where = f"The right calculation, where {listed(path)}:" if path else "The right calculation:"
    if question.kind == "class":
        return [Passage(f"The example follows {listed(path)}.")]
    if question.kind == "attribute":
        scores = [[each.title, rounded(each.score)] for each in node.ranked(node.candidates)]
        header = ["Attribute", capitalised(node.criterion.score_name)]
        return [Passage(where, tables=[TextTable(header, scores)])]
    quantity, passages = question.quantity(node), []
    if question.row is None or (same_root and question.kind == "impurity"):
        for calculation in mark.calculations[:1]:
            formulas = [each.theirs for each in contrasts(calculation, quantity)]
            passages.append(Passage("The method that fits your number:", formulas=formulas))
    if candidate := quantity.candidate:
        table = tables.count_table(candidate)
        formulas = [*working.branch_formulas(candidate), *working.score_formulas(candidate)]
    else:
        table = tables.class_table(node)
        formulas = [working.impurity_formula(node.counts, node.criterion)]
    return [*passages, Passage(where, tables=[table], formulas=formulas)]


def mistakes_table(gradebook: Gradebook) -> TextTable:
    return TextTable(["Mistake", "Students"], [[name, str(n)] for name, n in gradebook.mistakes()])


def report(gradebook: Gradebook) -> bytes:
    mistakes = mistakes_table(gradebook)
    chart = Passage(bars=mistakes) if mistakes.rows else Passage("No known mistake was made.")
    sections = [Section("Most common mistakes", [chart])]
    for heading, scored in (
        ("Marked, but please check", True),
        ("Not in the files to import", False),
    ):
        if lines := [str(each) for each in gradebook.to_check if bool(each.marks) == scored]:
            sections.append(Section(heading, [Passage(points=lines)]))
    steps = Passage(points=platforms.moodle_steps(gradebook))
    sections.append(Section("To import moodle.csv", [steps]))
    title = f"{gradebook.homework.title}: the class"
    return to_html([Document(title, " ".join([gradebook.summary(), *gradebook.notes]), sections)])


def marks_panel(gradebook: Gradebook) -> Markup:
    """Every student's mark, with the rows that need a look first."""
    rows = [
        [*each.student, "–" if each.total is None else str(each.total), each.status, each.note]
        for each in sorted(gradebook.results, key=lambda each: each.status == "marked")
    ]
    table = html.table_panel(TextTable(["ID", "Name", "Mark", "Status", "What to check"], rows))
    return Markup('<div class="to-check">{}</div>').format(table)
