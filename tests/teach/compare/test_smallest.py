import math
from collections import Counter

import pytest

from id3core.explain.tree_notes import rows_right
from id3core.learn.fit import fit
from id3core.learn.picks import Pick
from id3core.learn.settings import Settings
from id3core.teach.compare.smallest import NoSmallest, smallest_tree, standing
from tests.small_tables import random_table, table
from tests.tables import bundled


def brute_force(dataset, rows, unused, settings):
    """The fewest nodes, by trying every attribute at every node."""
    if len({dataset.target.text(row) for row in rows}) <= 1:
        return 1
    best = math.inf
    for column in unused:
        value = {row: column.text(row) for row in rows}
        if settings.missing == "commonest":
            seen = Counter(value.values())
            commonest = max(column.domain, key=seen.__getitem__)
            value = {row: commonest if text == "?" else text for row, text in value.items()}
        branches = set(value.values()) | (set() if settings.rules == "r" else set(column.domain))
        rest = [other for other in unused if other is not column]
        parts = ([row for row in rows if value[row] == branch] for branch in branches)
        best = min(best, 1 + sum(brute_force(dataset, part, rest, settings) for part in parts))
    return best


@pytest.mark.parametrize("rules", ["textbook", "r", "weka", "matlab"])
@pytest.mark.parametrize("missing", ["branch", "commonest"])
def test_the_search_agrees_with_brute_force(rules, missing):
    settings, solved = Settings(rules, missing=missing), 0
    for seed in range(150):
        binary = rules == "matlab"
        data = random_table(seed, gaps=seed % 2 and not binary, values="abc"[: 3 - binary], rows=9)
        if binary and len(data.classes) > 2:
            continue
        fewest = brute_force(data, range(len(data)), data.attributes, settings)
        if fewest == math.inf:
            with pytest.raises(NoSmallest, match="No tree"):
                smallest_tree(data, settings)
            continue
        tree = smallest_tree(data, settings)
        assert len(tree) == fewest, seed
        assert (tree.predict(data.attributes) == tree.dataset.target.cells).all() or binary
        assert rows_right(tree) == len(data)
        solved += 1
    assert solved > 20


def test_the_multiplexer_needs_its_two_address_bits_and_one_data_bit():
    assert len(smallest_tree(bundled("multiplexer"), Settings())) == 1 + 2 + 4 + 8


def test_limits_on_id3_do_not_bind_the_smallest_tree():
    assert len(smallest_tree(bundled("xor"), Settings("weka", max_depth=1))) == 7


@pytest.mark.parametrize(
    ("name", "words"),
    [("iris", "categorical"), ("tic_tac_toe", "search stopped"), ("titanic", "No tree")],
)
def test_it_says_why_there_is_none(name, words):
    with pytest.raises(NoSmallest, match=words):
        smallest_tree(bundled(name), Settings())


def test_a_long_table_is_refused():
    with pytest.raises(NoSmallest, match="3,000 rows"):
        smallest_tree(table("A C\n" + "a x\n" * 3001), Settings())


@pytest.mark.parametrize(
    ("name", "pick", "words"),
    [
        ("greedy_trap", None, "ID3 needs 19 nodes, but 7 are enough"),
        ("greedy_trap", Pick("Dress"), "You beat ID3! No tree"),
        ("greedy_trap", Pick("Hat"), "You beat ID3, but your tree has 4 nodes more"),
        ("greedy_trap", Pick(None), "Your tree gets 6 rows wrong"),
        ("play_tennis", None, "ID3 cannot be beaten"),
    ],
)
def test_the_standing(name, pick, words):
    data = bundled(name)
    own = fit(data, Settings(), {(): pick} if pick else {})
    assert standing(own, fit(data), smallest_tree(data, Settings())).startswith(words)
