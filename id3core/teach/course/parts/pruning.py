"""Grow the whole tree, then remove the splits that do not help on other rows."""

from dataclasses import replace

import numpy as np
from markupsafe import Markup

from id3core.explain.narration import class_counts
from id3core.learn.fit import fit
from id3core.learn.settings import Settings
from id3core.learn.tree import Tree
from id3core.render.html import rows_panel
from id3core.teach.course import exhibits, pictures, scatter, students
from id3core.teach.course.questions import (
    QuestionDraft,
    choice_question,
    idea_question,
    rows_question,
)
from id3core.teach.course.screens import ScreenDraft, buttons, changing, problem, screen
from id3core.words import counted

_HOMEWORK = """
    Homework Seat  Pass
    Done     Front Yes
    Done     Front Yes
    Done     Front Yes
    Done     Back  No
    Missed   Front No
    Missed   Front No
    Missed   Front No
    Missed   Back  No
"""
_HOMEWORK_VALIDATION = """
    Homework Seat  Pass
    Done     Back  Yes
    Done     Front Yes
    Done     Back  Yes
    Done     Front No
"""
_RIPE = """
    Colour Feel Sweet
    Red    Soft Yes
    Red    Soft Yes
    Red    Hard No
    Green  Soft No
    Green  Soft No
    Green  Soft No
"""
_RIPE_VALIDATION = """
    Colour Feel Sweet
    Red    Hard No
    Red    Soft Yes
    Red    Hard Yes
    Red    Hard No
    Red    Hard No
"""
_KEEP, _PRUNE = "Keep the split", "Prune it"


class _Case:
    """A small tree with one split below its root, and the validation rows that reach that split."""

    def __init__(self, training: str, validation: str) -> None:
        self.rows = exhibits.small_table(validation)
        table = exhibits.small_table(training)
        self.tree = fit(table)
        self.node = int(np.flatnonzero(self.tree.attribute >= 0)[-1])
        self.cut = self.tree.cut(np.array([self.node]))
        self.name = self.tree.column(self.node).name
        pruned = fit(replace(table, validation=self.rows), Settings(prune="reduced_error"))
        self.verdict = _KEEP if len(pruned) == len(self.tree) else _PRUNE

    def mistakes(self, tree: Tree) -> int:
        said = map(tree.class_name, tree.route(self.rows.attributes).tolist())
        return sum(name != self.rows.target.text(row) for row, name in enumerate(said))

    def picture(self, tree: Tree) -> Markup:
        rows = pictures.caption("Validation rows") + rows_panel(exhibits.root(fit(self.rows)))
        return pictures.in_a_row(pictures.first_tree(tree), Markup("<div>{}</div>").format(rows))

    def questions(self, name: str) -> list[QuestionDraft]:
        with_split, as_leaf = self.mistakes(self.tree), self.mistakes(self.cut)
        label = self.cut.class_name(self.node)
        hint = "Follow the tree for each row. Count the rows whose last column is different."
        return [
            rows_question(
                f"{name} split",
                f"With the split on {self.name}, for how many of these rows is the tree wrong?",
                with_split,
                len(self.rows),
                hint,
                "Now try the same rows without that split.",
            ).showing(self.picture(self.tree)),
            rows_question(
                f"{name} leaf",
                f"Now {self.name} is replaced by a leaf. For how many rows is the tree wrong?",
                as_leaf,
                len(self.rows),
                hint,
                f"The leaf says {label}, the majority of its training rows.",
            ).showing(self.picture(self.cut)),
            choice_question(
                f"{name} verdict",
                f"The split makes {counted(with_split, 'mistake')}, and the leaf makes {as_leaf}. "
                "What do you do?",
                [_KEEP, _PRUNE],
                [self.verdict],
                "Choose the tree with fewer mistakes on the validation rows.",
                "Keep a split only if it makes fewer mistakes than a leaf. If they are equal, we "
                "prune, because a smaller tree is simpler.",
            ).showing(self.picture(self.tree)),
        ]

    def result(self) -> Markup:
        tree = self.tree if self.verdict == _KEEP else self.cut
        return pictures.first_tree(tree) + pictures.caption("The tree after this decision.")


