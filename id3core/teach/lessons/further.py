"""The lessons on where ID3 falls short, and on what its successors do about it."""

import numpy as np

from id3core.data.dataset import number_text
from id3core.explain.alternatives import threshold_curve
from id3core.explain.tree_notes import rows_right
from id3core.formula import rounded
from id3core.learn.settings import Settings
from id3core.teach.compare.smallest import smallest_tree
from id3core.teach.lessons import exhibits
from id3core.teach.lessons.exhibits import candidate, node
from id3core.teach.lessons.quiz import Lesson, choice_question, number_question, worked_question
from id3core.words import listed


def xor() -> Lesson:
    textbook, weka = exhibits.tree("xor"), exhibits.tree("xor", "weka")
    gain = worked_question(
        "xor gain",
        "What is the gain of A at the root?",
        candidate(node("xor"), "A"),
        "Each branch is as mixed as the root. The same goes for B.",
    )
    stop = number_question(
        "xor stop",
        f"The program Weka stops when no attribute gains. How many of the {len(weka.dataset)} "
        "rows does its tree get right?",
        rows_right(weka),
        "Choose to stop at zero gain, and count the rows whose class is the leaf's.",
        f"No better than a coin. The textbook splits anyway, and gets all {rows_right(textbook)}.",
    )
    return Lesson(
        "XOR",
        "Zero gain does not mean useless",
        "XOR is short for “exclusive or”: the class is 1 when A and B differ. Together they settle "
        "it, but gain looks at only one attribute at a time. In the tree, 2×“0” means two rows of "
        "class 0.",
        "Courses, and programs such as Weka, differ at zero gain. Try both, and watch the tree.",
        [gain, stop],
        "xor",
    )


def id_column() -> Lesson:
    by_gain, by_ratio = (exhibits.root(exhibits.with_day(c)) for c in ("gain", "gain_ratio"))
    gain = worked_question(
        "id gain",
        "What is the gain of Day? Try to predict it before you look.",
        candidate(by_gain, "Day"),
        "A branch with one row is pure, so Day removes all the entropy and teaches nothing.",
    )
    first, second = by_ratio.ranked(by_ratio.candidates)[:2]
    ratio = choice_question(
        "id ratio",
        "Gain ratio penalises many branches. With Day let in, which attribute has the highest?",
        [each.name for each in by_ratio.candidates],
        [each.name for each in by_ratio.tied],
        "Let Day in and choose gain ratio.",
        f"{first.name} still wins, {rounded(first.score)} to {rounded(second.score)} for "
        f"{second.name}. The cure is to leave out columns that only name the rows.",
    )
    return Lesson(
        "ID column",
        "Gain favours attributes with many values",
        "Day is different in every row. A tree that splits on it fits the table perfectly, and "
        "has nothing to say about tomorrow. Gain ratio holds such attributes back: it divides the "
        "gain by the split information, which is large when there are many small branches.",
        "Let Day in, and see what the tree makes of a new day.",
        [gain, ratio],
    )


def greedy() -> Lesson:
    root, id3 = node("greedy_trap"), exhibits.tree("greedy_trap")
    smallest = smallest_tree(id3.dataset, Settings())
    used = [id3.dataset.attributes[i].name for i in np.unique(smallest.attribute) if i >= 0]
    size = number_question(
        "greedy size",
        f"ID3's tree has {len(id3)} nodes. How few can you get, with every row still right?",
        len(smallest),
        "Try each attribute at the root, even those with no gain.",
        f"An exact search finds none smaller. {listed(used)} decide the class together, but ID3 "
        f"takes {root.best.name} for its gain of {rounded(root.best.score)} and never looks back.",
    )
    return Lesson(
        "Greedy",
        "The best split now may not give the smallest tree",
        "ID3 is greedy: it takes the highest gain at each node and never looks ahead. That is "
        "fast, and no fast way is known that always finds the smallest tree. This tree says "
        f"whether a guest fits in at an event, from a table of {len(id3.dataset)} guests.",
        "Choose the root yourself. ID3 grows the rest.",
        [size],
        "greedy_trap",
    )


def thresholds() -> Lesson:
    root = node("weather_numeric")
    temperature, humidity = (candidate(root, name) for name in ("temperature", "humidity"))
    cuts, cells = len(threshold_curve(temperature)[0]), humidity.column.cells
    gaps = len(np.unique(temperature.column.cells)) - 1
    count = number_question(
        "thresholds count",
        "How many thresholds on temperature are worth trying?",
        cuts,
        "Count the gaps between neighbouring values, but not those with one class on both sides.",
        f"Of the {gaps} gaps, {gaps - cuts} lie inside a run of one class, and the best cut never "
        "does.",
    )
    low, high = cells[cells <= humidity.threshold].max(), cells[cells > humidity.threshold].min()
    best = number_question(
        "thresholds best",
        "Which threshold on humidity has the highest gain?",
        humidity.threshold,
        "Choose humidity, and slide the threshold to the peak of the curve.",
        f"Its gain is {rounded(humidity.gain)}. Any cut between {number_text(low)} and "
        f"{number_text(high)} parts the rows alike, so programs may print different ones.",
        accepts=lambda threshold: low <= threshold < high,
    )
    return Lesson(
        "Thresholds",
        "A number is split in two, at the threshold with the highest gain",
        "Here the tennis days have temperature (°F) and humidity (%) as numbers. Sort the values, "
        "and try a cut, or threshold, halfway between neighbours wherever the class changes. The "
        "best cut then competes with the other attributes.",
        "Slide the threshold along the sorted values.",
        [count, best],
        "weather_numeric",
    )


