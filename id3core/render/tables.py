"""A step's tables as cells of text, for the page, the documents and the command line alike."""

from collections.abc import Sequence

from id3core.explain import decision_words, working
from id3core.explain.alternatives import alternatives_of
from id3core.explain.expansion import Candidate
from id3core.explain.narration import candidate_notes
from id3core.explain.steps import Beat, Step
from id3core.explain.targets import words_for
from id3core.formula import PLACES, Formula, rounded
from id3core.render.class_tables import class_table as class_table
from id3core.render.class_tables import count_table as count_table
from id3core.render.class_tables import figures_table as figures_table
from id3core.render.class_tables import vote_table as vote_table
from id3core.render.targets import looks_for
from id3core.render.text_table import MOST_BRANCHES
from id3core.render.text_table import TextTable as TextTable
from id3core.words import capitalised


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
    rows, numeric = [], candidate.column.numeric
    looks, shown = looks_for(candidate.expansion.tree.dataset), candidate.expansion.places(places)
    for split, table, score, refusal, ties in alternatives:
        remark = "tie; the first wins" if ties else ""
        if refusal:
            remark = f"not tried: {decision_words.obstacle_words(refusal)}"
        elif split == candidate.split:
            remark = "best"
        sides = [looks.side_cell(candidate, summary, places) for summary in table[:2]]
        label = " against ".join(map(split.branch_label, (0,) if numeric else (0, 1)))
        rows.append([label, *sides, rounded(score, shown), remark])
    if count > len(rows):
        rows.append([f"{count - len(rows):,} more", "", "", "", ""])
    sides = ["Below", "Above"] if numeric else ["First", "Second"]
    sides[0] += looks.sides_heading(candidate)
    return TextTable([candidate.name, *sides, capitalised(candidate.own_score_name), ""], rows)


def pruning_tables(step: Step, places: int = PLACES) -> list[TextTable]:
    """The numbers behind a decision to keep or cut, if this step has one."""
    judged = step.judged(places)
    return [figures_table(step.tree, each) for each in judged.judgement.tables] if judged else []


def step_tables(step: Step, places: int = PLACES) -> list[TextTable]:
    """The tables that are new at this step."""
    looks = looks_for(step.tree.dataset)
    if step.beat is Beat.ENTROPY:
        return looks.impurity_tables(step.expansion, places)
    if step.beat is Beat.CANDIDATE and step.candidate and working.has_working(step.candidate):
        ways = alternatives_table(step.candidate, places)
        return [*filter(None, [ways]), looks.branch_table(step.candidate, places)]
    scores = [gain_table(step, places)] if step.beat is Beat.DECISION and step.scored else []
    return scores + pruning_tables(step, places)


def step_formulas(step: Step, places: int = PLACES) -> list[Formula]:
    """The arithmetic that is new at this step."""
    expansion, candidate, words = step.expansion, step.candidate, words_for(step.tree.dataset)
    if step.beat is Beat.ROWS:
        return words.rows_formulas(expansion, places)
    if step.beat is Beat.ENTROPY:
        return words.impurity_formulas(expansion, places)
    if step.beat is Beat.CANDIDATE and candidate and working.has_working(candidate):
        return words.branch_formulas(candidate, places) + words.score_formulas(candidate, places)
    own = []
    if step.beat is Beat.DECISION:
        own += words.decision_formulas(expansion, places)
        own += decision_words.formulas(expansion.decision, places)
    judged = step.judged(places)
    return [*own, *judged.judgement.details, *judged.judgement.formulas] if judged else own


def step_notes(step: Step, places: int = PLACES) -> Sequence[str]:
    """What a student needs besides, to redo this step's arithmetic."""
    if step.beat is Beat.CANDIDATE and step.candidate and step.candidate.possible:
        return candidate_notes(step.candidate, places)
    own = decision_words.notes(step.expansion.decision) if step.beat is Beat.DECISION else []
    judged = step.judged(places)
    return [*own, *(judged.judgement.notes if judged else ())]
