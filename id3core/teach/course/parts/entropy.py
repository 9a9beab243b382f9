"""Why the measure of mixing has a logarithm: it counts the yes-or-no questions still needed."""

from collections.abc import Mapping
from dataclasses import replace
from math import log, log2, log10

import numpy as np
from markupsafe import Markup

from id3core.explain import working
from id3core.explain.expansion import Expansion
from id3core.formula import equation, rounded
from id3core.learn import measures
from id3core.learn.fit import fit
from id3core.render.html import formulas_panel
from id3core.teach.course import exhibits, pictures
from id3core.teach.course.prose import folded
from id3core.teach.course.questions import number_question, worked_question
from id3core.teach.course.screens import ScreenDraft, changing, problem, screen, slider
from id3core.teach.marking.quantity import Quantity

_CALCULATOR = "On a calculator, log₂ p is ln p ÷ ln 2."
_TERMS = ["Class", "Share p", "−log₂ p", "p × (−log₂ p)"]
_FRUIT = {"Apple": 4, "Pear": 2, "Plum": 1, "Lime": 1}


def screens() -> list[ScreenDraft]:
    return [
        _halving(),
        _logarithm(),
        _rare(),
        _average(),
        _formula(),
        _curve(),
        _pure(),
        _two_classes(),
        _three_classes(),
    ]


def _node_of(counts: Mapping[str, int]) -> Expansion:
    rows = "".join(f"Any {name}\n" * count for name, count in counts.items())
    return exhibits.root(fit(exhibits.small_table(f"Attribute Class\n{rows}")))


def _boxes(label: str, possible: int, total: int) -> Markup:
    boxes = Markup('<i class="possible"></i>') * possible + Markup("<i></i>") * (total - possible)
    return Markup('<p>{}</p><span aria-hidden="true">{}</span>').format(label, boxes)


def _halvings(total: int) -> Markup:
    lines = [_boxes(f"At the start: {total} boxes are possible", total, total)]
    for asked in range(1, int(log2(total)) + 1):
        left = total // 2**asked
        lines.append(_boxes(f"After question {asked}: {left} left", left, total))
    return Markup('<div class="halving">{}</div>').format(Markup().join(lines))


def _halving() -> ScreenDraft:
    return screen(
        "halving",
        "First, a guessing game",
        changing(_halvings, slider("Boxes", [2, 4, 8, 16], start=8)),
        "This game will show us how to measure mixing. A prize is in one box. "
        "You may ask questions whose answer is yes or no. The "
        "best question is “Is it in the left half?”, because any answer removes half of the boxes.",
        number_question(
            "entropy boxes",
            "How many questions do you need for 32 boxes?",
            log2(32),
            "Move the slider to 16. With 32 boxes, one question leaves 16.",
            "Twice as many boxes need only one more question.",
            {16: "That is how many boxes are left after one question. Keep dividing by 2."},
        ),
    )


def _logarithm() -> ScreenDraft:
    rows = [[n, f"{log2(n):g}", f"log₂ {n} = {log2(n):g}"] for n in (1, 2, 4, 8, 16, 32)]
    return screen(
        "logarithm",
        "The logarithm counts the questions",
        pictures.table(["Boxes", "Questions", "We write"], rows),
        (
            "**log₂** of a number is how many times you divide it by 2 to reach 1. So it is the "
            "number of questions. Each question's answer gives one **bit** of information.",
            "For other numbers, use your calculator's natural logarithm key, ln. For example, "
            "log₂ 6 is "
            f"{equation('ln 6 ÷ ln 2', rounded(log2(6)))}.",
        ),
        number_question(
            "entropy log",
            "Use a calculator: what is log₂ 10? Give 3 decimal places.",
            log2(10),
            "Type ln 10 ÷ ln 2 into the calculator. The result is between 3 and 4.",
            "10 is between 8 and 16, so it needs between 3 and 4 questions.",
            {
                log10(10): "That is the log key, which uses base 10. Use ln 10 ÷ ln 2.",
                log(10): "That is ln 10. Now divide it by ln 2.",
                10 / 2: "That is 10 ÷ 2. Use ln 10 ÷ ln 2.",
            },
        ),
    )


def _rare() -> ScreenDraft:
    def rarity(out_of: int) -> Markup:
        yes, bits = 16 // out_of, f"{log2(out_of):g}"
        share = f"1/{out_of}" if out_of > 1 else "1"
        said = f"Questions: −log₂ {share} = {bits}"
        return pictures.yes_and_no(yes, 16 - yes) + pictures.caption(said)

    shares = {1: "all", 2: "1/2", 4: "1/4", 8: "1/8", 16: "1/16"}
    return screen(
        "rare",
        "A rare class takes more questions",
        changing(rarity, slider("Share of Yes", shares, start=8)),
        (
            "A class's **share**, p, is its fraction of the rows. A class with share 1/8 is as "
            "hard to find as 1 box in 8. It takes 3 questions.",
            "A calculator gives log₂ 1/8 = −3. So we put a minus sign in front: the number of "
            "questions is **−log₂ p**.",
        ),
        number_question(
            "entropy rare",
            "How many questions does a class with share 1/32 take?",
            log2(32),
            "It is as hard to find as 1 box in 32.",
            "The smaller the share, the more questions. A class with share 1 takes none.",
            {-log2(32): "That is log₂ p. Put a minus sign in front, to make it positive."},
        ),
    )


