"""A plain definition of each term, for the Step page and the lessons to keep at hand."""

import re
from collections.abc import Collection, Iterator, Mapping

from id3core.data.dataset import Dataset

# In the order that a newcomer meets them: each uses only the ones before it.
_MEANINGS = {
    "row": "One example in the table, such as one day. A set of rows is written S.",
    "class": "The answer that we want to predict for a row, such as Yes or No.",
    "attribute": "A column that we may ask about to predict the class, such as Outlook.",
    "tree": "A diagram of questions. Answer them from the top, and you reach a class.",
    "node": "One box of the tree. It holds the rows that reach it.",
    "root": "The node at the top, which holds every row.",
    "split": "To ask about one attribute at a node, and divide its rows by their answers.",
    "branch": "One answer to a node's question, with the rows that give that answer.",
    "leaf": "A node that asks no question, and gives a class.",
    "depth": "The number of questions between the root and a node.",
    "pure": "A node is pure if all its rows have the same class.",
    "majority": "The class with the most rows.",
    "share": "A fraction of the rows: 9 rows of 14 is 9/14. A class's share is written p.",
    "log₂": (
        "The power of 2 that gives a number: log₂ 0.5 = −1. With a calculator's ln key, log₂ x is "
        "ln x ÷ ln 2."
    ),
    "entropy": (
        "How mixed the classes are, written H. It is 0 if the rows are pure, and 1 for two classes "
        "of equal size. It is the sum of −p log₂ p over the classes."
    ),
    "bit": "The unit of entropy. One bit is the uncertainty between two equally likely answers.",
    "weight": "The fraction of a node's rows that go down one branch.",
    "remainder": "How mixed the rows still are after a split: the branches' weighted average.",
    "gain": "How much a split reduces the entropy: the entropy before it, minus the remainder.",
    "candidate": "An attribute that is being tried as a node's question.",
    "greedy": "Choosing the split that is best now, without considering later splits.",
    "rule set": "One book's or program's version of the algorithm, such as how it breaks ties.",
    "threshold": "The number at which a numeric attribute is split in two.",
    "midpoint": "The number halfway between two others: their sum, divided by 2.",
    "split information": "The entropy of the branches' weights. Many small branches make it large.",
    "gain ratio": "Gain divided by split information. It is lower for many small branches.",
    "Gini impurity": "Another measure of mixing: 1 minus the sum of p². It is 0 for pure rows.",
    "Gini gain": "The Gini impurity before a split, minus the remainder.",
    "Gini index": "The remainder, measured in Gini impurity. The lowest is best.",
    "weighted entropy": "Another name for the remainder. The lowest is best.",
    "error rate": "The fraction of the rows that are not in the majority class.",
    "training row": "A row that was used to grow the tree.",
    "test row": "A row that was not used to grow the tree. It measures how well the tree predicts.",
    "accuracy": "The fraction of the rows whose class the tree predicts correctly.",
    "noise": "Errors in the table, such as a row with the wrong class.",
    "overfitting": "Learning random patterns in the training rows, and so doing worse on new rows.",
    "validation row": "A row that is not used to grow the tree, but to decide how to prune it.",
    "pruning": "Replacing a split with a leaf, where the split seems to fit only noise.",
    "p-value": "The probability of so uneven a split if the attribute were unrelated to the class.",
}
_IN_OTHER_COURSES = {
    "row": ["instance", "example", "sample"],
    "class": ["label", "target"],
    "attribute": ["feature", "predictor"],
    "leaf": ["terminal node"],
    "majority": ["plurality", "mode"],
    "share": ["proportion"],
    "remainder": ["conditional entropy", "expected entropy"],
    "gain": ["information gain", "mutual information"],
    "threshold": ["split point", "cut point"],
    "split information": ["intrinsic value"],
    "error rate": ["misclassification error"],
}
# Where the target is a number. None keeps the meaning that it has for classes.
_NUMBER_MEANINGS = {
    "row": None,
    "target": "The number that we want to predict for a row, such as a price.",
    "regression": "Predicting a number, and not a class.",
    "attribute": "A column that we may ask about to predict the target, such as Outlook.",
    "tree": "A diagram of questions. Answer them from the top, and you reach a number.",
    **dict.fromkeys(["node", "root", "split", "branch"]),
    "leaf": "A node that asks no question, and predicts the mean of its rows.",
    "depth": None,
    "mean": "The average: the sum of the values, divided by the number of rows.",
    "squared error": "The sum of (value − mean)² over the rows, written SSE.",
    "standard deviation": (
        "How far the values usually are from their mean, written SD. For n rows it is √(SSE ÷ n)."
    ),
    "variance": "Another measure of how much the values differ. For n rows it is SSE ÷ (n − 1).",
    "weight": None,
    "remainder": "How much the values still differ inside the branches, after a split.",
    "standard deviation reduction": (
        "The standard deviation before a split, minus the remainder. It is written SDR."
    ),
    "weighted variance": "The weighted average of the branches' variances. The lowest is best.",
    "gain": "The standard deviation, variance or SSE before a split, minus the remainder.",
    "coefficient of variation": "The standard deviation divided by the mean's size, written CV.",
    **dict.fromkeys(["candidate", "greedy", "rule set", "threshold", "midpoint"]),
    **dict.fromkeys(["training row", "test row"]),
    "RMSE": "Root mean squared error: the square root of the mean of (value − prediction)².",
    "noise": "Errors in the table, such as a value that was measured badly.",
    **dict.fromkeys(["overfitting", "validation row", "pruning"]),
}
_NUMBERS_IN_OTHER_COURSES = {
    "target": ["response", "dependent variable"],
    "squared error": ["residual sum of squares", "RSS"],
} | {term: _IN_OTHER_COURSES[term] for term in ("row", "attribute", "leaf", "threshold")}
_IRREGULAR = {"leaves": "leaf", "pruned": "pruning", "splitting": "split"}
_VERBS = "leaves the|mean that"


