"""What a question does to the rows, and what makes one question better than another."""

from markupsafe import Markup

from id3core.explain.expansion import Expansion
from id3core.learn import measures
from id3core.learn.fit import fit
from id3core.render.html import rows_panel
from id3core.teach.course import exhibits, pictures
from id3core.teach.course.questions import choice_question, rows_question
from id3core.teach.course.screens import ScreenDraft, buttons, changing, problem, screen

_PLANTS = """
    Light  Water Pot   Grows
    Bright Often Big   Yes
    Dark   Often Small Yes
    Bright Rare  Big   No
    Bright Often Small Yes
    Dark   Rare  Small No
    Dark   Rare  Small No
"""


def screens() -> list[ScreenDraft]:
    root = exhibits.node("play_tennis")
    return [_guess(root), _split(root), _pure(root), _mixed(), _plants()]


def _guess(root: Expansion) -> ScreenDraft:
    no, yes = root.counts.tolist()
    return screen(
        "guess",
        "With no question, you can only guess",
        pictures.node_marks(root),
        "Here are all the days of the table. If you know nothing about the weather, your best "
        "guess is the most common class. It is called the **majority**.",
        rows_question(
            "splits guess",
            f"You guess Yes for every day. On how many of the {root.size} days are you wrong?",
            no,
            no + yes,
            "You are wrong on each “No” day. Count them.",
            "A good question about the weather will help us to guess better.",
            {yes: "Those are the days on which you are right. Count the “No” days."},
        ),
    )


def _split(root: Expansion) -> ScreenDraft:
    humidity = exhibits.candidate(root, "Humidity")
    labels = [humidity.branch_label(branch) for branch in range(len(humidity.table))]
    return screen(
        "split",
        "A question splits the rows",
        pictures.split_marks(humidity),
        "Ask about Humidity, and each day goes down the branch for its answer. This is a "
        "**split**. Now you can make a different guess in each branch.",
        choice_question(
            "splits easier",
            "In which branch is it easier to guess the class?",
            labels,
            [labels[int(measures.entropy(humidity.table).argmin())]],
            "That branch has almost as many Yes as No. Any guess is often wrong there.",
            "Almost all of its days are Yes. It is less mixed than the other branch.",
        ),
    )


def _pure(root: Expansion) -> ScreenDraft:
    names = [each.name for each in root.candidates]

    def split(name: str) -> Markup:
        return pictures.split_marks(exhibits.candidate(root, name))

    return screen(
        "pure",
        "The best branch has only one class",
        changing(split, buttons("Ask about", reversed(names))),
        "A branch is **pure** if all its rows have the same class. Try each attribute.",
        choice_question(
            "splits pure",
            "Which attribute makes a pure branch?",
            names,
            [each.name for each in root.candidates if (each.table == 0).any()],
            "Each of its branches still has both Yes and No. Try the others.",
            "Every Overcast day is a Yes. That branch needs no more questions: it becomes a leaf.",
        ),
    )


def _mixed() -> ScreenDraft:
    mixes = [(7, 1), (6, 2), (4, 4)]
    choices = [f"{yes} Yes, {no} No" for yes, no in mixes]
    return screen(
        "mixed",
        "Some branches are more mixed than others",
        pictures.in_a_row(*(pictures.yes_and_no(*mix) for mix in mixes)),
        "Most branches are not pure. A good question makes them as close to pure as possible.",
        choice_question(
            "splits mixed",
            "You must guess the class of one row. In which of these branches is that hardest?",
            choices,
            [choices[int(measures.entropy(mixes).argmax())]],
            "In that branch, the guess Yes is usually right.",
            "With equal classes, half of your guesses are wrong. To compare questions, we need a "
            "number that says how mixed a branch is. The next part finds that number.",
        ),
    )


def _plants() -> ScreenDraft:
    root = exhibits.root(fit(exhibits.small_table(_PLANTS)))
    bright = exhibits.candidate(root, "Light").table[0]
    yes, no = bright.tolist()
    return problem(
        "plants",
        "Split a table yourself",
        rows_panel(root),
        "Each row is one plant. The class is Grows.",
        rows_question(
            "plants count",
            "Split on Light. How many rows in the branch Bright have the class Yes?",
            yes,
            yes + no,
            "Find the rows where Light is Bright. Count those that say Yes under Grows.",
            f"The branch has {yes} Yes and {no} No, so it is not pure.",
            {yes + no: "That is all the Bright rows. Count only those with the class Yes."},
        ),
        choice_question(
            "plants pure",
            "Which attribute makes every branch pure?",
            [each.name for each in root.candidates],
            [each.name for each in root.candidates if not each.remainder],
            "Look at the rows with one value of that attribute. They have both Yes and No.",
            "One question is enough for this table. Its tree has a root and two leaves.",
        ),
    )
