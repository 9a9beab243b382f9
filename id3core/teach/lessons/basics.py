"""The lessons that lead from a table to ID3. Each uses only the words of those before it."""

from id3core.explain.narration import decision
from id3core.formula import rounded
from id3core.learn import measures
from id3core.teach.lessons import exhibits
from id3core.teach.lessons.exhibits import candidate, node
from id3core.teach.lessons.quiz import (
    Lesson,
    LessonQuestion,
    choice_question,
    number_question,
    worked_question,
)
from id3core.teach.marking.choices import mark_choice

RAIN = (("Outlook", "Rain"),)


def trees() -> Lesson:
    tree = exhibits.tree("play_tennis")
    data = tree.dataset
    which = choice_question(
        "trees class",
        "Which column of the table holds the class?",
        [column.name for column in (*data.attributes, data.target)],
        [data.target.name],
        "That column is an attribute: the tree can ask about it. Which one does the tree predict?",
        "The four weather columns are the attributes. Day only names the rows.",
    )
    leaf = exhibits.leaf_of(tree, {"Outlook": "Rain", "Humidity": "Normal", "Wind": "Strong"})
    follow = choice_question(
        "trees follow",
        "A new day has Outlook Rain, Humidity Normal and Wind Strong. Is tennis played?",
        sorted(data.classes, reverse=True),
        [str(tree.class_name(leaf))],
        "Start at the top, take the Rain branch, and answer the question at the next node.",
        "The Rain branch asks only about Wind, so Humidity does not matter on this day.",
    )
    return Lesson(
        "Trees",
        "A decision tree predicts an answer by asking questions",
        "Each row of the table is one day. We want to predict whether tennis is played: that is "
        "the class. The other columns are attributes. Each box of the tree is a node. Start at the "
        "top node, the root, and follow the branches for your day until a leaf gives the class. "
        "Point at or tap an underlined word to see its meaning.",
        "Change the weather, and follow the highlighted path.",
        [which, follow],
    )


def splits() -> Lesson:
    root = node("play_tennis")
    pure = [each.name for each in root.candidates if (each.table == 0).any()]
    which = choice_question(
        "splits pure",
        "Which attribute makes a pure branch?",
        [each.name for each in root.candidates],
        pure,
        "Each of its branches still has both colours. Try the others.",
        "Every Overcast day is a Yes, so that branch needs no more questions: it becomes a leaf.",
    )
    mixes = [(1, 7), (2, 6), (4, 4)]
    choices = [f"{yes} Yes, {no} No" for no, yes in mixes]
    hardest = choice_question(
        "splits mixed",
        "You must guess the class of one row in a branch. In which branch is that hardest?",
        choices,
        [choices[int(measures.entropy(mixes).argmax())]],
        "In that branch, the guess Yes is usually right.",
        "With equal classes, half of your guesses are wrong. The next lesson measures this with a "
        "number, so that splits can be compared.",
    )
    return Lesson(
        "Splits",
        "A good question separates the classes",
        "ID3 is an algorithm that builds the tree from the table. It must first choose a question. "
        "Asking about an attribute splits the rows into branches, one for each answer. A branch "
        "whose rows all have one class is pure. The purer the branches, the better the question.",
        "Each mark is one day, coloured by its class. Try each attribute.",
        [which, hardest],
    )


def entropy() -> Lesson:
    yes = 6
    heights = measures.entropy([[no, yes] for no in range(exhibits.MOST_OF_A_CLASS + 1)])
    peak = number_question(
        "entropy peak",
        f"With {yes} Yes rows, how many No rows make the entropy highest?",
        int(heights.argmax()),
        f"Set Yes to {yes}, and move the No slider until the dot is at the top of the curve.",
        f"Equal classes are the hardest to guess: {heights.max():g} bit. Only proportions matter.",
        unit="no rows",
    )
    by_hand = worked_question(
        "entropy by hand",
        "Now with a calculator: what is the entropy of 3 Yes and 17 No?",
        exhibits.node_of(17, 3),
        "Most rows have the same class, so the entropy is much less than 1 bit.",
    )
    return Lesson(
        "Entropy",
        "Entropy measures how mixed the classes are",
        "Entropy, written H, is 0 for pure rows and 1 for two classes of equal size. Its unit is "
        "the bit. For each class, find its share (proportion) p of the rows and calculate "
        "−p × log₂ p. Then add the results. log₂ is the logarithm to base 2: log₂ 1 = 0, "
        "log₂ ½ = −1 and log₂ ¼ = −2.",
        "Change the counts and watch the dot. Can you make the entropy 0?",
        [peak, by_hand],
    )


def gain() -> Lesson:
    root = node("play_tennis")
    outlook, (no, yes) = candidate(root, "Outlook"), root.counts.tolist()
    branches = exhibits.branch_counts(outlook)
    most = number_question(
        "gain most",
        "What is the highest gain that any split of these rows can have?",
        exhibits.split_of({"Left": (0, yes), "Right": (no, 0)}).gain,
        "Send every Yes left and every No right. Then read the gain.",
        "Pure branches have no entropy, so the gain equals the entropy before the split.",
    )
    by_hand = worked_question(
        "gain by hand",
        f"Outlook splits the same rows into three branches ({branches}). What is its gain?",
        outlook,
        "Each branch is multiplied by its weight, so a large branch matters more.",
    )
    return Lesson(
        "Gain",
        "Gain is the entropy that a split removes",
        "Find the entropy of each branch, and multiply it by the branch's weight: the share of "
        "the rows in that branch. The sum is the remainder, the entropy that remains. The gain, or "
        "information gain, is the entropy before the split minus the remainder.",
        f"Split {yes} Yes and {no} No rows into two branches. Make the gain high, then low.",
        [most, by_hand],
    )


def tennis() -> Lesson:
    rain = node("play_tennis", RAIN)
    gain = worked_question(
        "tennis gain",
        "Under Rain, what is the gain of Humidity?",
        candidate(rain, "Humidity"),
        f"Use only the {rain.size} Rain rows. Their entropy is {rounded(rain.impurity)}.",
    )
    split = LessonQuestion(
        "tennis split",
        "Under Rain, which attribute does ID3 split on?",
        lambda name: mark_choice(name, rain),
        rain.best.name,
        decision(rain),
        [each.name for each in rain.candidates],
    )
    return Lesson(
        "PlayTennis",
        "ID3 splits on the highest gain, then does the same in each branch",
        "Each branch is a smaller table: ID3 uses only its rows, and does not ask about the same "
        "attribute again. A pure branch becomes a leaf. This example is from Mitchell's book "
        "Machine Learning, where some of the printed gains are not correctly rounded.",
        "Look at each node. Then calculate Rain yourself.",
        [gain, split],
        "play_tennis",
    )


def source() -> Lesson:
    tie = choice_question(
        "source tie",
        "Which line chooses the leftmost attribute when gains are equal?",
        ["majority =", "gain =", "best =", "others ="],
        ["best ="],
        "Look for the line that chooses the attribute.",
        "Python's max returns the first of several equal items.",
    )
    return Lesson(
        "The code",
        "ID3 is twenty lines of Python",
        "The function makes one node, and calls itself for each branch: that is recursion. Skip "
        "this lesson if you do not program.",
        "Run it one line at a time, and watch the variables.",
        [tie],
    )
