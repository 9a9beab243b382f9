"""The Teach page's second tab: a different problem for each student."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import asdict
from functools import partial
from typing import Any

import streamlit as st

from id3core.data.names import folded
from id3core.data.write import zipped
from id3core.learn.options import OPTIONS
from id3core.progress import Progress, within
from id3core.teach.homework.assignment import (
    LONGEST_TITLE,
    TITLE,
    Homework,
    fresh_seed,
    make_homework,
)
from id3core.teach.homework.class_list import MOST_STUDENTS, numbered
from id3core.teach.homework.generator import LIMITS, Recipe
from id3core.teach.homework.handouts import homework_files, package_name, posted_name, preview
from id3core.teach.homework.own_table import OwnTable
from id3core.teach.homework.problems import sheet_settings
from id3core.teach.homework.themes import THEMES, TOPICS, USUAL_TOPICS
from id3core.words import counted, listed
from pages.shared import jobs, panels, state
from pages.teach_parts import class_list_box, files

DEFAULTS = {
    **{"count": 30, "title": TITLE, "tables": "made up", "drawn": 12},
    **{f"ask {topic}": topic in USUAL_TOPICS for topic in TOPICS},
    **asdict(Recipe()),
}
TABLES = {
    "made up": "Generated for each student",
    "whole": "My table, the same for everyone",
    "drawn": "A sample of my table for each student",
}
PLANTED = {"tie": "A tie", "empty_branch": "An empty branch", "numeric": "A numeric attribute"}
CONTENTS = """First download the set, and do not share it. You need it for marking, and it has the
answer keys and the sheets to print. Then give one of the other files to the whole class."""

AS_SCORM = """A package for Moodle or Canvas, which also keeps a student's answers between devices.
It reports no score, so students still hand in their file or code."""


def tab() -> None:
    choices: dict[str, Any] = state.local("homework", lambda: DEFAULTS | {"seed": fresh_seed()})
    side, example = st.columns([1, 2], gap="medium")
    with side, files.errors_here():
        numbers = st.container(horizontal=True)
        kinds, listing = st.container(horizontal=True), st.container()
        with numbers:
            retitle = partial(_retitle, choices)
            options: dict[str, Any] = {"key": "homework title", "max_chars": LONGEST_TITLE}
            panels.bound(st.text_input, "Title", choices["title"], retitle, **options)
        with kinds:
            panels.popover("Kind of problem", "homework", partial(_options, choices))
            panels.popover("Questions", "homework questions", partial(_questions, choices))
        with listing:
            class_list = class_list_box.class_list()
        if not class_list:
            with numbers:
                span = _span(1, MOST_STUDENTS)
                _field(choices, st.number_input, "Students", "count", width=130, **span)
        students = class_list.students if class_list else numbered(choices["count"])
        identities = class_list.identities if class_list else []
        recipe, recipe_key = _recipe(choices)
        st.caption(panels.literal(f"{_described(recipe)} Seed {choices['seed']}."))
        topics = tuple(topic for topic in TOPICS if choices[f"ask {topic}"])
        make = partial(make_homework, recipe=recipe, seed=choices["seed"], topics=topics)
        key = recipe_key, choices["seed"], topics
        sample = state.cached("sheet", (students[0], key), partial(make, students[:1]), False)
        with example:
            first = sample.assignments[0]
            st.caption(
                panels.literal(f"The first of {counted(len(students), 'sheet')}: {first.student}")
            )
            panels.show(preview(first), "sheet")

        make = partial(make, students, title=choices["title"], identities=identities)
        whole_key = key, choices["title"], tuple(students), repr(identities)
        work = partial(_made, make)
        if made := jobs.on_request("Make the homework", whole_key, work, "Making the homework"):
            stem, posted, package, everything = made
            _seeds_used()[folded(choices["title"])] = choices["seed"]
            # A file that is posted without its set could never be marked.
            saved: list[bool] = state.cached("homework saved", whole_key, list, public=False)
            note = partial(saved.append, True)
            files.download("Download the set", everything, f"{stem}-set.zip", on_click=note)
            files.download("Download the file to post", posted, f"{stem}.html", disabled=not saved)
            files.download(
                "The same as SCORM",
                package,
                f"{stem}-scorm.zip",
                primary=False,
                disabled=not saved,
                help=AS_SCORM,
            )
            st.caption(CONTENTS)


def _seeds_used() -> dict[str, int]:
    """Of the sets made in this visit, by title."""
    return state.local("homework seeds", dict[str, int])


def _retitle(choices: dict[str, Any], title: str) -> None:
    """Next week's set must have new problems, and a set that is made again must not."""
    used = _seeds_used()
    if folded(title) in used:
        choices["seed"] = used[folded(title)]
    elif choices["seed"] in used.values():
        choices["seed"] = fresh_seed()
    choices["title"] = title


