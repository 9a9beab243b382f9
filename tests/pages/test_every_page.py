"""No page fails on a bundled table, under any rule set or missing-value policy."""

import random

import pytest

from app import PAGES
from id3core.data.catalogue import CATALOGUE
from id3core.learn.missing import POLICIES
from id3core.learn.rules import RULE_SETS
from tests.pages.app import opened
from tests.tables import bundled


def mixes():
    """A policy acts only on missing values, so the tables that have none take turns at them."""
    policies = list(POLICIES)
    for across, table in enumerate(CATALOGUE):
        has_missing = any(column.has_missing for column in bundled(table).attributes)
        for down, rules in enumerate(RULE_SETS):
            in_turn = policies[(across + down) % len(policies)]
            for missing in policies if has_missing else [in_turn]:
                yield table, rules, missing


@pytest.mark.parametrize(("table", "rules", "missing"), list(mixes()))
def test_every_page_opens(table, rules, missing, monkeypatch):
    if rules != "textbook":  # a page prepares up to 256 steps, which is most of this test's time
        monkeypatch.setattr("pages.step_parts.stage.AT_ONCE_UP_TO", 0)
        monkeypatch.setattr("pages.step_parts.stage.run_length", lambda steps: 6)
    step = random.Random(table + rules + missing).randint(1, 60)
    address = {"dataset": table, "rules": rules, "missing": missing, "step": step}
    tab = opened("evaluate", **address, evaluate='{"folds":2}')
    errors = [*tab.app.error]
    for page in PAGES:
        if page != "evaluate":
            errors += tab.go_to(page).app.error
    if not RULE_SETS[rules].binary_only:  # those rules refuse most tables, and say why
        assert [error.value for error in errors] == []
    settings = tab.work.settings
    if table == "hours_played" and rules in ("weka", "c45", "r", "matlab"):
        rules = "textbook"  # those predict only classes
    assert (tab.work.table, settings.rules, settings.missing) == (table, rules, missing)
