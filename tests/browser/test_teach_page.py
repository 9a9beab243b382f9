import csv
import io
import re
import zipfile

import openpyxl
from playwright.sync_api import expect

NAME = "![x](http://127.0.0.1:9/x) zq"


def button(page, name):
    return page.get_by_role("button", name=name)


def tab(page, name):
    page.get_by_role("tab", name=name).click()


def download(page, name):
    with page.expect_download(timeout=60_000) as started:
        button(page, name).click(timeout=60_000)
    return started.value.path().read_bytes()


def upload(page, label, name, content):
    box = page.get_by_test_id("stFileUploader").filter(has_text=label)
    box.locator("input").set_input_files({"name": name, "mimeType": "", "buffer": content})
    expect(page.get_by_test_id("stText").filter(has_text=name)).to_be_visible()


def test_a_solution_follows_the_choices_and_is_never_stale(page):
    page.goto("/teach?dataset=play_tennis")
    button(page, "Make the solution").click()
    assert b"Step 30." in download(page, "Download the solution")
    page.get_by_text("LaTeX", exact=True).click()
    expect(button(page, "Download the solution")).to_have_count(0)
    page.get_by_role("combobox", name="Start at").click()
    page.get_by_role("option", name="Outlook = Rain").click()
    expect(page.get_by_text("10 steps")).to_be_visible()
    button(page, "Make the solution").click()
    latex = download(page, "Download the solution")
    assert b"\\begin{document}" in latex and b"Sunny" not in latex


def test_from_a_class_list_to_a_gradebook_that_nobody_else_sees(new_page):
    page = new_page()
    page.goto("/teach")
    tab(page, "Homework")
    upload(page, "Class list", "class.csv", f"ID,Name\n007,{NAME}\n008,=A1\n".encode())
    tab(page, "Marking")
    expect(button(page, "Mark the class")).to_be_disabled()
    tab(page, "Homework")
    expect(page.get_by_text("The first of 2 sheets")).to_be_visible()
    button(page, "Make the homework").click()
    homework = download(page, "Download the set")
    key = zipfile.ZipFile(io.BytesIO(homework)).read("keys/key.csv")
    header, first, second = csv.reader(key.decode().splitlines())
    first[3], second[0] = f"-{first[3]}", "009"

    tab(page, "Marking")
    upload(page, "Homework set", "homework.zip", homework)
    upload(page, "Hand-ins", "a.csv", "\n".join(map(",".join, [header, first, second])).encode())
    button(page, "Mark the class").click()
    assert f"007,{NAME},9,10,marked".encode() in download(page, "Gradebook")
    expect(page.get_by_role("row", name="Lost minus sign 1")).to_be_visible()
    expect(page.get_by_role("row", name=re.compile("009.*unknown"))).to_be_visible()
    assert "zq" not in str(page.context.storage_state(indexed_db=True)) + page.url

    other = new_page()
    other.goto("/teach")
    tab(other, "Homework")
    expect(other.get_by_text("The first of 30 sheets")).to_be_visible()
    tab(other, "Marking")
    expect(button(other, "Mark the class")).to_be_disabled()


def test_my_own_table_is_set_and_marked_from_a_sheet_of_the_class_lists_workbook(page):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in (["Name", "Number", "Login"], ["a b", "1001", "ab1"], ["c d", "1002", "cd2"]):
        book.active.append(row)
    for name, root in (("First try", "Wind"), ("Resit", "Outlook")):
        book.create_sheet(name).append(["Who", "Q1"])
        book[name].append(["ab1", root])
    book.save(content)

    def choose(label, option):
        page.get_by_role("combobox", name=label).click()
        page.get_by_role("option", name=option).click()

    page.goto("/teach?dataset=play_tennis")
    tab(page, "Homework")
    page.get_by_label("Title").fill("Week 3")
    upload(page, "Class list", "unit.xlsx", content.getvalue())
    button(page, "Ids and names").click()
    choose("The id that students enter", "Login")
    expect(page.get_by_text("The first of 2 sheets: ab1, a b")).to_be_visible()
    tab(page, "Homework")
    button(page, "Kind of problem").click()
    choose("Tables", "the same for everyone")
    expect(page.get_by_text("the gain of Outlook")).to_be_visible()
    tab(page, "Homework")
    button(page, "Questions").click()
    questions = page.locator(".handout li")
    for label, left in (("impurity", 9), ("score", 5), ("below the root", 2), ("an example", 1)):
        page.get_by_test_id("stCheckbox").filter(has_text=label).locator("label").click()
        expect(questions).to_have_count(left)
    tab(page, "Homework")
    button(page, "Make the homework").click()
    expect(button(page, "file to post")).to_be_disabled(timeout=60_000)
    homework = download(page, "Download the set")
    with page.expect_download(timeout=60_000) as started:
        button(page, "file to post").click(timeout=60_000)
    assert started.value.suggested_filename == "week-3.html"

    tab(page, "Marking")
    upload(page, "Homework set", "set.zip", homework)
    button(page, "Use a sheet of").click()
    choose("Sheet", "Resit")
    expect(page.get_by_role("combobox", name="Sheet")).to_have_value("Resit")
    button(page, "Mark the class").click()
    assert b"a b,1001,ab1,1,Every answer is right." in download(page, "For Moodle")
