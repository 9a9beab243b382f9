"""The reader is right, or says what it assumed with a way back, or asks with the answers ready."""

import json
import random
import shlex
from pathlib import Path

import pytest

import id3core
from id3core.cli import main
from id3core.data.catalogue import CATALOGUE
from id3core.data.notes import Kind, Question
from id3core.data.read.reader import open_source, read
from id3core.data.source import GUESSES, ReadOptions, Source
from id3core.errors import UserError
from tests.data.read.test_reader import ROWS, TENNIS, cells, first_column, reading, texts

FILES = Path(__file__).parents[2] / "fixtures" / "reading"
PASTED = TENNIS.replace(",", " ")


def opened(name, **options):
    return read(open_source(FILES / name), ReadOptions(**options))


def names(columns):
    return [column.name for column in columns]


def asked(text, **options):
    with pytest.raises(Question) as caught:
        reading(text, **options)
    return caught.value


def answered(text, options):
    return read(Source("table.csv", text.encode()), options)


HUMID = ("Outlook,Humidity,Wind,Play", "Sunny,Very High,Weak,No", 8)
CRUSTS = ("Crust,Sauce,Oven,Column 4", "thin,red,hot,good", 6)
RIGHT = {  # the attributes and the class, the first row, and the number of rows
    "student_number.csv": ("grade,stays", "high,yes", 12),
    "watermelon_train.csv": (
        "色泽,根蒂,敲声,纹理,脐部,触感,好瓜",
        "青绿,蜷缩,浊响,清晰,凹陷,硬滑,是",
        10,
    ),
    "watermelon_gaps.csv": (
        "色泽,根蒂,敲声,纹理,脐部,触感,好瓜",
        "?,蜷缩,浊响,清晰,凹陷,硬滑,是",
        17,
    ),
    "hours.csv": ("Hours,Sleep,Pass", "1,good,no", 6),
    "counts_as_floats.csv": ("absences,passed", "0,yes", 16),
    "padded_amounts.csv": ("kind,balance,ok", "a,0,no", 20),
    "side_by_side.xlsx": ("skin,stem,ripe", "gold,dry,yes", 8),
    "class_unnamed.csv": CRUSTS,
    "counts_then_header.txt": CRUSTS,
    "paste_two_word_values.txt": HUMID,
    "paste_mostly_two_words.txt": HUMID,
    "paste_wide_spaces.txt": ("Age,Income,Credit Rating,Buys", "Young,Very High,Fair,No", 6),
    "paste_two_word_header.txt": (
        "Refund,Marital Status,Taxable Income,Cheat",
        "Yes,Single,125000,No",
        10,
    ),
    "paste_caption_below.txt": (",".join(ROWS[0][1:]), ",".join(ROWS[1][1:]), 14),
    "paste_markdown_bold.txt": ("Age,Income,Student,Credit,Buys", "Young,High,No,Fair,No", 10),
    "orange_one_line.tab": ("skin,ripe", "gold,yes", 4),
    "doubled_space.csv": ("drink,size,sold", "iced tea,big,yes", 5),
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_guess_is_right_and_shown_and_can_be_reversed(name):
    result = opened(name)
    header, *rows = cells([*result.dataset.attributes, result.dataset.target])
    assert (",".join(header), ",".join(rows[0]), len(rows)) == RIGHT[name]
    assert len(result.dataset.classes) == 2

    def state(result):
        return cells(result.columns), [(c.numeric, result.role(c)) for c in result.columns]

    assert result.guesses
    for note in result.guesses:
        if note.pointing == "join" and not note.answers:
            continue  # test_word_gaps.py reverses it by clicking
        try:
            other = read(open_source(FILES / name), next(iter(note.answers.values())))
        except Question:
            continue
        assert state(other) != state(result)


@pytest.mark.parametrize(
    ("name", "root"),
    [
        ("hours.csv", "Hours ≤ 3.5"),
        ("counts_as_floats.csv", "absences ≤ 2.5"),
        ("padded_amounts.csv", "balance ≤ 210"),
        ("student_number.csv", "grade = high"),
    ],
)
@pytest.mark.filterwarnings("ignore:Hours rises")
def test_the_tree_that_follows(name, root):
    assert root in str(id3core.grow(FILES / name)).splitlines()[0]


@pytest.mark.parametrize(
    ("name", "attributes", "rows"),
    [
        ("hours.csv", "Sleep", 6),
        ("student_number.csv", "nim grade", 12),
        ("paste_caption_below.txt", "Outlook Temperature Humidity Wind", 15),
        ("paste_two_word_values.txt", "Day Outlook Humidity Wind", 8),
        ("paste_markdown_bold.txt", "**Age** **Income** **Student** **Credit**", 10),
        ("orange_one_line.tab", "cD#ripe mS#name", 4),
    ],
)
def test_a_table_stored_by_version_1_reads_as_it_did(name, attributes, rows):
    dataset = opened(name, no_guess=tuple(GUESSES)).dataset
    assert (names(dataset.attributes), len(dataset)) == (attributes.split(), rows)


def test_a_guess_that_is_off_is_offered():
    off = opened("watermelon_gaps.csv", no_guess=("dashes",))
    assert "-" in off.dataset.attributes[0].values
    [note] = [note for note in off.notes if note.kind == Kind.MISSING]
    assert list(note.answers.values()) == [ReadOptions()]


@pytest.mark.parametrize("name", CATALOGUE)
def test_a_bundled_table_has_no_guess_to_show(name):
    assert not read(Source(name)).guesses


@pytest.mark.parametrize("values", ["+ - + -", "x o - x", "yes - yes -", "++ + - --"])
def test_a_dash_may_be_a_value(values):
    assert texts(first_column(*values.split()).columns[0]) == values.split()


def test_na_among_words_is_one_click_from_missing():
    text = "sky,play\nsun,a\nNA,b\nrain,a\nsun,b\n"
    [note] = reading(text).guesses
    [answer] = note.answers.values()
    assert texts(answered(text, answer).columns[0]) == ["sun", "?", "rain", "sun"]


@pytest.mark.parametrize(
    "values",
    [
        ["007", "012", "113", "007", "012", "113"],
        [f"{n % 14:03}" for n in range(40)],
        [f"0{2100 + 37 * (n % 14)}" for n in range(40)],
        ["0.0", "1.0", "2.0"] * 4,
        ["4K", "8K"] * 4,
    ],
)
def test_codes_stay_codes(values):
    assert not first_column(*values).columns[0].numeric


@pytest.mark.parametrize(
    "values",
    [
        [40, 48, 60, 72, 80, 90],
        [815, 12, 977, 430, 61, 208, 555, 93, 740, 326, 689],
        ["ann", "bob", "cy", "di", "ed", "ann"],
    ],
)
def test_an_attribute_that_may_be_an_id_is_never_silent(values):
    text = "sky,foo,c\n" + "".join(f"sun,{v},{'ab'[n % 2]}\n" for n, v in enumerate(values))
    [note] = reading(text).guesses
    assert (note.kind, note.columns) == (Kind.ID_LIKE, ("foo",))
    assert names(answered(text, note.answers["Leave foo out"]).dataset.attributes) == ["sky"]


def test_python_warns_of_such_a_winner_and_lists_the_answers_to_a_question():
    with pytest.warns(UserWarning, match="Hours rises with the row order"):
        id3core.grow(FILES / "hours.csv")
    with pytest.raises(Question) as caught:
        id3core.load(FILES / "han_counts.csv")
    assert caught.value.__notes__[0].endswith("target='status', weight='count'")


def test_whole_numbers_that_a_float_would_merge():
    text = "n,c\n9007199254740992,a\n9007199254740993,b\n"
    question = asked(text, numeric=("n",))
    assert "“9007199254740992” and “9007199254740993”" in str(question)
    assert len(answered(text, question.answers["Categories"]).columns[0].values) == 2
    assert reading(text.replace("993", "998"), numeric=("n",)).columns[0].numeric


@pytest.mark.parametrize(
    "text",
    [
        PASTED + "Source: Mitchell 1997\n",
        PASTED + "These are the days on which we could have played\n",
        PASTED + "These were all of the days\n",
        "Table 1: The weather training data\n" + PASTED,
        TENNIS + ",,,,,checked\n",
        TENNIS.replace("\n", ",,\n").replace("Weak,No,,", "Weak,No,,see me", 1),
    ],
)
def test_captions_and_remarks(text):
    assert cells(reading(text).columns) == ROWS


def test_a_last_column_that_never_varies_may_not_be_the_class():
    text = TENNIS.replace("\n", ",checked\n").replace("checked", "Remarks", 1)
    answer = next(iter(reading(text).guesses[0].answers.values()))
    assert answer.target == "PlayTennis"


def test_a_blank_column_may_only_set_the_class_apart():
    text = "".join(",".join([*row[:-1], "", row[-1]]) + "\n" for row in ROWS)
    assert cells(reading(text).columns) == ROWS


def test_an_id_column_keeps_its_name_when_the_class_has_none():
    assert cells(reading(TENNIS.replace(",PlayTennis", "")).columns)[0][:5] == ROWS[0][:5]


@pytest.mark.parametrize("seed", range(20))
def test_two_word_values_are_joined_or_asked_about(seed):
    chance = random.Random(seed)
    value = chance.choice(["Sunny", "Overcast", "Rain", "Hot", "Cool", "Normal", "Strong"])
    longer = f"{chance.choice(['Very', 'Pale'])} {value}"
    rows = [[longer if cell == value else cell for cell in row] for row in ROWS]
    text = "\n".join(map(" ".join, rows))
    if longer.startswith("Very"):
        assert cells(reading(text).columns) == rows
    else:
        assert asked(text).note.pointing == "join"
    assert cells(reading(text, join=(longer,)).columns) == rows


def test_two_word_values_in_several_columns():
    text = PASTED.replace("Hot", "Very Hot").replace("Strong", "Not Weak")
    longer = {"Hot": "Very Hot", "Strong": "Not Weak"}
    assert cells(reading(text).columns) == [[longer.get(c, c) for c in row] for row in ROWS]


def test_two_word_names_and_values_at_once():
    rows = [
        ["Customer ID", "Gender", "Car Type", "Shirt Size", "Class"],
        ["1", "M", "Family", "Small", "C0"],
        ["2", "M", "Sports", "Extra Large", "C0"],
        ["7", "F", "Sports", "Small", "C1"],
        ["9", "F", "Family", "Large", "C1"],
    ]
    assert cells(reading("\n".join(map(" ".join, rows))).columns) == rows


@pytest.mark.parametrize("labels", ["3 17 51 52", "Fiat Volvo Lotus Honda"])
def test_row_names_as_r_prints_them(labels):
    rows = zip(labels.split(), [22.8, 18.7, 18.1, 32.4], "abab", strict=True)
    dataset = reading("mpg am\n" + "".join("{} {} {}\n".format(*row) for row in rows)).dataset
    assert (texts(dataset.labels), names(dataset.attributes)) == (labels.split(), ["mpg"])


def test_a_header_that_could_be_joined_in_two_ways_is_a_question():
    text = "Age Income Credit Rating Buys\n" + "Young High Fair No\nOld Low Good Yes\n" * 3
    assert asked(text).note.pointing == "join"
    joined = reading(text, join=("Credit Rating",))
    assert names(joined.columns) == ["Age", "Income", "Credit Rating", "Buys"]


def test_a_long_name_and_a_long_value_in_different_columns():
    text = "Age Wage Credit Rating Buys\n" + "Young Very High Fair No\nOld Very Low Good Yes\n" * 3
    assert asked(text).note.pointing == "join"
    assert cells(reading(text, join=("Credit Rating", "Very High", "Very Low")).columns)[:2] == [
        ["Age", "Wage", "Credit Rating", "Buys"],
        ["Young", "Very High", "Fair", "No"],
    ]


def test_columns_joined_by_their_positions():
    result = opened("paste_mostly_two_words.txt", join_values=(1, 2), join_names=(1,))
    table = cells(result.columns)
    assert table[0] == ["Day Outlook", "Humidity", "Wind", "Play"]
    assert (table[1][:2], table[5][:2]) == (["D1 Sunny", "Very High"], ["D5 Rain", "Normal"])
    with pytest.raises(UserError, match="not in the table"):
        reading(TENNIS, join_values=(9,), join_names=(9,))


def test_a_paste_with_a_lost_word_is_still_an_error():
    with pytest.raises(UserError, match="Line 4 has 5 cells"):
        reading(PASTED.replace("D3 Overcast", "D3"))


def test_every_answer_on_the_command_line_is_a_switch_that_works(capsys):
    for name in [*RIGHT, "han_counts.csv"]:
        command = ["describe", str(FILES / name), "--format", "json"]
        main(command)
        first, notes = capsys.readouterr()
        ways = [line.partition(": --")[2] for line in notes.splitlines() if line.startswith("  ")]
        ways = [way for way in ways if way != "target NAME"]
        assert ways
        if ways[0] == "join 'TWO WORDS'":
            continue  # test_word_gaps.py gives it the words
        if main([*command, *shlex.split(f"--{ways[0]}")]):
            assert "?" in capsys.readouterr().err
        else:
            assert json.loads(out := capsys.readouterr().out)["rows"]
            assert out != first


def doses(*values):
    rows = (f"{value},{'yes' if n % 3 else 'no'}" for n, value in enumerate(values * 3))
    return "\n".join(["Dose,Cured", *rows])


@pytest.mark.parametrize(
    ("values", "numbers"),
    [(("5 mg", "10 mg", "20mg"), [5, 10, 20]), (("60K", "1.5M", "900", "2K"), [6e4, 1.5e6, 900])],
)
def test_a_few_amounts_with_a_unit_are_categories_with_a_way_to_numbers(values, numbers):
    text = doses(*values)
    [note] = reading(text).guesses
    assert note.text.startswith("The amounts in Dose are read as categories")
    as_numbers = answered(text, note.answers["Read them as numbers"])
    assert as_numbers.columns[0].cells[:3].tolist() == numbers
    assert not as_numbers.guesses
    assert not reading(text, categorical=("Dose",)).guesses
    assert not reading(text, no_guess=("amounts",)).guesses


@pytest.mark.parametrize("values", [("1 g", "80 mg", "5 mg"), ("5", "10", "15", "20 mg", "30 mg")])
def test_amounts_in_mixed_units_are_pointed_out(values):
    [note] = reading(doses(*values)).guesses
    assert "The amounts in Dose do not all have the same unit" in note.text


@pytest.mark.parametrize("values", [("5 mg", "10 mg"), ("5 mg", "10 mg", "20 mg", "placebo")])
def test_two_amounts_or_amounts_among_words_need_no_note(values):
    assert not reading(doses(*values)).guesses


def test_small_whole_amounts_get_only_the_note_on_codes():
    [note] = reading(doses(*(f"{n} mg" for n in range(1, 7)))).guesses
    assert "look like codes" in note.text


def test_a_dash_among_amounts_with_a_unit_is_missing():
    dose = reading(doses("-", *(f"{n}5 mg" for n in range(1, 7)))).columns[0]
    assert [dose.text(row) for row in range(3)] == ["?", "15", "25"]
