"""Printouts that were once misjudged or refused. Each stands for a kind."""

import json
import subprocess
from pathlib import Path

import pytest

from id3core.cli import main
from id3core.data.read.reader import open_source, read
from id3core.learn.fit import fit
from id3core.learn.settings import Settings
from id3core.teach.compare.causes import cause
from id3core.teach.compare.verdict import compared
from tests.programs import lacking, program
from tests.tables import FIXTURES, bundled
from tests.teach.compare.printouts import PRINTOUTS

HERE = PRINTOUTS / "misjudged"
FRUIT, GARDEN = HERE / "fruit.csv", HERE / "garden.csv"


@pytest.fixture
def compare(capsys, tmp_path):
    def run(table, tree, *switches):
        if "\n" in tree or "{" in tree:
            (tmp_path / "tree.txt").write_text(tree)
            tree = tmp_path / "tree.txt"
        main(["compare", str(table), str(HERE / tree), "--format", "json", *switches])
        return json.loads(capsys.readouterr().out)

    return run


def causes(record):
    return {each["cause"] for each in record["differences"]}


@pytest.mark.parametrize("name", ["knitr_rpart.txt", "knitr_r_tree.txt"])
def test_r_markdowns_margin_changes_nothing(compare, name):
    record = compare(FRUIT, name)
    assert record["sound"]
    assert record == compare(FRUIT, (HERE / name).read_text().replace("## ", ""))


@pytest.mark.parametrize("name", ["c50_summary.txt", "simple_cart.txt", "random_tree.txt"])
def test_a_library_is_never_blamed(compare, name):
    record = compare(FRUIT, name)
    assert not any(each["slip"] for each in [record, *record["differences"]])
    # Each prints a line for each branch, with a colon before a leaf's class.
    leaves = [line for line in (HERE / name).read_text().splitlines() if line.endswith(")")]
    leaves = [line for line in leaves if ": green" in line or ": ripe" in line]
    assert sum(": " in line for line in record["tree"]) == len(leaves) > 1


def test_a_fitted_limit_is_only_a_possibility_and_the_shared_list_is_named(compare):
    record = compare("titanic", "shared_list.txt")
    assert (record["sound"], record["slip"]) == (False, False)
    assert "stops early. That is right only if you set a limit" in record["verdict"]
    assert "sharing one list of attributes" in record["verdict"]


def test_a_blank_cell_is_a_branch_and_an_extra_empty_one_is_told_the_right_way_round(compare):
    text = (HERE / "blank_branch.txt").read_text()
    record = compare("voting", text)
    assert record["sound"] and "a correct ID3 tree" in record["verdict"]
    assert record == compare("voting", text.replace("''", "'?'"))
    assert causes(record) == {"An empty branch"}
    first = record["differences"][0]
    assert "your tree has a branch for a missing" in first["what"]
    assert "textbook" not in first["why"].lower()


def test_a_short_tree_keeps_its_blank_branch(compare):
    text = "{'physician-fee-freeze': {'yes': 'republican', '': 'republican', 'no': 'democrat'}}"
    record = compare("voting", text, "--max-depth", "1")
    assert len(record["tree"]) == 3
    assert record["slip"] and causes(record) == {"A wrong leaf"}  # 8 of those 11 are democrats


def test_dummies_with_dots(compare):
    table = FIXTURES / "exercises" / "han_counts.csv"
    record = compare(table, "dotted_dummies.txt", "--target", "status", "--weight", "count")
    assert record["sound"] and not record["notes"]
    assert "salary = 46K...50K" in record["tree"]


def test_a_tie_in_one_trees_scores_is_not_the_cause_if_the_other_had_no_tie(compare):
    (root, *_) = compare("iris", "iris_j48.txt")["differences"]
    other_rules = cause(
        compared(fit(bundled("iris")), fit(bundled("iris"), Settings("c45"))).places[0]
    )
    assert root["cause"] == other_rules.title == "Another criterion"
    assert "0.969" in root["why"] and "0.962" in root["why"]


def test_c45_stops_on_the_watermelons_for_want_of_two_rows_in_each_branch():
    data = read(open_source(FIXTURES / "exercises" / "watermelon_train.csv")).dataset
    found = [cause(each) for each in compared(fit(data), fit(data, Settings("c45"))).places]
    assert "The zero-gain rule" not in [each.title for each in found]
    assert any("2 rows in each of two branches" in each.text for each in found)


def test_missing_values_are_not_the_cause_where_no_policy_changes_the_root(compare):
    weka, table = (
        Path("/usr/share/java/weka.jar"),
        Path("/usr/share/doc/weka/examples/breast-cancer.arff"),
    )
    if not table.exists():
        lacking("no examples of Weka's; install weka")
    command = [program("java"), "-cp", weka, "weka.classifiers.trees.J48", "-t", table, "-no-cv"]
    text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert causes(compare(table, text)) == {"Another criterion"}


def test_a_bug_is_named_only_if_it_gives_every_split(compare):
    record = compare(GARDEN, "leftmost_first.txt")
    why = record["differences"][0]["why"]
    assert record["slip"] and "always taking the first column that is left" in why
    assert "lowest" not in why  # Soil, at the root, has the highest gain


@pytest.mark.parametrize("name", ["two_line_label.dot", "ragged_indent.txt"])
def test_untidy_layouts_are_read(compare, name):
    record = compare(GARDEN, name)
    leaves = sorted(line.split(": ")[1] for line in record["tree"] if ": " in line)
    assert record["sound"]
    assert leaves == ["no (2)", "no (4)", "yes (2)", "yes (4)"]


@pytest.mark.parametrize(
    ("table", "name"),
    [(FRUIT, "matlab_view.txt"), (GARDEN, "node_list.txt"), (GARDEN, "objects.txt")],
)
def test_a_form_that_is_not_read_says_so(capsys, table, name):
    assert main(["compare", str(table), str(HERE / name)])
    message = capsys.readouterr().err
    assert "This form is not read" in message and "--pair" not in message


@pytest.mark.parametrize("values", [["1-2", "3-4", "5+"], ["<50%", "50-80%", ">80%"]])
def test_values_that_look_like_statistics(compare, tmp_path, values):
    rows = "".join(f"{value},{label}\n" for value, label in zip(values, "aba", strict=True))
    (tmp_path / "table.csv").write_text(f"Family size,Class\n{rows * 2}")
    text = rows.replace(",", " -> ").replace("\n", "\nFamily size = ")
    record = compare(tmp_path / "table.csv", f"Family size = {text.rpartition('Family')[0]}")
    assert record["sound"] and not record["differences"]
