"""The lessons on where ID3 falls short, and on what its successors do about it."""

import numpy as np

from id3core.data.dataset import number_text
from id3core.explain.alternatives import threshold_curve
from id3core.explain.tree_notes import rows_right
from id3core.formula import equation, rounded
from id3core.learn.settings import Settings
from id3core.teach.compare.smallest import smallest_tree
from id3core.teach.lessons import exhibits
from id3core.teach.lessons.exhibits import candidate, node
from id3core.teach.lessons.quiz import (
    Lesson,
    choice_question,
    number_question,
    percentage_question,
    rows_question,
    threshold_question,
    worked_question,
)
from id3core.words import listed


def xor() -> Lesson:
    textbook, weka = exhibits.tree("xor"), exhibits.tree("xor", "weka")
    gain = worked_question(
        "xor gain",
        "What is the gain of A at the root?",
        candidate(node("xor"), "A"),
        "Each branch is as mixed as the root. The same is true for B.",
    )
    stop = rows_question(
        "xor stop",
        f"The program Weka stops when every gain is 0. How many of the {len(weka.dataset)} "
        "rows does its tree classify correctly?",
        rows_right(weka),
        len(weka.dataset),
        "Choose to stop at zero gain, and count the rows that have the same class as the leaf.",
        "That is no better than guessing. The textbook still splits, and classifies all "
        f"{rows_right(textbook)} rows correctly.",
    )
    return Lesson(
        "XOR",
        "Zero gain does not mean useless",
        "XOR is short for “exclusive or”: the class is 1 when A and B differ. Together they decide "
        "the class, but gain looks at only one attribute at a time. In the tree, 2×“0” means two "
        "rows of class 0.",
        "Some courses and programs stop at zero gain, and others split. Try both.",
        [gain, stop],
        "xor",
    )


def id_column() -> Lesson:
    by_gain, by_ratio = (exhibits.root(exhibits.with_day(c)) for c in ("gain", "gain_ratio"))
    gain = worked_question(
        "id gain",
        "What is the gain of Day? Try to predict it before you look.",
        candidate(by_gain, "Day"),
        "A branch with one row is pure, so Day removes all the entropy. But it predicts nothing.",
    )
    first, second = by_ratio.ranked(by_ratio.candidates)[:2]
    ratio = choice_question(
        "id ratio",
        "Gain ratio penalises many branches. With Day included, which attribute has the highest?",
        [each.name for each in by_ratio.candidates],
        [each.name for each in by_ratio.tied],
        "Include Day, and choose gain ratio.",
        f"{first.name} still leads: {rounded(first.score)}, against {rounded(second.score)} for "
        f"{second.name}. The solution is to leave out columns that only name the rows.",
    )
    return Lesson(
        "ID column",
        "Gain favours attributes with many values",
        "Day is different in every row. A tree that splits on it fits the table perfectly, but "
        "cannot predict a new day. Gain ratio gives such attributes a lower score: it divides the "
        "gain by the split information, which is large when there are many small branches.",
        "Include Day, and see what the tree predicts for a new day.",
        [gain, ratio],
    )


def greedy() -> Lesson:
    root, id3 = node("greedy_trap"), exhibits.tree("greedy_trap")
    smallest = smallest_tree(id3.dataset, Settings())
    used = [id3.dataset.attributes[i].name for i in np.unique(smallest.attribute) if i >= 0]
    size = number_question(
        "greedy size",
        f"ID3's tree has {len(id3)} nodes. What is the smallest number of nodes in a tree that "
        "classifies every row correctly?",
        len(smallest),
        "Try each attribute at the root, even those with no gain.",
        f"No smaller tree exists. {listed(used)} decide the class together. But ID3 chooses "
        f"{root.best.name} for its gain of {rounded(root.best.score)}, and never changes a choice.",
        unit="nodes",
    )
    return Lesson(
        "Greedy",
        "The best split now may not give the smallest tree",
        "ID3 is greedy: it takes the highest gain at each node, and ignores later splits. That "
        "is fast. No known fast method always finds the smallest tree. This tree predicts "
        f"whether a guest is suitably dressed, from a table of {len(id3.dataset)} guests.",
        "Choose the root yourself. ID3 grows the rest.",
        [size],
        "greedy_trap",
    )