def _average() -> ScreenDraft:
    rows, counts = sum(_FRUIT.values()), list(_FRUIT.values())
    bits = [-log2(count / rows) for count in counts]
    lines = [
        [name, count, f"1/{rows // count}", f"{each:g}"]
        for (name, count), each in zip(_FRUIT.items(), bits, strict=True)
    ]
    entropy = float(measures.entropy(counts))
    terms = " + ".join(f"{line[2]} × {line[3]}" for line in lines)
    return screen(
        "average",
        "Entropy is the average number of questions",
        pictures.node_marks(_node_of(_FRUIT))
        + pictures.table(["Class", "Rows", "Share p", "Questions"], lines),
        f"I take one of these {rows} fruits. You ask “Apple?”, then “Pear?”, then “Plum?”, and "
        "stop when you know. An apple takes 1 question, and a lime takes 3.",
        number_question(
            "entropy average",
            "How many questions do you need on average? Multiply each share by its questions, "
            "and add the results.",
            entropy,
            f"Calculate {terms}.",
            (
                equation(terms, f"{entropy:g}"),
                "This average is the **entropy**. The more mixed the rows are, the higher it is.",
            ),
            {
                float(np.mean(bits)): "That gives each class the same importance. But apples are "
                "more common than limes, so multiply each number by its share.",
                sum(bits): "Multiply each number of questions by its share before you add.",
            },
        ),
    )


def _terms(yes: int, no: int) -> list[list[str]]:
    """For each class, the way from its share to its term."""
    lines = []
    for name, count in (("Yes", yes), ("No", no)):
        share = count / (yes + no)
        bits = -log2(share)
        lines.append([name, f"{count}/{yes + no}", rounded(bits), rounded(share * bits)])
    return lines


def _formula() -> ScreenDraft:
    root = exhibits.node("play_tennis")
    no, yes = root.counts.tolist()
    lines = _terms(yes, no)
    formula = working.impurity_formula(np.array([yes, no]), root.criterion)
    added = replace(formula, sides=(*formula.sides, ((lines[0][-1],), (f"+ {lines[1][-1]}",))))
    return screen(
        "formula",
        "The formula does the same for any rows",
        pictures.yes_and_no(yes, no) + pictures.table(_TERMS, lines) + formulas_panel([added]),
        (
            "For each class, multiply its share p by its questions, −log₂ p. Then add. Books "
            "write **H(S)** for the entropy of the rows S.",
            folded(
                "How can there be a part of a question?",
                "For one row, you always need a whole question. But you can ask about many rows "
                "at once, such as “Are the next two days both Yes?”. With the best questions, the "
                "average for each row comes as close to the entropy as you like.",
            ),
        ),
        worked_question(
            "entropy by hand",
            "Your turn: what is the entropy of 3 Yes and 17 No? Give 3 decimal places. "
            f"{_CALCULATOR}",
            Quantity.impurity(exhibits.node_of(17, 3)),
            "Most rows have the same class, so the entropy is lower than for the tennis days.",
            before=[pictures.table(_TERMS, _terms(3, 17))],
        ),
    )


def _curve() -> ScreenDraft:
    yes, counts = 6, range(15)
    heights = measures.entropy([[no, yes] for no in counts])

    def point(no: int) -> Markup:
        said = pictures.caption(f"The entropy is {rounded(heights[no])}.")
        return pictures.yes_and_no(yes, no) + pictures.impurity_curves(no, yes, "gain") + said

    return screen(
        "curve",
        "More mixed means higher entropy",
        changing(point, slider("“No” rows", counts, start=1)),
        "Move the slider to add “No” rows, and watch the dot.",
        number_question(
            "entropy peak",
            f"With {yes} “Yes” rows, how many “No” rows make the entropy highest?",
            int(heights.argmax()),
            "Move the slider until the dot is at the top of the curve.",
            f"Two equal classes are like two boxes: you need exactly {heights.max():g} question. "
            "Only the shares matter, so 50 Yes and 50 No have the same entropy.",
        ),
    )


def _pure() -> ScreenDraft:
    return screen(
        "pure",
        "What if a class has no rows?",
        pictures.yes_and_no(4, 0),
        "Here the share of No is 0, and a calculator cannot find log₂ 0. The rule is simple: a "
        "class with no rows adds nothing, so leave it out.",
        worked_question(
            "entropy pure",
            "What is the entropy of 4 Yes and 0 No?",
            Quantity.impurity(exhibits.node_of(0, 4)),
            "You already know the class, so you need no question. Pure rows always have entropy 0.",
        ),
    )


def _two_classes() -> ScreenDraft:
    return problem(
        "two",
        "Entropy of two classes",
        pictures.yes_and_no(2, 3),
        _CALCULATOR,
        worked_question(
            "entropy two",
            "A node has 2 Yes and 3 No. What is its entropy, to 3 decimal places?",
            Quantity.impurity(exhibits.node_of(3, 2)),
            "The classes are nearly equal, so the entropy is nearly 1.",
            before=[pictures.table(_TERMS, _terms(2, 3))],
        ),
    )


def _three_classes() -> ScreenDraft:
    node = _node_of({"Bus": 4, "Bike": 2, "Walk": 2})
    return problem(
        "three",
        "Entropy of three classes",
        pictures.node_marks(node),
        "The formula is the same, with one term for each class.",
        worked_question(
            "entropy three",
            "4 students travel by bus, 2 by bike, and 2 walk. What is the entropy?",
            Quantity.impurity(node),
            "With more than two classes, the entropy can be more than 1.",
        ),
    )
