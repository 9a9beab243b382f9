"""deploy/nginx.conf, with two real replicas on loopback."""

import os
import shutil
from contextlib import ExitStack

import pytest

from id3core.paths import SITE
from tests.browser import server
from tests.browser.steps import at_step, go_to, press, session_of, upload, wait_for_new_session
from tests.browser.test_keeping import TABLE, shows_own_table


def nginx(folder, port, replicas, path):
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed")
    site = (SITE / "deploy" / "nginx.conf").read_text()
    site = site.replace("listen 80;", f"listen 127.0.0.1:{port};")
    site = site.replace("    location / {", f"    location /{path} {{")
    for stock, replica in zip((8501, 8502), replicas, strict=True):
        site = site.replace(f"127.0.0.1:{stock};", f"127.0.0.1:{replica};")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    log = f"log_format seat '$status $upstream_addr $uri'; access_log {folder}/access.log seat;"
    config = folder / "nginx.conf"
    config.write_text(
        f"daemon off; pid {folder}/pid; events {{}} http {{ {scratch} {log} {site} }}"
    )
    return server.listening([program, "-e", str(folder / "error.log"), "-c", str(config)], port)


@pytest.mark.parametrize("path", ["", "id3"])
def test_upload_step_download_and_the_loss_of_a_replica(new_page, tmp_path, path):
    port, *replicas = (server.free_port() for _ in range(3))
    with ExitStack() as running:
        running.enter_context(nginx(tmp_path, port, replicas, path))
        processes = {
            str(replica): running.enter_context(server.app(replica, "--base-path", path))
            for replica in replicas
        }
        page = new_page()
        page.goto(f"http://127.0.0.1:{port}/{path}")
        at_step(page, 1)
        upload(page, "kites.csv", TABLE)
        go_to(page, "Step")
        at_step(page, 1)
        press(page, "ArrowRight", 3)
        shows_own_table(page)

        lines = (tmp_path / "access.log").read_text().splitlines()
        (used,) = {line.split()[1].split(":")[1] for line in lines}
        visit = session_of(page)
        processes[used].kill()
        wait_for_new_session(page, visit, step=4)
        shows_own_table(page)

        go_to(page, "Tree")
        page.get_by_role("button", name="Download").click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Text").click()
        assert download.value.path().read_text() == "wind = brisk: up (2)\nwind = calm: down (2)\n"
