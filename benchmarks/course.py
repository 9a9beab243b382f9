"""The course on a slow phone: served compressed, at 1.6 Mb/s, with a quarter of the speed."""

import gzip
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from statistics import median

from playwright.sync_api import Browser

from benchmarks import setup
from benchmarks.report import Row
from id3core.teach.course.file import course_file

NETWORK = {
    "offline": False,
    "latency": 150,  # milliseconds
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
SLOWDOWN = 4
VISITS = 5
# Presses Next once the first screen is painted, and notes when that one and the second were.
_FIRST_PRESS = """window.times = (async () => {
  const painted = async (isThere) => {
    while (!isThere()) await new Promise(requestAnimationFrame);
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() / 1000;
  };
  const screen = () => document.querySelector(".course")?.dataset.screen;
  const shown = await painted(screen);
  const first = screen();
  document.querySelector(".course-next").click();
  return [shown, await painted(() => screen() !== first)];
})();"""


@contextmanager
def served(compressed: bytes) -> Iterator[str]:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("content-type", "text/html")
            self.send_header("content-encoding", "gzip")
            self.end_headers()
            self.wfile.write(compressed)

        def log_message(self, *_: object) -> None:
            """It would print each request."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def first_visit(browser: Browser, address: str) -> list[float]:
    """Seconds until the first screen, the second, and the end of the file."""
    with browser.new_context(viewport={"width": 390, "height": 700}, is_mobile=True) as phone:
        page = phone.new_page()
        page.add_init_script(_FIRST_PRESS)
        tools = phone.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", NETWORK)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.goto(address)
        loaded = page.evaluate("performance.getEntriesByType('navigation')[0].domInteractive")
        return [*page.evaluate("times"), loaded / 1000]


def rows() -> Iterator[Row]:
    page = course_file()
    compressed = gzip.compress(page, 6)
    with served(compressed) as address, setup.chromium() as browser:
        visits = [first_visit(browser, address) for _ in range(VISITS)]
    first, second, whole = map(median, zip(*visits, strict=True))
    yield Row("The course on a slow phone: its first screen", first)
    yield Row("The same, until a press of Next has been answered", second, goal="under 2 s")
    sizes = f"{len(page) / 10**6:.2f} MB, or {len(compressed) / 10**6:.2f} MB compressed"
    yield Row(f"The whole file of {sizes}", whole, goal="under 2 MB")
