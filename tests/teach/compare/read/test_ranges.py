"""A tree whose attribute was grouped into ranges, written as books write it."""

import pandas as pd
import pytest

import id3core
from id3core.errors import UserError
from id3core.learn.fit import fit
from id3core.learn.settings import Settings
from id3core.teach.compare.difference import first_difference
from id3core.teach.compare.read.pairing import Pair, Unpaired
from id3core.teach.compare.read.pasted import read_tree

AGES = pd.DataFrame(
    {"age": [45, 22, 30, 31, 40, 58], "buys": ["no", "no", "no", "yes", "yes", "no"]}
)
GROUPED = id3core.load(AGES, bins={"age": [30, 40]})


@pytest.mark.parametrize(
    "text",
    [
        "{'age': {'<=30': 'no', '31..40': 'yes', '>40': 'no'}}",
        "age <= 30: no\nage = 31..40: yes\nage > 40: no",
    ],
)
def test_a_cut_point_names_its_range(text):
    with pytest.raises(Unpaired) as asked:
        read_tree(text, GROUPED, Settings())
    assert [each.word for each in asked.value.pairings] == ["31..40"]
    pasted = read_tree(text, GROUPED, Settings(), [Pair("31..40", "over 30 up to 40")])
    assert first_difference(fit(GROUPED), pasted.tree) is None
    assert not pasted.two_way


def test_two_ranges_need_no_question():
    grouped = id3core.load(
        AGES[:5].assign(buys=["yes", "no", "no", "yes", "yes"]), bins={"age": [30]}
    )
    pasted = read_tree("age <= 30: no\nage > 30: yes", grouped, Settings())
    assert first_difference(fit(grouped), pasted.tree) is None


def test_a_threshold_inside_a_range_says_that_the_numbers_are_grouped():
    with pytest.raises(UserError, match="threshold 35 on age, which is grouped into ranges"):
        read_tree("age <= 35: no\nage > 35: yes", GROUPED, Settings())
