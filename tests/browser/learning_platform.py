"""A learning platform for the tests: the scorm-again runtime, around a package's page."""

import json
import threading
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from xml.etree import ElementTree

from id3core.paths import SITE
from tests.programs import lacking

RUNTIME = SITE / "node_modules" / "scorm-again" / "dist" / "scorm12.min.js"
_LAUNCHER = """<!doctype html><meta name="viewport" content="width=device-width">
<script src="/runtime.js"></script>
<script>
window.API = new Scorm12API({ lmsCommitUrl: "/commit", logLevel: 5 });
API.loadFromJSON(%s);
window.refused = [];
for (const name of ["LMSInitialize", "LMSGetValue", "LMSSetValue", "LMSCommit", "LMSFinish"]) {
  const call = API[name].bind(API);
  API[name] = (...given) => {
    const result = call(...given);
    if (API.LMSGetLastError() !== "0") refused.push([name, ...given, API.LMSGetLastError()]);
    return result;
  };
}
</script>
<iframe src="/package/%s" style="position: fixed; inset: 0; width: 100%%; height: 100%%; border: 0">
</iframe>"""


class Platform:
    """One student's record of one package. It holds only what the runtime has committed."""

    def __init__(self, package):
        if not RUNTIME.exists():
            lacking("scorm-again is not installed; run `npm ci`")
        self.files = zipfile.ZipFile(BytesIO(package))
        manifest = ElementTree.fromstring(self.files.read("imsmanifest.xml"))
        self.start = manifest.find(".//{*}resource").get("href")
        self.record = {"core": {}, "suspend_data": ""}
        self.address = ""
        self.is_down = False
        self.finished = threading.Event()

    @property
    def status(self):
        return self.record["core"].get("lesson_status")

    @property
    def score(self):
        return self.record["core"]["score"]["raw"]

    def launch(self, page):
        """The package's frame."""
        self.finished.clear()
        page.goto(self.address)
        return page.frame_locator("iframe")

    def leave(self, page):
        """As a platform's Exit button does. No call may have broken the standard's rules."""
        page.evaluate("""() => new Promise((left) => {
          Object.assign(document.querySelector("iframe"), { onload: left, src: "about:blank" });
        })""")
        assert page.evaluate("API.isTerminated()")
        refused = page.evaluate("refused")
        assert not refused, refused
        assert self.finished.wait(20)

    def file_at(self, path):
        if path == "/runtime.js":
            return RUNTIME.read_bytes()
        if path.startswith("/package/"):
            return self.files.read(path.removeprefix("/package/"))
        core = self.record["core"]
        kept = {name: core[name] for name in ("lesson_status", "score") if name in core}
        # A platform resumes only an attempt that was suspended.
        saved = self.record["suspend_data"] if core.get("exit") == "suspend" else ""
        given = json.dumps({"cmi": {"core": kept, "suspend_data": saved}})
        return (_LAUNCHER % (given, self.start)).encode()


@contextmanager
def platform_with(package):
    platform = Platform(package)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            kind = "text/javascript" if self.path.endswith(".js") else "text/html"
            self.answer(200, kind, platform.file_at(self.path))

        def do_POST(self):
            committed = json.loads(self.rfile.read(int(self.headers["content-length"])))
            if platform.is_down:
                return self.answer(503, "text/plain", b"")
            platform.record = committed["cmi"]
            if "total_time" in platform.record["core"]:  # which only the last commit has
                platform.finished.set()
            return self.answer(200, "application/json", b'{"result": true, "errorCode": 0}')

        def answer(self, status, kind, body):
            self.send_response(status)
            self.send_header("content-type", kind)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            """It would print each request."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        platform.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield platform
        finally:
            server.shutdown()
