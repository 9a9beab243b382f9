"""Students with a habit or two. They see only a sheet's table and words, and no ID3 Lab code."""

import csv
import math
import re
from collections import Counter
from dataclasses import dataclass, replace
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from itertools import pairwise


def on_paper(number, places, mode=ROUND_HALF_UP):
    return float(Decimal(f"{number:.12f}").quantize(Decimal(10) ** -places, mode))


@dataclass(frozen=True)
class Student:
    mistake: str = ""
    habit: str = ""  # a second mistake, made in every entropy
    working: int = 12  # the places kept in each entropy
    shares: int = 12  # and in each share
    places: int = 3  # and in each answer
    cuts: bool = False  # drops digits, and never rounds up
    tie: int = 0  # takes the first of tied attributes, or with -1 the last
    root: int = 0  # takes this place in the ranking at the root

    def keep(self, number, places):
        if places == 12:
            return number
        return on_paper(number, places, ROUND_DOWN if self.cuts else ROUND_HALF_UP)

    def entropy(self, rows):
        counts = list(Counter(row[-1] for row in rows).values())
        if self.mistake == "pure-is-one" and len(counts) == 1:
            return 1
        if self.mistake == "even-is-half" and len(counts) == 2 and counts[0] == counts[1]:
            return 0.5
        log = {"log10": math.log10, "ln": math.log}.get(self.habit or self.mistake, math.log2)
        shares = [self.keep(count / len(rows), self.shares) for count in counts]
        total = sum(share * log(share) for share in shares)
        has_minus = "lost-minus" not in (self.mistake, self.habit)
        return self.keep(-total if has_minus else total, self.working)

    def before(self, rows, whole):
        return self.entropy(whole if self.mistake in ("root-entropy", "whole-table") else rows)

    def gain(self, rows, whole, branch_of):
        if self.mistake == "whole-table":
            rows = whole
        groups = [[r for r in rows if branch_of(r) == b] for b in set(map(branch_of, rows))]

        def weight(group):
            return {
                "unweighted-sum": 1,
                "unweighted-mean": 1 / len(groups),
                "count-weights": len(group),
                "root-weights": len(group) / len(whole),
            }.get(self.mistake, self.keep(len(group) / len(rows), self.shares))

        left = sum(weight(group) * self.entropy(group) for group in groups)
        before = self.before(rows, whole)
        return {"added": before + left, "remainder": left}.get(self.mistake, before - left)

    def splits(self, header, rows, whole, used):
        """name: (gain, a row's branch) for each attribute's best split."""
        best = {}
        for column, name in enumerate(header[:-1]):
            if isinstance(whole[0][column], float):
                ways = [lambda r, c=column, t=t: r[c] <= t for t in thresholds(rows, column)]
            else:
                ways = [] if name in used else [lambda r, c=column: r[c]]
            scored = [(round(self.gain(rows, whole, way), 10), way) for way in ways]
            if scored:
                best[name] = max(scored, key=lambda each: each[0])
        return best

    def choice(self, splits, place=0):
        ranked = sorted(splits, key=lambda name: -splits[name][0])
        return [name for name in splits if splits[name][0] == splits[ranked[place]][0]][self.tie]

    def hand_in(self, assignment):
        """The answers, and for each whether the stated rules take its mark away."""
        header, *whole = csv.reader(assignment.problem.source.content.decode().splitlines())
        whole = [[float(cell) if cell.isdigit() else cell for cell in row] for row in whole]
        text = " ".join(question.text for question in assignment.questions)
        careful = replace(self, mistake="")

        def differs(theirs, right):
            return abs(on_paper(theirs, self.places) - right) > 0.0015

        top, true = (each.splits(header, whole, whole, []) for each in (self, careful))
        root, first = self.choice(top, self.root), self.before(whole, whole)
        sheet = [(first, differs(first, careful.entropy(whole)))]
        sheet += [(top[name][0], differs(top[name][0], true[name][0])) for name in header[:-1]]
        sheet.append((root, top[root][0] < max(gain for gain, _ in top.values())))

        followed = whole[int(re.search(r"Follow row (\d+)", text)[1]) - 1]
        rows = [row for row in whole if top[root][1](row) == top[root][1](followed)]
        lower, true = (each.splits(header, rows, whole, [root]) for each in (self, careful))
        entropy, tested = self.before(rows, whole), self.choice(lower)
        slip = entropy - careful.entropy(rows)
        sheet.append((entropy, differs(entropy, careful.entropy(rows))))
        if len({row[-1] for row in rows}) == 1:
            return None  # the sheet has no more for someone whose branch is a leaf
        sheet.append((tested, true[tested][0] < max(gain for gain, _ in true.values())))
        theirs, right = (max(s[name][0] for name in s if name != tested) for s in (lower, true))
        sheet.append((theirs, differs(theirs, right) and differs(theirs, right + slip)))

        values = dict(re.findall(r"(\w+) = (\w+)", text))
        example = [float(v) if v.isdigit() else v for v in map(values.get, header[:-1])]
        sheet.append((self.classify(example, header, whole), False))
        answers = [
            each if isinstance(each, str) else f"{self.keep(each, self.places):.{self.places}f}"
            for each, _ in sheet
        ]
        return answers, [lost for _, lost in sheet]

    def classify(self, example, header, whole):
        rows, used, label = whole, [], None
        while rows:
            label = Counter(row[-1] for row in rows).most_common(1)[0][0]
            splits = self.splits(header, rows, whole, used)
            if len({row[-1] for row in rows}) == 1 or not splits:
                break
            used.append(self.choice(splits, 0 if used else self.root))
            branch_of = splits[used[-1]][1]
            rows = [row for row in rows if branch_of(row) == branch_of(example)]
        return label


def thresholds(rows, column):
    """The midpoints between neighbouring values where the class changes."""
    classes = {}
    for row in rows:
        classes.setdefault(row[column], set()).add(row[-1])
    pairs = pairwise(sorted(classes))
    return [(low + high) / 2 for low, high in pairs if len(classes[low] | classes[high]) > 1]
