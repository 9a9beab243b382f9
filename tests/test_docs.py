"""The manual's examples run, and its links lead somewhere."""

import re
import shlex

import pytest

from id3core.cli import main
from id3core.paths import SITE

PAGES = [SITE / "README.md", *sorted((SITE / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "(?:python|console)")], ids=lambda p: p.name
)
def test_examples_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in blocks(page, "python"):
        exec(block, names)
    for command in re.findall(r"^\$ id3lab (.*)", "".join(blocks(page, "console")), re.MULTILINE):
        assert main(shlex.split(command, comments=True)) == 0, capsys.readouterr().err
    assert capsys.readouterr().out or list(tmp_path.iterdir())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!http|#|x\))([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
