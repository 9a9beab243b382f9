"""A step's tables as cells of text, for the page, the documents and the command line alike."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from id3core.data.dataset import Array
from id3core.explain import decision_words, working
from id3core.explain.alternatives import alternatives_of
from id3core.explain.example import pieces
from id3core.explain.expansion import Candidate, Expansion
from id3core.explain.narration import candidate_notes, where
from id3core.explain.steps import Beat, Step
from id3core.formula import PLACES, Formula, column_sum, equation, rounded
from id3core.learn.prune.pruner import Figures
from id3core.learn.tree import Stops, Tree
from id3core.words import amount, capitalised, counted

MOST_BRANCHES = 40  # further branches are summed in one row
MOST_CLASSES = 12  # and further classes in one column


@dataclass(frozen=True)
class TextTable:
    """The first column names each row."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    total: Sequence[str] = ()
    colours: Sequence[int] = ()  # of the classes that head the columns after the first


def _numbers(counts: Iterable[float]) -> list[str]:
    return [amount(count) for count in counts]


def _share(count: float, size: float) -> str:
    return "/".join(map(str, working.share(count, size)))


def _colours(tree: Tree, classes: list[int]) -> list[int]:
    return [tree.dataset.colour_of(index) for index in classes]


def _class_columns(tree: Tree, table: Array) -> tuple[list[int], list[str], Array]:
    """With many classes, just those that have rows here get a column."""
    totals = table.sum(0)
    shown = np.arange(len(totals)) if len(totals) <= 3 else np.flatnonzero(totals)[:MOST_CLASSES]
    names, columns = [tree.dataset.classes[index] for index in shown], table[:, shown]
    others = table.sum(1) - columns.sum(1)
    if (others > 1e-9).any():
        names, columns = [*names, "others"], np.column_stack([columns, others])
    return shown.tolist(), names, columns


def class_table(expansion: Expansion) -> TextTable:
    classes, names, counts = _class_columns(expansion.tree, expansion.counts[None])
    shares = [_share(count, expansion.size) for count in counts[0]]
    rows = [["Rows", *_numbers([*counts[0], expansion.size])], ["Share", *shares, "1"]]
    header = [expansion.tree.dataset.target.name, *names, "All"]
    return TextTable(header, rows, colours=_colours(expansion.tree, classes))


def count_table(candidate: Candidate, places: int = PLACES) -> TextTable:
    """Branch-by-class counts, with each branch's weight and impurity."""
    expansion, table = candidate.expansion, candidate.table
    classes, names, counts = _class_columns(expansion.tree, table)
    impurities = expansion.criterion.impurity(table[:MOST_BRANCHES])

    def row(name: str, cells: Array, impurity: str) -> list[str]:
        return [name, *_numbers(cells), _share(cells.sum(), candidate.size), impurity]

    rows = [
        row(candidate.branch_label(i), counts[i], rounded(value, places) if table[i].any() else "–")
        for i, value in enumerate(impurities)
    ]
    if len(table) > MOST_BRANCHES:
        rows.append(row(f"{len(table) - MOST_BRANCHES:,} more", counts[MOST_BRANCHES:].sum(0), "…"))
    impurity_name = expansion.criterion.impurity_name
    header = [candidate.name, *names, "Weight", capitalised(impurity_name)]
    total = row(
        "Known" if candidate.left_out else "All", counts.sum(0), rounded(candidate.impurity, places)
    )
    return TextTable(header, rows, total, _colours(expansion.tree, classes))


def verdict(candidate: Candidate) -> str:
    """What the decision made of a candidate, in a few words, or nothing if it simply lost."""
    return decision_words.verdict(candidate.expansion.decision, candidate.entry)


def gain_table(step: Step, places: int = PLACES) -> TextTable:
    """The scores of a decision, best first."""
    decision = step.expansion.decision
    places, entries = decision_words.shown_places(decision, places), list(decision.entries)
    if decision.picked and decision.picked not in entries:
        entries.append(decision.picked)
    header, rows = ["Attribute", capitalised(decision.criterion.score_name), ""], []
    for entry in entries:
        numbers = [entry.gain, entry.score] if decision.average else [entry.score]
        cells = ["–" if entry.refusal else rounded(number, places) for number in numbers]
        rows.append([entry.title, *cells, decision_words.verdict(decision, entry)])
    if decision.average:
        header.insert(1, "Gain")
    return TextTable(header, rows)


