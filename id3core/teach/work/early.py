"""Join stored work to what the student did before the browser had handed it back."""

from dataclasses import replace
from typing import Any

from id3core.data.catalogue import CATALOGUE, is_bundled
from id3core.data.source import Source
from id3core.teach.work.facts import CLEARED, Key, from_rows
from id3core.teach.work.model import COPY, NAME, POSITION, SETTINGS, SPLIT, VIEW, View, Work


def from_record(record: dict[str, Any], contents: dict[str, Source]) -> tuple[Work, Work]:
    """The guess and the early work of another page, as early_work.mjs kept them."""
    guess, early = Work(), Work()
    for work, parts in ((guess, [record["guess"]]), (early, [record["guess"], record])):
        for part in parts:
            work.facts.merge(from_rows(part["facts"]))
            work.view = VIEW.load(part["view"]) or View()
        work.contents = dict(contents)
    return guess, early


def add_early_work(stored: Work, guess: Work, early: Work, addressed: bool, moved: bool) -> bool:
    """Add to `stored` whatever turned `guess`, which the address made of no work, into `early`.

    A change to a table goes to one that is read and split as the student saw it, so it overwrites
    nothing that they had not seen. `addressed` says that the address named a dataset, and `moved`
    that they have stepped or opened a link. Returns whether they had begun, and so stay there.
    """
    guessed = dict(guess.facts)
    changes = {key: fact for key, fact in early.facts if fact != guessed.get(key)}
    if not (changes or moved or early.table != guess.table):
        return False
    if CLEARED in changes:
        stored.facts.merge([(CLEARED, changes.pop(CLEARED))])
    stored.contents |= early.contents
    homes = {}
    for table in {guess.table, *CATALOGUE}:
        if not (is_bundled(table) or table in early.content_keys):
            continue
        seen = guess.options_of(table), guess.picks_of(table)
        reworked = seen != (early.options_of(table), early.picks_of(table))
        named = addressed and table == guess.table
        if reworked or not is_bundled(table) or (named and table == early.table):
            homes[table] = home = stored.add_shared(guess.source_of(table), *seen)
            if reworked and stored.is_unused_copy(home):
                stored.adopt(home)
                if not named:
                    stored.put(NAME, f"{guess.title(table)} (copy)", table=home)

    def at_home(key: Key) -> Key:
        if key[0] != SPLIT.name:
            return *(homes.get(each, each) for each in key[:3]), *key[3:]
        for table, home in homes.items():
            if key[2] == early.splitter(table) and key[1] in early.readings([table]):
                return *key[:2], stored.splitter(home), *key[3:]
        return key

    for key, fact in sorted(changes.items(), key=lambda change: change[1].time):
        # Merely leaving a table gives it settings and a step, if it seems to have none.
        in_passing = key[0] in (SETTINGS.name, POSITION.name) and key[1] != early.table
        settled = key[0] == COPY.name and key[1] in homes
        if not (settled or (in_passing and stored.facts.get(at_home(key)))):
            stored.facts.put(at_home(key), fact.value)

    stored.view = replace(early.view, table=homes.get(early.table, early.table))
    if early.table != guess.table and not moved:
        stored.view.settings = stored.get(SETTINGS) or early.settings
        stored.view.position = stored.get(POSITION) or early.position
    stored.tidy()
    return True