def gini() -> Lesson:
    impurity = worked_question(
        "gini by hand",
        "What is the Gini impurity of 3 Yes and 17 No?",
        exhibits.node_of(17, 3, "gini"),
        "Mostly one class, so well under the 0.5 of an even mix.",
    )
    index = worked_question(
        "gini index",
        "Wind splits 14 rows two ways (Weak: 6 Yes, 2 No; Strong: 3 Yes, 3 No). What is its Gini "
        "index?",
        exhibits.split_of({"Weak": (2, 6), "Strong": (3, 3)}, "gini_index", "Wind"),
        "It is a remainder, not a gain, so the lowest wins.",
    )
    return Lesson(
        "Gini",
        "Gini impurity measures mixing with no logarithm",
        "Square each class's share, add the squares, and take the sum from 1. A split's Gini index "
        "is its branches' Gini impurity, averaged by weight. It usually picks the same split as "
        "entropy does.",
        "Move the counts, and compare the two curves.",
        [impurity, index],
    )


def missing() -> Lesson:
    shared = exhibits.outlook_with_gap("fractional")
    sunny, known, rows = shared.table[0].sum(), shared.size, shared.expansion.size
    piece = number_question(
        "missing share",
        f"ID3's sequel, C4.5, divides {exhibits.GAP_DAY} between the branches, in proportion "
        "to their sizes. How much of it goes down Sunny?",
        shared.missing_shares[0],
        "Choose Share it out. What part of the rows with a known Outlook are Sunny?",
        f"{sunny:g} of the {known:g} known rows are Sunny. That is why C4.5's counts are not "
        "always whole numbers.",
    )
    dropped = exhibits.outlook_with_gap("drop")
    scaled = choice_question(
        "missing gain",
        f"On the {known:g} known rows alone, Outlook gains {rounded(dropped.gain)}. What gain does "
        "C4.5 give it?",
        ["More", "The same", "Less"],
        ["Less" if shared.gain < dropped.gain else "More"],
        "Compare the last line of the working under Drop it and Share it out.",
        f"It multiplies by {known:g}/{rows:g}, which gives {rounded(shared.gain)}: a question that "
        "some rows cannot answer is worth less.",
    )
    return Lesson(
        "Missing values",
        "A row with a missing value must still go somewhere",
        f"Nobody wrote down the Outlook on day {exhibits.GAP_DAY}, a Yes. Plain ID3 has no rule "
        "for that, so courses differ. Choose your course's way under Settings on the Step page.",
        f"Try each way. Where does {exhibits.GAP_DAY} go, and what happens to the gain?",
        [piece, scaled],
    )


def noise() -> Lesson:
    percent = exhibits.NOISE_PERCENTS[2]
    full, pruned = exhibits.noisy(percent), exhibits.noisy(percent, "reduced_error")
    training = number_question(
        "noise training",
        f"With {percent}% more noise and no pruning, what percentage of the training rows does "
        "the tree get right?",
        100 * full.training_accuracy,
        f"Set the noise to {percent}% and read the table.",
        f"It learns the wrong classes too, and gets only {full.accuracy:.1%} of the test rows. "
        "That gap is overfitting.",
    )
    choices = {True: "It rises", False: "It falls"}
    test = choice_question(
        "noise pruning",
        f"Still at {percent}%, add reduced-error pruning. What happens to the test accuracy?",
        list(choices.values()),
        [choices[pruned.accuracy > full.accuracy]],
        f"With the noise at {percent}%, compare the Test column for the two trees.",
        f"From {full.accuracy:.1%} to {pruned.accuracy:.1%}, while the tree shrinks from "
        f"{full.mean_nodes:g} nodes to {pruned.mean_nodes:g}. The branches cut were fitting noise.",
    )
    return Lesson(
        "Noise",
        "A tree that fits every row also fits the mistakes",
        "In a made-up table called MONK's 3, a few training rows have the wrong class: that is "
        "noise. We grow the tree from them, and measure its accuracy on test rows that it has not "
        "seen. Pruning cuts back the splits that do not earn their place.",
        "Add noise, and watch the two accuracies part as the tree grows. Then prune.",
        [training, test],
        "monks3",
    )


def successors() -> Lesson:
    id3, c45, cart = (exhibits.tree("contact_lenses", rules) for rules in exhibits.ALGORITHMS)
    right = number_question(
        "successors c45",
        f"ID3's tree gets all {rows_right(id3)} rows right. How many does C4.5's get right?",
        rows_right(c45),
        "Choose C4.5, and read the line above its tree.",
        f"It gives up {rows_right(id3) - rows_right(c45):g} training rows for a tree of "
        f"{len(c45)} nodes, not {len(id3)}, as a guard against overfitting.",
    )
    branches = number_question(
        "successors cart",
        "The attribute age has three values. How many branches does CART make when it asks about "
        "age?",
        max(len(cart.children(each)) for each in range(len(cart))),
        "Choose CART, and find a node that asks about age.",
        "CART puts the values in two groups, and may ask about the same attribute again below.",
    )
    return Lesson(
        "C4.5 and CART",
        "C4.5 and CART keep ID3's recipe, and mend its weak points",
        "Both take the best split, then do the same in each branch. C4.5 is the sequel by ID3's "
        "author, Quinlan; the program Weka calls it J48. CART, for Classification and Regression "
        "Trees, is behind the programs rpart and scikit-learn. Each is a rule set on the Step "
        "page.",
        "Grow all three on one table: which contact lenses suit a patient?",
        [right, branches],
        "contact_lenses",
    )