def thresholds() -> Lesson:
    root = node("weather_numeric")
    temperature, humidity = (candidate(root, name) for name in ("temperature", "humidity"))
    cuts, cells = len(threshold_curve(temperature)[0]), humidity.column.cells
    midpoints = len(np.unique(temperature.column.cells)) - 1
    count = number_question(
        "thresholds count",
        "How many thresholds on temperature need to be tried?",
        cuts,
        "Count the midpoints between neighbouring values, except where both values have only one "
        "and the same class.",
        f"Of the {midpoints} midpoints, {midpoints - cuts} are between rows of the same class. The "
        "best threshold is never there.",
        unit="thresholds",
    )
    low, high = cells[cells <= humidity.threshold].max(), cells[cells > humidity.threshold].min()
    best = threshold_question(
        "thresholds best",
        "Which threshold on humidity has the highest gain?",
        humidity,
        "Choose humidity, and move the threshold to the highest point of the curve.",
        f"Its gain is {rounded(humidity.gain)}. Any threshold between {number_text(low)} and "
        f"{number_text(high)} makes the same branches, so programs may print different ones.",
    )
    return Lesson(
        "Thresholds",
        "A numeric attribute is split in two, at the threshold with the highest gain",
        "Here the tennis days have temperature (°F) and humidity (%) as numbers. Sort the values, "
        "and try a threshold halfway between neighbours wherever the class changes. The best "
        "threshold is then compared with the other attributes.",
        "Move the threshold along the sorted values.",
        [count, best],
        "weather_numeric",
    )


def gini() -> Lesson:
    impurity = worked_question(
        "gini by hand",
        "What is the Gini impurity of 3 Yes and 17 No?",
        exhibits.node_of(17, 3, "gini"),
        "Most rows have the same class, so it is much less than the 0.5 of two equal classes.",
    )
    index = worked_question(
        "gini index",
        "Wind splits 14 rows into two branches (Weak: 6 Yes, 2 No; Strong: 3 Yes, 3 No). What is "
        "its Gini index?",
        exhibits.split_of({"Weak": (2, 6), "Strong": (3, 3)}, "gini_index", "Wind"),
        "It is a remainder, not a gain, so the lowest is best.",
    )
    return Lesson(
        "Gini",
        "Gini impurity measures how mixed the classes are, without logarithms",
        "Square each class's proportion, add the squares, and subtract the sum from 1. A split's "
        "Gini index is the weighted average of its branches' Gini impurity. It usually chooses the "
        "same split as entropy.",
        "Change the counts, and compare the two curves.",
        [impurity, index],
    )


def missing() -> Lesson:
    shared = exhibits.outlook_with_gap("fractional")
    sunny, known, rows = shared.table[0].sum(), shared.size, shared.expansion.size
    piece = number_question(
        "missing share",
        f"C4.5, the successor of ID3, divides {exhibits.GAP_DAY} between the branches, in "
        "proportion to their sizes. What fraction of it goes to Sunny?",
        shared.missing_shares[0],
        "Choose Divide the row. What fraction of the rows with a known Outlook are Sunny?",
        f"{sunny:g} of the {known:g} known rows are Sunny. That is why C4.5's counts are not "
        "always whole numbers.",
    )
    dropped = exhibits.outlook_with_gap("drop")
    scaling = equation(f"{known:g}/{rows:g} × {rounded(dropped.gain)}", rounded(shared.gain))
    scaled = choice_question(
        "missing gain",
        f"On the {known:g} known rows only, the gain of Outlook is {rounded(dropped.gain)}. What "
        "gain does C4.5 give it?",
        ["More", "The same", "Less"],
        ["Less" if shared.gain < dropped.gain else "More"],
        "Compare the last line of the calculation for Drop the row and for Divide the row.",
        f"It multiplies by the proportion of known rows: {scaling}. A question is less useful if "
        "some rows cannot answer it.",
    )
    return Lesson(
        "Missing values",
        "A row with a missing value must still go somewhere",
        f"The Outlook of day {exhibits.GAP_DAY}, a Yes, is missing. The original ID3 has no rule "
        "for that, so courses differ. Choose your course's method under Settings on the Step page.",
        f"Try each method. Where does {exhibits.GAP_DAY} go, and what happens to the gain?",
        [piece, scaled],
    )


