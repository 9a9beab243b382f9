"""Edit the table in the page, beside the tree that it gives.

Every edit is saved as the table in use at once, whether it can be read yet or not.
"""

from contextlib import suppress
from dataclasses import dataclass, replace

import streamlit as st

from id3core.data import edit
from id3core.data.edit import Grid, History
from id3core.data.encode import NotBinary
from id3core.data.read.reader import Reading
from id3core.data.source import ReadOptions, Source
from id3core.errors import UserError
from id3core.learn.tree import Tree
from id3core.teach.compare.difference import first_difference
from id3core.teach.work import joining
from id3core.teach.work.model import SET_APART, Origin, new_table_id
from pages.data_parts import arrivals, grid, grid_changes, notes
from pages.shared import panels, reader_notes, state, toolbar

_EDITED = " (edited)"
_HINT = "Click a cell or a name, and type. You can paste cells from a spreadsheet."


@dataclass
class _Editing:
    history: History
    saved: tuple[str, ReadOptions]  # the table's content and options, as last seen from here
    into: str  # the table that edits go to. One that the editor did not write is copied first.
    versions: set[str]  # the contents that the table has had since it last changed elsewhere
    colours: tuple[str, ...]
    origin: Origin | None = None
    open: bool = False
    advice: str = ""
    refusal: str = ""
    download: bool = False
    tree_on_show: Tree | None = None
    tree_before: Tree | None = None
    gesture: object = None


def _all() -> dict[str, _Editing]:
    return state.local("editing", dict[str, _Editing])


def _in_use() -> tuple[str, ReadOptions]:
    return state.work().source.key, state.work().options


def _stem(source: Source) -> str:
    return source.name.rsplit(".", 1)[0]


def _editing() -> _Editing:
    """The edits to the table in use, following any change made elsewhere."""
    work, editing = state.work(), _begun()
    if editing and editing.saved == _in_use():
        return editing
    written = edit.written_grid(work.source, work.options)
    if editing and written:
        editing.history.change(written)
        editing.saved, editing.versions = _in_use(), {work.source.key}
        return editing
    cells = written or edit.grid_of(work.source, work.options, state.reading())
    into = work.table if written else new_table_id()
    editing = _Editing(History(cells), _in_use(), into, {work.source.key}, _colours())
    editing.origin = None if written else _origin()
    _all()[work.table] = editing
    return editing


def _begun() -> _Editing | None:
    """If another tab's version has taken the table's place, the editor follows this tab's."""
    work, begun = state.work(), _all()
    original = work.get(SET_APART) or ""
    if original in begun and begun[original].saved[0] == work.source.key:
        begun[work.table] = begun.pop(original)
        begun[work.table].into = work.table
    return begun.get(work.table)


def _colours() -> tuple[str, ...]:
    reading = _reading()
    return reading.dataset.classes_by_colour if reading else state.work().options.colour_order


def _origin() -> Origin | None:
    """The editor writes one sheet, so the copy must remember where its test rows are."""
    work, form = state.work(), state.reading().form
    sheets = tuple(sheet for sheet in form.sheets if sheet != form.sheet)
    return Origin(work.source, work.options, sheets) if sheets or work.source.bundled else None


def is_open() -> bool:
    """A table that cannot be read yet has nothing to show but its editor."""
    editing = _begun()
    if not (editing and editing.open) and _reading():
        return False
    try:
        _editing().open = True
    except UserError:  # the editor did not write it, and cannot open it
        return False
    return True


def _reading() -> Reading | None:
    with suppress(UserError):
        return state.reading()
    return None


def start() -> None:
    try:
        _editing().open = True
    except UserError as error:
        state.notify(str(error))


def start_blank() -> None:
    work, blank = state.work(), Grid()
    unused = (table for table in work.tables.values() if table.content == blank.content)
    name = edit.unused_name("My table", work.names.values())
    state.use_unread(next(unused, Source(name, blank.content)), blank.options)
    start()


def start_with(source: Source, cells: Grid, advice: str) -> None:
    """Open these cells as a copy of a file that cannot be read."""
    name = edit.unused_name(_stem(source) + _EDITED, state.work().names.values())
    state.use_unread(Source(name, cells.content), cells.options)
    _editing().open, _editing().advice = True, advice


def receive(action: grid.Action) -> None:
    """Do what the student did in the grid."""
    work = state.work()
    if action["into"] in work.content_keys:  # an earlier action has made the copy
        work.turn_to(action["into"])
    if not {work.table, work.get(SET_APART)} & {action["table"], action["into"]}:
        return
    work.turn_to(_table_seen(action["saw"]["version"]))
    editing = _editing()
    if editing.into != work.table:
        editing.into = action["into"]
    if _is_spaced_table(editing.history.grid, action):
        arrivals.take_paste(action["text"])  # which can ask which words make one cell
        return
    readable = action["do"] == "done" and _reading() is not None
    editing.open, editing.refusal, before = not readable, "", editing.history.grid
    try:
        if action["saw"]["version"] not in editing.versions:
            action = _after_other_edits(editing, action)
        _do(editing, action)
    except UserError as error:
        editing.refusal = str(error)
    if editing.history.grid != before:
        _save(editing, action.get("visit"))


