"""A small tree that the student builds node by node, with each number checked at once."""

from collections.abc import Iterator, Mapping
from functools import cache, partial

from markupsafe import Markup

from id3core.explain.alternatives import threshold_curve
from id3core.explain.expansion import Candidate, Expansion
from id3core.explain.narration import decision, where
from id3core.explain.working import branch_formulas
from id3core.formula import rounded
from id3core.learn.fit import fit
from id3core.learn.measures import CRITERIA
from id3core.learn.settings import Settings
from id3core.render.html import rows_panel
from id3core.teach.course import exhibits, pictures
from id3core.teach.course.prose import folded
from id3core.teach.course.questions import QuestionDraft, worked_question
from id3core.teach.course.screens import ScreenDraft, problem
from id3core.teach.marking.choices import mark_choice, mark_label, mark_split
from id3core.teach.marking.marker import Mark
from id3core.teach.marking.quantity import Quantity
from id3core.words import capitalised

_COMMON_MIXES = [(1, 1), (1, 2), (1, 3), (1, 4), (2, 3), (1, 5), (2, 5), (3, 4), (3, 5)]
_REMINDERS = {
    "H": [
        "Entropy: add −p × log₂ p for each class. On a calculator, log₂ p is ln p ÷ ln 2.",
        "Remainder: add weight × entropy for each branch.",
        "Gain: the node's entropy minus the remainder. The highest is best.",
    ],
    "Gini": [
        "Gini impurity: 1 minus the sum of p² for the classes.",
        "Gini index: add weight × Gini impurity for each branch. The lowest is best.",
    ],
}


@cache
def reminder(criterion: str = "gain") -> Markup:
    """The formulas, and a table that spares a student on a phone the logarithms."""
    measure = CRITERIA[criterion]
    mixes = [
        [f"{few} and {many}, or {2 * few} and {2 * many}", rounded(impurity)]
        for (few, many), impurity in zip(
            _COMMON_MIXES, measure.impurity(_COMMON_MIXES), strict=True
        )
    ]
    header = ["Rows in the two classes", capitalised(measure.impurity_name)]
    table = pictures.table(header, [["All in one class", "0"], *mixes])
    return folded("Formulas, and a table to save time", _REMINDERS[measure.symbol], table)


def tree_problem(
    number: int,
    title: str,
    task: str,
    rows: str,
    criterion: str = "gain",
    with_branches: bool = False,
) -> ScreenDraft:
    """`with_branches` also asks for each mixed branch's impurity, on the way to a score."""
    tree = fit(exhibits.small_table(rows), Settings(criterion=criterion))
    questions: list[QuestionDraft] = []
    for node in tree.depth_first.tolist():
        so_far = pictures.growing_tree(tree, node) if node else Markup()
        name = f"tree{number} {node}"
        questions += node_questions(name, Expansion(tree, node), so_far, with_branches)
    finished = pictures.tree_picture(tree) + pictures.caption("The finished tree.")
    text = f"Build the tree that predicts {task}", reminder(criterion)
    return problem(f"tree{number}", f"Tree {number}: {title}", finished, text, *questions)


def node_questions(
    name: str, node: Expansion, so_far: Markup, with_branches: bool
) -> Iterator[QuestionDraft]:
    """Its impurity and each score, where there are splits to compare, and then its decision."""
    place = pictures.caption(f"You are at {where(node.tree, node.node)}.")
    ways = _ways(node)
    found: dict[str, float] = {}
    in_branches: dict[str, float] = {}  # of the split that is being tried

    def picture(tree: Markup, by: Candidate | None = None) -> Markup:
        rows = rows_panel(node, by) if node.size else pictures.caption("No row comes here.")
        beside = pictures.in_a_row(tree, Markup("<div>{}{}</div>").format(place, rows))
        return beside + _notes(found | in_branches)

    if len(ways) > 1 and node.chosen:
        impurity = Quantity.impurity(node)
        if not node.criterion.lowest_wins:
            prompt = f"What is the {impurity.name} of these {node.size} rows?"
            yield worked_question(f"{name} h", prompt, impurity).showing(picture(so_far))
            found[impurity.name] = impurity.exact
        for index, way in enumerate(ways):
            mixed = [at for at, counts in enumerate(way.table) if (counts > 0).sum() > 1]
            for branch in mixed if with_branches else ():
                part = Quantity.branch_impurity(way, branch)
                prompt = f"Try {way.name}. What is the {part.name} of {way.condition(branch)}?"
                asked = worked_question(f"{name} h{index}.{branch}", prompt, part)
                yield asked.showing(picture(Markup(), way))
                in_branches[f"{part.name} of {way.branch_label(branch)}"] = part.exact
            score = Quantity.score(way)
            prompt = f"What is the {score.name} of {way.title}?"
            branches = () if with_branches else branch_formulas(way)
            asked = worked_question(f"{name} g{index}", prompt, score, before=branches)
            yield asked.showing(picture(Markup(), way))
            in_branches.clear()
            found[f"{score.name} of {way.title}"] = score.exact
    yield _decision(name, node, ways).showing(picture(so_far))


def _notes(found: Mapping[str, float]) -> Markup:
    """The numbers that the student has already found at this node."""
    note = Markup("<span>{}: <b>{}</b></span>")
    notes = Markup(" ").join(note.format(capitalised(k), rounded(v)) for k, v in found.items())
    return Markup('<p class="found">{}</p>').format(notes) if found else Markup()


def _ways(node: Expansion) -> list[Candidate]:
    """The splits to compare: one for each attribute, or for each threshold of the only one."""
    if not node.size:
        return []
    first = node.candidates[0] if node.candidates else None
    if first and first.column.numeric:
        return [first.at(cut) for cut in threshold_curve(first)[0].tolist()]
    return list(node.candidates)


def _decision(name: str, node: Expansion, ways: list[Candidate]) -> QuestionDraft:
    by_title = {way.title: way for way in ways}

    def mark_way(way: Candidate) -> Mark:
        if way.column.numeric and node.chosen:
            return mark_split(way.title, node.chosen, by_title, {})
        return mark_choice(way.name, node)

    markers = {f"Split on {way.title}": partial(mark_way, way) for way in ways}
    for label in node.tree.dataset.classes:
        markers[f"Make a leaf: {label}"] = partial(mark_label, label, node)
    answer = f"Make a leaf: {node.tree.class_name(node.node)}"
    why = decision(node)
    if node.chosen:
        answer = f"Split on {node.chosen.title}"
        if node.chosen.column.numeric:
            rank = "has the highest gain" if len(ways) > 1 else "is the only threshold to try"
            why = f"{node.chosen.title} {rank}, so we split there."
    return QuestionDraft(
        name,
        "What do you do at this node?",
        lambda choice: markers[choice](),
        answer,
        why,
        list(markers),
    )
