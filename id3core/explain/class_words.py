"""All that is said differently where the target is classes. See `TargetWords`."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from id3core.data.dataset import Array, Dataset, weighed
from id3core.explain import glossary, tree_notes, working
from id3core.explain.decision import Label, LeafWords
from id3core.explain.expansion import Expansion
from id3core.explain.reasons import label_of
from id3core.formula import Formula, apart, equation, places_apart, rounded
from id3core.learn.measures import commonest
from id3core.learn.rules import TIE_RULES
from id3core.learn.tree import Stops, Tree
from id3core.words import amount, counted, listed

MOST_TERMS = 6

ROLE = "class"
LEAF_RULE = "majority"
ROWS_QUESTION = "How many rows of each class are at this node?"
DECISION_QUESTION = "What happens here: a leaf or a split? With which class, or on which attribute?"
GUESS = "Before any calculation: which attribute separates the classes best? Select one."
TRY_AN_EXAMPLE = "Classify an example"
GLOSSARY = glossary.FOR_CLASSES
PSEUDOCODE = {
    "rows": "count the classes of the rows S",
    "empty": "the parent's majority",
    "pure": "if S has one class: leaf, that class",
    "minority": "the other classes",
}
STATEMENT = {
    "pure": "one class",
    "leaf": "A leaf with mixed rows",
    "prediction": "majority class",
    "outside": "is outside its majority",
}

brackets = tree_notes.brackets
branch_formulas = working.branch_formulas
score_formulas = working.score_formulas


def rows_formulas(expansion: Expansion, places: int) -> list[Formula]:
    """Counting needs none."""
    return []


def impurity_formulas(expansion: Expansion, places: int) -> list[Formula]:
    return [working.impurity_formula(expansion.counts, expansion.criterion, places)]


def decision_formulas(expansion: Expansion, places: int) -> list[Formula]:
    return []


def class_counts(tree: Tree, counts: Array, most: int = 4) -> str:
    """Such as "5 No and 9 Yes". Classes that are numbers get a × to set them apart."""
    present = np.flatnonzero(counts).tolist()
    if len(present) > most:
        return f"{len(present):,} classes"
    places = places_apart(sorted(counts.tolist())[-2:], 2)  # a majority never looks like a tie
    return listed([count_of(counts[at], tree.dataset.classes[at], places) for at in present])


def count_of(count: float, name: str, places: int = 2) -> str:
    number = amount(count, places)
    return f"{number} {name}" if name[:1].isalpha() else f"{number}×“{name}”"


def leaf_value(tree: Tree, node: int) -> str | None:
    return tree.class_name(node)


def leaf_name(tree: Tree, node: int) -> str:
    return tree.class_name(node) or "no class"


def outcome(tree: Tree, node: int) -> str:
    rows = amount(tree.sizes[node], commas=False)
    if tree.class_name(node) is not None and tree.mistakes[node] > 1e-9:
        rows += f"/{amount(tree.mistakes[node], commas=False)}"
    return f"{leaf_name(tree, node)} ({rows})"


def node_record(tree: Tree, node: int) -> dict[str, Any]:
    return {
        "label": tree.class_name(node) if tree.is_leaf(node) else None,
        "counts": dict(zip(tree.dataset.classes, tree.counts[node].tolist(), strict=True)),
    }


def rows_words(expansion: Expansion, places: int) -> str:
    return f": {class_counts(expansion.tree, expansion.counts)}"


def impurity_sentence(expansion: Expansion, places: int) -> str:
    criterion = expansion.criterion
    unit = " bits" if criterion.symbol == "H" else ""
    if np.count_nonzero(expansion.counts) < 2:  # only a given tree splits such a node
        return f"The rows have one class, so their {criterion.impurity_name} is 0."
    return (
        f"The classes are mixed: their {criterion.impurity_name} is "
        f"{apart(expansion.impurity, 0, places)[0]}{unit}, where 0 would mean one class only."
    )


def leaf_words(expansion: Expansion, places: int) -> LeafWords:
    label = label_of(expansion.tree, expansion.node)
    return LeafWords(
        pure=_pure(label, expansion.size),
        empty=_empty(label),
        prediction=_label_words(label),
        mixed="The classes are mixed",
        outside="is outside the majority class",
    )


def _pure(label: Label, size: float) -> str:
    few: dict[float, str] = {1: "The one row is", 2: "Both rows are"}
    rows = few.get(size, f"All {amount(size)} rows are") if size % 1 == 0 else "Every row here is"
    if label.name != label.majority:
        return f"{rows} {label.majority}, but this is a leaf with {_given(label)}."
    return f"{rows} {label.name}, so this is a leaf: {label.name}."


def _empty(label: Label) -> str:
    if label.name is None:
        return "gets no class. Textbook ID3 would give it its parent's majority"
    if label.name != label.majority:
        return f"keeps {_given(label)}"
    return f"takes its parent's majority: {label.name}{_tie(label)}"


def _label_words(label: Label) -> str:
    """Ends "a leaf with ..."."""
    if label.by_first_row:
        differs = label.name != label.majority and not label.tie_goes_to
        against = f" (textbook ID3 would take the majority, {label.majority})" if differs else ""
        return f"its first row's class: {label.name}{against}"
    if label.name != label.majority:
        return _given(label)
    return f"the majority class: {label.name}{_tie(label)}"


def _given(label: Label) -> str:
    """A tree that a student gives may have any class at a leaf."""
    return f"the class that it was given: {label.name or 'none'}"


def _tie(label: Label) -> str:
    return f" (a tie, which goes to {label.tie_goes_to})" if label.tie_goes_to else ""


def how_well_it_fits(tree: Tree, validation: Dataset | None) -> str:
    right, rows = amount(tree_notes.rows_right(tree)), counted(tree.sizes[0], "training row")
    words = f"It gets {right} of its {rows} right"
    if validation:
        is_right = tree.predict(validation.attributes) == validation.target.cells
        rows = counted(validation.class_counts.sum(), "validation row")
        words += f", and {amount(weighed(is_right, validation.weights))} of the {rows}"
    return words


def leaf_holds(tree: Tree, node: int) -> str:
    return f"That leaf holds {class_counts(tree, tree.counts[node])}."


def shared_prediction(
    stops: Stops, pieces: Sequence[tuple[int, float]], shared: str, places: int
) -> str:
    tree, winner, shares = stops.tree, int(stops.predictions[0]), stops.shares[0]
    classes = tree.dataset.classes
    places = places_apart(sorted(shares.tolist())[-2:], places)
    terms = [
        f"{rounded(weight, places)} × {rounded(tree.evidence[node, winner], places)}"
        for node, weight in pieces
    ]
    if len(terms) > MOST_TERMS:
        terms[MOST_TERMS - 1 :] = ["…"]
    others = [at for at in np.argsort(-shares, kind="stable").tolist() if at != winner]
    against = f"{rounded(shares[others[0]], places)} for {classes[others[0]]}" if others else "none"
    if commonest(shares).sum() > 1:
        against += f" (a tie, which goes to {TIE_RULES[tree.settings.label_tie].label})"
    total = equation(" + ".join(terms), rounded(shares[winner], places))
    return (
        f"{classes[winner]}. {shared}, which vote. Each gives its part of the example × its share "
        f"of {classes[winner]}: {total}, against {against}."
    )