def noise() -> Lesson:
    percent = exhibits.NOISE_PERCENTS[2]
    full, pruned = exhibits.noisy(percent), exhibits.noisy(percent, "reduced_error")
    training = percentage_question(
        "noise training",
        f"With {percent}% more noise and no pruning, what percentage of the training rows does "
        "the tree classify correctly?",
        full.training_accuracy,
        f"Set the noise to {percent}% and read the table.",
        f"It learns the wrong classes too, so its test accuracy is only {full.accuracy:.1%}. "
        "This is overfitting.",
    )
    choices = {True: "It rises", False: "It falls"}
    test = choice_question(
        "noise pruning",
        f"Still at {percent}%, add reduced-error pruning. What happens to the test accuracy?",
        list(choices.values()),
        [choices[pruned.accuracy > full.accuracy]],
        f"With the noise at {percent}%, compare the Test column for the two trees.",
        f"It goes from {full.accuracy:.1%} to {pruned.accuracy:.1%}, and the tree goes from "
        f"{full.mean_nodes:g} nodes to {pruned.mean_nodes:g}. The removed branches fitted noise.",
    )
    return Lesson(
        "Noise",
        "A tree that fits every row also fits the mistakes",
        "In an artificial table called MONK's 3, a few training rows have the wrong class: that is "
        "noise. We grow the tree from them, and measure its accuracy on test rows that it has not "
        "seen. Pruning removes splits that are not likely to help on new rows.",
        "Add noise, and compare training and test accuracy as the tree grows. Then prune.",
        [training, test],
        "monks3",
    )


def successors() -> Lesson:
    id3, c45, cart = (exhibits.tree("contact_lenses", rules) for rules in exhibits.ALGORITHMS)
    right = rows_question(
        "successors c45",
        f"ID3's tree classifies all {rows_right(id3)} rows correctly. How many does C4.5's tree "
        "classify correctly?",
        rows_right(c45),
        len(c45.dataset),
        "Choose C4.5, and read the line above its tree.",
        f"To avoid overfitting, it accepts {rows_right(id3) - rows_right(c45):g} mistakes on the "
        f"training rows. Its tree has {len(c45)} nodes instead of {len(id3)}.",
    )
    branches = number_question(
        "successors cart",
        "The attribute age has three values. How many branches does CART make when it asks about "
        "age?",
        max(len(cart.children(each)) for each in range(len(cart))),
        "Choose CART, and find a node that asks about age.",
        "CART puts the values in two groups, and may ask about the same attribute again below.",
        unit="branches",
    )
    return Lesson(
        "C4.5 and CART",
        "C4.5 and CART use ID3's method, and improve on its weaknesses",
        "Both take the best split, then do the same in each branch. C4.5 is a later algorithm by "
        "ID3's author, Quinlan. The program Weka calls it J48. CART means Classification and "
        "Regression Trees. The programs rpart and scikit-learn use it. Each is a rule set on the "
        "Step page.",
        "Grow all three on one table: which contact lenses suit a patient?",
        [right, branches],
        "contact_lenses",
    )
