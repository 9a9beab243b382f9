"""The tables, read by the real script under Node, say what the marker says."""

from functools import cache
from random import Random

from id3core.teach.course.earlier import answers_of
from tests.teach.course.reading import looked_up, question_drafts, questions, verdicts, words


def numbers_to_try(question, random, count):
    """At the edges of the tables, around the answer and each mistake, and anywhere at all."""
    answer = float(question["answer"].removesuffix("%"))
    landmarks = [edge / 1000 for edge in question["tables"][3]["edges"]]
    for _ in range(count // 4):
        places = random.choice([0, 1, 2, 2, 3, 3, 3, 4, 4, 5, 6, 9])
        table = question["tables"][places]
        edge = random.choice(table["edges"] or [0]) - random.randint(0, 1)
        spread = 10 ** random.uniform(-4, -1)
        near = [random.gauss(centre, spread) for centre in (answer, random.choice(landmarks))]
        for number in (edge / table["scale"], *near, random.uniform(-2, 2 + answer)):
            yield f"{number:.{places}f}"


def disagreements(count, seed):
    random = Random(seed)
    typed = {
        name: list(numbers_to_try(question, random, count))
        for name, question in questions().items()
        if question["tables"]
    }
    assert sum(map(len, typed.values())) > 3_000
    for name, found in looked_up(typed).items():
        draft = question_drafts()[name]
        feedback_of = cache(draft.feedback)
        for text, feedback in zip(typed[name], found, strict=True):
            if feedback != feedback_of(draft.mark(text)):
                yield name, text


def test_the_feedback_is_the_markers_on_thousands_of_numbers():
    assert list(disagreements(count=32, seed=0)) == []


def test_each_answer_that_is_shown_is_accepted_and_each_question_has_a_wrong_one():
    typed = {
        name: [each["answer"], *(each["choices"] or ["-77"])] for name, each in questions().items()
    }
    for name, (shown, *others) in verdicts(typed).items():
        assert shown == "right", name
        assert "wrong" in others, name


def test_an_answer_is_read_in_the_forms_that_its_question_invites():
    forms = {
        "missing share": (["38.5%", "38 %", "0.385", "5 of 13", "5/13"], ["35.7%", "38.5", "5/14"]),
        "successors c45": (
            ["22/24", "22 of 24", "22 out of 24 rows", "22 rows", "91.7%"],
            ["24 of 24", "22/25", "22%"],
        ),
        "xor stop": (["2/4", "2 of 4", "50%"], ["4/4", "100%"]),
        "thresholds best": (  # the neighbouring values are 80 and 85
            ["≤ 82.5", "humidity <= 82,5", "> 82.5", "82.5%", "≤ 80", "< 85", ">= 85"],
            ["≤ 85", "< 80", "> 85"],
        ),
        "noise training": (["100", "100 %", "1.0", "60/60"], ["80%", "0.8", "1%"]),
        "matrix precision": (["84", "84.2", "84%", "0.842", "32/38"], ["32", "0.78", "85"]),
        "greedy size": (["7 nodes", "7 Nodes."], ["19 nodes"]),
        "entropy peak": (["6 rows", "6 No rows"], ["7 rows"]),
        "gain by hand": (["0,246", "0.940 − 0.694 = 0.246", "0.25 bits"], ["0.2", "0.694"]),
    }
    found = verdicts({name: [*right, *wrong] for name, (right, wrong) in forms.items()})
    for name, (right, wrong) in forms.items():
        assert found[name] == ["right"] * len(right) + ["wrong"] * len(wrong), name


def test_known_mistakes_are_named():
    named = {  # the numbers for Outlook are by hand
        "gain by hand": {
            "0.074": "base 10",
            "0.171": "natural logarithms",
            "-1.002": "with no weights",
            "0.293": "plain mean",
            "-8.769": "by counts",
            "1.634": "adding the remainder",
            "0.694": "stopping at the remainder",
            "0.246": "as printed in Mitchell",
        },
        "tennis gain": {"-0.011": "root's value"},
        "gini by hand": {"0.745": "leaving out the “1 −”"},
        "missing share": {"0.4": "two decimal places"},
        "matrix precision": {"78%": "That is the recall"},
        "tree2 0 g1": {"0.138": "base 10"},
        "tree2 0": {"Make a leaf: Yes": "too soon", "Split on Distance": "lowest gain"},
    }
    for name, found in looked_up({name: list(each) for name, each in named.items()}).items():
        for phrase, feedback in zip(named[name].values(), found, strict=True):
            assert phrase in words(feedback["html"]), name


def test_arithmetic_that_an_earlier_release_stored_is_still_right():
    stored = {
        "entropy by hand": "-(3/20)log2(3/20) - (17/20)log2(17/20)",
        "gain by hand": "0.940 - 0.694",
        "gini by hand": "1 - 0.15² - 0.85²",
        "missing share": "5/13",
        "thresholds best": "(80+85)/2",
        "source tie": "best =",
    }
    found = verdicts({name: [text] for name, text in answers_of(stored).items()})
    assert found == {name: ["right"] for name in stored}
