"""A tree that predicts a number: a leaf gives the mean, and a split lowers the squared error."""

from random import Random

import numpy as np
from markupsafe import Markup

from id3core.data.dataset import Column, Dataset, number_text
from id3core.formula import equation, plain
from id3core.learn.fit import fit
from id3core.learn.picks import Pick
from id3core.learn.settings import Settings
from id3core.learn.tree import Tree
from id3core.render.colours import ACCENT, INK, LINE, PAPER
from id3core.render.plots import Plot
from id3core.teach.course import exhibits, pictures
from id3core.teach.course.questions import QuestionDraft, choice_question, number_question
from id3core.teach.course.screens import ScreenDraft, changing, problem, screen, slider
from id3core.words import listed

_SCORES = """
    Study Score
    1     30
    2     40
    3     50
    6     70
    8     90
    9     80
"""
_RENTS = """
    Floor Size  Rent
    Low   Small 4
    High  Small 6
    Low   Large 8
    High  Large 12
"""
_HOURS = (0, 10)
_SEED = 8  # chosen so that the overfitting is easy to see


def screens() -> list[ScreenDraft]:
    rows = exhibits.small_table(_SCORES)
    tree = _grown(rows, 1)
    return [_predict(tree), _mean(tree), _error(tree), _split(tree), _steps(), _rents()]


def _grown(rows: Dataset, depth: int, pick: Pick | None = None) -> Tree:
    settings = Settings(criterion="squared_error", max_depth=depth)
    return fit(rows, settings, {(): pick} if pick else None)


def _squared_error(tree: Tree, rows: Dataset) -> float:
    return float(tree.target.losses(tree.predict(rows.attributes), rows.target.cells).sum())


def _values(tree: Tree, leaf: int) -> list[float]:
    rows = tree.dataset
    return rows.target.cells[tree.route(rows.attributes) == leaf].tolist()


def _plot(tree: Tree, with_errors: bool = False) -> Markup:
    """The rows as points, and the prediction as a line of steps."""
    study, score = tree.dataset.attributes[0].cells, tree.dataset.target.cells
    plot = Plot("Study, hours a week", _HOURS, "Score", (15, 105), 350, 190)
    ends = np.unique([*_HOURS, *tree.threshold[tree.attribute >= 0]])
    heights = tree.predict([Column("Study", (ends[1:] + ends[:-1]) / 2)])
    plot.line(ends.repeat(2)[1:-1], heights.repeat(2), ACCENT, "prediction")
    if with_errors:
        predicted = tree.predict(tree.dataset.attributes)
        for row, hours in enumerate(study):
            plot.line([hours, hours], [score[row], predicted[row]], LINE, "" if row else "error")
    plot.dots(study, score, INK, "a student")
    said = ", then ".join(plain(height, 3) for height in heights)
    return Markup(plot.html(f"Score against study. From the left, the tree predicts {said}."))


def _drawn(tree: Tree) -> Markup:
    titles = [
        plain(tree.label[node]) if tree.is_leaf(node) else tree.column(node).name
        for node in range(len(tree))
    ]
    return pictures.plain_tree(tree, titles, [PAPER] * len(tree))


def _predict(tree: Tree) -> ScreenDraft:
    hours = 7
    left, right = tree.label[1:].tolist()
    return screen(
        "predict",
        "A leaf can give a number",
        pictures.in_a_row(_drawn(tree), _plot(tree)),
        "Now we predict a student's score, not Yes or No. Predicting a number is called "
        "**regression**. The tree works as before, but each leaf holds a number.",
        number_question(
            "regression follow",
            f"What score does the tree predict for {hours} hours of study?",
            float(tree.predict([Column("Study", np.array([hours], float))])[0]),
            "Follow the branch that fits, and read the leaf.",
            f"Everyone in that branch gets the same prediction, {right:g}. So the line is flat.",
            {left: f"{hours} is more than the threshold. Take the other branch."},
        ),
    )


def _mean_question(id: str, prompt: str, tree: Tree, leaf: int) -> QuestionDraft:
    values = _values(tree, leaf)
    total = " + ".join(map(plain, values))
    return number_question(
        id,
        prompt,
        tree.label[leaf],
        "Add the values in that branch only. Divide by how many there are.",
        equation(f"({total}) ÷ {len(values)}", plain(tree.label[leaf])),
        {
            sum(values): f"That is the sum. Now divide it by {len(values)}.",
            tree.label[0]: "That is the mean of all the rows. Use only the rows in that branch.",
        },
    )


def _mean(tree: Tree) -> ScreenDraft:
    other = _grown(tree.dataset, 1, Pick("Study", 2.5))
    return screen(
        "mean",
        "A leaf predicts the mean of its rows",
        pictures.rows_table(tree.dataset),
        f"The **mean** is the average. The students with Study {tree.branch_label(1)} have a mean "
        f"score of {tree.label[1]:g}, so that leaf says {tree.label[1]:g}.",
        _mean_question(
            "regression mean",
            f"Another tree has a leaf for Study {other.branch_label(2)}. What does it predict?",
            other,
            2,
        ),
    )


