"""Heavy work as a student meets it. The test pauses the workers, so nothing depends on timing."""

from contextlib import suppress

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser import server
from tests.browser.steps import choose, go_to, upload

# Too many cells to be tried in the server itself.
LARGE = "a,b,c,same\n" + "x,x,p,yes\nx,y,q,no\ny,x,p,no\ny,y,p,yes\n" * 10_000


@pytest.fixture(scope="module")
def own_server(chromium):
    port = server.free_port()
    with server.app(port) as process:
        yield f"http://127.0.0.1:{port}", psutil.Process(process.pid)


@pytest.fixture
def host(new_page, own_server):
    """A page with the table open, and the server's one worker, paused."""
    address, process = own_server
    page = new_page(base_url=address)
    page.goto("/step")
    upload(page, "large.csv", LARGE)
    expect(page.get_by_text("40,000 rows").first).to_be_visible()
    [worker] = process.children()
    worker.suspend()
    yield page, worker
    for left in process.children():
        with suppress(psutil.NoSuchProcess):
            left.kill()


def test_a_job_goes_on_through_a_change_of_page(host):
    page, worker = host
    page.get_by_role("link", name="Evaluate").click()
    expect(page.get_by_text("Growing and testing…")).to_be_visible()
    go_to(page, "Data")
    expect(page.get_by_role("button", name="Cancel")).to_have_count(0)
    page.get_by_role("link", name="Evaluate").click()
    expect(page.get_by_text("Growing and testing…")).to_be_visible()
    assert worker.parent().children() == [worker]  # neither stopped nor begun again
    worker.resume()
    expect(page.locator(".headline")).to_contain_text("40,000 of 40,000 right")
    expect(page.get_by_role("button", name="Cancel")).to_have_count(0)


@pytest.mark.parametrize("why", ["You cancelled it.", "Its process was ended"])
def test_a_stopped_job_says_why_and_can_be_tried_again(host, why):
    page, worker = host
    page.get_by_role("link", name="Tree").click()
    expect(page.get_by_text("Growing the tree…")).to_be_visible()
    page.get_by_role("button", name="Cancel").click() if "cancelled" in why else worker.kill()
    expect(page.get_by_role("alert")).to_contain_text(f"Growing the tree did not finish. {why}")
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_text("If-then rules")).to_be_visible()


def test_a_file_is_still_opened_after_a_change_of_page_in_mid_read(host):
    page, worker = host
    file = {
        "name": "next.csv",
        "mimeType": "text/csv",
        "buffer": LARGE.replace("yes", "oui").encode(),
    }
    page.locator("input[type=file]").first.set_input_files(file)
    expect(page.get_by_text("Reading the table…")).to_be_visible()
    page.get_by_role("link", name="Tree").click()
    page.wait_for_url("**/tree*")
    worker.resume()
    expect(page.locator("code")).to_contain_text("oui")


def test_a_solution_can_be_cancelled_and_survives_a_change_of_tab(host):
    page, worker = host
    worker.resume()
    go_to(page, "Teach")
    button = page.get_by_role("button", name="Make the solution")
    expect(button).to_be_enabled()
    worker.suspend()
    button.click()
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("button", name="Try again")).to_have_count(0)
    page.get_by_role("tab", name="Homework").click()
    expect(page.get_by_role("button", name="Make the homework")).to_be_visible()
    page.get_by_role("tab").first.click()
    expect(page.get_by_role("button", name="Download the solution")).to_be_visible()


def test_a_choice_that_starts_a_job_is_kept_before_the_job_ends(host):
    page, _ = host
    page.get_by_role("link", name="Evaluate").click()
    expect(page.get_by_text("Growing and testing…")).to_be_visible()
    choose(page, "Rule set", "Weka's Id3")
    page.wait_for_url("**rules=weka*")
