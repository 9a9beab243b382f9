"""Whether each "so we split", "keep" or "cut" follows from the numbers that are printed."""

import re
from collections import Counter

import numpy as np

from tests.printed import number

N = r"(−?∞|−?\d+(?:,\d{3})*(?:\.\d+)?)"


def numbers(pattern, text):
    found = re.search(pattern, text)
    return [number(each) for each in found.groups() if each] if found else []


def check_pruning(sentence):
    kept, raised = "so we keep" in sentence, "so we replace" in sentence
    tie = re.search(r"A tie goes to the (\w+)", sentence)
    if found := numbers(rf"p [=<] {N}, which is (?:not )?below .* level of {N}", sentence):
        p, level = found
        assert kept == (p < level or "p <" in sentence) == ("not below" not in sentence)
        assert p <= level or "p =" in sentence
        return
    if found := numbers(rf"α = {N}\. That is .* the cost of a leaf, {N}", sentence):
        split, leaf = found[::-1]  # a split is kept if it saves more than it costs
        word = "equal to" if split == leaf else "above" if leaf > split else "below"
        assert f"That is {word}" in sentence
    elif found := numbers(
        rf"are {N} with the split(?:,| and) {N} as a leaf(?:, and {N})?", sentence
    ):
        split, leaf, *branch = found
        margin = sum(numbers(rf"within {N} of the lowest", sentence))
        lowest = min(found)
        assert (split if kept else branch[0] if raised else leaf) <= lowest + margin + 1e-12
        assert (
            found.count(lowest) == 1 or tie or margin or (not kept and not raised and leaf < split)
        )
        return
    elif "No validation row reaches" in sentence:
        split = leaf = 0
    else:
        split, leaf = numbers(rf"split(?: makes|'s [a-z ]+) {N}.* would (?:make|be) {N}", sentence)
    if margin := numbers(rf"ignores a difference of {N}", sentence):
        assert not kept and leaf - split <= margin[0] + 0.01  # the counts have two places
    elif split == leaf:
        assert kept == (tie[1] == "split") if tie else not kept and "only if" in sentence
    else:
        assert kept == (split < leaf) and not tie


def check_growth(sentence, table, notes, expansion):
    """`table` is that of the scores, or None at a leaf that needs none."""
    if found := numbers(rf"needs {N} rows? and this node has {N}", sentence):
        assert found[1] < found[0]
    if found := numbers(rf", {N}, is less than the minimum of {N}", sentence):
        assert found[0] < found[1]
    if found := numbers(rf"Only {N} of a row .* needs at least {N}", sentence):
        assert 0 < found[0] < found[1]
    if "leaf" in sentence and expansion.size:
        _check_label(sentence, expansion)
    if table is None:
        return
    for column in expansion.tree.dataset.attributes:
        row = next((row for row in table.rows if f"{row[0]} ".startswith(f"{column.name} ")), None)
        if row is None:
            assert any(
                re.search(rf"({re.escape(column.name)}|more) .*used above", n)
                for n in (note.replace(",", " ") for note in notes)
            )
        elif row[-2] == "–":
            _check_refusal(row[-1], column, expansion)
    scored = [row for row in table.rows if row[-2] != "–"]
    if len(table.header) == 4:
        _check_average(sentence, scored, notes)
    if "You chose" not in sentence and "Your split" not in sentence:
        _check_winner(sentence, scored, expansion)


def check_alternatives(table, lowest_wins):
    """The best threshold or grouping has the best printed score of those that are tried."""
    rows = [row for row in table.rows if row[-2]]
    tried = [number(row[-2]) for row in rows if not row[-1].startswith("not tried: ")]
    for _, first, second, score, remark in rows:
        if remark == "best" or remark.startswith("tie"):
            assert number(score) == (min(tried) if lowest_wins else max(tried))
        elif least := numbers(rf"fewer than {N}", remark):
            sides = [sum(map(number, re.findall(N, side))) for side in (first, second)]
            assert min(sides) < least[0] + 0.015  # up to three counts, each to two places


