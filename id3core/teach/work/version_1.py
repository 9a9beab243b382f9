"""Version 1 of saved work, links and the browser's store, turned into facts."""

import base64
import json
from collections.abc import Iterator
from typing import Any

from id3core.data.catalogue import CATALOGUE, content_of, is_bundled
from id3core.data.dataset import Dataset
from id3core.data.source import Source
from id3core.errors import UserError
from id3core.learn.tree import Path
from id3core.teach.work.facts import Fact, FactKind, Key, as_json, as_key
from id3core.teach.work.links import SPLITS
from id3core.teach.work.model import GUESSES_SINCE_VERSION_1, VIEW, Position, View, Work
from id3core.teach.work.version_1_steps import renamed
from id3core.teach.work.version_2 import keep_classes

Entry = tuple[str, str, Any, int]  # a kind, a name, a value and a time
UNDATED = 1  # A file has no times, so it never overrules what is here.
TAB = FactKind("version 1 tab", View)  # by its id, for a tab that was open during the upgrade
# Whether a reading may have branches to rename. That takes its rows, so it waits until it is shown.
OLD_NAMES = FactKind("version 1 names", bool, "reading")
_PATH = FactKind[Path]("path", Path)
_AS_THEN = {"no_guess": GUESSES_SINCE_VERSION_1}  # so that a table is read as it was


def from_record(record: dict[str, Any]) -> Work:
    """A file or a link. Raises ValueError, TypeError or the like if it is damaged."""
    tables = {
        key: Source(name, base64.b64decode(record["contents"][key], validate=True))
        for name, key in record["tables"]
    }
    if any(table.key != key for key, table in tables.items()):
        raise ValueError("A table does not match its key.")
    view = record | {"table": dict(record["tables"]).get(record["dataset"])}
    if not record["own"]:
        content_of(Source(record["dataset"]))
    if _view_of(view) is None:
        raise UserError("It has a setting that ID3 Lab does not know.")
    entries = [("table", key, table.name, UNDATED) for key, table in tables.items()]
    for kind in ("options", "picks", "answers"):
        entries += [(kind, name, value, UNDATED) for name, value in record[kind].items()]
    work = from_entries([*entries, ("view", "", view, UNDATED)])
    work.contents = tables
    return work


def from_entries(entries: list[Entry]) -> Work:
    """The browser's store, less the tables' contents. The view is the latest tab's."""
    work, entries = Work(), sorted(entries, key=lambda entry: entry[3])
    ids = {name: name for name in CATALOGUE}
    ids |= {value: name for kind, name, value, _ in entries if kind == "table"}
    with_options = {name for kind, name, _, _ in entries if kind == "options"}
    entries += [
        ("options", name, {}, time)
        for kind, name, _, time in entries
        if kind == "table" and name not in with_options
    ]
    for kind, name, value, time in entries:
        try:
            facts = _facts_of(kind, name, value, ids)
            work.facts.merge([(as_key(key), Fact(time, as_json(each))) for key, each in facts])
        except (ValueError, TypeError, LookupError, AttributeError):
            work.damaged = True  # one bad answer must not cost the student the rest
        if kind == "view":
            work.view = work.get(TAB, name) or work.view
    keep_classes(work)
    return work


def rename_branches(work: Work, dataset: Dataset) -> None:
    """Move the splits and answers of the table on show to today's names for their branches."""
    work.picks = {renamed(dataset, path): pick for path, pick in work.picks.items()} | {
        path: pick for path, pick in work.picks.items() if renamed(dataset, path) == path
    }
    for kind in ("practice node", "practice decision", "practice answer"):
        prefix = kind, work.data_key
        for key, text in work.facts.under(prefix).items():
            new_key, value = _renamed_fact(dataset, key, json.loads(text))
            if new_key != key:
                work.facts.put((*prefix, *key), None)
            # An old file may be opened again, and must not overrule what was answered since.
            if new_key == key or work.facts.get((*prefix, *new_key)) is None:
                work.facts.put((*prefix, *new_key), as_json(value))
    work.drop(OLD_NAMES)


