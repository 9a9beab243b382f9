"""Three tables on which the highest gain is not the best guide."""

import numpy as np
from markupsafe import Markup

from id3core.explain import working
from id3core.explain.expansion import Expansion
from id3core.explain.tree_notes import rows_right
from id3core.formula import rounded
from id3core.learn.settings import Settings
from id3core.render.html import formulas_panel, rows_panel
from id3core.teach.compare.smallest import smallest_tree
from id3core.teach.course import exhibits, pictures
from id3core.teach.course.by_hand import reminder, tree_problem
from id3core.teach.course.questions import (
    choice_question,
    idea_question,
    number_question,
    rows_question,
    worked_question,
)
from id3core.teach.course.screens import ScreenDraft, buttons, changing, problem, screen
from id3core.teach.marking.calculation import QuantityKind
from id3core.teach.marking.quantity import Quantity
from id3core.words import listed

_LAMP = """
    Upstairs Downstairs Lamp
    Up       Up         On
    Up       Down       Off
    Down     Up         Off
    Down     Down       On
"""
_NEW_DAY = "D15"


def screens() -> list[ScreenDraft]:
    by_gain, by_ratio = (exhibits.root(exhibits.with_day(each)) for each in ("gain", "gain_ratio"))
    return [
        _xor(),
        _stop(),
        _greedy(),
        _day(by_gain),
        _new_day(by_gain),
        _ratio(by_ratio),
        _ratio_problem(),
        tree_problem(
            7, "two switches", "whether the lamp is on. Split even if every gain is 0.", _LAMP
        ),
    ]


def _xor() -> ScreenDraft:
    root = exhibits.node("xor")
    return screen(
        "xor",
        "Two attributes that only work together",
        rows_panel(root),
        "In this table the class is 1 when A and B are different. The rule is called **XOR**, "
        "short for “exclusive or”. Together, A and B decide the class.",
        worked_question(
            "xor gain",
            "What is the gain of A?",
            Quantity.score(exhibits.candidate(root, "A")),
            "Each branch is as mixed as the root. The same is true for B. Gain looks at only one "
            "attribute at a time, so it cannot see that they work together.",
        ),
    )


def _stop() -> ScreenDraft:
    textbook, weka = exhibits.tree("xor"), exhibits.tree("xor", "weka")
    trees = {"Split anyway": textbook, "Stop": weka}
    return screen(
        "stop",
        "Zero gain does not mean useless",
        changing(
            lambda name: pictures.tree_picture(trees[name]), buttons("At gain 0", list(trees))
        ),
        "When every gain is 0, the textbook still splits. Some programs, such as Weka, stop. Try "
        "both. In the tree, 2×“0” means two rows of class 0.",
        rows_question(
            "xor stop",
            f"If ID3 stops, for how many of the {len(weka.dataset)} rows is its tree right?",
            rows_right(weka),
            len(weka.dataset),
            "Choose Stop. Count the rows that have the same class as the one leaf.",
            "That is no better than guessing. The tree that splits is right for all "
            f"{rows_right(textbook)} rows.",
        ),
        table="xor",
    )


def _greedy() -> ScreenDraft:
    root, id3 = exhibits.node("greedy_trap"), exhibits.tree("greedy_trap")
    smallest = smallest_tree(id3.dataset, Settings())
    used = [id3.dataset.attributes[i].name for i in np.unique(smallest.attribute) if i >= 0]
    titles = {each.name: each.name for each in root.ranked(root.candidates)}

    def grown(first: str) -> Markup:
        gain = rounded(exhibits.candidate(root, first).gain)
        tree = exhibits.tree("greedy_trap", first=first)
        return pictures.caption(f"{first} has gain {gain}.") + pictures.tree_and_fit(tree)

    return screen(
        "greedy",
        "The best split now may not give the smallest tree",
        changing(grown, buttons("Root", titles)),
        "ID3 is **greedy**: it takes the highest gain now, and does not look ahead. This tree "
        "predicts whether a guest's clothes suit an event. Choose the root yourself. ID3 grows "
        "the rest.",
        number_question(
            "greedy size",
            "What is the smallest number of nodes in a tree that is right for every row?",
            len(smallest),
            "Try each attribute at the root, even those with no gain.",
            f"{listed(used)} decide the class together. But ID3 chooses {root.best.name}, and "
            "never changes a choice. We accept this because it is fast. No known fast method "
            "always finds the smallest tree.",
            {len(id3): "That is ID3's own tree. Try another root."},
        ),
        table="greedy_trap",
    )


