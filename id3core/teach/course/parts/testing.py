"""A tree is judged on rows that it has not seen."""

import numpy as np

from id3core.formula import equation
from id3core.learn.fit import fit
from id3core.render.html import rows_panel
from id3core.teach.course import exhibits, pictures, scatter, students
from id3core.teach.course.questions import idea_question, share_question
from id3core.teach.course.screens import ScreenDraft, buttons, changing, problem, screen

_NEW_DAYS = """
    Outlook  Humidity Wind   PlayTennis
    Sunny    High     Weak   No
    Rain     High     Strong Yes
    Overcast Normal   Strong Yes
    Sunny    Normal   Weak   Yes
    Rain     Normal   Weak   No
"""


def screens() -> list[ScreenDraft]:
    return [_noise(), _training(), _test(), _new_days()]


def _noise() -> ScreenDraft:
    tables = {"Perfect": students.training(noise=0), "Realistic": students.training()}
    return screen(
        "noise",
        "Real data is never so tidy",
        changing(lambda name: scatter.points(tables[name]), buttons("Table", list(tables))),
        (
            "Some students pass by luck. Others are ill on the day, or their result is written "
            "down wrongly. Rows like these are called **noise**.",
            f"Choose Realistic. It changes the class of {students.NOISE}% of the students. We use "
            "that table from now on.",
        ),
    )


def _training() -> ScreenDraft:
    rows, tree = students.training(), students.tree()
    return screen(
        "training",
        "The tree fits every row",
        scatter.with_tree(tree, rows),
        "ID3 keeps cutting until every rectangle is pure. The rows that it learns from are the "
        "**training rows**. **Accuracy** is the share of rows that the tree predicts correctly.",
        share_question(
            "noise training",
            "What is this tree's accuracy on its training rows, as a percentage?",
            students.accuracy(tree, rows),
            "Every rectangle is pure. Is any point in a rectangle of the other colour?",
            "It looks perfect. But this is like an exam with the same questions as the homework.",
        ),
    )


def _test() -> ScreenDraft:
    rows, tree = students.unseen(), students.tree()
    wrong, accuracy = int(students.mistakes(tree, rows).sum()), students.accuracy(tree, rows)
    return screen(
        "test",
        "A fair test uses new rows",
        scatter.with_tree(tree, rows, ring_mistakes=True),
        f"Here is the same tree, with {len(rows)} new students. They were not used to grow it, so "
        f"they are **test rows**. The tree is wrong for the {wrong} that have a ring.",
        share_question(
            "testing accuracy",
            "What is the accuracy on the test rows?",
            accuracy,
            f"Subtract the {wrong} wrong rows from {len(rows)}. Then divide by {len(rows)}.",
            f"{equation(f'({len(rows)} − {wrong}) ÷ {len(rows)}', f'{accuracy:.0%}')}. Only the "
            "test accuracy tells you how well the tree will work in future.",
            {1 - accuracy: "That is the share that is wrong. Accuracy is the share that is right."},
        ),
    )


def _new_days() -> ScreenDraft:
    tree, days = exhibits.tree("play_tennis"), exhibits.small_table(_NEW_DAYS)
    said = [str(tree.class_name(leaf)) for leaf in tree.route(days.attributes).tolist()]
    right = np.array(said) == [days.target.text(row) for row in range(len(days))]
    return problem(
        "days",
        "Test the tennis tree",
        pictures.in_a_row(pictures.first_tree(tree), rows_panel(exhibits.root(fit(days)))),
        f"These {len(days)} days are new. The last column says what really happened.",
        share_question(
            "testing days",
            "Follow the tree for each day. What is its accuracy on these days?",
            float(right.mean()),
            "For each row, compare the tree's answer with the last column.",
            f"The tree says {', '.join(said)}. It is right for {right.sum()} of the {len(days)}.",
            {
                float(1 - right.mean()): "That is the share that is wrong.",
                int(right.sum()): f"That is the number of rows. Now divide it by {len(days)}.",
            },
        ),
        idea_question(
            "testing fair",
            "A student grows a tree from 100 rows, and tests it on 20 of those same rows. What "
            "is wrong with the result?",
            {
                "It is probably too high": "",
                "It is probably too low": "The tree was made to fit exactly those rows.",
                "Nothing": "The tree has already seen those 20 rows, so they are not a fair test.",
            },
            "Put the test rows aside before you grow the tree.",
        ),
    )
