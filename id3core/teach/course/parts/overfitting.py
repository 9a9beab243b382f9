"""A deeper tree does better on its training rows, and after some depth worse on new rows."""

import numpy as np
from markupsafe import Markup

from id3core.render.colours import INK
from id3core.render.plots import Plot
from id3core.render.score_plots import TEST, TRAINING
from id3core.teach.course import pictures, scatter, students
from id3core.teach.course.questions import choice_question, idea_question, number_question
from id3core.teach.course.screens import ScreenDraft, buttons, changing, problem, screen, slider


def screens() -> list[ScreenDraft]:
    depths = range(students.tree().height + 1)
    training, test = (
        [students.accuracy(students.tree(depth), rows) for depth in depths]
        for rows in (students.training(), students.unseen())
    )
    return [_depth(depths, test), _curves(depths, training, test), _noise(), _report()]


def _depth(depths: range, test: list[float]) -> ScreenDraft:
    def grown(depth: int) -> Markup:
        tree = students.tree(depth)
        return scatter.with_tree(tree, students.training()) + pictures.accuracies(tree)

    best = int(np.argmax(test))
    return screen(
        "depth",
        "A bigger tree is not always better",
        changing(grown, slider("Maximum depth", depths, start=1)),
        "The **depth** of a tree is the largest number of questions on one path. Move the slider "
        "to let the tree grow deeper. Watch the rectangles, and both accuracies.",
        number_question(
            "overfitting depth",
            "At which depth is the test accuracy highest?",
            best,
            "Try each depth, and read the test accuracy.",
            f"The true rule has only {best} questions: enough study, and enough sleep. The deeper "
            "cuts only make small rectangles around the noise.",
            {depths[-1]: "That depth is best for the training rows. Read the test accuracy."},
        ),
    )


def _curves(depths: range, training: list[float], test: list[float]) -> ScreenDraft:
    plot = Plot("maximum depth", (0, depths[-1]), "accuracy, %", (50, 102), 350, 220)
    best = int(np.argmax(test))
    plot.line([best, best], plot.y_limits, INK, dashed=True)
    lines = ("Training rows", training, TRAINING), ("Test rows", test, TEST)
    for shape, (name, accuracy, colour) in enumerate(lines):
        plot.line(depths, 100 * np.array(accuracy), colour)
        plot.dots(depths, 100 * np.array(accuracy), colour, name, shape)
    description = (
        f"Training accuracy rises to {training[-1]:.0%}. Test accuracy rises to {test[best]:.0%} "
        f"at depth {best}, and falls to {test[-1]:.0%} at depth {depths[-1]}."
    )
    return screen(
        "curves",
        "This is overfitting",
        Markup(plot.html(description)),
        "After the dashed line, the tree learns the noise in its training rows. It gets better on "
        "them, but worse on new rows. This is **overfitting**. Before the line, the tree is too "
        "simple. That is **underfitting**.",
        idea_question(
            "overfitting sign",
            "Which is the sign of overfitting?",
            {
                "Both accuracies are low": "That is underfitting, as at depth 0.",
                "Training accuracy is much higher than test accuracy": "",
                "Both accuracies are high": "That is what we want: the tree works on new rows too.",
            },
            f"The full tree has {training[-1]:.0%} on the training rows, but {test[-1]:.0%} on the "
            "test rows.",
        ),
    )


def _noise() -> ScreenDraft:
    levels = {noise: f"{noise}%" for noise in (0, students.NOISE, 2 * students.NOISE)}
    clean, noisy = students.tree(noise=0), students.tree(noise=max(levels))

    def grown(noise: int) -> Markup:
        tree = students.tree(noise=noise)
        return scatter.with_tree(tree, tree.dataset) + pictures.accuracies(tree)

    return screen(
        "noise",
        "More noise means more overfitting",
        changing(grown, buttons("Noise in the training rows", levels)),
        "Each of these trees is fully grown. The test rows stay the same, "
        "and have their own noise.",
        choice_question(
            "overfitting noise",
            "Add noise. What happens to the tree?",
            ["It gets smaller", "It stays the same", "It gets bigger"],
            ["It gets bigger" if len(noisy) > len(clean) else "It gets smaller"],
            "Compare the number of leaves with no noise and with the most noise.",
            f"It goes from {clean.leaves} leaves to {noisy.leaves}. The new leaves describe only "
            "the noise, so the test accuracy falls.",
        ),
    )


def _report() -> ScreenDraft:
    lines = [["A", 2, "61%", "60%"], ["B", 9, "88%", "85%"], ["C", 140, "100%", "74%"]]
    names = ["A", "B", "C"]
    return problem(
        "report",
        "Three trees for one problem",
        pictures.table(["Tree", "Leaves", "Training", "Test"], lines),
        "A report gives the accuracy of three trees.",
        choice_question(
            "report overfits",
            "Which tree overfits?",
            names,
            ["C"],
            "Its two accuracies are close together. Look for a large difference.",
            "It has many leaves, and is much better on the training rows than on the test rows.",
        ),
        choice_question(
            "report best",
            "Which tree would you use on new rows?",
            names,
            ["B"],
            "New rows are like the test rows. Compare that column.",
            "It has the highest test accuracy. Tree A underfits: it is poor on both.",
        ),
    )
