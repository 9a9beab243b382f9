"""The recipes of docs/hosting.md, with real servers on loopback."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack

import psutil
import pytest
from playwright.sync_api import expect

from id3core.paths import SITE
from tests.browser import server
from tests.browser.steps import at_step, go_to, press, session_of, upload, wait_for_new_session
from tests.browser.test_keeping import TABLE, shows_own_table
from tests.programs import program

# As Community Cloud does, a page of the host's frames the app, which a proxy serves under /~/+/.
FRAMED = """server {
    listen 127.0.0.1:%d;
    location /~/+/ {
        proxy_pass http://127.0.0.1:%d/;
        proxy_http_version 1.1;
        proxy_set_header Host $http_host;
        proxy_set_header Upgrade $http_upgrade;
        proxy_set_header Connection upgrade;
    }
    location / {
        default_type text/html;
        return 200 '<iframe name=app src="/~/+$request_uri" width=1240 height=680></iframe>';
    }
}"""
# A host may also have a server of its own, which runs app.py as a plain script.
AS_SCRIPT = (
    "import sys; from streamlit.web import bootstrap\n"
    "bootstrap.load_config_options({'server.port': int(sys.argv[1]), 'server.headless': True})\n"
    "bootstrap.run('app.py', False, [], {})"
)


def nginx(folder, port, site):
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    log = f"log_format seat '$status $upstream_addr $uri'; access_log {folder}/access.log seat;"
    config = folder / "nginx.conf"
    config.write_text(
        f"daemon off; pid {folder}/pid; events {{}} http {{ {scratch} {log} {site} }}"
    )
    command = [program("nginx"), "-e", str(folder / "error.log"), "-c", str(config)]
    return server.listening(command, port)


def deployed(folder, plain, secure, replicas, path):
    """deploy/nginx.conf, with a certificate and ports of the test's own."""
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout privkey.pem -out"
    command = [program("openssl"), *request.split(), "fullchain.pem"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    site = (SITE / "deploy" / "nginx.conf").read_text()
    for stock, own in {
        "listen 80;": f"listen 127.0.0.1:{plain};",
        "listen 443 ": f"listen 127.0.0.1:{secure} ",
        "https://$host": f"https://$host:{secure}",
        "/etc/ssl/id3lab": str(folder),
        "    location / {": f"    location /{path} {{",
        ":8501;": f":{replicas[0]};",
        ":8502;": f":{replicas[1]};",
    }.items():
        assert stock in site
        site = site.replace(stock, own)
    return site


@pytest.mark.parametrize("path", ["", "id3"])
def test_upload_step_download_and_the_loss_of_a_replica_over_tls(new_page, tmp_path, path):
    plain, secure, *replicas = (server.free_port() for _ in range(4))
    with ExitStack() as running:
        site = deployed(tmp_path, plain, secure, replicas, path)
        running.enter_context(nginx(tmp_path, secure, site))
        processes = {
            str(replica): running.enter_context(server.app(replica, "--base-path", path))
            for replica in replicas
        }
        page = new_page(ignore_https_errors=True)
        page.goto(f"http://127.0.0.1:{plain}/{path}")
        at_step(page, 1)
        assert page.url.startswith("https://")
        upload(page, "kites.csv", TABLE)
        go_to(page, "Step")
        at_step(page, 1)
        press(page, "ArrowRight", 3)
        shows_own_table(page)

        (used,) = set(re.findall(r"127.0.0.1:(\d+)", (tmp_path / "access.log").read_text()))
        visit = session_of(page)
        processes[used].kill()
        wait_for_new_session(page, visit, step=4)
        shows_own_table(page)

        go_to(page, "Tree")
        page.get_by_role("button", name="Download").click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Text").click()
        assert download.value.path().read_text() == "wind = brisk: up (2)\nwind = calm: down (2)\n"


def checkout(folder):
    """The files that .dockerignore lets into an image."""
    folder.mkdir()
    for name in re.findall(r"^!(.*)", (SITE / ".dockerignore").read_text(), re.MULTILINE):
        (folder / name).parent.mkdir(exist_ok=True)
        if (SITE / name).is_dir():
            shutil.copytree(SITE / name, folder / name, ignore=shutil.ignore_patterns("*.pyc"))
        else:
            shutil.copy(SITE / name, folder / name)
    return folder


@pytest.mark.parametrize("start", ["docker", "script"])
def test_a_small_host_that_frames_the_app_behind_a_proxy(new_page, tmp_path, start):
    port, inner = server.free_port(), server.free_port()
    folder = checkout(tmp_path / "app")
    before = sorted(folder.rglob("*"))
    dockerfile = (SITE / "Dockerfile").read_text().replace("0.0.0.0", "127.0.0.1")
    check, run = map(json.loads, re.findall(r"CMD (.*)", dockerfile.replace("8501", str(inner))))
    check[0] = sys.executable
    command = ["-m", *run] if start == "docker" else ["-c", AS_SCRIPT, str(inner)]
    env = os.environ | {"ID3LAB_MEMORY_MB": "580", "PYTHONDONTWRITEBYTECODE": "1"}
    with (
        nginx(tmp_path, port, FRAMED % (port, inner)),
        server.listening([sys.executable, *command], inner, cwd=folder, env=env),
    ):
        page = new_page()
        page.goto(f"http://127.0.0.1:{port}/data")
        subprocess.run(check, check=True)  # not sooner: the port opens before the app is ready
        app = page.frame("app")
        file = {"name": "kites.csv", "mimeType": "text/csv", "buffer": TABLE.encode()}
        app.locator("input[type=file]").set_input_files(file)
        expect(app.get_by_text("4 rows").first).to_be_visible()
        go_to(app, "Step")
        at_step(app, 1)
        app.get_by_role("button", name="Next", exact=True).click()
        at_step(app, 2)
        app.get_by_role("button", name="Save or share").click()
        link = app.locator("code", has_text="#work=").inner_text()
        assert link.startswith(f"http://127.0.0.1:{port}/step?")

        friend = new_page()
        friend.goto(link)
        at_step(friend.frame("app"), 2)
        expect(friend.frame("app").locator(".stage")).to_contain_text("wind", use_inner_text=True)
    assert subprocess.run(check, capture_output=True).returncode == 1
    assert sorted(folder.rglob("*")) == before


@pytest.mark.skipif(os.name != "posix", reason="sends Ctrl+C to a process group")
def test_ctrl_c_in_mid_job_ends_everything_with_no_traceback(new_page):
    port = server.free_port()
    with server.app(port, stderr=subprocess.PIPE, process_group=0) as process:
        page = new_page()
        page.goto(f"http://127.0.0.1:{port}/step")
        upload(page, "deep.csv", "x,y\n" + "".join(f"{n}.5,{'ab'[n % 2]}\n" for n in range(9000)))
        page.get_by_role("link", name="Evaluate").click()
        expect(page.get_by_role("button", name="Cancel")).to_be_visible()
        assert psutil.Process(process.pid).children()
        os.killpg(process.pid, signal.SIGINT)
        said = process.communicate(timeout=60)[1].decode()  # the workers hold this pipe too
    assert process.returncode == 0
    assert not re.search("Traceback|Abort|Error|Fontconfig", said), said


@pytest.mark.parametrize("width", [390, 1280])
def test_a_first_visit_is_under_1_3_megabytes(new_page, width):
    page, requests, frames = new_page(viewport={"width": width, "height": 720}), [], []
    page.on("request", lambda request: requests.append(request))
    page.on("websocket", lambda link: link.on("framereceived", lambda data: frames.append(data)))
    page.goto("/")
    at_step(page, 1)
    page.wait_for_url("**rules=*")
    page.evaluate("document.fonts.ready")
    sizes = [request.sizes() for request in requests]
    files = sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)
    assert files + sum(map(len, frames)) < 1_300_000
