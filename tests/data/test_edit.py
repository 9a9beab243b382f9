"""Editing changes what was edited and nothing else."""

import random

import pytest

from id3core.data.catalogue import CATALOGUE
from id3core.data.edit import HEADER, Grid, History, grid_of, written_grid
from id3core.data.read import choices
from id3core.data.read.reader import read
from id3core.data.source import ReadOptions, Source
from id3core.errors import UserError


def grid(source, **options):
    return grid_of(source, ReadOptions(**options), read(source, ReadOptions(**options)))


def dataset(grid):
    return read(Source("edited.csv", grid.content), grid.options).dataset


def contents(dataset):
    columns = (*dataset.attributes, dataset.target, dataset.row_labels)
    return [(c.name, c.numeric, [c.text(row) for row in range(len(dataset))]) for c in columns]


@pytest.mark.parametrize(
    "source",
    [
        *map(Source, CATALOGUE),
        Source("a.csv", "taille;signe;classe\n1,5;=é;+\n2,25;-x;-\n3,5;=é;+\n".encode()),
        Source(
            "a.arff", b"@relation r\n@attribute n real\n@attribute c {a,b}\n@data\n0,a\n1,b\n0,a"
        ),
        Source("a.tab", b"c\tnote\tx\nd\ts\td\nclass\tmeta\na\tp\t1.5\nb\tp\t2.5\n"),
        Source("a.data", b"sun,1,yes\nrain,1,no\nsun,2,no\n"),
    ],
    ids=lambda source: source.name,
)
def test_an_unchanged_table_is_the_same_dataset(source):
    assert contents(dataset(grid(source))) == contents(read(source).dataset)


def test_a_row_waits_for_its_class():
    waiting = grid(Source("play_tennis")).with_cells(14, 0, [["D15", "Fog", "", "High", "Weak"]])
    assert len(dataset(waiting)) == 14
    assert waiting.rows[-1] == ("D15", "Fog", "", "High", "Weak", "")


def test_choices_follow_their_columns():
    tennis = grid(Source("play_tennis"), ignore=("3", "Wind"), include=("Day",))
    edited = tennis.with_cells(HEADER, 2, [["Heat"]]).with_cells(HEADER, 5, [["Play"]])
    edited = edited.without_column(4).with_column(4).with_cells(HEADER, 4, [["Mood"]])
    assert edited.names == ("Day", "Outlook", "Heat", "Humidity", "Mood", "Play")
    assert [column.name for column in dataset(edited).attributes] == ["Day", "Outlook", "Humidity"]
    assert dataset(edited).target.name == "Play"


def test_picking_attributes_and_types():
    source, plain = Source("play_tennis"), ReadOptions()
    picked = choices.with_attributes(plain, read(source), ["Day", "Wind"])
    assert [column.name for column in read(source, picked).dataset.attributes] == ["Day", "Wind"]
    usual = ["Outlook", "Temperature", "Humidity", "Wind"]
    assert choices.with_attributes(picked, read(source, picked), usual) == plain

    source = Source("weather_numeric")
    typed = choices.with_numeric(plain, read(source), ["humidity"])
    assert [column.name for column in read(source, typed).columns if column.numeric] == ["humidity"]


def test_edits_that_are_refused():
    tennis = grid(Source("play_tennis"))
    with pytest.raises(UserError, match="already a column “Wind”"):
        tennis.with_cells(HEADER, 0, [[" Wind"]])
    with pytest.raises(UserError, match="no longer there"):
        tennis.without_column(6)
    with pytest.raises(UserError, match="Up to 200,000 cells"):
        tennis.with_cells(10**9, 0, [["far"]])


def test_without_its_class_column_a_table_predicts_the_last():
    assert dataset(grid(Source("play_tennis")).without_column(5)).target.name == "Wind"


def test_a_blank_table_is_a_dataset_from_its_first_row_wherever_that_is():
    typed = Grid().with_cells(3, 0, [["a", "b", "yes"]])
    assert typed.rows[:3] == (("", "", ""),) * 3
    assert contents(dataset(typed))[:3] == [
        ("Attribute 1", False, ["a"]),
        ("Attribute 2", False, ["b"]),
        ("Class", False, ["yes"]),
    ]


@pytest.mark.parametrize(
    "source",
    [
        Source(
            "a.arff",
            b"@relation r\n@attribute s {lo,mid,hi}\n@attribute c {y,n}\n@data\nhi,n\nlo,y",
        ),
        Source("a.tab", b"s\tc\nlo mid hi\ty n\n\tclass\nhi\tn\nlo\ty\n"),
    ],
    ids=lambda source: source.name,
)
def test_declared_values_keep_their_order(source):
    edited = dataset(grid(source).with_cells(HEADER, 0, [["size"]]).with_cells(2, 0, [["xl", "n"]]))
    assert list(edited.attributes[0].domain) == ["lo", "mid", "hi", "xl"]
    assert list(edited.classes) == ["y", "n"]


def test_the_weight_and_validation_rows_follow_the_edits():
    counts = Source("a.csv", b"sky,play,n\nsun,y,3\nrain,n,2\n")
    held = Source("b.csv", b"play,sky,n\nn,sun,4\n")
    edited = grid(counts, weight="n", validation_set=held).with_row(0).with_cells(3, 0, [["fog"]])
    edited = dataset(edited.with_cells(HEADER, 0, [["weather", "play", "times"]]))
    assert (edited.weight.name, edited.class_counts.tolist()) == ("times", [3, 2])
    assert contents(edited.validation)[:2] == [("weather", False, ["fog"]), ("play", False, ["n"])]