def screens() -> list[ScreenDraft]:
    homework, ripe = _Case(_HOMEWORK, _HOMEWORK_VALIDATION), _Case(_RIPE, _RIPE_VALIDATION)
    return [
        _leaf(homework),
        screen(
            "validation",
            "Other rows decide what to prune",
            homework.result(),
            "We keep some rows out of training, and use them to judge each split. They are "
            "**validation rows**. This method is called **reduced-error pruning**.",
            *homework.questions("pruning"),
        ),
        _whole(),
        _three_sets(),
        problem(
            "fruit",
            "Prune or keep?",
            ripe.result(),
            f"Use reduced-error pruning to judge the split on {ripe.name}.",
            *ripe.questions("fruit"),
        ),
    ]


def _leaf(case: _Case) -> ScreenDraft:
    counts = class_counts(case.tree, case.tree.counts[case.node])
    return screen(
        "leaf",
        "Pruning replaces a split with a leaf",
        pictures.tree_picture(case.tree, lit=[case.node]),
        f"Does a student's seat really decide who passes? Only one row says so, and it may be "
        f"noise. **Pruning** removes a split like {case.name}. The new leaf takes the majority "
        "class of the training rows at that node.",
        choice_question(
            "pruning label",
            f"If we prune the split on {case.name}, which class does the new leaf get?",
            case.tree.dataset.classes,
            [str(case.cut.class_name(case.node))],
            f"Read the counts in the node {case.name}, and take the more common class.",
            f"That node has {counts}. But how do we know whether to prune it?",
        ),
    )


def _whole() -> ScreenDraft:
    full, pruned = students.tree(), students.pruned("reduced_error")
    trees = {"None": full, "Reduced error": pruned, "Chi-square": students.pruned("chi_square")}
    before, after = (students.accuracy(tree, students.unseen()) for tree in (full, pruned))

    def shown(name: str) -> Markup:
        return scatter.with_tree(trees[name], full.dataset) + pictures.accuracies(trees[name])

    return screen(
        "whole",
        "Prune the students' tree",
        changing(shown, buttons("Pruning", list(trees))),
        "We judge every split, from the bottom of the tree to the top, with "
        f"{len(students.validation())} validation rows. **Chi-square** pruning is another method. "
        "It needs no extra rows: it removes a split whose counts could easily be chance.",
        choice_question(
            "noise pruning",
            "Choose Reduced error. What happens to the test accuracy?",
            ["It rises", "It falls"],
            ["It rises" if after > before else "It falls"],
            "The training accuracy falls. Compare the test accuracy.",
            f"It goes from {before:.0%} to {after:.0%}, "
            f"and the tree goes from {full.leaves} leaves "
            f"to {pruned.leaves}. The splits that were removed fitted only noise.",
        ),
    )


def _three_sets() -> ScreenDraft:
    lines = [
        ["Training", "to grow the tree"],
        ["Validation", "to make choices, such as what to prune or which depth to allow"],
        ["Test", "once, at the end, to measure the accuracy"],
    ]
    return screen(
        "sets",
        "Three sets of rows, three jobs",
        pictures.table(["Rows", "They are used"], lines, wrap=True),
        "Each row of your table goes into only one of these sets.",
        idea_question(
            "pruning sets",
            "Why not use the training rows to decide what to prune?",
            {
                "There are too few of them": "They are usually the largest set.",
                "On them, a split is never worse than a leaf": "",
                "They have no class": "All three sets have a class in every row.",
            },
            "The splits were chosen to fit those rows. We do not use the test rows either: after "
            "they have helped to make the tree, they are no longer a fair test.",
        ),
    )
