"""The Data page: uploading, pasting, choosing, and pointing at words and cells."""

import io

import openpyxl
import pytest

from id3core.data.read.reader import read
from id3core.data.source import Source
from id3core.teach.work import links, saved
from id3core.teach.work.model import Work
from tests.data.read.test_blocks import SOIL, used
from tests.data.read.test_guesses import FILES
from tests.data.read.test_word_gaps import JOBS
from tests.pages.app import opened
from tests.pages.messages import send

PETS = b"legs,sound,pet\n4,bark,dog\n4,purr,cat\n2,tweet,bird\n"
STRAYS = b"sky,play\nSunny,no\nSunny,no\nsunny,yes\nRain,yes\nRain,yes\n"
UPLOAD = "Upload a table: CSV or other text, Excel, ODS, JSON, ARFF, Orange, C4.5 or MATLAB"
PASTE = "A table from a spreadsheet, a PDF or Markdown"
EDITOR = "Correct it in the editor"


def upload(tab, name, content=None):
    return tab.set(UPLOAD, [(name, content or (FILES / name).read_bytes(), "text/plain")])


def uploaded(name, content=None):
    return upload(opened("data"), name, content)


def pasted(text):
    tab = opened("data")
    tab.widget(PASTE).set_value(text)
    return tab.click("Use this table")


def gap(line, number, join=True):
    return {"do": "click", "line": line, "gap": number, "join": join, "reach": "words"}


def in_use(work):
    return read(work.source, work.options)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row.split(","))
    book.save(file := io.BytesIO())
    return file.getvalue()


def kept(work):
    """The same work after it is saved and opened, and the same view after a link is followed."""
    reopened, linked = Work(), Work()
    saved.open_work(reopened, saved.from_file(saved.to_file(work)))
    link = saved.to_link(links.share(work, in_use(work), "data"))
    links.follow(linked, saved.from_link(link))
    return reopened, linked


def test_a_bundled_table_has_nothing_to_point_at():
    tab = opened("data")
    assert "Day only names the rows, so it is left out." in tab.text
    assert "Select the cells" not in tab.text
    tab.set("Attributes: click one to use it or to leave it out", ["Day", "Outlook"])
    assert "14 rows, 2 attributes." in tab.text
    assert tab.click("Step through ID3").data("stage")


def test_any_column_becomes_the_class_in_one_click():
    tab = uploaded("class_first.csv")
    assert tab.widget("Class to predict").options == ["Risk", "Soil", "Light", "Water"]
    tab.set("Class to predict", "Risk")
    assert "The class is Risk." in tab.text
    assert "high 6 50% low 6 50%" in tab.text


def test_a_question_is_answered_in_place():
    rows = "".join(f"{'ab'[n % 2]},n{n}\n" for n in range(12))
    tab = uploaded("ids.csv", f"kind,id\n{rows}".encode())
    assert "id is different in every row." in tab.text
    assert "12 rows, 1 attribute." in tab.set("The class is", "kind").text


def test_paste_and_choose_that_there_is_no_header():
    tab = pasted(PETS.decode().replace(",", "\t"))
    assert "3 rows, 2 attributes." in tab.text
    assert "4 rows, 2 attributes." in tab.set("First row", False).text


def test_choices_outlast_another_form_and_a_corrected_copy():
    sizes = b"size,shop,kind,note\n1.5,a,x,p\n2.5,b,y,q\n3.5,a,x,p\n4.5,b,y,p\n"
    tab = uploaded("sizes.csv", sizes).set("Class to predict", "kind")
    tab.set("Attributes: click one to use it or to leave it out", ["size", "shop"])
    upload(tab.set("Decimal mark", "."), "sizes.csv", sizes + b"5.5,a,x,q\n")
    assert "5 rows, 2 attributes." in tab.text
    assert "The class is kind." in tab.text
    tab.set("First row", False).click("Categories")  # the name “size” is now among the numbers
    assert "The class is Column 3." in tab.text
    assert tab.data("grid")["columns"][3]["role"] == "left out"


def test_a_column_is_the_weight():
    tab = uploaded("people.csv", b"job,people,rich\na,30,yes\nb,10,no\na,20,no\nb,40,no\n")
    tab.set("Weight: a column that counts how often each row occurs", "people")
    assert tab.data("grid")["columns"][1]["role"] == "weight"
    assert "yes 30 30%" in tab.text


def test_a_names_file_goes_with_its_data_file():
    files = {"pods.data": b"a,yes\nb,no\na,yes\n", "pods.names": b"yes, no.\nskin: b, a.\n"}
    tab = opened("data").set(UPLOAD, [(*file, "text/plain") for file in files.items()])
    assert [column["name"] for column in tab.data("grid")["columns"]] == ["skin", "class"]


