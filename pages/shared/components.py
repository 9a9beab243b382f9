"""The browser's half of the app. Its scripts only display; they compute no ID3.

A component's code travels with every update, so all of it goes once in `assets`, and the others
are one line that calls it.
"""

import re
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import streamlit as st

from id3core.render.html import PANEL_CSS, WEB
from id3core.render.scripts import joined, scripts_in
from pages.server import streamlit_internals

_PAGES = Path(__file__).parent.parent
# A component is a script's function with this one parameter.
_COMPONENT = re.compile(r"^(?:async )?function (\w+)\(component\)", re.MULTILINE)
_CALLER = """export default async (component) => {
  while (!window.id3lab) await new Promise(requestAnimationFrame);
  return window.id3lab.%s({ ...component, data: component.data[0] });
}"""

# A tab that stays open while the server is updated would go on with scripts that it cannot talk to.
_INSTALLER = """
export default () => {
  window.id3lab ??= { %(names)s, edition: "%(edition)s" };
  if (window.id3lab.edition !== "%(edition)s") location.reload();
};"""


@cache
def _component(name: str, runtime: object) -> Callable[..., Any]:
    """Registered once with each runtime: a server has one, but tests make many."""
    if name != "assets":
        return st.components.v2.component(name, js=_CALLER % name, isolate_styles=False)
    js = joined(scripts_in(WEB, _PAGES))
    names = ", ".join(_COMPONENT.findall(js))
    js += _INSTALLER % {"names": names, "edition": sha256(js.encode()).hexdigest()[:16]}
    sheets = sorted([*WEB.glob("*.css"), *_PAGES.rglob("*.css")], key=lambda file: file.name)
    css = "\n".join(file.read_text(encoding="utf-8") for file in sheets)
    return st.components.v2.component(name, js=js, css=PANEL_CSS + css, isolate_styles=False)


def mount(name: str, data: object = None, **arguments: Any) -> Any:
    # Streamlit tests each value of a dictionary for being a data frame, slowly. A list it trusts.
    return _component(name, streamlit_internals.runtime())(data=[data], **arguments)


def assets() -> None:
    mount("assets", key="assets")


@cache
def _of_one_page(name: str, js: str, css: str, runtime: object) -> Callable[..., Any]:
    return st.components.v2.component(name, js=js, css=css, isolate_styles=False)


def page_assets(name: str, js: str, css: str) -> None:
    """Code that is too large to send to every page for the sake of one."""
    _of_one_page(name, js, css, streamlit_internals.runtime())(key=name)
