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
from pages.data_parts import grid, notes
from pages.shared import panels, reader_notes, state, toolbar

_EDITED = " (edited)"
_HINT = "Click a cell or a name, and type. You can paste cells from a spreadsheet."


@dataclass
class _Editing:
    history: History
    saved: tuple[str, ReadOptions]  # the table's content and options, as last seen from here
    in_place: bool  # a table that the editor did not write is copied at the first edit
    open: bool = False
    refusal: str = ""
    download: bool = False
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
    editing = _all().get(state.work().table)
    if editing and editing.saved == _in_use():
        return editing
    source, options = state.work().source, state.work().options
    written = edit.written_grid(source, options)
    cells = written or edit.grid_of(source, options, state.reading())
    if editing and written:
        editing.history.change(cells)
        editing.saved = _in_use()
    else:
        editing = _all()[state.work().table] = _Editing(History(cells), _in_use(), bool(written))
    return editing


def is_open() -> bool:
    """A table that cannot be read yet has nothing to show but its editor."""
    editing = _all().get(state.work().table)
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
    work.use(next(unused, Source(name, blank.content)), blank.options)
    start()


def start_on(source: Source, options: ReadOptions) -> None:
    """Open a copy of a file that cannot be read."""
    try:
        cells = edit.ragged_grid(source, options)
    except UserError as error:
        state.notify(str(error))
        return
    name = edit.unused_name(_stem(source) + _EDITED, state.work().names.values())
    state.work().use(Source(name, cells.content), cells.options)
    start()


def act(actions: list[grid.Action]) -> None:
    """Do what the student did in the grid."""
    try:
        editing = _editing()
    except UserError as error:
        state.notify(str(error))
        return
    editing.open, editing.refusal, before = True, "", editing.history.grid
    for action in actions:
        try:
            _do(editing, action)
        except UserError as error:
            editing.refusal = str(error)
    if editing.history.grid != before:
        _save(editing, actions[-1].get("visit"))
    if not editing.open and not _reading():
        editing.open = True
        editing.refusal = "The table is saved as you typed it, but it gives no tree yet."


def _do(editing: _Editing, action: grid.Action) -> None:
    history = editing.history
    cells, row, column = history.grid, action.get("row", 0), action.get("column", 0)
    if action["do"] in ("remove column", "type") and column >= len(cells.names):
        raise UserError("That column is no longer there.")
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
        case "done":
            editing.open = False


def _save(editing: _Editing, gesture: object = None) -> None:
    work, cells = state.work(), editing.history.grid
    if gesture is None or gesture != editing.gesture:  # compare with the tree before the word
        editing.tree_before, editing.gesture = None, gesture
        with suppress(UserError):
            editing.tree_before = state.id3_tree()
    reading = _reading()
    colours = reading.dataset.classes_by_colour if reading else work.options.colour_order
    options = replace(cells.options, colour_order=colours)
    del _all()[state.work().table]
    name = work.source.name
    if not editing.in_place:
        title = _stem(work.source).partition(_EDITED)[0] + _EDITED
        name = edit.unused_name(title, work.names.values())
    work.revise(Source(name, cells.content), options, as_copy=not editing.in_place)
    editing.saved, editing.in_place = _in_use(), True
    _all()[state.work().table] = editing


def table() -> None:
    editing = _editing()
    history, cells = editing.history, editing.history.grid
    download = None
    if editing.download:
        name = f"{_stem(state.work().source)}.csv"
        download, editing.download = {"name": name, "text": cells.content.decode()}, False
    grid.show(
        cells.names,
        cells.rows,
        _reading(),
        cells.validation or None,
        act,
        editing=True,
        undo=bool(history.past),
        redo=bool(history.future),
        message=editing.refusal or _HINT,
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
    difference = first_difference(before, tree) if before else None
    with st.container(height=84, border=False):  # a longer message must not move the tree
        if difference:
            words = difference.words("the old tree", "the new one")
            st.warning(f"**The tree changed.** {panels.literal(words)}")
        else:
            st.info("The tree did not change." if before else "Edit the table; the tree follows.")
    lit = tree.lineage(difference.nodes[1]) if difference else ()
    panels.tree_viewer(tree, key="edited tree", lit=lit, height=380)
    notes.show(state.reading(), answer)
