"""The Teach page's third tab: mark a class."""

from functools import partial

import streamlit as st

from id3core.data.source import Source
from id3core.data.write import zipped
from id3core.progress import Progress, within
from id3core.render.documents.html_file import bars_panel
from id3core.teach.homework import archives, hand_ins, set_file
from id3core.teach.homework.gradebook import Gradebook, mark_class
from id3core.teach.homework.platforms import moodle_steps
from id3core.teach.homework.reports import marked_files, marks_panel, mistakes_table
from pages.shared import jobs, panels, state
from pages.teach_parts import files

HAND_INS = "Hand-ins"
WHAT_COMES = """Upload a set from the Homework tab, and what the class handed in. Use any mix of
your platform's zip of submissions, the students' files, a form's export, and answers.csv filled in.
You get a mark and a feedback page for each student, files for Moodle and Canvas to import, and a
chart of the most common mistakes. A mistake loses one mark, even if later answers depend on it. If
attributes tie, each of them is right."""
DOWNLOADS = {"gradebook.csv": "Gradebook", "moodle.csv": "For Moodle", "canvas.csv": "For Canvas"}


def tab() -> None:
    side, results = st.columns([1, 2], gap="medium")
    with side, files.errors_here():
        sets = files.upload("Homework set", "The zip you downloaded, or homework.json.")
        sources = files.upload(
            HAND_INS,
            "Zips of submissions, the students' files, and spreadsheets of codes or answers.",
            many=True,
            megabytes=archives.MOST_BYTES // 10**6,
        )
        if not sources:
            _offer_workbook()
        uploaded = tuple((source.name, source.key) for source in sources)
        sheet, id_column = _choices(sources, uploaded) if sources else (None, None)
        key = (sets[0].key, uploaded, sheet, id_column) if sets and sources else None
        work = partial(_mark, sets, sources, sheet, id_column)
        if marked := jobs.on_request("Mark the class", key, work, "Marking"):
            gradebook, made, everything = marked
            stem = gradebook.homework.file_stem
            files.download("Download the marks and feedback", everything, f"{stem}-marks.zip")
            with st.container(horizontal=True):
                for name, label in DOWNLOADS.items():
                    files.download(label, made[name], f"{stem}-{name}", primary=False)
            with st.expander("How to import the marks into Moodle"):
                for step in moodle_steps(gradebook):
                    st.markdown(panels.literal(step))
            with results:
                _show(gradebook)
        else:
            results.caption(WHAT_COMES)
        st.caption("Names and marks are not saved, and no other visitor can see them.")


def _offer_workbook() -> None:
    """The answers may be on another sheet of the class list's workbook, or the table's."""
    for source in (*files.held().get(files.CLASS_LIST, ()), state.work().source):
        if source.name.lower().endswith((".xlsx", ".xls", ".ods")):
            label = panels.literal(f"Use a sheet of {source.name}")
            st.button(label, on_click=files.held().__setitem__, args=[HAND_INS, [source]])
            return


def _choices(sources: list[Source], uploaded: tuple) -> tuple[str | None, str | None]:
    """The spreadsheets' sheet and id column. None leaves each to be found from its contents."""
    # By the first upload, so that adding a late hand-in keeps the choices.
    chosen: dict[str, str | None] = state.cached("hand-in choices", uploaded[0], dict, public=False)
    key = uploaded, chosen.get("Sheet")
    read = partial(hand_ins.sheets_and_columns, sources, chosen.get("Sheet"))
    largest = max(sources, key=lambda each: len(each.content or b""))
    job = partial(jobs.read_file, "hand-in columns", key, largest, read)
    sheets, columns = state.cached("hand-in columns", key, job, public=False)

    def choose(label: str, name: str | None) -> None:
        chosen.update({"Id column": None, label: name})

    with st.container(horizontal=True):
        for label, names in (("Sheet", sheets), ("Id column", columns)):
            if len(names) > 1:
                panels.bound(
                    st.selectbox,
                    label,
                    chosen.get(label),
                    partial(choose, label),
                    key=f"hand-in {label}",
                    options=[None, *dict.fromkeys(names)],
                    format_func=lambda name: "Automatic" if name is None else name,
                    placeholder="Automatic",
                )
    return chosen.get("Sheet"), chosen.get("Id column")


def _mark(
    sets: list[Source],
    sources: list[Source],
    sheet: str | None,
    id_column: str | None,
    progress: Progress,
) -> tuple[Gradebook, dict[str, bytes], bytes]:
    homework = set_file.from_file(sets[0].content or b"")
    gradebook = mark_class(
        homework, *sources, id_column=id_column, sheet=sheet, progress=within(progress, 0, 0.5)
    )
    made = marked_files(gradebook, within(progress, 0.5, 1))
    return gradebook, {name: made[name] for name in DOWNLOADS}, zipped(made)


def _show(gradebook: Gradebook) -> None:
    st.subheader(gradebook.summary(), anchor=False)
    for note in gradebook.notes:
        st.caption(panels.literal(note))
    if gradebook.mistakes():
        panels.show(bars_panel(mistakes_table(gradebook)), "mistakes")
    panels.show(marks_panel(gradebook), "marks")
