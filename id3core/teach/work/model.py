"""One student's work as one tab sees it: the facts that all tabs share, and this tab's view."""

from collections.abc import Collection, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cache
from hashlib import sha256
from itertools import chain, count
from secrets import token_hex
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import Field

from id3core.data.catalogue import CATALOGUE, content_of, is_bundled
from id3core.data.source import ReadOptions, Source
from id3core.errors import UserError
from id3core.explain.steps import ORDERS, Beat, Step, Steps
from id3core.formula import PLACES
from id3core.learn.picks import Pick
from id3core.learn.rules import RuleSet
from id3core.learn.settings import Settings
from id3core.learn.tree import Path
from id3core.teach.work.facts import FactKind, Facts, Key
from id3core.teach.work.version_1_steps import renumbered
from id3core.teach.work.versions import Version, all_edits, new_run

T = TypeVar("T")
PLACES_CHOICES = range(1, 7)
LONGEST_NAME = 100
GUESSES_SINCE_VERSION_2 = ("blocks", "regression")
GUESSES_SINCE_VERSION_1 = (
    *("captions", "markdown", "joins", "side-tables"),
    *("flags", "dashes", "amounts", "row-numbers"),
    *GUESSES_SINCE_VERSION_2,
)


class Position(NamedTuple):
    """A step. Its place, once known, outlasts a change of rules, splits or numbering."""

    number: int = 1
    place: tuple[Path, Beat, int] | None = None
    hidden: bool = False  # under Predict first, whether its result is still to be revealed
    version_1: bool = False  # whether the number is as that version counted


@dataclass
class View:
    """What one tab shows. Tabs may differ in this, and following a link changes only this."""

    table: str = "play_tennis"
    settings: Settings = field(default_factory=Settings)
    position: Position = field(default_factory=Position)
    order: Annotated[str, Field(pattern=f"^({'|'.join(ORDERS)})$")] = "depth"
    places: Annotated[int, Field(ge=PLACES_CHOICES[0], le=PLACES_CHOICES[-1])] = PLACES
    predict: bool = False  # hide each result until it is asked for
    shown: dict[str, str | None] = field(default_factory=dict)  # values of kinds that have a page


VIEW = FactKind("view", View)
# A table's id outlasts names and edits. It is a bundled dataset's name, the key of a content that
# version 1 stored, or else random.
NEW_ID = "t-"
CONTENT = FactKind("content", str)  # a Source.key, by id, or by id and "validation" or "origin"
NAME = FactKind("name", str, "table")
OPTIONS = FactKind("options", ReadOptions, "table")
SETTINGS = FactKind("settings", Settings, "table")
POSITION = FactKind("position", Position, "table")
READING = FactKind("reading", bool, "table")  # by data key: those that the table has facts under
COPY = FactKind("copy", bool, "table")  # made to show a link; true once it has been worked on
SPLIT = FactKind("split", Pick, "reading")  # by `splitter` and path
TABLE_VERSION = FactKind("version", Version, "table")  # by the run of edits that it ends
SET_APART = FactKind("set apart", str, "table")  # the table that it is another version of
TOLD = FactKind("told of version", bool, "table")  # whether the student has seen that it is
_ORIGIN = FactKind("origin", tuple[str, ReadOptions, tuple[str, ...]], "table")
_NOT_COPIED = {kind.name for kind in (NAME, COPY, READING, TABLE_VERSION, SET_APART, TOLD)}


class Origin(NamedTuple):
    """The file that an edited table was made from, where that has test rows to offer."""

    source: Source  # a workbook, or a bundled dataset
    options: ReadOptions
    sheets: tuple[str, ...]  # but for the one that was edited


def new_table_id() -> str:
    return NEW_ID + token_hex(5)


@cache
def _defaults(kind: Any) -> dict[str, Any]:
    return vars(kind())


def changed_fields(record: Any) -> dict[str, Any]:
    default = _defaults(record.__class__)
    return {name: value for name, value in vars(record).items() if value != default[name]}


