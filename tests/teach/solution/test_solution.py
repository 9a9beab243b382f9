import re
import subprocess
from html import unescape

import pytest

from id3core.cli import main
from id3core.data.read.reader import read
from id3core.data.source import Source
from id3core.data.write import csv_of_rows
from id3core.errors import UserError
from id3core.explain import narration
from id3core.explain.steps import Steps
from id3core.learn.fit import fit
from id3core.learn.picks import Pick
from id3core.learn.settings import Settings
from id3core.paths import SITE
from id3core.teach.solution.extent import MOST_STEPS, Extent
from id3core.teach.solution.forms import solution_file
from tests.programs import lacking, program
from tests.tables import dataset_of, random_table

AWKWARD = [
    ["a_b & 50% #1", "温度 {x}", "Größe $~^\\", "[к]ласс"],
    ["<script>", "高", 1.5, "да"],
    ["[x], y=z", "低", 2.5, "n--o"],
    ["<script>", "低", 3.1, "n--o"],
    ["*\\input{x}", "高", 4.2, "да"],
    ["[x], y=z", "高", 0.2, "да"],
    ["*\\input{x}", "低 😀", 7, "да"],
    ['λ "q" !`', "低", 2, "n--o"],
    ["<script>", "低", 9, "да"],
]


def grown(name, picks=None, **settings):
    source = Source(name, csv_of_rows(AWKWARD) if name.endswith(".csv") else None)
    return fit(read(source).dataset, Settings(**settings), picks)


def words(extent):
    page = solution_file(extent, "html").decode().partition("<body")[2]
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", page)).split())


def test_the_handout_has_the_books_numbers_and_every_step():
    tree = grown("play_tennis")
    text = words(Extent(tree))
    assert "0.940 − 0.694 = 0.247" in text  # Mitchell's Gain(S, Outlook), rounded correctly
    assert "Outlook 0.247 best Humidity 0.152 Wind 0.048 Temperature 0.029" in text
    for step in Steps(tree):
        assert f"Step {step.number}. {narration.sentence(step)}" in text


def test_the_books_tables_are_printed_whole():
    for name in ("play_tennis", "restaurant", "buys_computer", "contact_lenses"):
        assert "Not shown" not in words(Extent(grown(name)))


def test_the_handout_needs_no_network_and_keeps_text_as_text():
    page = solution_file(Extent(grown("a&b.csv")), "html").decode()
    assert not re.search(r"<script|<link|<img|\bsrc=|href=|url\(|@import", page)
    assert "&lt;script&gt;" in page and "温度 {x}" in page
    assert page.count("<svg") == 3  # after each of two splits, and finished


def test_picks_rules_and_pruning_are_worked_too():
    tree = grown("play_tennis", {(): Pick("Wind")}, rules="weka", prune="chi_square")
    text = words(Extent(tree))
    assert "You chose Wind (0.048) over ID3's Outlook (0.247)" in text
    assert "leaf with no class" in text and "Degrees of freedom" in text


def test_thresholds_are_the_midpoints_without_float_noise():
    assert re.search(r"Above Gain ≤ 0.85 .* ≤ 1.75 .* ≤ 3.65 ", words(Extent(grown("a.csv"))))


def test_a_depth_or_a_subtree_keeps_the_step_pages_numbers():
    tree = grown("play_tennis")
    # The root takes 7 steps and Sunny's subtree 10. Overcast is a leaf, and takes 2.
    assert Extent(tree, depth=1).numbers == [*range(1, 8), 18, 19]
    sunny = Extent(tree, top=tree.find((("Outlook", "Sunny"),)))
    assert sunny.numbers == list(range(8, 18))
    assert "Rain" not in words(sunny)


@pytest.mark.parametrize("name", ["voting", "tic_tac_toe", "iris", "zoo", "xor"])
@pytest.mark.parametrize("prune", ["none", "reduced_error"])
def test_any_part_that_fits_can_be_written(name, prune):
    tree = grown(name, prune=prune)
    for top in range(min(3, len(tree))):
        extent = Extent(tree, top, min(2, Extent(tree, top).deepest), "breadth")
        assert len(extent.numbers) == extent.size(extent.depth) <= MOST_STEPS
        assert f"Step {extent.numbers[-1]}." in words(extent)
        assert solution_file(extent, "latex").endswith(b"\\end{document}\n")


def test_a_big_tree_is_refused_with_a_depth_that_works():
    tree = grown("tic_tac_toe")
    with pytest.raises(UserError, match="limit is 500") as refusal:
        solution_file(Extent(tree), "html")
    depth = int(re.search(r"depth of (\d+)", str(refusal.value))[1])
    assert len(Extent(tree, depth=depth).numbers) <= MOST_STEPS < Extent(tree).size(depth + 1)


