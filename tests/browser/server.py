"""Start the real app on a free loopback port, and find a Chromium to drive it."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

from id3core.paths import SITE

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def chromium_path():
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def headless_shell_path():
    """Chromium with no window around its pages, which opens one for less."""
    return None if os.environ.get("CHROMIUM") else shutil.which("chromium-headless-shell")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def listening(command, port, **options):
    """Run a command until the block ends, which starts once its port answers."""
    process = subprocess.Popen(command, **{"cwd": SITE, "stdout": subprocess.DEVNULL} | options)
    try:
        for _ in range(3000):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            assert process.poll() is None, f"{command} stopped"
            time.sleep(0.02)
        yield process
    finally:
        process.terminate()
        try:
            process.wait(10)
        except subprocess.TimeoutExpired:
            process.kill()


def app(port, *switches, **options):
    command = [sys.executable, "-m", "id3core", "--no-browser", "--port", str(port), *switches]
    return listening(command, port, **options)
