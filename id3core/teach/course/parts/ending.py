"""What trees are good and bad at."""

from dataclasses import replace

import numpy as np

from id3core.learn.fit import fit
from id3core.teach.course import exhibits, pictures, scatter, students
from id3core.teach.course.by_hand import tree_problem
from id3core.teach.course.questions import choice_question, idea_question
from id3core.teach.course.screens import ScreenDraft, problem, screen

_HIKE = """
    Path  Weather Group Go
    Steep Sun     Large Yes
    Flat  Sun     Small Yes
    Flat  Cloud   Large Yes
    Steep Cloud   Large No
    Flat  Cloud   Small Yes
    Flat  Storm   Large No
    Steep Storm   Small No
    Steep Cloud   Small No
"""
_TOTAL_HOURS = 11


def screens() -> list[ScreenDraft]:
    return [
        _good(),
        _bad(),
        _choose(),
        tree_problem(11, "the last one", "whether a group goes on a walk.", _HIKE),
        _summary(),
    ]


def _good() -> ScreenDraft:
    rows, tree = students.training(noise=0), students.tree(noise=0)
    study, sleep = rows.attributes
    in_minutes = fit(replace(rows, attributes=(replace(study, cells=60 * study.cells), sleep)))
    same = np.array_equal(in_minutes.counts, tree.counts)
    return screen(
        "good",
        "What trees are good at",
        pictures.first_tree(tree),
        [
            "A person can read a small tree, and see the reason for each answer.",
            "A tree uses both words and numbers as attributes, with little preparation.",
            "A tree is fast to grow, and fast to use.",
        ],
        choice_question(
            "ending units",
            "You measure Study in minutes instead of hours. Do the tree's predictions change?",
            ["Yes", "No"],
            ["No" if same else "Yes"],
            "The students stay in the same order, so the same cuts are possible.",
            "The threshold is multiplied by 60, and nothing else changes. A tree uses only the "
            "order of the values.",
        ),
    )


def _bad() -> ScreenDraft:
    rows, sleep = students.by_total(_TOTAL_HOURS), np.array(students.SLEEP)
    tree = fit(rows)
    return screen(
        "bad",
        "What trees are bad at",
        scatter.with_tree(tree, rows, rule=np.array([_TOTAL_HOURS - sleep, sleep])),
        [
            "A tree overfits, unless you limit its size or prune it.",
            "A small change in the rows can give a very different tree.",
            "Some simple rules need many splits. Here, with no noise, the rule is: Study + Sleep "
            f"is more than {_TOTAL_HOURS}.",
        ],
        idea_question(
            "ending slope",
            f"Why does this simple rule need {tree.leaves} leaves?",
            {
                "The tree fits noise": "These rows have no noise.",
                "A tree cannot make a sloping cut": "",
                "There are too few rows": "With more rows, there would be even more steps.",
            },
            "Each question uses one attribute, so the tree makes steps. A method that draws a "
            "straight line, such as logistic regression, suits this rule better.",
        ),
    )


def _choose() -> ScreenDraft:
    lines = [
        ["One small tree", "Easy to read", "Often less accurate"],
        ["One full tree", "Fits every training row", "Overfits"],
        ["A forest", "Often the most accurate", "Hard to read"],
    ]
    methods = [line[0] for line in lines]
    return problem(
        "choose",
        "Choose a method",
        pictures.table(["Method", "Good", "Bad"], lines, wrap=True),
        "",
        choice_question(
            "ending nurse",
            "A nurse needs a rule on one sheet of paper, and must explain it to each patient. "
            "Which do you choose?",
            methods,
            methods[:1],
            "That would not fit on one sheet, and nobody could explain it.",
            "Choose its size with pruning or cross-validation.",
        ),
        choice_question(
            "ending shop",
            "A shop has a million noisy rows, and cares only about accuracy. "
            "Which do you try first?",
            methods,
            methods[2:],
            "Nobody needs to read the result, and one tree is unstable.",
            "Then measure its accuracy on test rows.",
        ),
    )


def _summary() -> ScreenDraft:
    return screen(
        "summary",
        "That is the whole course",
        pictures.tree_picture(exhibits.tree("play_tennis")),
        [
            "Entropy measures how mixed the classes are. Gain is the entropy that a split removes.",
            "ID3 splits on the highest gain, then does the same in each branch.",
            "A number is split at a threshold.",
            "Judge a tree on test rows. If it overfits, prune it, or let many trees vote.",
            "Before an exam, build the small trees again on paper, with the formula sheet.",
        ],
    )