def _day(root: Expansion) -> ScreenDraft:
    days, data = root.tree.dataset.attributes[0], root.tree.dataset
    branches = (
        pictures.marks([data.colour_of(label)], days.text(row))
        for row, label in enumerate(data.target.cells)
    )
    return screen(
        "day",
        "A question with a different answer in every row",
        Markup('<div class="narrow">{}</div>').format(pictures.in_a_row(*branches)),
        "Suppose that ID3 may ask about the column Day in the tennis table. "
        f"That makes {root.size} "
        f"branches, each with one row. Before the split, the entropy is {rounded(root.impurity)}.",
        worked_question(
            "id gain",
            "What is the gain of Day? You need no calculator.",
            Quantity.score(exhibits.candidate(root, "Day")),
            "A branch with one row is always pure, so the remainder is 0. Day has the highest "
            "possible gain.",
        ).with_last_sum_only(),
    )


def _new_day(root: Expansion) -> ScreenDraft:
    return screen(
        "new",
        "The highest gain can be useless",
        pictures.score_bars(root.candidates),
        "So ID3 splits on Day, and its tree is right for every row of the table. Gain favours "
        "attributes with many values, such as a date, a name or a student number.",
        idea_question(
            "id new day",
            f"Tomorrow is day {_NEW_DAY}. What can this tree tell you about it?",
            {
                "Its class, from its weather": "The tree asks only about Day, and never about "
                "the weather.",
                "Nothing useful": "",
            },
            f"There is no branch for {_NEW_DAY}, so the tree can only guess the majority. It has "
            "remembered the table, but it has learned nothing about the weather.",
        ),
    )


def _ratio(root: Expansion) -> ScreenDraft:
    first, second = root.ranked(root.candidates)[:2]

    def divided(name: str) -> Markup:
        split = exhibits.candidate(root, name)
        lines = [
            ["Branches", str(len(split.table))],
            ["Gain", rounded(split.gain)],
            ["Split information", rounded(split.split_information)],
        ]
        ratio = working.ratio_formulas(split.sizes, split.gain, name)[1:]
        return pictures.table(["Attribute", name], lines) + formulas_panel(ratio)

    names = [each.name for each in root.candidates]
    return screen(
        "ratio",
        "Gain ratio lowers the score of many branches",
        changing(divided, buttons("Attribute", names)),
        "The **split information** is the entropy of the branches' weights. Many small branches "
        "make it large. The **gain ratio** is the gain divided by the split information.",
        choice_question(
            "id ratio",
            "Try each attribute. Which has the highest gain ratio?",
            names,
            [each.name for each in root.tied],
            "Choose each attribute in turn, and compare the last numbers.",
            f"{first.name} is still first: {rounded(first.score)}, against "
            f"{rounded(second.score)} for {second.name}. Gain ratio helps, but here it is not "
            "enough. Always leave out a column that only names the rows.",
        ),
    )


def _ratio_problem() -> ScreenDraft:
    branches = {"Small": (0, 2), "Medium": (2, 2), "Large": (2, 0)}
    split = exhibits.split_of(branches, "gain_ratio", "Size")
    return problem(
        "sizes",
        "Calculate a gain ratio",
        pictures.split_marks(split),
        (f"The gain of Size is {rounded(split.gain)}.", reminder()),
        worked_question(
            "ratio split",
            "What is the split information of Size? Use the entropy formula, with each branch's "
            "weight as p.",
            Quantity(QuantityKind.SPLIT_INFORMATION, split.expansion, split),
        ),
        worked_question(
            "ratio size", "What is the gain ratio of Size?", Quantity.score(split)
        ).with_last_sum_only(),
    )
