"""What later algorithms add to ID3: another measure, and a rule for missing values."""

from markupsafe import Markup

from id3core.explain import working
from id3core.explain.tree_notes import rows_right
from id3core.formula import equation, rounded
from id3core.learn.fit import fit
from id3core.learn.rules import RULE_SETS
from id3core.learn.settings import Settings
from id3core.render.html import formulas_panel
from id3core.teach.course import exhibits, pictures
from id3core.teach.course.by_hand import reminder, tree_problem
from id3core.teach.course.exhibits import GAP_DAY
from id3core.teach.course.questions import (
    choice_question,
    number_question,
    rows_question,
    worked_question,
)
from id3core.teach.course.screens import ScreenDraft, buttons, changing, screen, slider
from id3core.teach.marking.quantity import Quantity

_MISSING_METHODS = {
    "drop": "Drop the row",
    "branch": "Its own branch",
    "commonest": "Largest branch",
    "fractional": "Divide the row",
}
_WHERE_IT_GOES = {
    "drop": f"{GAP_DAY} is not used at all.",
    "branch": f"{GAP_DAY} goes to a new branch, “?”.",
    "commonest": f"{GAP_DAY} goes to a branch with the most rows.",
    "fractional": f"A part of {GAP_DAY} goes down each branch.",
}
_PHONES = """
    Price Battery Buy
    Low   Good    Yes
    High  Good    No
    Low   Poor    No
    Low   Good    Yes
    High  Poor    No
    High  Good    No
    Low   Good    Yes
"""


def screens() -> list[ScreenDraft]:
    task = "whether a person buys a phone. Use the Gini index, where the lowest is best."
    return [
        _gini(),
        _gini_index(),
        _missing(),
        _missing_gain(),
        _c45(),
        _cart(),
        _compared(),
        tree_problem(10, "with the Gini index", task, _PHONES, "gini_index"),
    ]


def _gini() -> ScreenDraft:
    rows = 10

    def mix(yes: int) -> Markup:
        node = exhibits.node_of(rows - yes, yes, "gini")
        return (
            pictures.yes_and_no(yes, rows - yes)
            + pictures.impurity_curves(rows - yes, yes, "gini", "gain")
            + formulas_panel([working.impurity_formula(node.counts, node.criterion)])
        )

    return screen(
        "gini",
        "Gini measures mixing without logarithms",
        changing(mix, slider("“Yes” rows", range(rows + 1), start=3)),
        "Square each class's share, add the squares, and subtract the sum from 1. This is the "
        "**Gini impurity**. Its curve has almost the same shape as that of entropy.",
        worked_question(
            "gini by hand",
            "What is the Gini impurity of 3 Yes and 17 No?",
            Quantity.impurity(exhibits.node_of(17, 3, "gini")),
            "For two classes, it goes from 0 (pure) to 0.5 (equal classes).",
        ),
    )


def _gini_index() -> ScreenDraft:
    wind = exhibits.split_of({"Weak": (2, 6), "Strong": (3, 3)}, "gini_index", "Wind")
    return screen(
        "index",
        "The Gini index scores a split",
        pictures.split_marks(wind),
        (
            "Multiply each branch's weight by its Gini impurity, and add. This is the **Gini "
            "index**. It is a remainder, not a gain, so the **lowest** is best.",
            reminder("gini_index"),
        ),
        worked_question(
            "gini index",
            "What is the Gini index of Wind?",
            Quantity.score(wind),
            "Gini and entropy usually choose the same split.",
            before=working.branch_formulas(wind),
        ),
    )


def _missing() -> ScreenDraft:
    shared = exhibits.outlook_with_gap("fractional")
    sunny, known = shared.table[0].sum(), shared.size

    def handled(method: str) -> Markup:
        split = exhibits.outlook_with_gap(method)
        tree = split.expansion.tree
        top = exhibits.top_split(tree.dataset, tree.settings, split.name)
        said = f"{_WHERE_IT_GOES[method]} The gain is {rounded(split.gain)}."
        return pictures.tree_picture(top) + pictures.caption(said)

    return screen(
        "missing",
        "A row with a missing value must go somewhere",
        changing(handled, buttons(f"What to do with {GAP_DAY}", _MISSING_METHODS)),
        f"Nobody wrote down the Outlook of day {GAP_DAY}, a Yes. ID3 has no rule for that, so "
        "courses use different methods. Try each one, and watch the counts of Yes.",
        number_question(
            "missing share",
            f"Choose Divide the row. {sunny:g} of the {known:g} known days are Sunny. What "
            f"fraction of {GAP_DAY} goes to Sunny?",
            shared.missing_shares[0],
            "Each branch gets a part as large as its share of the known days.",
            f"It is {sunny:g}/{known:g}. **C4.5**, a later algorithm by the author of ID3, uses "
            "this method. That is why its counts are not always whole numbers.",
            {sunny / shared.expansion.size: f"Count only the {known:g} days with a known Outlook."},
        ),
    )


