"""A small change of rows changes a tree, and so many trees that vote do better than one."""

import numpy as np
from markupsafe import Markup

from id3core.formula import equation
from id3core.learn.fit import fit
from id3core.teach.course import exhibits, pictures, scatter, students
from id3core.teach.course.questions import choice_question, idea_question, share_question
from id3core.teach.course.screens import ScreenDraft, buttons, changing, problem, screen, slider

_SIZES = (1, 3, 5, 15, 25)


def screens() -> list[ScreenDraft]:
    return [_one_row(), _samples(), _vote(), _three_trees()]


def _one_row() -> ScreenDraft:
    table = exhibits.table("play_tennis")
    trees = {"None": exhibits.tree("play_tennis")}
    for day in ("D1", "D12"):
        kept = [row for row in range(len(table)) if table.row_labels.text(row) != day]
        trees[day] = fit(table.take(np.array(kept)))
    roots = {day: tree.column(0).name for day, tree in trees.items()}
    changed = [day for day, root in roots.items() if root != roots["None"]]
    return screen(
        "row",
        "One row can change the whole tree",
        changing(
            lambda day: pictures.first_tree(trees[day]), buttons("Remove the day", list(trees))
        ),
        "Remove one day from the tennis table, and grow the tree again.",
        choice_question(
            "forest row",
            "Which day, when it is removed, changes the root?",
            list(trees)[1:],
            changed,
            f"Without that day, the root is still {roots['None']}.",
            f"Without it, {roots[changed[0]]} has the highest gain. A different root sends "
            "different rows to every branch, so the rest changes too. We say that trees are "
            "**unstable**.",
        ),
    )


def _samples() -> ScreenDraft:
    trees = dict(enumerate(students.forest(max(_SIZES))[:5], 1))

    def grown(number: int) -> Markup:
        return scatter.with_tree(trees[number], trees[number].dataset)

    return screen(
        "samples",
        "Different rows give different mistakes",
        changing(grown, buttons("Sample", list(trees))),
        f"Take a random student from the table {len(students.training())} times. You get some "
        "students twice or more, and others not at all. This is a **bootstrap sample**. Each "
        "sample grows a different tree.",
        idea_question(
            "forest samples",
            "Look at each sample. What is the same in all of them?",
            {
                "The small, thin rectangles": "They move, or disappear, from sample to sample.",
                "Much study and much sleep gives Yes": "",
            },
            "The real pattern is in every sample. But each tree fits different noisy rows.",
        ),
    )


def _vote() -> ScreenDraft:
    trees, test = students.forest(max(_SIZES)), students.unseen()
    accuracy = {
        size: np.mean(students.vote(trees[:size], test.attributes) == test.target.cells)
        for size in _SIZES
    }
    alone = np.mean([students.accuracy(tree, test) for tree in trees])

    def voted(size: int) -> Markup:
        said = pictures.caption(f"Test accuracy: {accuracy[size]:.0%}")
        return scatter.with_votes(trees[:size], students.training()) + said

    return screen(
        "vote",
        "Let many trees vote",
        changing(voted, slider("Trees", _SIZES)),
        "Ask every tree, and take the class with the most votes. This is **bagging**. A **random "
        "forest** does the same, and also lets each split choose from only a few "
        "random attributes.",
        share_question(
            "forest vote",
            f"Move the slider. What is the test accuracy when {len(trees)} trees vote?",
            accuracy[len(trees)],
            "Move the slider to its end, and read the accuracy.",
            (
                f"Alone, these trees get {alone:.0%} on average. They are often wrong in different "
                "places, so the others win the vote there.",
                "Our true rule is so simple that one pruned tree is even better. On harder tables, "
                "a forest usually wins.",
            ),
        ),
    )


def _three_trees() -> ScreenDraft:
    real = ["Yes", "Yes", "No", "No"]
    said = {
        "A": ["No", "Yes", "No", "No"],
        "B": ["Yes", "No", "No", "No"],
        "C": ["Yes", "Yes", "Yes", "No"],
    }
    by_row = list(zip(*said.values(), strict=True))
    winners = [max(votes, key=votes.count) for votes in by_row]
    right = int(np.sum(np.array(winners) == real))
    lines = [[row + 1, *votes, real[row]] for row, votes in enumerate(by_row)]
    alone = float(np.mean(np.array(said["A"]) == real))
    return problem(
        "votes",
        "Count the votes",
        pictures.table(["Row", *(f"Tree {name}" for name in said), "Real class"], lines),
        f"Three trees predict {len(real)} test rows. Each tree alone has accuracy {alone:.0%}.",
        share_question(
            "forest count",
            "What is the accuracy when the three trees vote?",
            right / len(real),
            "In each row, find the class with two or three votes. Compare it with the real class.",
            f"The votes give {', '.join(winners)}. "
            f"{equation(f'{right} ÷ {len(real)}', f'{right / len(real):.0%}')}.",
            {alone: "That is one tree alone. In each row, take the class with the most votes."},
        ),
        idea_question(
            "forest copies",
            "What if all three trees were exact copies of tree A?",
            {
                "The vote would still be better": "Copies always agree, even when they are wrong.",
                "The vote would be the same as tree A": "",
            },
            "Voting helps only if the trees make different mistakes. That is why each tree gets "
            "its own sample of the rows.",
        ),
    )
