import subprocess
import sys

import pandas as pd
import pytest

import id3core
from id3core.paths import DATASETS, SITE

TENNIS = DATASETS / "play_tennis.csv"


def test_importing_is_light():
    code = "import sys, id3core; print({'numpy', 'pandas', 'sklearn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=SITE).strip() == b"set()"


def test_a_name_a_path_and_a_frame_give_the_same_tree():
    sources = ["play_tennis", TENNIS, str(TENNIS), pd.read_csv(TENNIS), id3core.load(TENNIS)]
    [text] = {str(id3core.grow(source)) for source in sources}
    assert text.splitlines()[:2] == ["Outlook = Sunny", "|  Humidity = High: No (3)"]


def test_options_reach_the_reader_and_the_learner():
    tree = id3core.grow("play_tennis", ignore=["Outlook"], max_depth=1)
    assert tree.to_dict() == {"Humidity": {"High": "No", "Normal": "Yes"}}
    table = id3core.load("play_tennis", target=5)
    assert table.target.name == "Wind"
    assert "Day only names the rows" in repr(table)


def test_steps_give_the_books_gains():
    tree = id3core.grow("play_tennis")
    exact = {"Outlook": 0.246750, "Temperature": 0.029223, "Humidity": 0.151836, "Wind": 0.048127}
    assert tree.step(7).scores == pytest.approx(exact, abs=1e-6)
    assert list(tree.step(3).scores) == ["Outlook"]
    assert tree.steps()[6].sentence == tree.step(7).sentence
    assert tree.steps()[-1].sentence.startswith("The tree is finished")


def test_predict_matches_columns_by_name():
    tree, frame = id3core.grow("play_tennis"), pd.read_csv(TENNIS)
    assert tree.predict(frame.iloc[:, ::-1]) == frame["PlayTennis"].tolist()
    assert tree.predict({"Wind": "Strong", "Humidity": None, "Outlook": "Rain"}) == "No"
    assert id3core.grow("iris").predict("iris") == [*pd.read_csv(DATASETS / "iris.csv").iloc[:, -1]]


@pytest.mark.parametrize("prune", ["none", "chi_square"])
def test_every_step_displays_as_a_picture_and_tables(prune):
    tree = id3core.grow("weather_numeric", prune=prune)
    assert "<svg" in tree._repr_html_()
    for step in tree.steps():
        assert "<svg" in step._repr_html_()
        assert "<table" in step._repr_html_()


def test_displays_keep_the_users_text_as_text():
    frame = pd.DataFrame({"<img>": ["<img>1", "<img>2"] * 3, "<img> y": ["<img>a", "<img>b"] * 3})
    tree, report = id3core.grow(frame), id3core.evaluate(frame)
    for shown in (id3core.load(frame), tree, *tree.steps(), report):
        assert "&lt;img&gt;" in shown._repr_html_()
        assert "<img" not in shown._repr_html_()


def test_a_report_on_a_test_set():
    frame = pd.read_csv(TENNIS)
    report = id3core.evaluate(frame, test=frame.assign(PlayTennis="Yes"))
    assert (report.accuracy, report.baseline, report.training_accuracy) == (9 / 14, 1, 1)
    assert report.confusion.loc["Yes", "No"] == 5
    assert report.scores.loc["Yes", "recall"] == 9 / 14
    assert "<svg" in report.size_curve()._repr_html_()
    assert repr(report.learning_curve()).split()[-3:] == ["14", "100.0%", "64.3%"]


def test_the_suffix_chooses_the_format(tmp_path):
    tree = id3core.grow("xor")
    for name, start in {"t.pdf": b"%PDF", "t.rules.txt": b"IF ", "t.dict.txt": b"{'"}.items():
        tree.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: id3core.load("no_such_table"), "no file or bundled dataset"),
        (lambda: id3core.load([1, 2]), "not list"),
        (lambda: id3core.grow("xor", depth=2), "no option “depth”"),
        (lambda: id3core.grow(id3core.load("xor"), target=1), "already read"),
        (lambda: id3core.grow("xor").step(0), "no step 0"),
        (lambda: id3core.grow("xor").export("gif"), "no format"),
        (lambda: id3core.grow("xor").save("tree.gif"), "must end in"),
        (lambda: id3core.grow("xor").predict({"": None}), "no columns"),
        (lambda: id3core.evaluate("iris", per_class="surest").size_curve(), "Name a class"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(id3core.UserError, match=message):
        call()
