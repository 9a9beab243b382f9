"""Whether the user is pointing at the table in use. A note on any page can start that."""

from dataclasses import dataclass, field
from functools import partial

from id3core.data.edit import written_grid
from id3core.data.notes import Pointing
from id3core.data.read.cells import Form
from id3core.data.read.formats.delimited import LARGE
from id3core.data.read.reader import Reading
from id3core.data.read.typed_lines import MAX_TEXT_BYTES, TypedLines, typed_lines
from id3core.data.read.word_gaps import Reach
from id3core.data.source import SPACES, ReadOptions, Source
from pages.shared import jobs, state

TOOLS: dict[Pointing, str] = {"join": "Join or separate words", "range": "Select the cells"}


@dataclass
class Pointer:
    tool: Pointing
    reach: Reach = "words"
    past: list[ReadOptions] = field(default_factory=list)  # before each click, for Undo
    options_before: ReadOptions | None = None  # for Cancel
    table_before: str | None = None  # for Cancel, if this table is new


def _all() -> dict[str, Pointer]:
    return state.local("pointers", dict[str, Pointer])


def current() -> Pointer | None:
    return _all().get(state.work().table)


def start(tool: Pointing) -> None:
    """Or change to another tool."""
    work = state.work()
    _all().setdefault(work.table, Pointer(tool, options_before=work.options)).tool = tool


def resume(tool: Pointing) -> None:
    """On a table that an earlier session left unreadable, with nothing to go back to."""
    _all()[state.work().table] = Pointer(tool)


def start_on(source: Source, options: ReadOptions, tool: Pointing) -> None:
    """The table is put to use before it can be read, so that the browser keeps every click."""
    work = state.work()
    before, is_new = work.table, work.find(source) is None
    state.use_unread(source, work.options_for(source))
    start(tool)
    if is_new:
        _all()[work.table].table_before = before
    work.set_options(work.table, options)


def stop() -> None:
    _all().pop(state.work().table, None)


def cancel() -> None:
    work, pointer = state.work(), current()
    stop()
    if pointer and pointer.table_before:
        new = work.table
        work.turn_to(pointer.table_before)
        work.remove(new)
    elif pointer and pointer.options_before:
        work.set_options(work.table, pointer.options_before)


def lines_of(source: Source, options: ReadOptions) -> TypedLines | None:
    if source.bundled:
        return None
    is_text = options.sheet is None and jobs.is_small_file(source)
    form = ReadOptions(
        encoding=options.encoding,
        separator=options.separator,
        sheet=options.sheet,
        no_guess=options.no_guess,
        range=options.range if is_text else None,  # the separator is judged from those lines
    )
    key = source.key, form
    make = partial(jobs.read_file, "lines", key, source, partial(typed_lines, source, form))
    return state.cached("typed lines", key, make, public=False)


def tools(reading: Reading) -> list[Pointing]:
    """Those that suit the table in use, as far as that shows without opening its file again."""
    return state.cached("pointing tools", state.reading_key(), partial(_tools, reading.form))


def _tools(form: Form) -> list[Pointing]:
    source = state.work().source
    size = len(source.content or b"")
    if source.bundled or written_grid(source, state.work().options):
        return []
    if form.format == "workbook":
        return ["range"]
    if form.format != "text" or size > MAX_TEXT_BYTES:
        return []
    return ["join", "range"] if form.separator in SPACES and size <= LARGE else ["range"]


def tools_for(source: Source, options: ReadOptions) -> list[Pointing]:
    """The same for a file that cannot be read."""
    typed = lines_of(source, options)
    if typed is None:
        return []
    return ["join", "range"] if typed.has_spaces else ["range"]
