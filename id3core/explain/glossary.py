"""A plain definition of each term, for the Step page and the lessons to keep at hand."""

import re
from collections.abc import Collection, Iterator

from id3core.data.dataset import Dataset

# In the order that a newcomer meets them: each uses only the ones before it.
GLOSSARY = {
    "row": "One example in the table, such as one day. A set of rows is written S.",
    "class": "The answer that we want to predict for a row, such as Yes or No.",
    "attribute": "A column that we may ask about to predict the class, such as Outlook.",
    "tree": "A flowchart of questions. Answer them from the top, and it ends in a class.",
    "node": "One box of the tree. It holds the rows that have come that far.",
    "root": "The node at the top, which holds every row.",
    "split": "To ask about one attribute at a node, and part its rows by their answers.",
    "branch": "One answer to a node's question, with the rows that give that answer.",
    "leaf": "A node that asks nothing more, and gives a class.",
    "depth": "How many questions lie between the root and a node.",
    "pure": "Of one class only, so that there is nothing left to ask.",
    "majority": "The class with the most rows.",
    "share": "A fraction of the rows: 9 rows of 14 is 9/14. A class's share is written p.",
    "log₂": (
        "The power of 2 that gives a number: log₂ 0.5 = −1. With a calculator's ln key, log₂ x is "
        "ln x ÷ ln 2."
    ),
    "entropy": (
        "How mixed the classes are, written H: 0 if the rows are pure, and 1 for two classes "
        "half and half. It is the sum of −p log₂ p over the classes."
    ),
    "bit": "The unit of entropy: the doubt that one fair yes-or-no question removes.",
    "weight": "The part of a node's rows that go down one branch.",
    "remainder": "How mixed the rows still are after a split: the branches' average, by weight.",
    "gain": "How much mixing a split removes: the figure before it, minus the remainder.",
    "candidate": "An attribute that is being tried as a node's question.",
    "greedy": "Taking what looks best now, without looking ahead or going back.",
    "rule set": "One course's or program's version of the algorithm, such as how it breaks ties.",
    "threshold": "The number at which a numeric attribute is cut in two.",
    "midpoint": "The number halfway between two others: their sum, divided by 2.",
    "split information": "The entropy of the branches' weights. Many small branches make it large.",
    "gain ratio": "Gain divided by split information, which holds back many-valued attributes.",
    "Gini impurity": "Another measure of mixing: 1 minus the sum of p². It is 0 for pure rows.",
    "Gini gain": "The Gini impurity before a split, minus the remainder.",
    "Gini index": "The remainder, measured in Gini impurity. The lowest is best.",
    "weighted entropy": "Another name for the remainder. The lowest is best.",
    "error rate": "The part of the rows that are not of the majority class.",
    "training row": "A row that the tree was grown from.",
    "test row": "A row that the tree has never seen, used to measure how well it predicts.",
    "accuracy": "The part of the rows whose class the tree gets right.",
    "noise": "Mistakes in the table, such as a row with the wrong class.",
    "overfitting": "Learning the training rows' accidents, and so doing worse on new rows.",
    "validation row": "A row kept out of the growing, to test the tree on.",
    "pruning": "Cutting a split back to a leaf, where it seems to fit only chance.",
    "p-value": "The chance of so uneven a split if the attribute had no bearing on the class.",
}
_FORMS = {form.lower(): term for term in GLOSSARY for form in (term, f"{term}s", f"{term}es")}
_FORMS |= {"leaves": "leaf", "pruned": "pruning", "splitting": "split"}
_VERBS = "leaves the"
_TERM = re.compile(
    rf"(?<!\w)(?!{_VERBS})({'|'.join(sorted(_FORMS, key=len, reverse=True))})(?!\w)", re.IGNORECASE
)


def own_words(dataset: Dataset) -> set[str]:
    """A table's names for things, which are not terms even if they look like one."""
    return {*(column.name for column in (*dataset.attributes, dataset.target)), *dataset.classes}


def find_terms(text: str, names: Collection[str] = ()) -> Iterator[tuple[str, str | None]]:
    """The text in pieces, with the term of each that is the first use of one.

    `names` are passed over; see `own_words`.

    >>> list(find_terms("Class has no gain", names=["Class"]))
    [('Class has no ', None), ('gain', 'gain'), ('', None)]
    """
    done, seen = 0, set()
    for match in _TERM.finditer(text):
        term = _FORMS.get(match[0].lower())
        if term and term not in seen and match[0] not in names:
            seen.add(term)
            yield text[done : match.start()], None
            yield match[0], term
            done = match.end()
    yield text[done:], None
