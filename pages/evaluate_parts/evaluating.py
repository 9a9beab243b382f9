"""The Evaluate page's choices, which the browser keeps, and the results that follow from them."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import Any, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, Field

from id3core.data.catalogue import CATALOGUE
from id3core.data.dataset import Dataset
from id3core.data.read.matching import NewRows, as_test_set, read_new_rows
from id3core.data.source import ReadOptions, Source
from id3core.learn.evaluation.classifier import REFEREES, needs_tree_per_class
from id3core.learn.evaluation.evaluate import Evaluation, evaluate
from id3core.learn.evaluation.plan import MAX_FOLDS, USUAL_FOLDS, Plan
from id3core.learn.evaluation.sizing import LIMITS, SizeChoice, choose_size
from id3core.learn.settings import Settings
from id3core.progress import Progress
from id3core.teach.work.facts import FactKind
from id3core.teach.work.model import Origin, data_key
from pages.shared import jobs, panels, state

T = TypeVar("T")
HOLDOUT_FROM = 50_000  # rows; from here one holdout is exact enough, and ten times quicker


class Choices(BaseModel):
    method: Literal["folds", "holdout", "test"] | None = None  # None is what suits the table
    folds: int = Field(default=USUAL_FOLDS, ge=2, le=MAX_FOLDS)
    held_percent: int = Field(default=30, ge=1, le=99)
    noise_percent: int = Field(default=0, ge=0, le=50)
    per_class: bool = False
    referee: str = Field(default="surest", pattern=f"^({'|'.join(REFEREES)})$")
    test: str | None = None  # keys of `tables()`
    predict: str | None = None
    tab: str = ""
    mistake: int | None = None  # a row of the scored table
    tree: str | None = None  # the class whose tree is on show
    leave_one_out: bool = False
    last_rows: int | None = Field(default=None, ge=1)  # in place of a random holdout
    curve: Literal["nodes", "depth", "alpha"] = "nodes"


def _in_link(chosen: Choices, dataset: Dataset) -> Choices:
    """A link carries no other sheet or table, so it names none."""
    tree = chosen.tree if chosen.tree in dataset.classes else None
    mistake = None if chosen.test and chosen.method == "test" else chosen.mistake
    return chosen.model_copy(
        update={"test": None, "predict": None, "mistake": mistake, "tree": tree}
    )


CHOICES = FactKind("evaluate", Choices, "table", page="evaluate", in_link=_in_link)
SHEET_OPTIONS = FactKind("sheet options", ReadOptions, "table")  # by the sheet's name
# By the other table's data key, so that its own choices are the start again once they change.
SECOND_OPTIONS = FactKind("second table options", ReadOptions, "table")


class OtherTable(NamedTuple):
    """A test set, or rows to predict."""

    title: str
    source: Source
    options: ReadOptions
    sheet: str | None = None  # where it is another sheet of the training table's workbook
    data_key: str = ""  # of any other table, as it is read to be learned from

    @property
    def key(self) -> Hashable:
        return self.source.name, self.source.key, self.options

    def read_with(self, options: ReadOptions) -> None:
        """The choice is kept with the training table, so that the other one never changes."""
        if self.sheet is None:
            state.work().put(SECOND_OPTIONS, replace(options, validation_set=None), self.data_key)
        else:
            state.work().put(SHEET_OPTIONS, options, self.sheet)


def origin() -> Origin:
    """The file whose test set or other sheets go with the table. An edited copy keeps them."""
    work, form = state.work(), state.reading().form
    others = tuple(sheet for sheet in form.sheets if sheet != form.sheet)
    return work.origin_of(work.table) or Origin(work.source, work.options, others)


def _bundled_test() -> Source | None:
    source = origin().source
    return CATALOGUE[source.name].test if source.bundled and source.name in CATALOGUE else None


def choices() -> Choices:
    chosen, test = state.work().get(CHOICES) or Choices(), _bundled_test()
    big = len(state.dataset()) > HOLDOUT_FROM
    chosen.method = chosen.method or ("test" if test else "holdout" if big else "folds")
    chosen.test = chosen.test or (test.name if test else None)
    chosen.noise_percent = chosen.noise_percent if state.dataset().classes else 0
    chosen.last_rows = chosen.last_rows and min(chosen.last_rows, most_held_out())
    return chosen


def most_held_out() -> int:
    return max(1, len(state.dataset()) - 1)


def settings() -> Settings:
    return state.work().settings.suited(state.dataset())


def choose(**changes: Any) -> None:
    state.work().put(CHOICES, (state.work().get(CHOICES) or Choices()).model_copy(update=changes))


def control(widget: Callable[..., Any], label: str, name: str, shown: Any, **options: Any) -> None:
    """A widget for one of the choices."""

    def change(value: Any) -> None:
        if value is not None:
            choose(**{name: value})

    panels.bound(widget, label, shown, change, key=f"evaluate {name}", **options)


def tables(purpose: str) -> dict[str, OtherTable]:
    """Where other rows can come from: a bundled test set, another sheet, or an own table."""
    work, book, found = state.work(), origin(), {}
    if test := _bundled_test():
        found[test.name] = _other(test.name, test, work.options_of(test.name))
    for sheet in book.sheets:
        options = replace(
            work.get(SHEET_OPTIONS, sheet) or book.options.for_any_table(), sheet=sheet
        )
        found[f"sheet {sheet}"] = OtherTable(f"Sheet “{sheet}”", book.source, options, sheet)
    names = work.names
    for table, source in reversed(work.tables.items()):
        if purpose != "test" or source.key != work.source.key:  # which would be unfair
            found[table] = _other(names[table], source, work.options_of(table))
    return found


def _other(title: str, source: Source, own: ReadOptions) -> OtherTable:
    key = data_key(source.key, own)
    return OtherTable(title, source, state.work().get(SECOND_OPTIONS, key) or own, data_key=key)


def rows_of(table: OtherTable, purpose: str) -> NewRows:
    name, key = f"{purpose} rows", (state.reading_key(), table.key)
    read = partial(read_new_rows, table.source, state.dataset(), table.options)
    make = partial(jobs.read_file, name, key, table.source, read)
    return state.cached(name, key, make, public=False)


def referee() -> str | None:
    chosen = choices()
    wanted = chosen.per_class and len(state.dataset().classes) > 2
    needed = needs_tree_per_class(state.dataset(), settings())
    return chosen.referee if wanted or needed else None


def fold_count() -> int:
    return max(2, min(choices().folds, len(state.dataset())))


def test_table() -> OtherTable | None:
    return tables("test").get(choices().test or "") if choices().method == "test" else None


def _plan() -> Plan:
    chosen = choices()
    plan = Plan(noise=chosen.noise_percent / 100, per_class=referee(), seed=settings().seed)
    match chosen.method:
        case "folds" if chosen.leave_one_out:
            return replace(plan, leave_one_out=True)
        case "folds":
            return replace(plan, folds=fold_count())
        case "holdout" if chosen.last_rows:
            return replace(plan, last=chosen.last_rows)
        case "holdout":
            return replace(plan, holdout=chosen.held_percent / 100)
    return plan


def result(name: str, work: Callable[[Progress], T], doing: str, *more_key: Hashable) -> T:
    """What follows from the evaluation, remembered."""
    test = test_table()
    return _remembered(name, (state.tree_key(), _plan(), test and test.key, more_key), work, doing)


def _remembered(name: str, key: Hashable, work: Callable[[Progress], T], doing: str) -> T:
    """An uploaded test set stays private, and the shared cache is only for small things."""
    test, plan = test_table(), _plan()
    public = state.work().source.bundled and (test is None or test.source.bundled)
    public &= (plan.folds or 1) <= USUAL_FOLDS and not plan.leave_one_out
    small = jobs.is_small(state.dataset()) and (test is None or jobs.is_small_file(test.source))
    return state.cached(name, key, lambda: jobs.result(name, key, work, doing, small=small), public)


def size_choice(by: str) -> SizeChoice:
    """It does not depend on the limit that is in force, so using a choice is instant."""
    lifted = LIMITS[by].lifted(settings())
    work = partial(choose_size, state.dataset(), lifted, by, _plan())
    key = state.reading_key(), lifted, by, _plan()
    return _remembered("size choice", key, work, "Cross-validating each size")


def test_set(table: OtherTable) -> Dataset:
    make = partial(as_test_set, rows_of(table, "test"), state.dataset())
    return state.cached("test set", (state.reading_key(), table.key), make, public=False)


def evaluation() -> Evaluation:
    work, dataset, table = state.work(), state.dataset(), test_table()
    test = test_set(table) if table else None
    job = partial(evaluate, dataset, work.settings, _plan(), test, work.picks)
    return result("evaluation", job, "Growing and testing")