class Glossary:
    """The terms of one kind of tree."""

    def __init__(self, meanings: Mapping[str, str], other_names: Mapping[str, list[str]]) -> None:
        self.meanings = dict(meanings)
        for term, names in other_names.items():
            self.meanings[term] += f" Also called: {', '.join(names)}."
        forms = {
            form.lower(): term for term in meanings for form in (term, f"{term}s", f"{term}es")
        }
        self._forms = forms | _IRREGULAR
        longest_first = "|".join(sorted(self._forms, key=len, reverse=True))
        self._term = re.compile(rf"(?<!\w)(?!{_VERBS})({longest_first})(?!\w)", re.IGNORECASE)

    def find(self, text: str, names: Collection[str] = ()) -> Iterator[tuple[str, str | None]]:
        """The text in pieces, with the term of each that is the first use of one.

        `names` are passed over; see `own_words`.

        >>> list(FOR_CLASSES.find("Class has no gain", names=["Class"]))
        [('Class has no ', None), ('gain', 'gain'), ('', None)]
        """
        done, seen = 0, set()
        for match in self._term.finditer(text):
            term = self._forms.get(match[0].lower())
            if term and term not in seen and match[0] not in names:
                seen.add(term)
                yield text[done : match.start()], None
                yield match[0], term
                done = match.end()
        yield text[done:], None


FOR_CLASSES = Glossary(_MEANINGS, _IN_OTHER_COURSES)
FOR_NUMBERS = Glossary(
    {term: meaning or _MEANINGS[term] for term, meaning in _NUMBER_MEANINGS.items()},
    _NUMBERS_IN_OTHER_COURSES,
)
GLOSSARY, find_terms = FOR_CLASSES.meanings, FOR_CLASSES.find  # the lessons are about classes


def own_words(dataset: Dataset) -> set[str]:
    """A table's names for things, which are not terms even if they look like one."""
    return {*(column.name for column in (*dataset.attributes, dataset.target)), *dataset.classes}
