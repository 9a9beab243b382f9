"""The choices that turn a file's bytes into cells: sheet, encoding, separator and so on."""

from typing import Any

import streamlit as st

from id3core.data.read import choices
from id3core.data.read.cells import Form
from id3core.data.source import SEPARATORS, ReadOptions, Source
from pages.data_parts import arrivals
from pages.shared import panels

ENCODINGS = {
    "utf-8": "Unicode",
    "utf-16": "Unicode",
    "cp1252": "Western European",
    "mac-roman": "Western European, old Mac",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
}


def show(source: Source, options: ReadOptions, form: Form, key: str) -> None:
    def choice(label: str, name: str, titles: dict[Any, str]) -> None:
        chosen, found = getattr(options, name), getattr(form, name, None)
        known = found is not None and chosen is None
        auto = f"{titles.get(found, str(found)).partition(',')[0]} (auto)" if known else "Automatic"
        titles = {"auto": auto, **titles}
        shown = "auto" if chosen is None else chosen
        titles.setdefault(shown, str(chosen))

        def choose(value: Any) -> None:
            changed = choices.with_form(options, form, **{name: None if value == "auto" else value})
            # Another sheet's columns are not these under other names.
            arrivals.attempt(
                source, arrivals.carried_over(changed, source, by_place=name != "sheet")
            )

        # Streamlit keeps showing an option's old title unless the key changes with it.
        its_key = f"{key} {name} {auto}"
        panels.bound(st.selectbox, label, shown, choose, key=its_key, titles=titles, width=210)

    with st.container(horizontal=True, gap="xsmall"):
        if form.sheets:
            choice("Sheet", "sheet", {name: name for name in form.sheets})
        if form.encoding or form.format == "text":
            choice("Encoding", "encoding", {e: f"{e}, {use}" for e, use in ENCODINGS.items()})
        if form.format == "text":
            separators = {name: name.capitalize().replace("-", " ") for name in SEPARATORS}
            choice("Separator", "separator", separators)
        if form.format in ("text", "workbook"):
            choice("First row", "header", {True: "Header", False: "Data"})
            choice("Decimal mark", "decimal", {".": "Point: 1.5", ",": "Comma: 1,5"})