def skip_if_partial(engine, folder):
    """A partial TeX has the program, but not the packages or fonts that any such document loads."""
    preamble = (SITE / "id3core/render/templates/preamble.tex").read_text(encoding="utf-8")
    (folder / "probe.tex").write_text(preamble + r"\begin{document}x\end{document}", "utf-8")
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "probe.tex"]
    said = subprocess.run(command, cwd=folder, capture_output=True).stdout.decode("latin-1")
    if absent := re.search(r".*(not found|not loadable|cannot be found|can't find).*", said):
        lacking(f"{engine} is only partly installed: {absent[0]}")


@pytest.mark.parametrize("engine", ["pdflatex", "lualatex", "xelatex"])
def test_latex_compiles_with_awkward_names(engine, tmp_path):
    tree = grown("a&b_ü.csv", criterion="gain_ratio", prune="chi_square")
    (tmp_path / "s.tex").write_bytes(solution_file(Extent(tree), "latex"))
    command = [program(engine, "TeX Live"), "-interaction=nonstopmode", "-halt-on-error", "s.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    if done.returncode:
        skip_if_partial(engine, tmp_path)
    log = (tmp_path / "s.log").read_text("latin-1")
    assert done.returncode == 0, log[-2000:]
    assert "Missing character" not in log and "Overfull" not in log
    command = [program("pdftotext", "poppler-utils"), "-enc", "UTF-8", "s.pdf", "-"]
    text = subprocess.run(command, cwd=tmp_path, capture_output=True).stdout.decode()
    for typed in ("a_b & 50% #1", "\\input{x}", "[x], y=z", "n--o", "<script>", "Größe"):
        assert typed in text
    assert "да" in text or "[U+0434][U+0430]" in text


@pytest.mark.parametrize(
    "settings",
    [
        {"rules": "c45"},
        {"rules": "cart", "prune": "cost_complexity"},
        {"prune": "early_stop", "missing": "fractional"},
        {"prune": "pessimistic_plain"},
    ],
    ids=str,
)
def test_the_successors_compile(settings, tmp_path):
    # Under c45 this table has rows that are shared out, and a subtree that is raised.
    extent = Extent(fit(dataset_of(*random_table(4)), Settings(**settings)), depth=2)
    (tmp_path / "s.tex").write_bytes(source := solution_file(extent, "latex"))
    command = [program("pdflatex", "TeX Live"), "-interaction=nonstopmode", "s.tex"]
    if subprocess.run(command, cwd=tmp_path, capture_output=True).returncode:
        skip_if_partial("pdflatex", tmp_path)
        pytest.fail((tmp_path / "s.log").read_text("latin-1")[-2000:])
    assert source.isascii()


def test_a_solution_says_that_it_was_overruled_and_which_rows_were_held_out():
    extent = Extent(grown("play_tennis", {(): Pick("Wind")}, prune="reduced_error"), depth=1)
    assert "changed by hand at 1 node" in words(extent)
    assert "not grown on the 5 validation rows" in words(extent)


def test_a_shared_row_shows_what_it_counts_for():
    rows = [["p", "x", "a"], ["p", "y", "b"], ["q", "x", "b"], ["q", "x", "b"], [None, "x", "a"]]
    tree = fit(dataset_of(["A", "B", "class"], rows), Settings(missing="fractional"))
    assert re.search(r"class Counts for .* 5 \? x a 0\.\d", words(Extent(tree)))


def test_the_command(tmp_path, capsys):
    out = tmp_path / "s.tex"
    assert main(["solution", "play_tennis", "--at", "outlook=rain", "--out", str(out)]) == 0
    assert "Step 20." in out.read_text() and "Sunny" not in out.read_text()
    for arguments, message in [
        (["play_tennis", "--at", "Wind=Weak"], "Its branches are Outlook = Sunny"),
        (["play_tennis", "--depth", "0"], "1 or more"),
        (["play_tennis", "--out", str(tmp_path / "s.doc")], "a slide deck"),
        (["tic_tac_toe"], "--depth"),
    ]:
        assert main(["solution", *arguments]) == 1
        assert message in capsys.readouterr().err


def test_slides_with_no_browser_say_what_to_do(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("CHROMIUM", str(tmp_path / "none"))
    assert main(["solution", "xor", "--out", str(tmp_path / "s.pdf")]) == 1
    assert "Chrome, Edge or Chromium" in capsys.readouterr().err
    assert main(["solution", "xor", "--format", "print", "--out", str(tmp_path / "s.html")]) == 0
    assert [file.name for file in tmp_path.iterdir()] == ["s.html"]
