"""Short lessons: an idea, something to play with, and a question or two."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from id3core.data.source import Source
from id3core.render.documents.html_file import to_html
from id3core.render.html import definitions_panel, formulas_panel, with_definitions
from id3core.teach.lessons import exhibits, views
from id3core.teach.lessons.course import lessons, parts
from id3core.teach.lessons.formula_sheet import formula_sheet
from id3core.teach.lessons.quiz import ANSWER, LESSON, Lesson, LessonQuestion, answers_in
from id3core.teach.marking.feedback import arithmetic_html
from pages.lessons_parts import benches, code_bench
from pages.shared import components, frame, panels, state

MOST_BY_HAND = 24  # rows
REFERENCE = {"formulas": "Formula sheet", "glossary": "Glossary"}


def opener(label: str, key: str, name: str, stressed: bool) -> None:
    st.button(
        label,
        key,
        on_click=state.work().put,
        args=(LESSON, name),
        type="primary" if stressed else "secondary",
    )


def main() -> None:
    names = [*lessons(), *REFERENCE]
    name = next((name for name in names if name == state.work().get(LESSON)), names[0])
    contents(name)
    if name == "formulas":
        sheet = formula_sheet()
        introduce(name, sheet.title, sheet.subtitle)
        st.download_button("Download to print", to_html([sheet]), "id3-formulas.html", "text/html")
        panels.show(views.sheet_panel(sheet), "sheet")
        return
    if name == "glossary":
        introduce(name, "Glossary", "Each meaning uses only the words before it.")
        panels.show(definitions_panel(), "glossary")
        return

    lesson = lessons()[name]
    introduce(name, lesson.heading, lesson.idea, lesson.task)
    if name == "source":  # the code needs the whole width
        code_bench.show()
        quiz = st.container(horizontal=True, vertical_alignment="center", key="code quiz")
    else:
        bench, quiz = st.columns([2, 1], gap="medium")
        with bench, st.container(key=f"bench {name}", gap="xsmall"):
            benches.BENCHES[name]()
    with quiz:
        for question in lesson.questions:
            with st.container(border=True, gap="xsmall", key=f"question {question.name}"):
                ask(question)
        onward(lesson, names[names.index(name) + 1])


def contents(current: str) -> None:
    answers = answers_in(state.work())
    titles = REFERENCE | {
        name: f"{'✓' if each.solved(answers) else number} {each.title}"
        for number, (name, each) in enumerate(lessons().items(), 1)
    }
    with st.container(key="lessons", gap="xxsmall"):
        for index, (part, its_lessons) in enumerate(parts().items()):
            with st.container(horizontal=True, vertical_alignment="center", gap="xxsmall"):
                st.caption(part, width=50)
                for name in [*its_lessons, *([] if index else REFERENCE)]:
                    opener(titles[name], f"open {name}", name, stressed=name == current)


def introduce(name: str, heading: str, idea: str, task: str = "") -> None:
    html = Markup('<h3 tabindex="-1">{}</h3><p>{} <b>{}</b></p>')
    data = {"name": name, "html": str(html.format(heading, with_definitions(idea), task))}
    components.mount("lesson", key="lesson", data=data)


def ask(question: LessonQuestion) -> None:
    given = question.given(answers_in(state.work()))
    panels.show(with_definitions(question.prompt), f"prompt {question.name}")
    field = partial(
        panels.bound,
        label=question.prompt,
        change=lambda answer: state.work().put(ANSWER, answer, question.name),
        key=f"lesson answer {question.name}",
        label_visibility="collapsed",
    )
    shown = state.local("answers shown", set[str])
    mark = question.mark(given) if given.strip() else None
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if question.choices:
            options = question.choices
            field(st.radio, current=given or None, options=options, index=None, horizontal=True)
        else:
            field(st.text_input, current=given, placeholder="Answer", width=130, autocomplete="off")
            st.button("Check", f"check {question.name}")  # leaving the box is what sends its text
        if not (mark and mark.credit) and question.name not in shown:
            key = f"show {question.name}"
            st.button(
                "Show the answer", key, on_click=shown.add, args=[question.name], type="tertiary"
            )

    if mark and mark.credit:
        st.success(panels.literal(f"{mark.words} {question.moral}"))
    elif mark:
        panels.warning(mark.words)
        if question.quantity and mark.calculations:
            panels.show(arithmetic_html(mark, question.quantity), f"contrast {question.name}")
    if question.name in shown and not (mark and mark.credit):
        st.info(panels.literal(f"The answer: {question.answer}. {question.moral}"))
        if question.formulas:
            panels.show(formulas_panel(question.formulas), f"working {question.name}")


def onward(lesson: Lesson, following: str) -> None:
    title = REFERENCE.get(following) or lessons()[following].title
    solved = lesson.solved(answers_in(state.work()))
    with st.container(horizontal=True, gap="xsmall"):
        opener(f"Next: {title}", "next lesson", following, stressed=solved)
        if not lesson.dataset:
            return
        if st.button("See its tree step by step"):
            state.use(Source(lesson.dataset))
            state.work().step = 1
            st.switch_page("pages/step.py")
        is_small = len(exhibits.table(lesson.dataset)) <= MOST_BY_HAND
        if is_small and st.button("Build its tree in Practice"):
            state.use(Source(lesson.dataset))
            st.switch_page("pages/practice.py")


frame.page(main)