def _table_seen(version: str) -> str:
    """The table on show, unless the cells that the student saw have been set apart from it."""
    work = state.work()
    for table, editing in _all().items():
        if version in editing.versions and work.get(SET_APART, table=table) == work.table:
            return table
    return joining.version_with(work, work.table, version)


def _is_spaced_table(cells: Grid, action: grid.Action) -> bool:
    whole = action["do"] == "paste" and cells.takes_whole_table(action["row"], action["column"])
    return whole and edit.is_spaced_table(action["text"])


def _after_other_edits(editing: _Editing, action: grid.Action) -> grid.Action:
    """The same action, for a table that has changed since the student saw it."""
    cells = editing.history.grid
    if (moved := grid_changes.moved_to(cells, action)) is not None:
        return moved
    if action["do"] not in ("type", "paste"):
        raise UserError("The table was changed in another tab just now. Please try that again.")
    work = state.work()
    if editing.into == work.table:
        joining.keep_as_other_version(work, work.table)
    editing.history.change(grid_changes.with_row_as_seen(cells, action))
    return action


def _do(editing: _Editing, action: grid.Action) -> None:
    history = editing.history
    cells, row, column = history.grid, action.get("row", 0), action.get("column", 0)
    match action["do"]:
        case "type":
            history.change(cells.with_cells(row, column, [[action["text"]]]), action["visit"])
        case "paste":
            history.change(cells.with_paste(row, column, action["text"]))
        case "tick":
            history.change(cells.with_tick(row, action["on"]))
        case "add row":
            history.change(cells.with_row(row))
        case "remove row":
            history.change(cells.without_row(row))
        case "add column":
            history.change(cells.with_column(column))
        case "remove column":
            history.change(cells.without_column(column))
        case "undo":
            history.undo()
        case "redo":
            history.redo()
        case "download":
            editing.download = True
        case "done" if editing.open:
            editing.refusal = "The table is saved as you typed it, but it cannot give a tree yet."


def _save(editing: _Editing, gesture: object = None) -> None:
    work, cells = state.work(), editing.history.grid
    if gesture is None or gesture != editing.gesture:  # compare with the tree before the word
        editing.tree_before, editing.gesture = editing.tree_on_show, gesture
    options = replace(cells.options, colour_order=editing.colours)
    if editing.into == work.table:
        work.revise(Source(work.source.name, cells.content), options)
    else:
        title = _stem(work.source).partition(_EDITED)[0] + _EDITED
        name = edit.unused_name(title, work.names.values())
        del _all()[work.table]
        work.revise(Source(name, cells.content), options, copy_id=editing.into)
        _all()[work.table] = editing
        if editing.origin:
            work.set_origin(editing.origin)
    editing.saved = _in_use()
    editing.versions.add(work.source.key)


def table() -> None:
    editing = _editing()
    history, cells = editing.history, editing.history.grid
    editing.colours, download = _colours(), None
    if editing.download:
        name = f"{_stem(state.work().source)}.csv"
        download, editing.download = {"name": name, "text": cells.content.decode()}, False
    grid.show(
        cells.names,
        cells.rows,
        _reading(),
        cells.validation or None,
        editing=True,
        into=editing.into,
        undo=bool(history.past),
        redo=bool(history.future),
        message=editing.refusal or editing.advice or _HINT,
        refused=bool(editing.refusal),
        download=download,
    )


def outcome() -> None:
    """The tree, and what the last edit did to it. Or else what stands in its way."""
    editing = _editing()
    cells = editing.history.grid

    def answer(options: ReadOptions) -> None:
        editing.history.change(editing.history.grid.read_with(options))
        _save(editing)

    editing.tree_on_show = None
    try:
        tree, before = state.id3_tree(), editing.tree_before
    except NotBinary as error:
        toolbar.offer_encoding(error)
        return
    except UserError as error:
        target = panels.literal(cells.names[cells.class_position])
        if any(row[cells.class_position].strip() for row in cells.rows):
            reader_notes.refusal(error, cells.options, answer, "edit")
        else:
            st.info(
                f"Type an example in each row, with its class under “{target}”. "
                "The tree appears once a row has a class."
            )
        return
    editing.tree_on_show = tree
    difference = first_difference(before, tree) if before else None
    with st.container(height=84, border=False):  # a longer message must not move the tree
        if difference:
            words = difference.words("the old tree", "the new one")
            st.warning(f"**The tree changed.** {panels.literal(words)}")
        else:
            st.info(
                "The tree did not change."
                if before
                else "Edit the table to see how the tree changes."
            )
    lit = tree.lineage(difference.nodes[1]) if difference else ()
    panels.tree_viewer(tree, key="edited tree", lit=lit, height=380)
    notes.show(state.reading(), answer)