def _renamed_fact(dataset: Dataset, key: Key, value: Any) -> tuple[Key, Any]:
    match key:
        case (_,):  # the node on show
            return key, renamed(dataset, as_key(value))
        case (settings, path, (kind, str(attribute), str(branch), label)):
            *path, (_, branch) = renamed(dataset, (*path, (attribute, branch)))
            box = kind, attribute, branch, label
            return (settings, tuple(path), box), value | {"box": box}
    return (key[0], renamed(dataset, key[1]), *key[2:]), value


def _checked(kind: FactKind[Any], value: Any) -> Any:
    if kind.load(as_json(value)) is None:
        raise ValueError(f"This is no {kind.name}.")
    return value


def _view_of(record: dict[str, Any]) -> View | None:
    fields = {name: record[name] for name in ("settings", "order", "places", "predict")}
    # The browser kept no table over 10 MB.
    table = record.get("table") if record["own"] else record["dataset"]
    fields |= {
        "table": table or View.table,
        "position": Position(record["step"] if table else 1, version_1=True),
    }
    return VIEW.load(as_json(fields))


def _facts_of(kind: str, name: str, value: Any, ids: dict[str, str]) -> Iterator[tuple[Any, Any]]:
    """A table's id is the key of its content, under which its options were already filed."""
    if kind == "table":
        yield ["content", "", name], name
        yield ["name", name], value
    elif kind == "options" and not is_bundled(name):
        yield ["options", name], value | _AS_THEN
    elif kind == "options" and value:
        yield ["options", name], value
    elif kind == "picks":
        yield from ((["split", name, "", path], pick) for path, pick in _checked(SPLITS, value))
        yield from _old_names(name, value)
    elif kind == "view" and (view := _view_of(value)):
        yield [TAB.name, "", name], json.loads(VIEW.dump(view))
        yield ["settings", view.table], value["settings"]
        yield ["position", view.table], view.position
    elif kind == "answers":
        yield from _answers(name, value, ids)


def _old_names(reading: str, value: Any) -> Iterator[tuple[list[Any], bool]]:
    if '"<= ' in as_json(value):
        yield [OLD_NAMES.name, reading], True


def _answers(name: str, value: Any, ids: dict[str, str]) -> Iterator[tuple[Key | list[Any], Any]]:
    match name.split(" "):
        case ["practice", "problems", "1"]:
            yield from ((["practice story", table], story) for table, story in value.items())
        case ["practice", reading, settings]:
            yield ["practice node", reading, settings], _checked(_PATH, value["at"])
            yield from _old_names(reading, value)
            for node in value["nodes"]:
                where = reading, settings, _checked(_PATH, node["path"])
                for answer in node["answers"]:
                    yield ["practice answer", *where, answer["box"]], answer
                if node["split"] is not None or node["leaf"]:
                    decision = [node["split"], node["leaf"], node["label"]]
                    yield ["practice decision", *where], decision
        case ["lesson", "on", "show"]:
            yield ["lesson", ""], value
        case ["lesson", "answer", "source", "tie"]:
            # Its choices were lines of other code. Each becomes the line with the nearest job.
            lines = {"Line 12": "majority =", "Line 18": "gain =", "Line 19": "best ="}
            yield ["lesson answer", "", "source tie"], lines.get(value, "others =")
        case ["lesson", "answer", *question]:
            yield ["lesson answer", "", " ".join(question)], value
        case ["compare", _]:
            yield [name, ""], value
        case ["evaluate", *table]:
            # A second table went by "own" and its name.
            tables = {
                purpose: ids.get(chosen.removeprefix("own "), chosen)
                for purpose in ("test", "predict")
                if (chosen := value.get(purpose))
            }
            if " ".join(table) in ids:  # version 1 kept the choices for tables that it had dropped
                yield ["evaluate", ids[" ".join(table)]], value | tables