def alternatives_table(candidate: Candidate, places: int = PLACES) -> TextTable | None:
    """Every midpoint or pair of subsets with its score, where there is more than one."""
    alternatives, count = alternatives_of(candidate, MOST_BRANCHES)
    if count < 2:
        return None
    tree, rows, numeric = candidate.expansion.tree, [], candidate.column.numeric
    present = np.flatnonzero(candidate.expansion.counts)
    few = len(present) <= 3  # then the header names the classes, and a cell is just their counts
    for split, table, score, refusal, ties in alternatives:
        remark = "tie; the first wins" if ties else ""
        if refusal:
            remark = f"not tried: {decision_words.obstacle_words(refusal)}"
        elif split == candidate.split:
            remark = "best"
        sides = [
            ", ".join(_numbers(counts)) if few else counted(sum(counts), "row")
            for counts in table[:2].tolist()
        ]
        label = " against ".join(map(split.branch_label, (0,) if numeric else (0, 1)))
        rows.append([label, *sides, rounded(score, places), remark])
    if count > len(rows):
        rows.append([f"{count - len(rows):,} more", "", "", "", ""])
    sides = ["Below", "Above"] if numeric else ["First", "Second"]
    if few:
        sides[0] += f" ({', '.join(tree.dataset.classes[index] for index in present.tolist())})"
    return TextTable([candidate.name, *sides, capitalised(candidate.own_score_name), ""], rows)


def vote_table(stops: Stops, places: int = PLACES) -> TextTable:
    """How the parts of one row that is shared out add up to each class's vote."""
    tree, votes = stops.tree, stops.shares[0]
    classes = np.sort(np.argsort(-votes, kind="stable")[:MOST_CLASSES])
    nodes, parts = zip(*pieces(stops), strict=True)
    shares = tree.evidence[list(nodes)][:, classes]
    rows = [
        [where(tree, node), rounded(part, places), *(_vote(part, each, places) for each in row)]
        for node, part, row in zip(nodes[:MOST_BRANCHES], parts, shares, strict=False)
    ]
    if more := len(nodes) - len(rows):
        rows.append([f"{more:,} more", *[""] * (1 + len(classes))])
    columns = [np.array(parts), *(shares.T * parts)]
    sums = [rounded(sum(each), places) if more else column_sum(each, places) for each in columns]
    header = ["Stops at", "Part", *(tree.dataset.classes[index] for index in classes)]
    return TextTable(header, rows, ["Sum", *sums])


def _vote(part: float, share: float, places: int) -> str:
    """The part is in a cell of its own."""
    first = f"{rounded(part, places)} "
    product = equation(f"{first}× {rounded(share, places)}", rounded(part * share, places))
    return product.removeprefix(first)


def figures_table(tree: Tree, figures: Figures) -> TextTable:
    if figures.counts is None:
        return TextTable(figures.header, figures.rows, figures.total)
    classes, names, counts = _class_columns(tree, figures.counts)
    rows = [
        [*row, *_numbers(cells)]
        for row, cells in zip(figures.rows[:MOST_BRANCHES], counts, strict=False)
    ]
    for row, remarks in zip(rows, figures.remarks, strict=False):
        for column, index in enumerate(classes, 1):
            row[column] += f" {remarks[index]}"
    return TextTable([*figures.header, *names], rows, colours=_colours(tree, classes))


def pruning_tables(step: Step, places: int = PLACES) -> list[TextTable]:
    """The numbers behind a decision to keep or cut, if this step has one."""
    judged = step.judged(places)
    return [figures_table(step.tree, each) for each in judged.judgement.tables] if judged else []


def step_tables(step: Step, places: int = PLACES) -> list[TextTable]:
    """The tables that are new at this step."""
    if step.beat is Beat.CANDIDATE and step.candidate and working.has_working(step.candidate):
        tables = alternatives_table(step.candidate, places), count_table(step.candidate, places)
        return list(filter(None, tables))
    scores = [gain_table(step, places)] if step.beat is Beat.DECISION and step.scored else []
    return scores + pruning_tables(step, places)


def step_formulas(step: Step, places: int = PLACES) -> list[Formula]:
    """The arithmetic that is new at this step."""
    expansion, candidate = step.expansion, step.candidate
    if step.beat is Beat.ENTROPY:
        return [working.impurity_formula(expansion.counts, expansion.criterion, places)]
    if step.beat is Beat.CANDIDATE and candidate and working.has_working(candidate):
        return working.branch_formulas(candidate, places) + working.score_formulas(
            candidate, places
        )
    own = decision_words.formulas(expansion.decision, places) if step.beat is Beat.DECISION else []
    judged = step.judged(places)
    return [*own, *judged.judgement.details, *judged.judgement.formulas] if judged else own


def step_notes(step: Step, places: int = PLACES) -> Sequence[str]:
    """What a student needs besides, to redo this step's arithmetic."""
    if step.beat is Beat.CANDIDATE and step.candidate and step.candidate.possible:
        return candidate_notes(step.candidate, places)
    own = decision_words.notes(step.expansion.decision) if step.beat is Beat.DECISION else []
    judged = step.judged(places)
    return [*own, *(judged.judgement.notes if judged else ())]
