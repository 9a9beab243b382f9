"""The three cases that the tennis table never meets: a tie, no attribute left, and no rows."""

from id3core.explain.expansion import Expansion
from id3core.learn.fit import fit
from id3core.learn.tree import Reason, Tree
from id3core.render.html import rows_panel
from id3core.teach.course import exhibits, pictures
from id3core.teach.course.by_hand import tree_problem
from id3core.teach.course.questions import choice_question
from id3core.teach.course.screens import ScreenDraft, screen

_PICNIC = """
    Weather Day     Picnic
    Dry     Sunday  Yes
    Dry     Monday  No
    Wet     Sunday  No
    Wet     Monday  No
"""
_CAFE = """
    Weather Busy
    Cold    Yes
    Cold    No
    Cold    Yes
    Warm    No
    Warm    No
"""
_SHOES = """
    Price Colour Buy
    Low   Black  Yes
    Low   Black  Yes
    Low   White  No
    High  Black  No
    High  Black  No
    High  Red    No
    High  Black  No
"""
_LATE = """
    Traffic Start Late
    Heavy   Early No
    Heavy   Later Yes
    Heavy   Later Yes
    Heavy   Later No
    Light   Early No
    Light   Later No
    Light   Later No
"""
_FILMS = """
    Length Kind   Watch
    Short  Comedy Yes
    Short  Drama  Yes
    Short  Horror Yes
    Long   Comedy Yes
    Long   Drama  No
    Long   Drama  No
    Short  Drama  Yes
"""
_ANIMALS = """
    Swims  Skin     Animal
    Often  Scales   Fish
    Often  Feathers Bird
    Never  Feathers Bird
    Never  Scales   Reptile
    Often  Scales   Fish
    Never  Feathers Bird
"""


def screens() -> list[ScreenDraft]:
    picnic, cafe, shoes = (fit(exhibits.small_table(each)) for each in (_PICNIC, _CAFE, _SHOES))
    return [
        _tie(exhibits.root(picnic)),
        _no_attribute(_leaf_with(cafe, Reason.NO_ATTRIBUTES)),
        _no_rows(_leaf_with(shoes, Reason.EMPTY)),
        tree_problem(4, "late for class", "whether a student is late.", _LATE),
        tree_problem(5, "films", "whether a person watches a film.", _FILMS),
        tree_problem(6, "three classes", "the kind of animal.", _ANIMALS),
    ]


def _leaf_with(tree: Tree, reason: Reason) -> Expansion:
    return Expansion(tree, tree.reason.tolist().index(reason))


def _tie(root: Expansion) -> ScreenDraft:
    return screen(
        "tie",
        "Two attributes can have the same gain",
        rows_panel(root) + pictures.score_bars(root.candidates),
        "This is a **tie**. Both choices are equally good. In this course we take the attribute "
        "that is further left in the table. Your own course may have another rule.",
        choice_question(
            "leaves tie",
            "With our rule, which attribute goes at the root?",
            sorted(each.name for each in root.candidates),
            [root.best.name],
            "Its gain is equally high, but its column is further right.",
            "So two students can draw different trees, and both can be right.",
        ),
    )


def _no_attribute(node: Expansion) -> ScreenDraft:
    tree = node.tree
    return screen(
        "majority",
        "Sometimes no question is left",
        pictures.in_a_row(pictures.growing_tree(tree, node.node), rows_panel(node)),
        "This tree predicts whether a café is busy. These rows are mixed, but the table has no "
        "other attribute to ask about. So ID3 makes a leaf with the **majority** class.",
        choice_question(
            "leaves majority",
            "Which class does this leaf get?",
            tree.dataset.classes,
            [str(tree.class_name(node.node))],
            "Count each class in these rows only, and take the more common one.",
            "The tree is wrong for one of these rows. No tree can be right for all of them, "
            "because they have the same attributes but different classes.",
        ),
    )


def _no_rows(node: Expansion) -> ScreenDraft:
    tree = node.tree
    return screen(
        "empty",
        "Sometimes a branch gets no rows",
        pictures.growing_tree(tree, node.node),
        "This tree predicts whether a person buys some shoes. The table has no red shoes with a "
        "low price, but the tree must have an answer for them. ID3 gives the majority of the "
        "**parent**: the node just above.",
        choice_question(
            "leaves empty",
            "Which class does the empty branch Red get?",
            tree.dataset.classes,
            [str(tree.class_name(node.node))],
            "Read the counts in the node Colour, not those in the root.",
            "So there are three reasons to make a leaf: the rows are pure, no attribute is left, "
            "or there are no rows.",
        ),
    )
