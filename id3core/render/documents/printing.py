"""An HTML file as a PDF, printed by a browser that is installed, and that PDF's pages as PNG."""

import io
import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from id3core.errors import UserError

MOST_SECONDS = 600
_BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe",
)
_SWITCHES = (
    "--headless",
    "--no-first-run",
    "--no-pdf-header-footer",
    "--window-size=1280,900",
    # A browser would otherwise call its maker as it starts.
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND",
)
_ADVICE = "Or write the slides as HTML, with --format print, and print that file from any browser."


def installed_browser() -> str:
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else _BROWSERS
    for name in names:
        if found := shutil.which(os.path.expandvars(name)):
            return found
    raise UserError(
        "Slides as PDF or PNG need Chrome, Edge or Chromium, and none was found. Install one, or "
        f"set the variable CHROMIUM to its program. {_ADVICE}"
    )


def printed(html: bytes) -> bytes:
    browser = installed_browser()
    # Chromium will not start as root with its sandbox on. The file is our own, and loads nothing.
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        page, pdf = Path(folder, "page.html"), Path(folder, "page.pdf")
        page.write_bytes(html)
        files = [f"--user-data-dir={folder}", f"--print-to-pdf={pdf}", page.as_uri()]
        command = [browser, *_SWITCHES, *as_root, *files]
        try:
            subprocess.run(command, capture_output=True, timeout=MOST_SECONDS, check=True)
            return pdf.read_bytes()
        except (subprocess.SubprocessError, OSError):
            raise UserError(
                f"{browser} did not print the slides. Set the variable CHROMIUM to another "
                f"program. {_ADVICE}"
            ) from None


def pictures(pdf: bytes, width: int) -> Iterator[bytes]:
    """Each page as a PNG that is this many pixels wide."""
    from pypdfium2 import PdfDocument

    for page in PdfDocument(pdf):
        png = io.BytesIO()
        page.render(scale=width / page.get_width()).to_pil().save(png, "png")
        yield png.getvalue()
