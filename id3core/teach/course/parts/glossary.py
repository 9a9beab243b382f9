"""The glossary, as a screen."""

from markupsafe import Markup

from id3core.explain.glossary import GLOSSARY
from id3core.render.html import macro
from id3core.teach.course.screens import ScreenDraft, screen

_SECOND_WEEK = {
    "underfitting": "Using a tree that is too simple, and so doing badly on all rows.",
    "cross-validation": "Dividing the rows into folds, and using each fold once as the test rows.",
    "confusion matrix": "A table that counts the rows by their real class and their prediction.",
    "precision": "Of the rows that are predicted as Yes, the share that really are Yes.",
    "recall": "Of the rows that really are Yes, the share that are predicted as Yes.",
    "regression": "Predicting a number, and not a class.",
    "squared error": "The sum of (value − prediction)² over the rows.",
    "bootstrap sample": "Rows that are taken at random from a table, with repeats allowed.",
    "bagging": "Growing a tree from each of many bootstrap samples, and letting them vote.",
    "random forest": "Bagging in which each split may choose from only a few random attributes.",
}


def screens() -> list[ScreenDraft]:
    terms = macro("panels.html", "definitions", GLOSSARY | _SECOND_WEEK)
    return [screen("terms", "Glossary", Markup('<div class="glossary">{}</div>').format(terms), "")]