def _recipe(choices: dict[str, Any]) -> tuple[Recipe | OwnTable, Hashable]:
    """Where the tables come from, and a key that changes whenever that does."""
    if choices["tables"] == "made up":
        recipe = Recipe(**{name: choices[name] for name in asdict(Recipe())})
        return recipe, recipe
    settings = sheet_settings(choices["rules"], choices["criterion"])
    rows = choices["drawn"] if choices["tables"] == "drawn" else None
    return OwnTable(state.dataset(), settings, rows), (state.reading_key(), settings, rows)


def _made(make: Callable[..., Homework], progress: Progress) -> tuple[str, bytes, bytes, bytes]:
    homework = make(progress=within(progress, 0, 0.5))
    made = homework_files(homework, within(progress, 0.5, 1))
    return (
        homework.file_stem,
        made[posted_name(homework)],
        made[package_name(homework)],
        zipped(made),
    )


def _field(
    choices: dict[str, Any], widget: Callable[..., Any], label: str, name: str, **options: Any
) -> None:
    change = partial(choices.__setitem__, name)
    panels.bound(widget, label, choices[name], change, key=f"homework {name}", **options)


def _span(low: int, high: int) -> dict[str, int]:
    return {"min_value": low, "max_value": high, "step": 1}


def _options(choices: dict[str, Any]) -> None:
    def choice(label: str, name: str, titles: Mapping[Any, str], **options: Any) -> None:
        # Streamlit shows the placeholder for an option that is None.
        options |= {"titles": titles, "placeholder": titles.get(None)}
        _field(choices, st.selectbox, label, name, **options)

    choice("Tables", "tables", TABLES, help="Your table is the one that the Data page shows.")
    made_up = choices["tables"] == "made up"
    left, right = st.container(width=440).columns(2)
    with left:
        if made_up:
            for name, limits in LIMITS.items():
                span = _span(*limits)
                label, empty = name.capitalize(), "12 to 14" if name == "rows" else None
                _field(choices, st.number_input, label, name, placeholder=empty, **span)
        elif choices["tables"] == "drawn":
            _field(choices, st.number_input, "Rows", "drawn", **_span(*LIMITS["rows"]))
        _field(choices, st.number_input, "Seed", "seed", **_span(0, 10**9))
    with right:
        rules, criterion = OPTIONS["rules"], OPTIONS["criterion"]
        choice(rules.label, "rules", rules.choices or {})
        choice(
            criterion.label, "criterion", {None: "As in the rule set", **(criterion.choices or {})}
        )
        if made_up:
            themes = {name: each.title for name, each in THEMES.items()}
            choice("Theme", "theme", {None: "Mixed", **themes})
            with st.container(gap=None):
                for name, label in PLANTED.items():
                    _field(choices, st.checkbox, label, name)


def _questions(choices: dict[str, Any]) -> None:
    for topic, label in TOPICS.items():
        _field(choices, st.checkbox, label, f"ask {topic}")


def _described(recipe: Recipe | OwnTable) -> str:
    settings = recipe.settings
    rules = f"{settings.measure.title}, {settings.rule_set.title} rules."
    if isinstance(recipe, OwnTable):
        share = f"{recipe.rows} rows each from" if recipe.rows else "Everyone gets all of"
        return f"{share} {recipe.dataset.name}. {rules}"
    planted = [label.lower() for name, label in PLANTED.items() if getattr(recipe, name)]
    cases = f" with {listed(planted)}" if planted else ""
    return (
        f"{recipe.rows or '12 to 14'} rows and {recipe.attributes} attributes, for a tree of "
        f"depth {recipe.depth}{cases}. {rules}"
    )