def data_key(content: str, options: ReadOptions) -> str:
    """Names a table as it is read. Only changed options count, so a new option keeps old keys."""
    if not is_bundled(content):  # a table from version 1, which made none of these, keeps its key
        guesses = set(options.no_guess) ^ set(GUESSES_SINCE_VERSION_1)
        options = replace(options, no_guess=tuple(sorted(guesses)))
    elif options.validation_set:  # and so does one from version 2, whose second table is a file
        older = [guess for guess in options.no_guess if guess not in GUESSES_SINCE_VERSION_2]
        newer = [guess for guess in GUESSES_SINCE_VERSION_2 if options.guesses(guess)]
        options = replace(options, no_guess=(*older, *newer))
    else:  # or one whose class is a column of numbers
        older = [guess for guess in options.no_guess if guess not in GUESSES_SINCE_VERSION_2]
        options = replace(options, no_guess=tuple(older))
    chosen = changed_fields(options)
    chosen.pop("colour_order", None)  # which changes no number
    if options.validation_set:
        chosen["validation_set"] = options.validation_set.key
    return sha256(repr((content, sorted(chosen.items()))).encode()).hexdigest()[:16]


def _of_view(name: str) -> Any:
    return property(
        lambda work: getattr(work.view, name), lambda work, value: setattr(work.view, name, value)
    )


