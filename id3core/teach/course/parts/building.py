"""ID3 itself: take the highest gain, and do the same in each branch."""

from markupsafe import Markup

from id3core.explain.books import printed_gain
from id3core.explain.expansion import Expansion
from id3core.explain.narration import decision, where
from id3core.explain.working import branch_formulas
from id3core.formula import rounded
from id3core.learn.tree import Tree
from id3core.render.html import rows_panel
from id3core.teach.course import exhibits, pictures
from id3core.teach.course.by_hand import reminder, tree_problem
from id3core.teach.course.prose import folded
from id3core.teach.course.questions import (
    QuestionDraft,
    choice_question,
    idea_question,
    worked_question,
)
from id3core.teach.course.screens import ScreenDraft, changing, screen, steps
from id3core.teach.marking.choices import mark_choice
from id3core.teach.marking.quantity import Quantity

_UMBRELLA = """
    Sky  Wind   Umbrella
    Grey Weak   Yes
    Blue Weak   No
    Grey Strong Yes
    Blue Strong No
    Grey Weak   Yes
"""
_BUS = """
    Distance Weather Bus
    Far      Wet     Yes
    Near     Wet     Yes
    Near     Dry     No
    Far      Dry     Yes
    Near     Wet     Yes
    Near     Dry     No
"""
_SPAM = """
    Length Sender  Link    Spam
    Short  Unknown With    Yes
    Long   Known   With    No
    Long   Unknown With    Yes
    Short  Known   Without No
    Short  Unknown Without No
    Short  Known   With    No
    Long   Known   Without No
    Short  Unknown With    Yes
"""


def screens() -> list[ScreenDraft]:
    tree = exhibits.tree("play_tennis")
    sunny, overcast, rain = (Expansion(tree, child) for child in tree.children(0))
    return [
        _root(exhibits.root(tree)),
        _leaf(overcast),
        _again(sunny),
        _rain(rain),
        _choose(rain),
        _whole(tree),
        tree_problem(
            1,
            "an umbrella",
            "whether a person takes an umbrella, one node at a time.",
            _UMBRELLA,
            with_branches=True,
        ),
        tree_problem(2, "the bus", "whether a student takes the bus.", _BUS),
        tree_problem(3, "unwanted email", "whether an email is spam.", _SPAM),
    ]


def _attribute_question(id: str, prompt: str, node: Expansion) -> QuestionDraft:
    names = [each.name for each in node.candidates]
    return QuestionDraft(
        id, prompt, lambda name: mark_choice(name, node), node.best.name, decision(node), names
    )


def _as_in_the_book(node: Expansion) -> Markup:
    lines = [
        [each.name, rounded(each.gain, 6), rounded(printed[1])]
        for each in node.candidates
        if (printed := printed_gain(each))
    ]
    return folded(
        "Does your book have different numbers?",
        "This example is from Mitchell's book Machine Learning. Some of the gains printed there "
        "are not correctly rounded. Both versions count as right here.",
        pictures.table(["Attribute", "Exact gain", "In the book"], lines),
    )


def _root(root: Expansion) -> ScreenDraft:
    return screen(
        "root",
        "Start with the best question",
        pictures.score_bars(root.candidates),
        (
            "Now we can build the tennis tree. ID3 calculates the gain of every attribute, using "
            f"all {root.size} rows. It splits on the attribute that tells us most.",
            _as_in_the_book(root),
        ),
        _attribute_question("tennis root", "Which attribute goes at the root?", root),
    )


def _leaf(overcast: Expansion) -> ScreenDraft:
    return screen(
        "leaf",
        "Each branch is a smaller table",
        pictures.growing_tree(overcast.tree, overcast.node, done=[0]) + rows_panel(overcast),
        "The root sends each row down one branch. Each box shows the classes of its rows. These "
        f"{overcast.size} rows go to Overcast.",
        idea_question(
            "tennis leaf",
            "What should ID3 do with them?",
            {
                "Ask another question": "All of these rows have the same class. Another question "
                "would tell us nothing.",
                "Make a leaf: Yes": "",
                "Make a leaf: No": "Look at the column PlayTennis in these rows.",
            },
            "A pure branch always becomes a leaf.",
        ),
    )


def _again(sunny: Expansion) -> ScreenDraft:
    return screen(
        "again",
        "In a mixed branch, start again",
        rows_panel(sunny) + pictures.score_bars(sunny.candidates),
        (
            f"The {sunny.size} Sunny rows are still mixed. So ID3 calculates new gains, using "
            "**only these rows**. It does not try Outlook again, because every row here is Sunny.",
            _as_in_the_book(sunny),
        ),
        _attribute_question("tennis sunny", "Under Sunny, which attribute is best?", sunny),
    )


def _rain(rain: Expansion) -> ScreenDraft:
    humidity = exhibits.candidate(rain, "Humidity")
    return screen(
        "rain",
        "Your turn: the Rain branch",
        rows_panel(rain, humidity),
        (
            f"Use only these {rain.size} rows. Their entropy is {rounded(rain.impurity)}.",
            reminder(),
        ),
        worked_question(
            "tennis gain",
            "Under Rain, what is the gain of Humidity?",
            Quantity.score(humidity),
            "At the root, Humidity had a much higher gain. Gains change from node to node.",
            before=branch_formulas(humidity),
        ),
    )


def _choose(rain: Expansion) -> ScreenDraft:
    return screen(
        "choose",
        "Sometimes you can see the best split",
        rows_panel(rain),
        "If an attribute makes every branch pure, no other attribute can have a higher gain.",
        _attribute_question("tennis split", "Under Rain, which attribute does ID3 split on?", rain),
    )


def _whole(tree: Tree) -> ScreenDraft:
    order = tree.depth_first.tolist()

    def stage(done: int) -> Markup:
        node = order[done]
        action = f"the rows are pure, so make a leaf: {tree.class_name(node)}"
        if not tree.is_leaf(node):
            action = f"{tree.column(node).name} has the highest gain, so split on it"
        said = pictures.caption(f"At {where(tree, node)}: {action}.")
        return said + pictures.growing_tree(tree, node, order[: done + 1], keep_room=True)

    unused = [each.name for each in tree.dataset.attributes if each not in tree.tested_columns]
    return screen(
        "whole",
        "That is all of ID3",
        changing(stage, steps("Node", len(order))),
        [
            "If the rows are pure, make a leaf.",
            "If not, split on the highest gain. Then do the same in each branch.",
        ],
        choice_question(
            "tennis unused",
            "Go through all the nodes. Which attribute does the tree never ask about?",
            [each.name for each in tree.dataset.attributes],
            unused,
            "One node asks about it. Go on to the last step, and look again.",
            "It never had the highest gain. A tree uses only the attributes that it needs.",
        ),
        table="play_tennis",
    )
