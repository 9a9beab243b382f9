"""What a finished tree does, and the table that it comes from."""

from markupsafe import Markup

from id3core.explain.narration import where
from id3core.explain.tree_notes import rows_right
from id3core.learn.fit import fit
from id3core.learn.tree import Tree
from id3core.render.html import rows_panel
from id3core.teach.course import exhibits, pictures
from id3core.teach.course.questions import choice_question, number_question, rows_question
from id3core.teach.course.screens import ScreenDraft, buttons, changing, problem, screen, slider

_DAYS = {
    "Sunny": {"Outlook": "Sunny", "Humidity": "High", "Wind": "Weak"},
    "Overcast": {"Outlook": "Overcast", "Humidity": "High", "Wind": "Strong"},
    "Rain": {"Outlook": "Rain", "Humidity": "Normal", "Wind": "Weak"},
}
_LOANS = """
    Income Job       Debt  Loan
    High   Permanent Small Yes
    High   Temporary Small Yes
    High   Temporary Small Yes
    High   Permanent Large Yes
    High   Temporary Large No
    Low    Permanent Small No
    Low    Permanent Small No
    Low    Permanent Large No
    Low    Temporary Small No
"""


def screens() -> list[ScreenDraft]:
    tree = exhibits.tree("play_tennis")
    return [_ask(tree), _follow(tree), _names(tree), _table(tree), _learn(tree), _loans()]


def _ask(tree: Tree) -> ScreenDraft:
    def path(name: str) -> Markup:
        leaf = exhibits.leaf_of(tree, _DAYS[name])
        day = ", ".join(f"{column} {value}" for column, value in _DAYS[name].items())
        said = pictures.caption(f"{day}. The answer is {tree.class_name(leaf)}.")
        return pictures.first_tree(tree, tree.lineage(leaf)) + said

    days = dict(zip(_DAYS, ["Monday", "Tuesday", "Wednesday"], strict=True))
    return screen(
        "ask",
        "Is it a good day for tennis?",
        changing(path, buttons("Day", days)),
        (
            "This is a **decision tree**. Start at the top. Answer each question about the "
            "weather, and follow that line down, until you reach Yes or No.",
            "Choose another day, and watch the path change. (Outlook is how the sky looks. "
            "Overcast means cloudy. Humidity is how wet the air is.)",
        ),
    )


def _follow(tree: Tree) -> ScreenDraft:
    leaf = exhibits.leaf_of(tree, {"Outlook": "Rain", "Humidity": "Normal", "Wind": "Strong"})
    return screen(
        "follow",
        "Now follow the tree yourself",
        pictures.first_tree(tree),
        "",
        choice_question(
            "trees follow",
            "A new day has Outlook Rain, Humidity Normal and Wind Strong. Is tennis played?",
            ["Yes", "No"],
            [str(tree.class_name(leaf))],
            "Start at the top. Follow the line marked Rain, and answer the next question.",
            "After Rain, the tree asks only about Wind. Humidity does not matter on this day.",
        ),
    )


def _names(tree: Tree) -> ScreenDraft:
    return screen(
        "names",
        "The parts of a tree",
        pictures.first_tree(tree),
        [
            "Each box is a **node**. The top node is the **root**.",
            "Each line is a **branch**.",
            "A node that gives an answer, and asks nothing, is a **leaf**.",
        ],
        number_question(
            "trees leaves",
            "How many leaves does this tree have?",
            tree.leaves,
            "Count the boxes that say Yes or No.",
            f"The other {len(tree) - tree.leaves} nodes ask questions.",
            {len(tree): "That is all the nodes. Count only those that say Yes or No."},
        ),
    )


def _table(tree: Tree) -> ScreenDraft:
    data = tree.dataset
    return screen(
        "table",
        "The tree comes from a table",
        rows_panel(exhibits.root(tree)),
        "Each row is one day in the past. The column that we want to predict is the **class**. "
        "The columns that the tree may ask about are the **attributes**.",
        choice_question(
            "trees class",
            "Which column holds the class?",
            [column.name for column in (*data.attributes, data.target)],
            [data.target.name],
            "That is an attribute: the tree may ask about it. Which column holds Yes or No?",
            "The four weather columns are the attributes. Day only names the rows.",
        ),
    )


def _learn(tree: Tree) -> ScreenDraft:
    data = tree.dataset
    leaves = tree.route(data.attributes).tolist()
    drawn = {leaf: pictures.first_tree(tree, tree.lineage(leaf)) for leaf in set(leaves)}

    def check(row: int) -> Markup:
        return drawn[leaves[row]] + pictures.caption(
            f"{data.row_labels.text(row)}: the tree says {tree.class_name(leaves[row])}. "
            f"The table says {data.target.text(row)}."
        )

    days = {row: data.row_labels.text(row) for row in range(len(data))}
    return screen(
        "learn",
        "A computer can find the tree",
        changing(check, slider("Day", days)),
        "Nobody drew this tree by hand. A method called **ID3** found it from the table. In this "
        "course you learn how. First, move the slider to check the tree on each day.",
        rows_question(
            "trees right",
            f"For how many of the {len(data)} days does the tree agree with the table?",
            rows_right(tree),
            len(data),
            "Move the slider through the days, and compare the two answers.",
            f"So {tree.leaves} short rules, one for each leaf, describe the whole table.",
        ),
    )


def _loans() -> ScreenDraft:
    tree = fit(exhibits.small_table(_LOANS))
    leaf = exhibits.leaf_of(tree, {"Income": "High", "Job": "Temporary", "Debt": "Large"})
    leaves = [node for node in tree.depth_first.tolist() if tree.is_leaf(node)]
    rules = {where(tree, node): tree.class_name(node) for node in leaves}
    choices = [rule for rule, label in rules.items() if label == "No"]
    choices.insert(1, next(rule for rule, label in rules.items() if label == "Yes"))
    return problem(
        "loans",
        "Read a bank's tree",
        pictures.first_tree(tree),
        "A bank uses this tree to decide whether to lend money to a person.",
        choice_question(
            "loans follow",
            "A person has Income High, Job Temporary and Debt Large. What does the tree say?",
            ["Yes", "No"],
            [str(tree.class_name(leaf))],
            "Start at the root, and answer one question at a time.",
            f"The path is: {where(tree, leaf)}.",
        ),
        choice_question(
            "loans rule",
            "Each path from the root to a leaf is a rule. Which of these rules gives Yes?",
            choices,
            [rule for rule in choices if rules[rule] == "Yes"],
            "Follow that path down the tree. It ends at No.",
            f"The tree has {tree.leaves} leaves, so it is the same as {tree.leaves} rules.",
        ),
    )
