"""Panels that set two trees against each other."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from id3core.explain.expansion import Expansion
from id3core.explain.narration import verdict, where
from id3core.explain.tree_notes import rows_right
from id3core.formula import PLACES, rounded
from id3core.learn.prune import judged
from id3core.learn.tree import Pruning, Tree
from id3core.render.html import formulas_panel, notes_panel, rows_panel, table_panel
from id3core.render.tables import TextTable, figures_table
from id3core.render.working_panels import candidate_panel
from id3core.teach.compare.causes import cause
from id3core.teach.compare.difference import Difference, Parting
from id3core.teach.compare.given import TITLES, Error
from id3core.teach.compare.proof import rival
from id3core.words import amount, capitalised

MOST_SCORES = 12


def _titled(title: str, panel: Markup) -> Markup:
    return Markup('<p class="title">{}</p>').format(title) + panel


def size_table(trees: Mapping[str, Tree]) -> TextTable:
    def row(tree: Tree) -> list[str]:
        right, rows = rows_right(tree), tree.dataset.class_counts.sum()
        sizes = (f"{number:,}" for number in (len(tree), tree.leaves, tree.height))
        return [*sizes, f"{amount(right)}/{amount(rows)}"]

    rows = [[name, *row(tree)] for name, tree in trees.items()]
    return TextTable(["Tree", "Nodes", "Leaves", "Depth", "Rows right"], rows)


def cause_panel(difference: Difference, names: Sequence[str], places: int = PLACES) -> Markup:
    why = cause(difference, places)
    return Markup('<div class="cause"><p><b>{}.</b> {}</p><p>{}</p></div>').format(
        why.title, difference.words(*names), why.text
    )


def evidence_panels(difference: Difference, places: int = PLACES) -> list[Markup]:
    """The rows and scores at the place, then the arithmetic of each split made there."""
    ours, theirs = map(Expansion, difference.trees, difference.nodes)
    if not ours.size:
        return []
    by = ours.chosen if difference.kind is Parting.BRANCH else None
    rows = _titled(f"The rows at {difference.where}", rows_panel(ours, by))
    if difference.kind in (Parting.LABEL, Parting.BRANCH) or not ours.tied:
        return [rows]
    splits = [each.chosen for each in (ours, theirs) if each.chosen and each.chosen.possible]
    workings = [_titled(f"Split on {each.title}", candidate_panel(each, places)) for each in splits]
    return [_titled("Every attribute's score", _scores(ours, theirs, places)) + rows, *workings]


def _scores(ours: Expansion, theirs: Expansion, places: int) -> Markup:
    """A column for each tree, if they score or split in different ways."""
    one, two = (each.tree.settings.rule_set.algorithm for each in (ours, theirs))
    views: dict[str, Expansion] = {}
    for algorithm, view in ((one, ours), (two, theirs)):
        name = view.criterion.score_name
        views.setdefault(name if one == two else f"{algorithm}: {name}", view)
    ranked = ours.ranked(ours.candidates)
    taken = rival(ours, theirs)
    names = [each.name for each in ranked[:MOST_SCORES]] + ([taken.name] if taken else [])

    def score(view: Expansion, name: str) -> str:
        found = view.candidate(name)
        return rounded(found.score, places) if found and found.possible else "–"

    rows = [
        [name, *(score(view, name) for view in views.values())] for name in dict.fromkeys(names)
    ]
    table = table_panel(TextTable(["Attribute", *map(capitalised, views)], rows))
    left_out = len(ranked) - len(rows)
    return table + notes_panel([f"{left_out:,} more are not shown."] if left_out > 0 else [])


def errors_table(errors: Mapping[str, Sequence[Error]], places: int = PLACES) -> TextTable:
    """A column for each tree."""
    rows = [
        [TITLES[row[0].name], *(each.working(places) for each in row)]
        for row in zip(*errors.values(), strict=True)
    ]
    return TextTable(["Mistakes / rows", *errors], rows)


def pruning_panels(pruning: Pruning, at: int, places: int = PLACES) -> tuple[Markup, Markup]:
    """One decision: its sentence, and its calculation."""
    decision = judged(pruning, at, places)
    judgement = decision.judgement
    tables = [table_panel(figures_table(decision.tree, each)) for each in judgement.tables]
    formulas = formulas_panel([*judgement.formulas, *judgement.details])
    words = Markup('<div class="cause"><p><b>At {}.</b> {}</p></div>')
    words = words.format(where(decision.tree, decision.node), verdict(decision))
    return words, Markup().join(tables) + formulas + notes_panel(judgement.notes)