def test_a_guess_is_shown_with_the_tree_until_it_is_reversed_or_accepted():
    tab = uploaded("strays.csv", STRAYS)
    assert "“sunny” as “Sunny”" in tab.go_to("step").text
    assert "2 leaves" in tab.go_to("tree").text
    assert "3 leaves" in tab.click("Keep them apart").text
    tab = uploaded("strays.csv", STRAYS).go_to("tree").click("OK")
    assert "“sunny”" not in tab.text + tab.go_to("step").text


def test_words_are_joined_by_clicking_and_the_joins_are_kept():
    tab = pasted((FILES / "paste_two_joins.txt").read_text())
    assert "Which words belong together?" in tab.text
    assert tab.widget("Done").disabled
    send(tab, "pointing", gap(2, 2), gap(3, 1))
    tab.click("Undo")
    half_done = Work()
    saved.open_work(half_done, saved.from_file(saved.to_file(tab.work)))
    assert half_done.options.join == ("Part time",)
    send(tab, "pointing", gap(3, 2), gap(4, 4))
    assert tab.alerts == ["The table has 8 rows and 5 columns: Age, Job, House, Credit and Loan."]
    assert "8 rows, 4 attributes." in tab.click("Done").text
    for work in (tab.work, *kept(tab.work)):
        assert [row[1] for row in used(in_use(work))[1:]] == JOBS


def test_cancel_takes_back_a_paste_that_was_never_read():
    tab = pasted((FILES / "paste_long_header.txt").read_text())
    send(tab, "pointing", gap(1, 3)).click("Cancel")
    assert (tab.work.table, tab.work.names) == ("play_tennis", {})


def test_a_guess_on_the_tree_page_leads_to_the_words():
    tab = uploaded("paste_two_word_header.txt").go_to("tree").click("Join or separate words")
    assert 'aria-label="Join Marital and Status"' in tab.data("pointing")["html"]


def test_cells_are_selected_and_the_range_is_kept():
    tab = uploaded("working_beside_and_below.xlsx")
    assert "only cells A1:E13 are read" in tab.text
    assert tab.click("Select the cells").data("pointing")["html"].count('class="chosen"') == 65
    send(tab, "pointing", {"do": "select", "range": "E9:B1"})
    assert tab.widget("Or type the range of cells").value == "B1:E9"
    assert "is not a range of cells" in tab.set("Or type the range of cells", "B1").text
    for work in (tab.click("Done").work, *kept(tab.work)):
        assert used(in_use(work)) == SOIL[:9]


def test_a_file_that_cannot_be_read_waits_and_is_corrected_in_the_editor():
    tab = uploaded("doubled_comma.csv")
    assert "Line 7 has 6 cells, but most rows have 5" in tab.text
    assert tab.work.table == "play_tennis"
    grid = tab.click(EDITOR).data("grid")
    assert grid["message"].startswith("Row 6 has too many cells.")
    assert [column["role"] for column in grid["columns"][4:]] == ["class", "left out"]
    assert "Line 7" not in tab.text


@pytest.mark.parametrize(
    ("name", "clicks"), [("paste_two_joins.txt", []), ("doubled_comma.csv", [EDITOR])]
)
def test_a_table_that_needs_mending_does_not_keep_a_cost_in_other_units(name, clicks):
    tab = upload(opened("data", dataset="hours_played", prune="cost_complexity", alpha=100), name)
    for label in clicks:
        tab.click(label)
    assert tab.work.table != "hours_played"
    assert tab.work.settings.alpha == 0.5
    assert any("“Cost of a leaf” went back to the default" in each for each in tab.alerts)


@pytest.mark.parametrize(
    "content", [b"%PDF-1.4\n1, 2\n3, 4\n", b"@relation r\n@atribute a\n@data\n"]
)
def test_a_file_with_no_table_to_correct_has_only_its_message(content):
    tab = uploaded("file", content)
    assert tab.alerts
    assert not {EDITOR, "Select the cells", "Read it another way"} & set(tab.text.splitlines())


def test_saved_work_given_to_upload_is_opened():
    work = Work()
    work.use(Source("pets.csv", PETS))
    tab = uploaded("my-work.id3lab", saved.to_file(work))
    assert (list(tab.work.names.values()), tab.alerts) == (["pets.csv"], [])
    assert "3 rows, 2 attributes." in tab.text


def test_clear_everything_empties_the_paste_box():
    tab = pasted(PETS.decode())
    assert tab.widget(PASTE).value == PETS.decode()
    for label in ("Rename, remove or clear", "Clear everything", "Delete everything"):
        tab.open("save popover").widget(label).click()
        tab.open("save popover")
    assert (tab.work.names, tab.widget(PASTE).value) == ({}, "")
