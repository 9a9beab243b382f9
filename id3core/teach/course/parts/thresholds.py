"""A numeric attribute is cut at a threshold, and two of them cut the plane into rectangles."""

import numpy as np
from markupsafe import Markup

from id3core.data.dataset import number_text
from id3core.explain.alternatives import threshold_curve
from id3core.explain.expansion import Candidate
from id3core.formula import equation, rounded
from id3core.render.working_panels import threshold_plot
from id3core.teach.course import exhibits, pictures, scatter, students
from id3core.teach.course.by_hand import tree_problem
from id3core.teach.course.questions import (
    choice_question,
    number_question,
    threshold_question,
)
from id3core.teach.course.screens import ScreenDraft, buttons, changing, screen, slider
from id3core.words import listed

_ICE_CREAM = """
    Degrees Buys
    12      No
    16      No
    20      Yes
    24      No
    28      Yes
    30      Yes
    34      Yes
"""
_BEACH = """
    Degrees Beach
    10      No
    14      No
    18      No
    22      Yes
    30      Yes
    40      No
"""


def screens() -> list[ScreenDraft]:
    root = exhibits.node("weather_numeric")
    temperature, humidity = (exhibits.candidate(root, name) for name in ("temperature", "humidity"))
    again = (
        "whether people go to the beach. A numeric attribute may be used again, lower in the tree."
    )
    return [
        _cut(humidity),
        _few(temperature),
        _best(humidity),
        _plane(),
        _rectangles(),
        tree_problem(8, "a day at the beach", again, _BEACH),
        tree_problem(9, "ice cream", "whether a person buys ice cream.", _ICE_CREAM),
    ]


def _cut(humidity: Candidate) -> ScreenDraft:
    values = np.unique(humidity.column.cells)
    neighbours = values[5:7]  # not those of the best threshold, which the student finds later
    humidity = humidity.at(float(neighbours.mean()))
    low, high = map(number_text, neighbours)
    first, second = map(number_text, values[:2])
    midpoint = values[:2].mean()
    return screen(
        "cut",
        "A number is split in two",
        pictures.sorted_rows(humidity, humidity.threshold),
        (
            "Here are the tennis days again, but now humidity is a number. One branch for each "
            f"number would be useless. So the tree asks: “Is {humidity.title}?” The sign ≤ means "
            "“less than or equal to”.",
            f"That number is a **threshold**. It is the **midpoint** of {low} and {high}, two "
            "neighbours among the sorted values.",
        ),
        number_question(
            "thresholds midpoint",
            f"What is the midpoint of {first} and {second}?",
            midpoint,
            "Add the two numbers, and divide by 2.",
            equation(f"({first} + {second}) ÷ 2", number_text(midpoint)),
        ),
    )


def _few(temperature: Candidate) -> ScreenDraft:
    cuts = threshold_curve(temperature)[0].tolist()
    midpoints = len(np.unique(temperature.column.cells)) - 1
    return screen(
        "few",
        "Try a threshold only where the class changes",
        pictures.sorted_rows(temperature),
        "These are the same days, sorted by temperature (°F). The best threshold is never "
        "between neighbours that all have the same class, such as 68 and 69. So skip those.",
        number_question(
            "thresholds count",
            "How many thresholds need to be tried?",
            len(cuts),
            "Look at each pair of neighbouring values. Count the pair, unless all its marks have "
            "the same colour.",
            f"They are {listed([number_text(cut) for cut in cuts])}.",
            {midpoints: "That is every midpoint. Skip those between marks of one colour."},
        ),
    )


def _best(humidity: Candidate) -> ScreenDraft:
    assert humidity.neighbours
    low, high = map(number_text, humidity.neighbours)
    cuts = {cut: number_text(cut) for cut in threshold_curve(humidity)[0].tolist()}

    def tried(cut: float) -> Markup:
        split = humidity.at(cut)
        said = pictures.caption(f"{split.title} has gain {rounded(split.gain)}.")
        return pictures.sorted_rows(split, cut) + Markup(threshold_plot(split)) + said

    return screen(
        "best",
        "Take the threshold with the highest gain",
        changing(tried, slider("Threshold", cuts)),
        "Each threshold makes two branches, so it has a gain like any other split. The best one is "
        "then compared with the other attributes.",
        threshold_question(
            "thresholds best",
            "Move the slider. Which threshold on humidity has the highest gain?",
            humidity,
            "Move the slider to the highest point of the curve, and read the threshold.",
            f"Its gain is {rounded(humidity.gain)}. Any threshold between {low} and {high} makes "
            "the same branches, so programs may print different numbers.",
        ),
        table="weather_numeric",
    )


def _plane() -> ScreenDraft:
    rows, tree = students.training(noise=0), students.tree(noise=0)
    people = {"Study 8, Sleep 4": (8, 4), "Study 2, Sleep 8": (2, 8), "Study 7, Sleep 7": (7, 7)}
    return screen(
        "plane",
        "With two numbers, each row is a point",
        scatter.points(rows),
        f"Here is a new table, with {len(rows)} invented students. Further right means more study. "
        "Higher means more sleep. The class says whether the student passed an exam.",
        choice_question(
            "plane who",
            "Find each of these new students in the picture. Who will probably pass?",
            list(people),
            [name for name, hours in people.items() if students.predicted(tree, *hours) == "Yes"],
            "The points near that student have the class No.",
            "The students who pass have enough study and also enough sleep.",
        ),
    )


def _rectangles() -> ScreenDraft:
    rows, full = students.training(noise=0), students.tree(noise=0)

    def cut(depth: int) -> Markup:
        tree = students.tree(depth, noise=0)
        return scatter.with_tree(tree, rows) + pictures.in_a_row(pictures.first_tree(tree))

    return screen(
        "rectangles",
        "Each threshold is a straight cut",
        changing(cut, buttons("Splits", range(1, full.height + 1))),
        "The first split cuts the whole picture. The next split cuts only one of the pieces. The "
        "colour of a piece is the class that the tree predicts there.",
        number_question(
            "plane rectangles",
            f"Choose {full.height} splits. How many rectangles are there?",
            full.leaves,
            "Count the pieces between the lines.",
            "Each rectangle is one leaf. A cut is always horizontal or vertical, because a "
            "question uses only one attribute.",
        ),
    )
