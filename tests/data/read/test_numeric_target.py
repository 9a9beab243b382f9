"""A target of measurements is a number to predict. Class codes stay classes."""

import json

import pytest

import id3core
from id3core.cli import main
from id3core.data.notes import Question
from id3core.data.read import choices
from id3core.data.read.as_used import as_used
from id3core.data.read.reader import read
from id3core.data.source import ReadOptions, Source
from id3core.errors import UserError
from id3core.teach.work import links, version_2
from id3core.teach.work.model import Work, data_key

LEAF_MEANS = "tests/fixtures/exercises/leaf_means.csv"


def table(targets, name="y", separator=","):
    rows = [f"{'pq'[at % 2]}{separator}{cell}" for at, cell in enumerate(targets.split())]
    return Source("t.csv", "\n".join([f"side{separator}{name}", *rows]).encode())


@pytest.mark.parametrize(
    ("targets", "numbers"),
    [
        ("5 7 9.6 8.7", [5, 7, 9.6, 8.7]),
        ("25 30 46 45 25", [25, 30, 46, 45, 25]),
        ("1 3 4 7 8", [1, 3, 4, 7, 8]),
        ('"$250,000.50" $99 "$1,200,000"', [250_000.5, 99, 1_200_000]),
        ("125K 100K 70K 1.1M", [125_000, 100_000, 70_000, 1_100_000]),
        ("1000000001.5 1000000002.25", [1_000_000_001.5, 1_000_000_002.25]),
        ("2.5 NA 3.5 - 4.5 ?", [2.5, 3.5, 4.5]),
    ],
)
def test_measurements_are_predicted_as_numbers(targets, numbers):
    reading = read(table(targets))
    assert reading.dataset.target.cells.tolist() == numbers
    (guess,) = [note for note in reading.guesses if "predicts it as a number" in note.text]
    assert read(table(targets), next(iter(guess.answers.values()))).dataset.classes


@pytest.mark.parametrize(
    "targets", ["0 1 1 0", "-1 1 1", "1 2 3", "2 4 4 2", "1.0 2.0 3.0 1.0", "200 404 500 " * 4]
)
def test_class_codes_stay_classes_unless_asked(targets):
    reading = read(table(targets))
    assert len(reading.dataset.classes) == len(set(targets.split()))
    assert not reading.guesses
    numbers = read(table(targets), ReadOptions(regression=True)).dataset.target.cells
    assert numbers.tolist() == list(map(float, targets.split()))


def test_many_codes_are_classes_with_a_note_that_offers_a_number():
    (guess,) = read(table("3 4 5 6 7 8 " * 5, "quality")).guesses
    assert list(guess.answers.values()) == [ReadOptions(regression=True)]


@pytest.mark.parametrize(
    "said", [{"regression": False}, {"categorical": ("y",)}, {"all_categorical": True}]
)
def test_the_student_can_say_that_measurements_are_classes(said):
    targets = " ".join(f"{number}.5" for number in range(12))
    options = ReadOptions(target=None if "regression" in said else "y", **said)
    assert read(table(targets), options).dataset.classes == tuple(targets.split())


def test_a_table_with_its_class_elsewhere_asks_with_the_number_first():
    source = Source("t.csv", b"class,a,weight\nx,p,1.5\ny,q,2.5\nx,q,4.5\n")
    with pytest.raises(Question) as asked:
        read(source)
    first, second, *_ = asked.value.answers.values()
    assert read(source, first).dataset.target.numeric
    assert read(source, second).dataset.classes == ("x", "y")


def test_text_in_a_numeric_target_is_refused_with_its_row():
    with pytest.raises(UserError, match="row 3 has “about”"):
        read(table("1.5 2.5 about 3.5 4.5"))
    with pytest.raises(Question, match="text such as “Yes”"):
        read(table("Yes No"), ReadOptions(regression=True))


def test_a_shared_table_keeps_its_kind_of_target():
    for targets, options in ("0 1 2 1", True), ("1.5 2.5 4", None), ("1.5 2.5 4", False):
        reading = read(table(targets), ReadOptions(regression=options))
        shared = read(*as_used(reading, "t.csv")).dataset.target
        assert shared.numeric == (options is not False)
        assert shared.cells.tolist() == reading.dataset.target.cells.tolist()


def test_another_target_does_not_inherit_the_kind():
    source = Source("penguins")
    mass = choices.with_target(ReadOptions(), read(source), "body_mass_g")
    assert read(source, mass).dataset.target.numeric
    back = choices.with_target(mass, read(source, mass), "island")
    assert len(read(source, back).dataset.classes) == 3


def test_stored_work_keeps_its_classes_and_its_key():
    own = Work()
    own.use(table("5 7 9.6 8.7"), ReadOptions())
    version_2.upgrade(own)
    assert read(own.source, own.options).dataset.classes == ("5", "7", "9.6", "8.7")

    old = ReadOptions(target="temperature")
    bundled, linked = Work(), Work()
    bundled.use(Source("weather_numeric"), old)
    version_2.upgrade(bundled)
    address = {"dataset": "weather_numeric", "read": '{"target":"temperature"}'}
    links.follow_query(linked, address, "tree")
    for work in (bundled, linked):
        assert len(read(work.source, work.options).dataset.classes) == 12
        assert work.data_key == data_key("weather_numeric", old)


def test_the_command_line_and_python(capsys):
    assert id3core.grow(LEAF_MEANS).to_dict() == {"side": {"L": 7.2, "R": 10}}
    assert id3core.grow(LEAF_MEANS, regression=False).to_dict() == {"side": {"L": "5", "R": "8.7"}}
    main(["tree", LEAF_MEANS, "--regression", "--format", "json"])
    nodes = json.loads(capsys.readouterr().out)["nodes"]
    assert [node["value"] for node in nodes] == pytest.approx([61.6 / 7, 7.2, 10])
    main(["describe", "hours_played"])
    assert "from 23 to 52, mean 39.786, standard deviation 9.321" in capsys.readouterr().out
    with pytest.raises(UserError, match="does not apply"):
        id3core.grow("hours_played", criterion="gini")