def _weights(expansion):
    return np.ones(len(expansion.rows)) if expansion.weights is None else expansion.weights


def _check_label(sentence, expansion):
    dataset, votes = expansion.tree.dataset, Counter()
    for row, weight in zip(expansion.rows, _weights(expansion), strict=True):
        votes[dataset.classes[dataset.target.cells[row]]] += weight
    most = [name for name, count in votes.items() if count >= max(votes.values()) - 1e-9]
    if found := re.search(r"the majority class: (.*?)( \(a tie.*)?\.$", sentence):
        assert found[1] in most and bool(found[2]) == (len(most) > 1)
    if found := re.search(r"first row's class: (.*?)( \(.*)?\.$", sentence):
        assert found[1] == next(iter(votes))
    if found := re.search(r"so this is a leaf: (.*)\.$", sentence):
        assert list(votes) == [found[1]]


def _check_refusal(remark, column, expansion):
    """The reason must be in view, and true of the rows."""
    here = column.take(expansion.rows)
    known = ~here.missing
    cells, weights = here.cells[known], _weights(expansion)[known]
    values = sorted(set(cells.tolist()))
    if remark in ("no values", "only one value"):
        assert len(values) == (remark == "only one value")
    elif remark == "class does not change":
        assert len(set(expansion.tree.dataset.target.cells[expansion.rows][known])) == 1
    elif "too close" in remark:
        assert min(np.diff(values)) <= 1e-5
    elif remark == "branches too small":
        least = expansion.tree.settings.min_branch
        if column.numeric:  # C4.5 may ask for more
            rows = weights.sum() if expansion.tree.settings.policy.shares_rows else expansion.size
            least = max(least, rows / 10 / len(expansion.tree.dataset.classes))
            ways = [(weights[cells <= v].sum(), weights[cells > v].sum()) for v in values]
        else:
            ways = [[weights[cells == value].sum() for value in values]]
        assert least and all(sum(size >= least for size in sizes) < 2 for sizes in ways)
    else:
        assert column.numeric and remark.startswith("no gain")


def _check_average(sentence, scored, notes):
    if not (average := numbers(rf"at least the average gain \({N}(?:, minus {N})?", sentence)):
        return
    counted = [row for row in scored if not any(f" {row[0]} (" in note for note in notes)]
    places = len(scored[0][1].partition(".")[2])
    if not any(re.search(r"leaves out .* and \d+ more,", note) for note in notes):
        assert abs(np.mean([number(row[1]) for row in counted]) - average[0]) <= 1.01 / 10**places
    for _, gain, _, remark in scored:
        if remark == "gain below average":
            assert number(gain) < average[0]
        else:
            assert number(gain) >= average[0] - sum(average[1:]) - 1e-12 or len(average) > 1


def _check_winner(sentence, scored, expansion):
    lowest_wins = expansion.criterion.lowest_wins
    competing = [row for row in scored if row[-1] not in ("gain below average", "too many values")]
    scores = [number(row[-2]) * (-1 if lowest_wins else 1) for row in competing]
    if re.search("No .* has any gain", sentence):
        assert len(set(scores)) == 1 and (lowest_wins or not scores[0])
        assert "No attribute" not in sentence or len(scored) == len(expansion.candidates)
    if expansion.tree.is_leaf(expansion.node):
        return
    title = expansion.tree.split(expansion.node).title
    best = [row[0] for row, score in zip(competing, scores, strict=True) if score == max(scores)]
    assert title in best and title in sentence
    assert (len(best) > 1) == (" tie at " in sentence) or "split anyway" in sentence
    if found := numbers(rf"\({N}, against {N} for", sentence):
        assert [abs(score) for score in sorted(scores, reverse=True)[:2]] == found