def _missing_gain() -> ScreenDraft:
    shared, dropped = (exhibits.outlook_with_gap(each) for each in ("fractional", "drop"))
    known = f"{shared.size:g}/{shared.expansion.size:g}"
    return screen(
        "known",
        "A question that some rows cannot answer",
        pictures.split_marks(dropped),
        f"On the {shared.size:g} known days, the gain of Outlook is {rounded(dropped.gain)}. C4.5 "
        f"then multiplies it by the share of the rows that are known, {known}.",
        choice_question(
            "missing gain",
            f"Compared with {rounded(dropped.gain)}, what gain does C4.5 give Outlook?",
            ["More", "The same", "Less"],
            ["Less" if shared.gain < dropped.gain else "More"],
            f"{known} is smaller than 1.",
            f"{equation(f'{known} × {rounded(dropped.gain)}', rounded(shared.gain))}. A question "
            "is less useful if some rows cannot answer it.",
        ),
    )


def _c45() -> ScreenDraft:
    trees = {
        RULE_SETS[name].algorithm: exhibits.tree("contact_lenses", name)
        for name in ("textbook", "c45")
    }
    id3, c45 = trees.values()
    return screen(
        "c45",
        "C4.5 is ID3 with improvements",
        changing(
            lambda name: pictures.tree_and_fit(trees[name]), buttons("Algorithm", list(trees))
        ),
        "C4.5 uses gain ratio, thresholds and divided rows, and it prunes. The program Weka calls "
        "it J48. These trees predict which contact lenses suit a patient.",
        rows_question(
            "successors c45",
            f"ID3's tree is right for all {rows_right(id3)} rows. "
            "For how many is C4.5's tree right?",
            rows_right(c45),
            len(c45.dataset),
            "Choose C4.5, and read the line with its tree.",
            f"To avoid overfitting, it accepts {rows_right(id3) - rows_right(c45):g} mistakes on "
            f"the training rows. Its tree has {len(c45)} nodes instead of {len(id3)}.",
        ),
        table="contact_lenses",
    )


def _cart() -> ScreenDraft:
    cart = fit(exhibits.table("play_tennis"), Settings("cart", max_depth=2))
    asked = cart.column(0)
    return screen(
        "cart",
        "CART is the other well-known algorithm",
        pictures.first_tree(cart),
        "**CART** means Classification and Regression Trees. It uses the Gini index. The programs "
        "scikit-learn and rpart are based on it. This is its tennis tree, to a depth of "
        f"{cart.height}.",
        number_question(
            "successors cart",
            f"{asked.name} has {len(asked.domain)} values. "
            "How many branches does CART make for it?",
            len(cart.children(0)),
            "Count the lines that go down from the root.",
            "CART always puts the values in two groups. It may ask about the same attribute again "
            "lower in the tree.",
            {len(asked.domain): "That is what ID3 does. Count the lines below the root."},
        ),
    )


def _compared() -> ScreenDraft:
    lines = [
        ["Score", "gain", "gain ratio", "Gini index"],
        ["Branches", "many", "many", "two"],
        ["Numbers", "no rule", "thresholds", "thresholds"],
        ["Missing value", "no rule", "divides the row", "asks a similar (surrogate) question"],
        ["Pruning", "none", "by an error estimate", "by a cost for each leaf"],
    ]
    return screen(
        "compared",
        "Three algorithms, one idea",
        pictures.table(["", "ID3", "C4.5", "CART"], lines, wrap=True),
        "All three take the best split, then do the same in each branch. The table shows the "
        "first version of ID3. Many courses add thresholds to it, as we did.",
        choice_question(
            "successors noisy",
            "Your table has much noise. Which algorithm will probably overfit most?",
            ["ID3", "C4.5", "CART"],
            ["ID3"],
            "That one prunes its tree, which removes splits that fit noise.",
            "It grows the tree until the leaves are pure, and does not prune.",
        ),
    )
