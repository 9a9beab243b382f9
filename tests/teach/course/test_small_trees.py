"""Each tree that is built node by node is solved here from the rows that the student sees."""

import re
from collections import Counter
from html import unescape
from math import log2

import pytest

from tests.teach.course.reading import screens, words


def rows_in(picture):
    table = re.search(r'(?s)<table class="rows.*?</table>', picture)
    if table is None:
        return []
    names, *lines = (
        [unescape(re.sub("<.*?>", "", cell)) for cell in re.findall("<t[hd].*?</t[hd]>", line)]
        for line in re.findall("<tr>.*?</tr>", table[0])
    )
    # The class is the cell with a coloured mark.
    first = re.findall("<td.*?</td>", table[0])
    target = next(at for at, cell in enumerate(first) if "swatch" in cell)
    return [dict(zip(names, line, strict=True)) | {"class": line[target]} for line in lines]


def impurity(rows, gini=False):
    shares = [count / len(rows) for count in Counter(row["class"] for row in rows).values()]
    return 1 - sum(p * p for p in shares) if gini else -sum(p * log2(p) for p in shares)


def remainder(rows, split, gini=False):
    name, _, threshold = split.partition(" ≤ ")
    branches = {}
    for row in rows:
        answer = float(row[name]) <= float(threshold) if threshold else row[name]
        branches.setdefault(answer, []).append(row)
    return sum(len(each) / len(rows) * impurity(each, gini) for each in branches.values())


def number_for(prompt, rows):
    if found := re.search(r"entropy of (\w+) = (\w+)", prompt):
        return impurity([row for row in rows if row[found[1]] == found[2]])
    if found := re.search(r"gain of (.*)\?", prompt):
        return impurity(rows) - remainder(rows, found[1])
    if found := re.search(r"Gini index of (.*)\?", prompt):
        return remainder(rows, found[1], gini=True)
    assert f"entropy of these {len(rows)} rows" in prompt
    return impurity(rows)


def decision_for(choices, rows, parent, gini):
    splits = [each.removeprefix("Split on ") for each in choices if each.startswith("Split")]
    if splits and impurity(rows) > 0:
        return "Split on " + min(splits, key=lambda each: round(remainder(rows, each, gini), 9))
    return "Make a leaf: " + Counter(row["class"] for row in rows or parent).most_common()[0][0]


def test_every_number_and_decision_of_the_small_trees():
    trees = [each for each in screens() if re.search(r"/tree\d", each["id"])]
    assert len(trees) >= 10
    for tree in trees:
        last_split = []
        for question in tree["questions"]:
            rows, answer = rows_in(question["picture"]), question["answer"]
            if not question["choices"]:
                expected = number_for(words(question["prompt"]), rows)
                assert float(answer) == pytest.approx(expected, abs=5e-4), question["id"]
                continue
            gini = "Gini" in tree["title"]
            assert answer == decision_for(question["choices"], rows, last_split, gini)
            last_split = rows if answer.startswith("Split") else last_split