def _error_question(id: str, prompt: str, tree: Tree, leaves: list[int]) -> QuestionDraft:
    pairs = [(value, tree.label[leaf]) for leaf in leaves for value in _values(tree, leaf)]
    errors = np.array([value - mean for value, mean in pairs])
    squares = " + ".join(f"({value:g} − {mean:g})²" for value, mean in pairs)
    total = float(tree.mistakes[leaves].sum())
    return number_question(
        id,
        prompt,
        total,
        "From each value, subtract the mean of its own leaf. Square each result, and then add.",
        equation(squares, plain(total)),
        {
            float(errors.sum()): "Without squares, the errors cancel. Square each before you add.",
            float(np.abs(errors).sum()): "Square each error before you add.",
            total / len(errors): "That is the mean squared error. Here, add and do not divide.",
        },
    )


def _error(tree: Tree) -> ScreenDraft:
    values = listed([plain(value) for value in _values(tree, 1)])
    return screen(
        "error",
        "Squared error takes the place of entropy",
        _plot(tree, with_errors=True),
        "A row's error is its value minus the prediction. Square each error, and add the squares. "
        "This is the **squared error**. It is small when the values in a leaf are close together.",
        _error_question(
            "regression error",
            f"The left leaf predicts {tree.label[1]:g}. Its scores are {values}. What is its "
            "squared error?",
            tree,
            [1],
        ),
    )


def _split(best: Tree) -> ScreenDraft:
    rows = best.dataset
    hours = rows.attributes[0].cells
    cuts = {cut: number_text(cut) for cut in ((hours[1:] + hours[:-1]) / 2).tolist()}

    def tried(cut: float) -> Markup:
        tree = _grown(rows, 1, Pick("Study", cut))
        total = f"{_squared_error(tree, rows):,.0f}"
        return _plot(tree, True) + pictures.caption(f"Squared error of both leaves: {total}")

    return screen(
        "split",
        "Take the split with the lowest squared error",
        changing(tried, slider("Threshold", cuts)),
        "Try every midpoint, and add the squared errors of the two leaves. Some courses use the "
        "variance or the standard deviation instead. The idea is the same.",
        choice_question(
            "regression split",
            "Move the slider. Which threshold is best?",
            list(cuts.values()),
            [number_text(best.threshold[0])],
            "Another threshold has a lower squared error.",
            f"With no split, the squared error is {best.mistakes[0]:,.0f}. This split lowers it to "
            f"{_squared_error(best, rows):,.0f}. Then do the same in each branch.",
        ),
    )


def noisy_scores(count: int, seed: int) -> Dataset:
    """Scores that rise with study, more slowly at the top, with up to 15 points of luck."""
    random = Random(seed)
    study = np.array([round(10 * random.random(), 1) for _ in range(count)])
    luck = np.array([30 * random.random() - 15 for _ in range(count)])
    score = (85 - 0.5 * (10 - study) ** 2 + luck).round()
    return Dataset("", (Column("Study", study),), Column("Score", score))


def _steps() -> ScreenDraft:
    training, test = noisy_scores(30, 2 * _SEED), noisy_scores(200, 2 * _SEED + 1)
    trees = {depth: _grown(training, depth) for depth in range(1, 7)}
    test_error = {depth: _squared_error(tree, test) / len(test) for depth, tree in trees.items()}
    best = min(test_error, key=test_error.__getitem__)

    def grown(depth: int) -> Markup:
        errors = _squared_error(trees[depth], training) / len(training), test_error[depth]
        readings = [trees[depth].leaves, *(f"{each:.0f}" for each in errors)]
        header = ["Leaves", "Training error", "Test error"]
        return _plot(trees[depth]) + pictures.readings(header, readings)

    return screen(
        "steps",
        "These trees can overfit too",
        changing(grown, slider("Maximum depth", list(trees))),
        f"Here are {len(training)} other students. More leaves make more steps. Each error shown "
        "is the **mean squared error**: the squared error divided by the number of rows.",
        number_question(
            "regression depth",
            "Which depth is best for new rows?",
            best,
            "Look for the lowest test error.",
            "A deeper tree jumps up and down to reach single points. That is noise again.",
            {max(trees): "That is best for the training rows. Read the test error."},
        ),
    )


def _rents() -> ScreenDraft:
    rows = exhibits.small_table(_RENTS)
    trees = {column.name: _grown(rows, 1, Pick(column.name)) for column in rows.attributes}
    best = _grown(rows, 1)
    name, table = best.column(0).name, pictures.rows_table(rows)
    errors = ", and ".join(
        f"{each} gives {_squared_error(tree, rows):g}" for each, tree in trees.items()
    )
    questions = [
        _error_question(
            f"rent {each}",
            f"Split on {each}. What is the squared error of the two leaves together?",
            tree,
            [1, 2],
        )
        for each, tree in trees.items()
    ]
    questions += [
        choice_question(
            "rent split",
            f"{errors}. Which do you split on?",
            list(trees),
            [name],
            "An error is bad, so take the lowest.",
            "The rents inside its branches are closer together.",
        ),
        _mean_question("rent leaf", f"What does the leaf {best.condition(2)} predict?", best, 2),
    ]
    return problem(
        "rents",
        "One split, by hand",
        _drawn(best) + pictures.caption("The finished tree."),
        "Predict the rent of a flat, in hundreds. Make only one split.",
        *(each.showing(table) for each in questions),
    )
