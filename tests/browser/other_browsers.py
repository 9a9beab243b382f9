"""Drive Debian's own Firefox and WebKitGTK, which Playwright cannot.

Firefox speaks WebDriver BiDi over a socket, and WebKit's driver classic WebDriver over HTTP.
They describe key presses and clicks alike, so only `open`, `_evaluate` and `_perform` differ.
"""

import json
import os
import subprocess
import time
from contextlib import contextmanager
from itertools import count
from urllib.request import ProxyHandler, Request, build_opener

from websockets.sync.client import connect

from tests.browser import server
from tests.programs import program

ENTER, TAB, END, RIGHT, LEFT = "\ue007", "\ue004", "\ue010", "\ue014", "\ue012"
_NOTE_ERRORS = """window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));"""


class Driven:
    def watch(self, address):
        self.open(address)
        self.value(f"(() => {{ {_NOTE_ERRORS} }})()")

    def visit(self, address):
        self.watch(address)
        self.until("location.search.includes('rules=')")  # written once the stored work is back

    def value(self, expression):
        return json.loads(self._evaluate(f"JSON.stringify(({expression}) ?? null)"))

    def until(self, expression):
        for _ in range(300):
            if found := self.value(expression):
                return found
            time.sleep(0.1)
        raise AssertionError(f"never true: {expression}\n{self.value('document.body.innerText')}")

    @staticmethod
    def _find(selector, text):
        every = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return f"{every}.find((e) => e.offsetWidth && e.textContent.includes({json.dumps(text)}))"

    def shows(self, selector, text=""):
        self.until(f"Boolean({self._find(selector, text)})")

    def click(self, selector, text=""):
        x, y = self.until(
            f"""((element) => {{
              element?.scrollIntoView({{ block: "nearest" }});
              const box = element?.getBoundingClientRect();
              return box && [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
            }})({self._find(selector, text)})"""
        )
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        moves = [{"type": "pointerMove", "x": x, "y": y}, *press]
        self._perform([{"type": "pointer", "id": "mouse", "actions": moves}])

    def type(self, text, pause=0):
        actions = []
        for key in text:
            actions += [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
            actions.append({"type": "pause", "duration": pause})
        self._perform([{"type": "key", "id": "keyboard", "actions": actions}])

    def hold(self, key, repeats):
        """WebKit's driver never repeats a key that is down, so press it at a keyboard's rate."""
        self.type(key * repeats, pause=30)


class Firefox(Driven):
    def __init__(self, socket):
        self.socket, self.ids = socket, count(1)
        self.send("session.new", capabilities={})

    @contextmanager
    def visitor(self):
        """A tab in a container of its own, which shares no storage with any other."""
        container = self.send("browser.createUserContext")
        self.tab = self.send("browsingContext.create", type="tab", **container)["context"]
        viewport = {"width": 1280, "height": 720}
        self.send("browsingContext.setViewport", context=self.tab, viewport=viewport)
        try:
            yield self
        finally:
            self.send("browser.removeUserContext", **container)

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        reply = json.loads(self.socket.recv(timeout=120))
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, address):
        self.send("browsingContext.navigate", context=self.tab, url=address, wait="complete")

    def _evaluate(self, expression):
        target = {"context": self.tab}
        reply = self.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=False
        )
        assert reply["type"] == "success", reply
        return reply["result"]["value"]

    def _perform(self, actions):
        self.send("input.performActions", context=self.tab, actions=actions)


class WebKit(Driven):
    def __init__(self, port):
        self.root = f"http://127.0.0.1:{port}/session"
        self.root += "/" + self.send("", capabilities={})["sessionId"]
        self.send("/window/rect", width=1280, height=760)

    def send(self, path, method="POST", **body):
        request = Request(self.root + path, json.dumps(body).encode(), method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=120) as reply:
            return json.load(reply)["value"]

    def open(self, address):
        self.send("/url", url=address)

    def _evaluate(self, expression):
        return self.send("/execute/sync", script=f"return {expression}", args=[])

    def _perform(self, actions):
        self.send("/actions", actions=actions)


def _at_home(folder):
    """An environment in which a browser leaves the user's own files alone."""
    places = ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")
    return os.environ | dict.fromkeys(places, str(folder))


@contextmanager
def firefox(folder):
    port = server.free_port()
    command = [program("firefox-esr"), "--headless", "--no-remote", "--profile", str(folder)]
    command += ["--remote-debugging-port", str(port), "about:blank"]
    # With no names to look up and no proxy, it cannot fetch its own settings and updates.
    preferences = {"network.dns.disabled": True, "network.proxy.type": 0}
    preferences["ui.primaryPointerCapabilities"] = 6  # a mouse, which a headless Firefox lacks
    preferences["dom.ipc.processPrelaunch.enabled"] = False  # spare processes that no test uses
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in preferences.items())
    (folder / "user.js").write_text("".join(lines))
    with (
        server.listening(command, port, env=_at_home(folder), stderr=subprocess.DEVNULL),
        connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as socket,
    ):
        yield Firefox(socket)


@contextmanager
def webkit(folder):
    driver, port = program("WebKitWebDriver", "webkit2gtk-driver"), server.free_port()
    command = [program("Xvfb", "xvfb"), "-displayfd", "1", "-screen", "0", "1280x800x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        try:
            env = _at_home(folder) | {"DISPLAY": f":{int(screen.stdout.readline())}"}
            env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # with no GPU, OpenGL is emulated
            with server.listening(
                [driver, f"--port={port}"], port, env=env, stderr=subprocess.DEVNULL
            ):
                browser = WebKit(port)
                try:
                    yield browser
                finally:
                    browser.send("", method="DELETE")
        finally:
            screen.terminate()
