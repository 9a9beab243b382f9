"""From the entropy of each branch to the gain of a split, one step on each screen."""

from markupsafe import Markup

from id3core.explain import working
from id3core.explain.expansion import Candidate
from id3core.formula import rounded
from id3core.render.html import formulas_panel
from id3core.teach.course import exhibits, pictures
from id3core.teach.course.by_hand import reminder
from id3core.teach.course.questions import (
    idea_question,
    number_question,
    worked_question,
)
from id3core.teach.course.screens import ScreenDraft, changing, problem, screen, slider
from id3core.teach.marking.quantity import Quantity


def screens() -> list[ScreenDraft]:
    root = exhibits.node("play_tennis")
    wind, outlook = (exhibits.candidate(root, name) for name in ("Wind", "Outlook"))
    return [
        _branch(wind),
        _weight(wind),
        _remainder(wind),
        _gain(wind),
        _best(*root.counts.tolist()),
        _outlook(outlook),
        _useless(),
    ]


def _branch_table(split: Candidate) -> Markup:
    entropies = split.expansion.criterion.impurity(split.table)
    lines = [
        [split.branch_label(at), f"{counts.sum()}/{split.size:g}", rounded(entropies[at])]
        for at, counts in enumerate(split.table)
    ]
    return pictures.table(["Branch", "Weight", "Entropy"], lines)


def _branch(wind: Candidate) -> ScreenDraft:
    return screen(
        "branch",
        "Step 1: find each branch's entropy",
        pictures.split_marks(wind),
        (
            "How good is the question about Wind? We find out in four steps. First, measure how "
            "mixed each branch is. Use only the rows in that branch.",
            reminder(),
        ),
        worked_question(
            "gain branch",
            "What is the entropy of the branch Weak?",
            Quantity.branch_impurity(wind, 0),
            "The branch Strong has equal classes, so its entropy is 1.",
        ),
    )


def _weight(wind: Candidate) -> ScreenDraft:
    weak, strong = wind.table.sum(1).tolist()
    rows = weak + strong
    return screen(
        "weight",
        "Step 2: find each branch's weight",
        pictures.split_marks(wind),
        "A large branch matters more than a small one, because more rows go there. A branch's "
        "**weight** is its number of rows, divided by the number of rows before the split.",
        number_question(
            "gain weight",
            "What is the weight of the branch Weak? Give a fraction, such as 3/10, or a decimal.",
            weak / rows,
            "Count all the rows in Weak, both Yes and No. Divide by the rows in the top box.",
            f"Weak has weight {weak}/{rows}, and Strong has {strong}/{rows}. Weights add up to 1.",
            {
                wind.table[0].max() / weak: "That is the share of Yes inside Weak. The weight "
                "compares all the rows of Weak with the rows in the top box.",
                1 / 2: "The two branches have different sizes, so their weights are different.",
                weak: f"That is the number of rows. Now divide it by {rows}.",
            },
        ),
    )


def _remainder(wind: Candidate) -> ScreenDraft:
    return screen(
        "remainder",
        "Step 3: find the entropy that remains",
        pictures.split_marks(wind) + _branch_table(wind),
        "Multiply each branch's weight by its entropy, and add the results. This is the "
        "**remainder**: how mixed the rows still are after the split.",
        worked_question(
            "gain remainder", "What is the remainder of Wind?", Quantity.remainder(wind)
        ),
    )


def _gain(wind: Candidate) -> ScreenDraft:
    lines = [
        ["Entropy before the split", rounded(wind.impurity)],
        ["Remainder after the split", rounded(wind.remainder)],
    ]
    return screen(
        "gain",
        "Step 4: subtract, to find the gain",
        pictures.split_marks(wind) + pictures.table(["Wind", "Bits"], lines),
        "The **gain**, or information gain, is the entropy before the split minus the remainder. "
        "It says how much the question tells you about the class.",
        worked_question(
            "gain wind",
            "What is the gain of Wind?",
            Quantity.score(wind),
            "That is very little. The branches are almost as mixed as the rows were before.",
        ).with_last_sum_only(),
    )


def _best(no: int, yes: int) -> ScreenDraft:
    def split_with(left_no: int) -> Candidate:
        return exhibits.split_of({"Left": (left_no, yes), "Right": (no - left_no, 0)}, name="Side")

    def picture(right_no: int) -> Markup:
        split = split_with(no - right_no)
        return pictures.split_marks(split, scored=True) + formulas_panel(
            [working.gain_formula(split)]
        )

    return screen(
        "best",
        "Purer branches give a higher gain",
        changing(picture, slider("“No” rows that go right", range(no + 1), start=1)),
        "Here you make the split. Move the “No” rows to the right, and watch the gain.",
        number_question(
            "gain most",
            "What is the highest gain that any split of these rows can have?",
            split_with(0).gain,
            "Move every “No” row to the right. Then read the gain.",
            "Pure branches have no entropy. Nothing remains, so the gain is all of the entropy.",
            {1: "A split cannot remove more entropy than the rows have. Move the slider to see."},
        ),
    )


def _outlook(outlook: Candidate) -> ScreenDraft:
    return problem(
        "outlook",
        "All four steps",
        pictures.split_marks(outlook),
        (f"Before the split, the entropy is {rounded(outlook.impurity)}.", reminder()),
        worked_question(
            "gain by hand",
            "What is the gain of Outlook?",
            Quantity.score(outlook),
            "Outlook tells us much more than Wind does.",
            before=working.branch_formulas(outlook),
        ),
    )


def _useless() -> ScreenDraft:
    split = exhibits.split_of({"Heads": (2, 4), "Tails": (1, 2)}, name="Coin")
    return problem(
        "coin",
        "Think before you calculate",
        pictures.split_marks(split),
        "Compare the share of Yes in the top box with its share in each branch.",
        idea_question(
            "gain coin",
            "What is the gain of Coin?",
            {
                "Less than 0": "A gain is never negative. A question cannot make you know less.",
                "Exactly 0": "",
                "More than 0": "A gain is above 0 only if some branch has different shares.",
            },
            (
                "The share of Yes is 2/3 everywhere, so the answer tells you nothing.",
                *working.score_formulas(split),
            ),
        ),
    )