def colours(classes, before=()):
    content = "".join(f"{'ab'[row % 2]},{name}\n" for row, name in enumerate(classes.split()))
    options = ReadOptions(header=False, target="2", colour_order=before)
    found = read(Source("a.csv", content.encode()), options).dataset
    return {name: found.colour_of(at) for at, name in enumerate(found.classes)}


def test_no_and_yes_have_the_same_colours_in_every_table():
    assert colours("Yes No") == colours("No Yes") == {"No": 0, "Yes": 1}
    assert colours("maybe TRUE false") == {"false": 0, "TRUE": 1, "maybe": 2}
    assert colours("yes") == {"yes": 1}


def test_a_class_keeps_its_colour_when_others_come_and_go():
    before = ("cat", "dog", "fish")
    assert colours("fish dog", before) == {"dog": 1, "fish": 2}
    assert colours("ant fish cat dog", before) == {"cat": 0, "dog": 1, "fish": 2, "ant": 3}


def test_a_paste_grows_the_grid():
    pasted = Grid().with_paste(1, 2, 'a\t"two\nlines"\r\n5" nail\tb\r\n')
    assert pasted.names == ("Attribute 1", "Attribute 2", "Class", "Attribute 3")
    assert pasted.rows[1:] == (("", "", "a", "two\nlines"), ("", "", '5" nail', "b"))
    assert Grid().with_paste(0, 1, '"open\tb\nc\td').rows == (("", '"open', "b"), ("", "c", "d"))


def test_a_blank_grid_takes_a_pasted_header():
    pasted = Grid().with_paste(0, 0, "sky\tplay\nsun\tyes\nrain\tno\nsun\tyes\n")
    assert (pasted.names, pasted.rows[0]) == (("sky", "play"), ("sun", "yes"))


def test_a_word_is_undone_in_one_go():
    history = History(Grid())
    for text, gesture in [("s", 1), ("sun", 1), ("r", 2), ("rain", 2)]:
        history.change(history.grid.with_cells(0, 0, [[text]]), gesture)
    history.undo()
    assert history.grid.rows[0][0] == "sun"
    history.undo()
    history.undo()
    assert history.grid == Grid()
    history.redo()
    assert history.grid.rows[0][0] == "sun"


@pytest.mark.parametrize("seed", range(20))
def test_random_edits_match_plain_lists_and_come_back_from_the_file(seed):
    chance = random.Random(seed)
    texts = ["", " ", "a", "8o", "=A1", "'=x", "a,b", '"', "é", "# c", "two\nlines", "?"]
    edited, rows = Grid(), []  # each plain row ends with its tick
    for _ in range(40):
        row, column = chance.randrange(len(rows) + 1), chance.randrange(len(edited.names))
        blank = [""] * len(edited.names) + [False]
        match chance.choice(["type"] * 4 + ["add", "remove", "tick", "widen"]):
            case "type":
                rows += [blank] * (row + 1 - len(rows))
                rows[row][column] = text = chance.choice(texts)
                edited = edited.with_cells(row, column, [[text]])
            case "add":
                rows.insert(row, blank)
                edited = edited.with_row(row)
            case "remove":
                del rows[row : row + 1]
                edited = edited.without_row(row)
            case "tick" if row < len(rows):
                rows[row][-1] = True
                edited = edited.with_tick(row, True)
            case "widen":
                rows = [[*cells[:column], "", *cells[column:]] for cells in rows]
                edited = edited.with_column(column)
    reopened = written_grid(Source("t.csv", edited.content), edited.options)
    assert reopened.rows == tuple(tuple(cells[:-1]) for cells in rows)
    ticked = {at for at, cells in enumerate(rows) if cells[-1] and "".join(cells[:-1]).strip()}
    assert reopened.validation == ticked


SIZES = b"size,shop,kind,note\n1.5,a,x,p\n2.5,b,y,q\n3.5,a,x,p\n4.5,b,y,p\n"
CHOSEN = ReadOptions(target="kind", ignore=("note",), categorical=("size",))


def test_choices_outlast_a_change_of_form():
    source, names = Source("a.csv", SIZES), ["size", "shop", "kind", "note"]
    form = read(source).form
    comma = choices.carried_over(choices.with_form(CHOSEN, form, decimal=","), names, source)
    assert (comma.target, comma.ignore, comma.categorical) == ("kind", ("note",), ("size",))
    bare = choices.carried_over(choices.with_form(CHOSEN, form, header=False), names, source)
    assert (bare.target, bare.ignore, bare.categorical) == (
        "Column 3",
        ("Column 4",),
        ("Column 1",),
    )


def test_a_corrected_copy_keeps_the_choices_and_another_table_does_not():
    def inherited(content):
        return choices.for_corrected_copy(CHOSEN, Source("a", SIZES), Source("a", content))

    assert inherited(SIZES + b"5.5,a,x,q\n") == CHOSEN
    assert inherited(SIZES.replace(b"note", b"remark")).ignore == ("remark",)
    assert inherited(b"legs,kind,pet\n4,a,dog\n2,b,bird\n") == ReadOptions()
