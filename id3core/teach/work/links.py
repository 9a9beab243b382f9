"""A view for someone else, in a link or an address. It holds the table only as it is used."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from id3core.data.catalogue import content_of, is_bundled
from id3core.data.dataset import Dataset
from id3core.data.encode import one_hot
from id3core.data.read.as_used import as_used
from id3core.data.read.reader import Reading
from id3core.data.source import ReadOptions, Source
from id3core.errors import UserError
from id3core.learn.picks import Pick
from id3core.learn.settings import Settings
from id3core.learn.tree import Path
from id3core.teach.work.facts import SHOWN_ON, FactKind, as_json
from id3core.teach.work.model import OPTIONS, SETTINGS, VIEW, Position, View, Work
from id3core.teach.work.version_2 import keeping_classes

SPLITS = FactKind("splits", list[tuple[Path, Pick]])
LONGEST_VALUE = 1_500  # characters in an address, which proxies cut off at a few thousand


@dataclass(frozen=True)
class SharedView:
    source: Source
    view: View
    options: ReadOptions = field(default_factory=ReadOptions)
    picks: dict[Path, Pick] = field(default_factory=dict)


def _shown(work: Work, page: str, linked: Dataset | None = None) -> dict[str, str | None]:
    values = {kind: work.get(kind) for kind in SHOWN_ON[page].values()}
    if linked:
        values = {kind: value and kind.in_link(value, linked) for kind, value in values.items()}
    return {kind.name: None if v is None else kind.dump(v) for kind, v in values.items()}


def is_public(work: Work) -> bool:
    """Whether every row on show comes with ID3 Lab, so that naming the dataset is enough."""
    second = work.options.validation_set
    return work.source.bundled and (second is None or second.bundled)


def share(work: Work, reading: Reading, page: str) -> SharedView:
    source, options = work.source, work.options
    if not is_public(work):
        source, options = as_used(reading, work.title(work.table))
    # A split or a step from before a column was left out would still name that column's values.
    dataset = one_hot(reading.dataset) if work.settings.one_hot else reading.dataset
    used = {column.name for column in dataset.attributes}
    picks = {
        path: pick
        for path, pick in work.picks.items()
        if dict(path).keys() | {pick.attribute} <= used | {None}
    }
    position = work.position
    if position.place and not dict(position.place[0]).keys() <= used:
        position = Position()
    settings = work.settings
    if settings.positive not in dataset.classes:  # a value of an earlier class column
        settings = replace(settings, positive=None)
    shown = _shown(work, page, dataset)
    view = replace(work.view, table="", settings=settings, position=position, shown=shown)
    return SharedView(source, view, options, picks)


def follow(work: Work, shared: SharedView) -> None:
    """Show the sender's view, and change nothing of the student's."""
    table = work.add_shared(shared.source, shared.options, shared.picks)
    work.view = replace(shared.view, table=table, shown=dict(shared.view.shown))
    if not is_bundled(table):
        work.keep_view()


def _plain(text: str) -> str:
    """JSON as an address shows it: a word needs no quotation marks."""
    value = json.loads(text)
    return value if isinstance(value, str) and _typed(value) == text else text


def _typed(text: str) -> str:
    try:
        return as_json(json.loads(text))
    except (ValueError, RecursionError):
        return as_json({"True": True, "False": False}.get(text, text))


def to_query(work: Work, page: str) -> dict[str, str]:
    """For the address bar, less the step. It shows anyone the same view of a bundled dataset."""
    view = json.loads(VIEW.dump(work.view))
    fields = {"rules": work.settings.rules} | work.settings.changed
    fields |= {name: view[name] for name in ("order", "places", "predict") if name in view}
    texts = {name: as_json(value) for name, value in fields.items()}
    texts |= {name: text for name, text in _shown(work, page).items() if text}
    query = {name: _plain(text) for name, text in texts.items()}
    if is_public(work):
        mine = {"read": OPTIONS.dump(work.options), "splits": SPLITS.dump([*work.picks.items()])}
        query |= {name: text for name, text in mine.items() if text not in ("{}", "[]")}
        if all(len(text) <= LONGEST_VALUE for text in query.values()):
            return {"dataset": work.source.name} | query
    short = {name: text for name, text in query.items() if len(text) <= LONGEST_VALUE}
    return {"table": "own", "id": work.table} | short


def follow_query(work: Work, query: Mapping[str, str], page: str) -> None:
    """Go where an address says. Nothing changes unless all of it is good."""
    shown = {name: _typed(query[name]) for name in SHOWN_ON[page] if name in query}
    if not query.keys() & {"dataset", "table", "step", *vars(Settings())}:
        work.view.shown |= shown
        return
    view = replace(_view_of(query), table=work.table, shown={**shown})
    options, splits = OPTIONS.load(query.get("read", "{}")), SPLITS.load(query.get("splits", "[]"))
    if options is None or splits is None:
        raise UserError("The address is damaged or incomplete.")
    if "dataset" in query:
        content_of(source := Source(query["dataset"]))
        options = keeping_classes(source, options)  # an address does not say how old it is
        follow(work, SharedView(source, view, options, dict(splits)))
        return
    if "table" in query:
        table = query.get("id", "")
        if table not in work.content_keys and not is_bundled(table):
            raise UserError(
                "This address is for a table that is kept in someone's own browser. Ask them for "
                f"a link from “Save or share”. This page shows {work.title(work.table)} instead."
            )
        view.table = table
    work.view = view


def _view_of(query: Mapping[str, str]) -> View:
    def given(*names: str) -> dict[str, object]:
        return {name: json.loads(_typed(query[name])) for name in names if name in query}

    chosen = given(*vars(Settings()))
    if "positive" in query and not isinstance(chosen["positive"], str):
        chosen["positive"] = query["positive"]  # a class called 1 is still text
    position = [given("step").get("step", 1), None, given("hidden").get("hidden", False)]
    view = VIEW.load(as_json(given("order", "places", "predict") | {"position": position}))
    settings = SETTINGS.load(as_json(chosen))
    if view is None or settings is None:
        raise UserError("The address has a setting or step that ID3 Lab does not know.")
    return replace(view, settings=settings)