class Work:
    table, order, places, predict = map(_of_view, ("table", "order", "places", "predict"))

    def __init__(self) -> None:
        self.facts, self.view = Facts(), View()
        self.contents: dict[str, Source] = {}  # by key; the browser hands them back one by one
        self.damaged = False  # whether part of the file that this came from could not be read
        self._rules_before: RuleSet | None = None  # those of the table that was just left
        self._runs: dict[str, tuple[str, int]] = {}  # by table: this tab's run, and its length

    def seen_as(self, view: View) -> "Work":
        """The same work, as another tab would show it."""
        other = copy(self)
        other.view = view
        return other

    # Facts. Those that are per table or per reading are about the table on show.

    def key(self, kind: FactKind[Any], *key: Any, table: str | None = None) -> Key:
        table = table or self.table
        if kind.per == "reading":
            return kind.name, self._data_key_of(table), *key
        return kind.name, table if kind.per == "table" else "", *key

    def get(self, kind: FactKind[T], *key: Any, table: str | None = None) -> T | None:
        if kind.name in self.view.shown and not (key or table):
            return kind.load(self.view.shown[kind.name])
        return kind.load(self.facts.get(self.key(kind, *key, table=table)))

    def all(self, kind: FactKind[T], *prefix: Any, table: str | None = None) -> dict[Key, T]:
        """The values whose keys start so, by the rest of the key, oldest first."""
        texts = self.facts.under(self.key(kind, *prefix, table=table))
        return {key: value for key, text in texts.items() if (value := kind.load(text)) is not None}

    def put(self, kind: FactKind[T], value: T, *key: Any, table: str | None = None) -> None:
        if kind.page and not (key or table):
            self.view.shown[kind.name] = kind.dump(value)
        self._write(kind, kind.dump(value), key, table or self.table)

    def drop(self, kind: FactKind[Any], *prefix: Any, table: str | None = None) -> None:
        self.view.shown.pop(kind.name, None)
        for rest in self.facts.under(self.key(kind, *prefix, table=table)):
            self._write(kind, None, (*prefix, *rest), table or self.table)

    def _write(self, kind: FactKind[Any], text: str | None, key: Key, table: str) -> None:
        whole = self.key(kind, *key, table=table)
        if text == self.facts.get(whole):
            return
        self.facts.put(whole, text)
        if kind.per == "reading":
            self.put(READING, True, whole[1], table=table)
        if kind.per == "reading" or kind is OPTIONS:
            self.adopt(table)

    # Tables.

    @property
    def content_keys(self) -> dict[str, str]:
        """Of every table that is not simply a bundled one, by id, oldest first."""
        return {key[0]: content for key, content in self.all(CONTENT).items() if len(key) == 1}

    def _with_content(self, key: str | None) -> list[str]:
        return [table for table, content in self.content_keys.items() if content == key]

    def is_unused_copy(self, table: str) -> bool:
        return self.get(COPY, table=table) is False

    def adopt(self, table: str) -> None:
        """A copy that was made to show a link becomes one of the student's own tables."""
        if self.is_unused_copy(table):
            self.put(COPY, True, table=table)

    @property
    def names(self) -> dict[str, str]:
        """What the student's tables are called, by id. Two of one name are told apart."""
        tables: dict[str, str] = {}  # by name
        for table in self.content_keys:
            if table == self.table or not self.is_unused_copy(table):
                name = self.get(NAME, table=table) or "Table"
                options = chain([name], (f"({number}) {name}" for number in count(2)))
                tables[next(each for each in options if each not in tables)] = table
        return {table: name for name, table in tables.items()}

    @property
    def tables(self) -> dict[str, Source]:
        """The student's tables whose contents are at hand, by id, oldest first."""
        return {
            table: self._source(self.content_key(table), name)
            for table, name in self.names.items()
            if self.holds(table)
        }

    def content_key(self, table: str) -> str:
        return self.get(CONTENT, table) or table

    def holds(self, table: str) -> bool:
        key = self.get(CONTENT, table)
        return is_bundled(key or table) or key in self.contents

    def _hold(self, source: Source) -> None:
        if not source.bundled:
            self.contents.setdefault(source.key, source)

    def _source(self, key: str, name: str) -> Source:
        """Empty if the browser could not keep its content."""
        if is_bundled(key):
            return Source(key)
        source = Source(name, self.contents[key].content if key in self.contents else b"")
        vars(source)["key"] = key  # which would otherwise be hashed again
        return source

    def source_of(self, table: str) -> Source:
        return self._source(self.content_key(table), self.get(NAME, table=table) or "Table")

    def title(self, table: str) -> str:
        return CATALOGUE[table].title if table in CATALOGUE else self.names.get(table, table)

    def options_of(self, table: str) -> ReadOptions:
        options = self.get(OPTIONS, table=table) or ReadOptions()
        if options.validation_set and (key := self.get(CONTENT, table, "validation")):
            return replace(options, validation_set=self._source(key, options.validation_set.name))
        return options

    def options_for(self, source: Source) -> ReadOptions:
        """How this file was read before, if it was."""
        table = self.find(source)
        return self.options_of(table) if table else ReadOptions()

    def set_options(self, table: str, options: ReadOptions) -> None:
        """The bytes of a validation set are kept as a table's are, and the options only name it."""
        if options == self.options_of(table):
            return
        if second := options.validation_set:
            self._hold(second)
            self.put(CONTENT, second.key, table, "validation")
            options = replace(options, validation_set=Source(second.name))
        else:
            self.drop(CONTENT, table, "validation")
        self.put(OPTIONS, options, table=table)
        for (run,), version in self.all(TABLE_VERSION, table=table).items():
            chosen = replace(version, options=OPTIONS.dump(options))
            self.facts.amend(self.key(TABLE_VERSION, run, table=table), TABLE_VERSION.dump(chosen))

    def _data_key_of(self, table: str) -> str:
        return data_key(self.content_key(table), self.options_of(table))

    def find(self, source: Source) -> str | None:
        """The id of the table with this content: the one on show, if several have it."""
        if source.key == self.content_key(self.table) and self.table in self.content_keys:
            return self.table
        if source.bundled:
            return source.name
        return next((table for table in self.names if self.content_key(table) == source.key), None)

    def add(self, source: Source) -> str:
        """The table's id. It joins the list unless it is there already, and replaces nothing."""
        content_of(source)
        self._hold(source)
        return self.find(source) or self.new_table(source.key, source.name)

    def new_table(self, content: str, name: str, table: str | None = None) -> str:
        table = table or new_table_id()
        self.put(CONTENT, content, table)
        self.put(NAME, name, table=table)
        self.put(NAME, self.names[table], table=table)
        return table

    def add_shared(self, source: Source, options: ReadOptions, picks: Mapping[Path, Pick]) -> str:
        """The id of a table that is read and split just so. The student's own stay as they are."""
        alike = self._with_content(source.key)
        if source.bundled:
            alike.insert(0, source.name)
        self._hold(source)
        for table in alike:
            if (self.options_of(table), self.picks_of(table)) == (options, picks):
                return table
        name = f"{self.title(alike[0])} (shared)" if alike else source.name
        table = self.new_table(source.key, name)
        self.set_options(table, options)
        self._set_picks(table, picks)
        if alike:  # A course's many links would crowd the list, so a copy is listed once used.
            self.put(COPY, False, table=table)
        return table

    def original_with_work(self) -> str | None:
        """The student's own table that the one on show is a copy of, if they have worked on it."""
        key = self.source.key
        alike = self._with_content(key)
        if is_bundled(key) and (self.picks_of(key) or self.options_of(key) != ReadOptions()):
            alike.insert(0, key)
        own = (table for table in alike if table != self.table and not self.is_unused_copy(table))
        return next(own, None)

    def revise(self, source: Source, options: ReadOptions, copy_id: str | None = None) -> None:
        """Give the table on show other cells, and keep its choices, splits and step.

        With `copy_id`, or if it is bundled, the table stays as it is and a copy is shown.
        """
        picks = self.picks
        self._hold(source)
        if copy_id or self.source.bundled:
            original = self.table
            self.keep_view()
            self.view.table = self.new_table(source.key, source.name, copy_id)
            self.copy_choices(self, original, self.table)
            self.settings, self.position = self.settings, self.position
        self._add_version(source.key)
        self.set_options(self.table, options)
        self.picks = picks
        self.adopt(self.table)
        self.tidy()

    def origin_of(self, table: str) -> Origin | None:
        key, record = self.get(CONTENT, table, "origin"), self.get(_ORIGIN, table=table)
        if key is None or record is None:
            return None
        name, options, sheets = record
        return Origin(self._source(key, name), options, sheets)

    def set_origin(self, origin: Origin) -> None:
        source, options, sheets = origin
        self._hold(source)
        self.put(CONTENT, source.key, self.table, "origin")
        self.put(_ORIGIN, (source.name, replace(options, validation_set=None), sheets))

    def rename(self, table: str, name: str) -> None:
        name = " ".join(name.split())
        if not 0 < len(name) <= LONGEST_NAME:
            raise UserError(f"A table's name needs 1 to {LONGEST_NAME} characters.")
        if any(name == taken for other, taken in self.names.items() if other != table):
            raise UserError(f"Another table is already called “{name}”.")
        self.put(NAME, name, table=table)
        self.adopt(table)

    def remove(self, table: str) -> None:
        """Delete a table with its choices, splits and answers, but none that another one shows."""
        contents = self.content_keys
        gone = {table, *filter(self.is_unused_copy, self._with_content(contents.get(table)))}
        subjects = gone | self.readings(gone) - self.readings({*contents, *CATALOGUE} - gone)
        for key, _ in self.facts:
            if key[1] in subjects or (key[0] in (CONTENT.name, SPLIT.name) and gone & {*key[2:3]}):
                self.facts.put(key, None)
        self.tidy()

    def readings(self, tables: Collection[str]) -> set[str]:
        earlier = {key[0] for table in tables for key in self.all(READING, table=table)}
        return earlier | set(map(self._data_key_of, tables))

    def clear(self) -> None:
        self.facts.clear()
        self.view, self.contents = View(), {}

    def tidy(self) -> None:
        """Let go of cells that no table has any more, and of the view of a table that is gone."""
        for key in self.contents.keys() - self.all(CONTENT).values():
            del self.contents[key]
        if self.table not in self.content_keys and not is_bundled(self.table):
            self.turn_to(View.table)

    # Versions of a table.

    def versions(self, table: str) -> dict[str, Version]:
        """By run. There are several only until they are settled, or if their cells are alike."""
        versions = {
            run: version for (run,), version in self.all(TABLE_VERSION, table=table).items()
        }
        options = self.facts.get(self.key(OPTIONS, table=table))
        return versions or dict([Version.first(self.content_key(table), options)])

    def _add_version(self, content: str) -> None:
        table = self.table
        before = self.versions(table)
        edits = all_edits(before.values())
        run, length = self._runs.get(table, ("", 0))
        if edits.get(run) != length:  # these cells did not come from this tab's last edit
            run, length = new_run(), 0
        self._runs[table] = run, length + 1
        for earlier in before.keys() - {run}:
            self.facts.amend(self.key(TABLE_VERSION, earlier), None)
        options = self.facts.get(self.key(OPTIONS))
        self.put(TABLE_VERSION, Version(content, edits | {run: length + 1}, options), run)
        self.put(CONTENT, content, table)

    def copy_choices(self, work: "Work", table: str, new: str) -> None:
        for key, fact in work.facts:
            if key[1] == table and key[0] not in _NOT_COPIED:
                self.facts.put((key[0], new, *key[2:]), fact.value)
        for key, content in work.all(CONTENT, table).items():
            if key:
                self.put(CONTENT, content, new, *key)

    # The table on show.

    def turn_to(self, table: str) -> None:
        """Show a table as it was left. One not seen before takes the settings now in force."""
        if table == self.table:
            return
        if self.holds(self.table):
            self.keep_view()
        self._rules_before = self._rules_before or self.settings.rule_set
        self.view = replace(
            self.view,
            table=table,
            settings=self.get(SETTINGS, table=table) or replace(self.settings, positive=None),
            position=self.get(POSITION, table=table) or Position(),
            shown={},
        )

    def take_news_of_rules(self) -> str | None:
        """Says so, once, if turning to another table has brought that table's own rule set."""
        before, now, self._rules_before = self._rules_before, self.settings.rule_set, None
        if before is None or before.name == now.name:
            return None
        return (
            f"The rule set changed from {before.title} to {now.title}, which you last used with "
            "this table."
        )

    def keep_view(self) -> None:
        """Give the table on show these settings and this step, unless it has its own."""
        if self.get(SETTINGS) is None:
            self.put(SETTINGS, self.settings)
        if self.get(POSITION) is None:
            self.put(POSITION, self.position)

    def use(self, source: Source, options: ReadOptions | None = None) -> None:
        self.turn_to(self.add(source))
        if options is not None:
            self.set_options(self.table, options)

    @property
    def source(self) -> Source:
        return self.source_of(self.table)

    @property
    def options(self) -> ReadOptions:
        return self.options_of(self.table)

    @property
    def data_key(self) -> str:
        return self._data_key_of(self.table)

    @property
    def settings(self) -> Settings:
        return self.view.settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        self.view.settings, self._rules_before = settings, None
        self.put(SETTINGS, settings)

    @property
    def picks(self) -> dict[Path, Pick]:
        return self.picks_of(self.table)

    @picks.setter
    def picks(self, picks: Mapping[Path, Pick]) -> None:
        self._set_picks(self.table, picks)

    def splitter(self, table: str) -> str:
        """Tables that read alike share their answers, but each has its own splits."""
        return table if table.startswith(NEW_ID) else ""

    def picks_of(self, table: str) -> dict[Path, Pick]:
        picks = self.all(SPLIT, self.splitter(table), table=table)
        return {key[0]: picks[key] for key in sorted(picks, key=repr)}

    def _set_picks(self, table: str, picks: Mapping[Path, Pick]) -> None:
        for path in self.picks_of(table).keys() - picks.keys():
            self.drop(SPLIT, self.splitter(table), path, table=table)
        for path, pick in picks.items():
            self.put(SPLIT, pick, self.splitter(table), path, table=table)

    @property
    def position(self) -> Position:
        return self.view.position

    @position.setter
    def position(self, position: Position) -> None:
        self.view.position = position
        self.put(POSITION, position)

    @property
    def step(self) -> int:
        return self.position.number

    @step.setter
    def step(self, number: int) -> None:
        if number != self.step:
            self.position = Position(number, hidden=self.predict)

    def step_in(self, steps: Steps) -> Step:
        """The step on show: at the same node and beat as before, however these are numbered."""
        before = self.position
        number = before.number
        if before.version_1:
            number = renumbered(steps, number, self.picks, self.order)
        step = steps.at(min(max(number, 1), len(steps)))
        if before.place not in (None, step.place):
            step = steps.at(steps.nearest(*before.place))
        self.view.position = Position(step.number, step.place, before.hidden and self.predict)
        if before.place is None and self.get(POSITION) == before:
            self.put(POSITION, self.position)
        return step
