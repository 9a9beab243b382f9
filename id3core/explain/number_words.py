"""All that is said differently where the target is a number. See `TargetWords`."""

from collections.abc import Sequence
from math import sqrt
from typing import Any

import numpy as np

from id3core.data.dataset import Dataset
from id3core.explain import glossary, number_working
from id3core.explain.decision import LeafWords
from id3core.explain.expansion import Expansion
from id3core.explain.values import Values
from id3core.formula import PLACES, apart, equation, exact, measurement, rounded
from id3core.learn.tree import Stops, Tree
from id3core.words import amount, counted

MOST_TERMS = 6

ROLE = "target"
LEAF_RULE = "mean"
ROWS_QUESTION = "What is the mean of the target in these rows?"
DECISION_QUESTION = "What happens here: a leaf or a split? With which value, or on which attribute?"
GUESS = "Before any calculation: which attribute groups similar values best? Select one."
TRY_AN_EXAMPLE = "Predict an example"
GLOSSARY = glossary.FOR_NUMBERS
PSEUDOCODE = {
    "rows": "find the mean of the target in the rows S",
    "empty": "the parent's mean",
    "pure": "if S has one value: leaf, that value",
    "minority": "the other values",
}
STATEMENT = {
    "pure": "one value of the target",
    "leaf": "A leaf",
    "prediction": "mean",
    "outside": "has a value other than its most common one",
}

rows_formulas = number_working.rows_formulas
impurity_formulas = number_working.impurity_formulas
branch_formulas = number_working.branch_formulas
score_formulas = number_working.score_formulas
decision_formulas = number_working.decision_formulas


def in_unit(tree: Tree, number: float, places: int = PLACES) -> str:
    """A number in the target's unit, with enough places to tell the tree's leaves apart."""
    return measurement(number, sqrt(tree.mistakes[0] / tree.sizes[0]), places)


def leaf_value(tree: Tree, node: int) -> float:
    """Without the float noise of a mean such as 7.199999999999999."""
    return float(f"{tree.label[node]:.15g}")


def leaf_name(tree: Tree, node: int) -> str:
    return in_unit(tree, tree.label[node])


def outcome(tree: Tree, node: int) -> str:
    number = leaf_name(tree, node).replace(",", "").replace("−", "-")  # as a program reads it
    return f"{number} ({amount(tree.sizes[node], commas=False)})"


def brackets(tree: Tree) -> str:
    return "A leaf predicts the mean of its rows. The number in brackets counts them."


def node_record(tree: Tree, node: int) -> dict[str, Any]:
    return {
        "value": leaf_value(tree, node),
        "rows": tree.sizes[node].item(),
        "squared_error": float(tree.mistakes[node]),
    }


def rows_words(expansion: Expansion, places: int) -> str:
    values, name = Values.at(expansion), expansion.tree.dataset.target.name
    if len(values.numbers) == 1:
        return f". {name} is {exact(values.mean)}"
    return f". The mean of {name} is {values.text(values.mean, places)}"


def impurity_sentence(expansion: Expansion, places: int) -> str:
    name = expansion.criterion.impurity_name
    if expansion.level.variety[0] < 2:  # only a student's own split is made at such a node
        return f"The values are all equal, so their {name} is 0."
    if not expansion.impurity:
        return f"The rows count as one row or less, so their {name} is 0."
    spread = apart(expansion.impurity, 0, expansion.places(places))[0]
    return f"The values differ: their {name} is {spread}, where 0 would mean that all are equal."


def leaf_words(expansion: Expansion, places: int) -> LeafWords:
    tree, node = expansion.tree, expansion.node
    mean = tree.label[node]
    # An empty leaf's number is its parent's, so it is written as it was there.
    rows = expansion if expansion.size else Expansion(tree, int(tree.parent[node]))
    name = Values.at(rows).text(mean, places)
    few: dict[float, str] = {1: "The one row has", 2: "Both rows have"}
    every = few.get(expansion.size, f"All {amount(expansion.size)} rows have")
    every = every if expansion.size % 1 == 0 else "Every row here has"
    return LeafWords(
        pure=f"{every} the value {exact(mean)}, so this is a leaf: {name}.",
        empty=f"takes its parent's mean: {name}",
        prediction=f"the mean: {name}",
        mixed="The values differ",
        outside=STATEMENT["outside"],
    )


def _error(tree: Tree, rows: Dataset) -> str:
    squares = np.square(tree.predict(rows.attributes) - rows.target.cells)
    return in_unit(tree, sqrt(np.average(squares, weights=rows.weights)))


def how_well_it_fits(tree: Tree, validation: Dataset | None) -> str:
    rows, error = counted(tree.sizes[0], "training row"), _error(tree, tree.dataset)
    words = f"Its RMSE, the typical size of an error, is {error} on its {rows}"
    if validation:
        size = len(validation) if validation.weights is None else validation.weights.sum()
        words += f", and {_error(tree, validation)} on the {counted(size, 'validation row')}"
    return words


def leaf_holds(tree: Tree, node: int) -> str:
    if tree.sizes[node] == 1:
        return "That leaf has one row."
    return f"That is the mean of the leaf's {counted(tree.sizes[node], 'row')}."


def shared_prediction(
    stops: Stops, pieces: Sequence[tuple[int, float]], shared: str, places: int
) -> str:
    tree = stops.tree
    terms = [
        f"{rounded(weight, places)} × "
        + number_working.bracketed(in_unit(tree, tree.label[node], places))
        for node, weight in pieces
    ]
    if len(terms) > MOST_TERMS:
        terms[MOST_TERMS - 1 :] = ["…"]
    result = in_unit(tree, stops.predictions[0], places)
    total = equation(" + ".join(terms), result)
    return f"{result}. {shared}. Each gives its part of the example × its mean: {total}."
