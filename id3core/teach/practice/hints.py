"""Hints in four stages: the idea, the formula, the formula with its numbers, and the answer."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from id3core.explain import narration
from id3core.explain.expansion import Expansion
from id3core.formula import PLACES, Formula, rounded
from id3core.render.tables import TextTable, figures_table
from id3core.teach.marking.calculation import QuantityKind
from id3core.teach.marking.contrast import UNKNOWN, written
from id3core.teach.marking.quantity import Quantity
from id3core.teach.practice.answers import DECISION, Box
from id3core.teach.practice.pruning import PruningSheet
from id3core.teach.practice.sheet import MOST_COUNTED, Sheet
from id3core.words import amount, capitalised, listed

_IMPURITIES = {
    "H": "H = −Σ p log₂ p, where p is each class's proportion of the rows. 0 log₂ 0 is taken as 0.",
    "Gini": "Gini = 1 − Σ p², where p is each class's proportion of the rows.",
    "Error": "Error = 1 − the proportion of the rows that have the most common class.",
}
_PRUNING_IDEA = (
    "A split may fit only noise in the training rows. Pruning tests whether it is likely to do "
    "better than a leaf on new rows."
)
_NO_ROWS = "There are no rows to count here."

Content = str | Formula | Sequence[Formula | TextTable]


class Hint(NamedTuple):
    stage: str
    content: Content


def hints(sheet: Sheet | PruningSheet, box: Box, places: int = PLACES) -> list[Hint]:
    if isinstance(sheet, PruningSheet) and box == DECISION:
        stages, contents = ("Rule", "Numbers"), _pruning_decision(sheet)
    elif isinstance(sheet, PruningSheet):
        stages, contents = ("Method", "With numbers"), _pruning_number(sheet, box, places)
    elif box.kind == "choice":
        stages, contents = ("Method", "Numbers"), _choice(sheet, box.attribute or "", places)
    elif box == DECISION:
        stages, contents = ("Rule", "Numbers"), _decision(sheet.expansion, places)
    elif box.label is not None:
        stages, contents = ("Method", "Rows"), _count(sheet, box, box.label)
    else:
        stages, contents = ("Formula", "With numbers"), _number(sheet.quantity(box), places)
    return list(map(Hint, ("Idea", *stages, "Answer"), contents))


def _number(quantity: Quantity, places: int) -> list[Content]:
    criterion = quantity.expansion.criterion
    name, symbol = criterion.impurity_name, criterion.symbol
    idea, formula = {
        QuantityKind.IMPURITY: (
            f"The {name} says how mixed the classes are. It is 0 if there is only one class, and "
            "highest when the classes are of equal size.",
            _IMPURITIES[symbol],
        ),
        QuantityKind.REMAINDER: (
            f"The {quantity.name} is the {name} that remains after splitting these rows on the "
            "attribute. A bigger branch has more weight. The lowest is best.",
            f"Σ (branch size ÷ node size) × {symbol}(branch).",
        ),
        QuantityKind.ADJUSTED: (
            f"The {quantity.name} is the {name} that remains after the split. The lowest is best.",
            f"{symbol}(node) − Gain.",
        ),
        QuantityKind.GAIN: (
            f"The {quantity.name} is how much the {name} decreases when these rows are split on "
            "the attribute. A bigger branch has more weight.",
            f"Gain = {symbol}(node) − Σ (branch size ÷ node size) × {symbol}(branch).",
        ),
        QuantityKind.SPLIT_INFORMATION: (
            "The split information is the entropy of the branch sizes. It ignores the classes, and "
            "is high when there are many small branches.",
            "SplitInfo = −Σ w log₂ w, where w is each branch's proportion of the rows.",
        ),
        QuantityKind.RATIO: (
            "The gain ratio gives a lower score to an attribute that has many small branches.",
            "GainRatio = Gain ÷ SplitInfo, where SplitInfo is the entropy of the branch sizes.",
        ),
    }[quantity.kind]
    right = quantity.calculation()
    if "Σ" in formula:
        parts = "classes" if quantity.kind is QuantityKind.IMPURITY else "branches"
        formula += f" Σ means the sum over the {parts}."
    if right.missing:
        formula += (
            " Calculate the gain on the rows that have a value. Multiply by their proportion."
        )
    if right.correction and quantity.candidate:
        tried = quantity.candidate.tried
        formula += f" {tried} thresholds were tried, so subtract log₂({tried}) ÷ node size."
    working = written(right, quantity, places)
    answer = f"The {quantity.name} is {rounded(quantity.exact, max(places, PLACES))}."
    return [idea, formula, replace(working, result=UNKNOWN), answer]


def _count(sheet: Sheet, box: Box, label: str) -> list[Content]:
    quantity, expansion, index = sheet.quantity(box), sheet.expansion, sheet.classes[label]
    dataset, rows = expansion.tree.dataset, expansion.rows[:MOST_COUNTED]
    if quantity.candidate and quantity.branch is not None:
        rows = quantity.candidate.rows_by_branch(quantity.branch + 1, MOST_COUNTED)[-1]
    names = [dataset.row_labels.text(row) for row in rows if dataset.target.cells[row] == index]
    where = "" if box.branch is None else " in this branch"
    method = f"Look at the {dataset.target.name} column, and count each {label}{where}."
    return [
        "Every other number is calculated from counts. Use only the rows that reach this node.",
        method if expansion.weights is None else f"{method} Add their weights.",
        f"Count these: {listed(names, MOST_COUNTED)}." if names else "There is no such row.",
        f"The count is {amount(quantity.calculation().counts[index])}.",
    ]


def _choice(sheet: Sheet, name: str, places: int) -> list[Content]:
    candidate, ways = sheet.candidates[name], sheet.ways(name)
    score, best = candidate.own_score_name, sheet.expansion.criterion.best
    if candidate.column.numeric:
        idea = "A numeric attribute makes two branches, at a threshold between two of its values."
        method = "Sort the rows by it. Try a threshold between neighbours where the class changes."
    else:
        idea = "These rules make two branches, so the values must be divided into two subsets."
        method = "List every way to divide the values that occur here, and score each."
    rows = [[title, rounded(Quantity.way(way).exact, places)] for title, way in ways.items()]
    return [
        idea,
        f"{method} The {best} {score} is best. “Steps” has a box for each.",
        [TextTable(["Split", capitalised(score)], rows)],
        f"The best is {candidate.title}.",
    ]


def _pruning_number(sheet: PruningSheet, box: Box, places: int) -> list[Content]:
    judgement = sheet.judged.judgement
    method = judgement.methods[box.label or ""]
    if method.formulas:
        *earlier, last = method.formulas
        numbers: Content = [*earlier, replace(last, result=UNKNOWN)]
    else:
        tables = [replace(each, total=()) for each in judgement.tables]
        numbers = [figures_table(sheet.judged.tree, each) for each in tables] or _NO_ROWS
    answer = f"{box.label}: {amount(sheet.numbers[box], max(places, PLACES))}."
    return [_PRUNING_IDEA, " ".join(method.steps), numbers, answer]


def _pruning_decision(sheet: PruningSheet) -> list[Content]:
    judged = sheet.judged
    tables = [figures_table(judged.tree, each) for each in judged.judgement.tables]
    numbers: list[Formula | TextTable] = [*tables, *judged.judgement.formulas]
    return [_PRUNING_IDEA, sheet.rule, numbers or _NO_ROWS, narration.verdict(judged)]


def _decision(expansion: Expansion, places: int) -> list[Content]:
    tree, score = expansion.tree, expansion.criterion.score_name
    if not expansion.size:
        parent = narration.class_counts(tree, tree.counts[tree.parent[expansion.node]])
        numbers = f"No row reaches this node. The node above has {parent}."
    else:
        numbers = f"This node has {narration.class_counts(tree, expansion.counts)}."
        possible = [each for each in expansion.candidates if each.possible]
        if expansion.impurity and possible:
            best = expansion.ranked(tuple(possible))[:8]
            scores = [f"{c.name} {rounded(c.score, places)}" for c in possible if c in best]
            numbers += f" By {score}: {listed(scores)}."
    return [
        "Make a leaf if no split is needed or allowed. Otherwise, split on the attribute that "
        "best separates the classes.",
        _rule(expansion),
        numbers,
        narration.decision(expansion, places),
    ]


def _rule(expansion: Expansion) -> str:
    rules, criterion = expansion.tree.settings.rule_set, expansion.criterion
    among = "" if expansion.average_gain is None else ", among those of at least average gain"
    return (
        "Make a leaf if the rows are of one class, if no attribute is left, or if a limit in the "
        f"settings is reached. Otherwise split on the {criterion.best} {criterion.score_name}"
        f"{among}. {rules.title} rules: {rules.summary}"
    )
