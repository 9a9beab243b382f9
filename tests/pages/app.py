"""The app without a browser, through Streamlit's AppTest. Any traceback fails the test.

    tab = opened("tree", dataset="iris", rules="cart")
    tab.click("Clear my splits")
    assert "9 leaves" in tab.text

No script runs, so a component is seen as the data that it is given, and `send` speaks for it.
"""

import json
import logging
import re
from contextlib import ExitStack
from html import unescape
from unittest.mock import patch

from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.runtime.scriptrunner.script_cache import ScriptCache
from streamlit.testing.v1 import AppTest
from streamlit.testing.v1.element_tree import Widget

from id3core.paths import APP

# A test reads the session from outside a run, which Streamlit would warn of each time.
logging.getLogger("streamlit.runtime.scriptrunner_utils.script_run_context").disabled = True
# A server has one of each for all its sessions. AppTest would make new ones for each run.
_COMPONENTS = BidiComponentManager()
_COMPILED_PAGES = ScriptCache()
_RUNTIME = "the tests' runtime"
_FOR_A_SERVER = (
    "pages.server.memory.start_collecting",
    "pages.server.streamlit_internals.skip_idle_sessions",
)
_TEXTS = ("markdown", "caption", "text", "code", "title", "header", "subheader")
_ALERTS = ("error", "warning", "info", "success")


class Tab:
    """One session. `app` is its AppTest, for whatever the methods here do not cover."""

    def __init__(self, page, query):
        self.app = AppTest.from_file(APP, default_timeout=120)
        self.app._bidi_component_manager = _COMPONENTS
        self.app.query_params.update({name: str(value) for name, value in query.items()})
        self.go_to(page)

    def run(self, **states):
        """Runs the page with whatever has been set. `states` has JSON by widget id."""
        widgets = self.app._tree.get_widget_states()
        for widget_id, state in states.items():
            widgets.widgets.add(id=widget_id, json_value=state)
        with ExitStack() as patches:
            for name in _FOR_A_SERVER:
                patches.enter_context(patch(name, lambda: None))
            patches.enter_context(patch("pages.server.streamlit_internals.runtime", _RUNTIME.title))
            for module in ("app_test", "local_script_runner"):
                name = f"streamlit.testing.v1.{module}.ScriptCache"
                patches.enter_context(patch(name, lambda: _COMPILED_PAGES))
            self.app._run(widgets)
        faults = ["\n".join([each.message, *each.stack_trace]) for each in self.app.exception]
        assert not faults, faults[0]
        return self

    def go_to(self, page):
        self.app.switch_page(f"pages/{page}.py")
        return self.run()

    @property
    def work(self):
        return self.app.session_state["local work"]

    def widget(self, label):
        found = [each for each in self.app._tree if isinstance(each, Widget)]
        (widget,) = [each for each in found if getattr(each, "label", None) == label]
        return widget

    def click(self, label):
        self.widget(label).click()
        return self.run()

    def set(self, label, value):
        """An option is given as its value. A file is its name, its bytes and its type."""
        self.widget(label).set_value(value)
        return self.run()

    def open(self, key, value=True):
        """For a popover, expander or set of tabs that is built only when it is open."""
        self.app.session_state[key] = value
        return self.run()

    def _component(self, key):
        (found,) = [each for each in self.app.get("bidi_component") if each.key == key]
        return found.proto

    def data(self, key):
        """What the component with this key was given."""
        return json.loads(self._component(key).json)[0]

    def send(self, key, **state):
        """As if the component's script had called setStateValue."""
        return self.run(**{self._component(key).id: json.dumps(state)})

    @property
    def alerts(self):
        return [_plain(each.value) for each in self.app._tree if each.type in _ALERTS]

    @property
    def text(self):
        """The page's words in order, with those of its HTML panels."""
        return "\n".join(filter(None, map(_words, self.app._tree)))


def opened(page, **query):
    """A new visitor follows the address /page?query."""
    return Tab(page, query)


def _plain(markdown):
    return re.sub(r"\\(.)|\*\*|\u2060", lambda found: found[1] or "", markdown)


def _words(element):
    if element.type in ("text", "code"):
        return element.value
    if element.type in _TEXTS + _ALERTS:
        return _plain(element.value)
    if element.type == "bidi_component" and element.proto.component_name == "panel":
        html = json.loads(element.proto.json)[0]
        return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())
    return _plain(getattr(element, "label", None) or "")
