"""Small tables to work by hand, each from a hidden rule, with a tree of the shape asked for.

Few random tables make a fair exercise, so they are drawn in batches and sifted.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import cycle, product
from typing import Any

import numpy as np

from id3core.data.dataset import Array, Column, Dataset
from id3core.errors import UserError
from id3core.learn.fit import fit
from id3core.learn.measures import TIE
from id3core.learn.picks import Pick
from id3core.learn.settings import Settings
from id3core.learn.tree import Reason, Tree
from id3core.teach.homework.problems import (
    MARGIN,
    TOLERANCE,
    Problem,
    asks_runner_up,
    can_be_asked,
    check_rows,
    lead,
    mistaken_numbers,
    sheet_settings,
    sheet_table,
)
from id3core.teach.homework.themes import THEMES, Theme
from id3core.teach.marking.calculation import Calculation, QuantityKind
from id3core.teach.marking.quantity import Quantity
from id3core.words import listed

APART = 2 * TOLERANCE  # a known mistake's number is this far from the answer, or is the answer
USUAL_ROWS = 12
LIMITS = {"rows": (6, 40), "attributes": (2, 6), "depth": (1, 4)}
CLASSES = ("No", "Yes")
BATCH = 200  # tables drawn at a time
MOST_BATCHES, MOST_CHECKS = 300, 600  # then the settings are given up as too tight


@dataclass(frozen=True)
class Recipe:
    """What kind of problem to make."""

    rows: int | None = None  # None varies them, since one size has few class counts to offer
    attributes: int = 4
    depth: int = 2
    criterion: str | None = None  # None takes the rule set's own
    rules: str = "textbook"
    theme: str | None = None  # None takes any
    tie: bool = False  # two attributes share first place at one split below the root
    empty_branch: bool = False
    numeric: bool = False  # one attribute is a number, and the tree splits on it

    def __post_init__(self) -> None:
        for name, (low, high) in LIMITS.items():
            value = self.sizes[0] if name == "rows" else getattr(self, name)
            if not isinstance(value, int) or not low <= value <= high:
                raise UserError(f"The {name} must be from {low} to {high}, not {value}.")
        if self.theme is not None and self.theme not in THEMES:
            themes = listed(list(THEMES))
            raise UserError(f"There is no theme “{self.theme}”. The themes are {themes}.")
        if obstacle := self._obstacle():
            raise UserError(obstacle)
        check_rows(self.settings, self.sizes[0])

    def _obstacle(self) -> str | None:
        rules, depth = self.settings.rule_set, self.depth
        if depth > self.attributes:
            return f"A path tests an attribute once, so depth {depth} needs {depth} attributes."
        if self.sizes[0] < 3 * depth + 1:
            return f"Depth {depth} needs {3 * depth + 1} rows or more, for a clear best split."
        if self.tie and (depth < 2 or self.attributes < 3):
            return "The tie is placed below the root, so it needs depth 2 and 3 attributes or more."
        no_empty = rules.empty_branch in ("omit", "collapse") or rules.categories.reusable
        if self.empty_branch and no_empty:
            return f"The {rules.title} rules make no empty branch. Choose other rules."
        if self.empty_branch and depth < 2:
            return "Every value occurs at the root, so an empty branch needs depth 2 or more."
        return None

    @cached_property
    def settings(self) -> Settings:
        return sheet_settings(self.rules, self.criterion)

    @property
    def sizes(self) -> list[int]:
        """The numbers of rows that a table may have."""
        if self.rows is not None:
            return [self.rows]
        fewest = USUAL_ROWS + (self.depth == 4)
        return [fewest, fewest + 1, fewest + 2]

    @property
    def splits(self) -> list[int]:
        """How many splits the tree has at each depth. This fixes the number of gains to work."""
        rules = self.settings.rule_set
        two_way = rules.binary_only or rules.categories.reusable
        rows_a_level = 5 + 2 * self.settings.min_branch
        forked = self.sizes[0] >= rows_a_level * self.depth + 2 and not two_way
        return [1 + (depth == 1 and forked) for depth in range(self.depth)]

    def problem(self, seed: int) -> Problem:
        return generate(seed, **asdict(self))


def generate(seed: int, **options: Any) -> Problem:
    """The problem with this number. The options are the fields of `Recipe`.

    >>> problem = generate(4821, theme="picnic", rows=12)
    >>> problem.source.name, len(problem.dataset), problem.tree.height
    ('picnic 4821.csv', 12, 2)
    """
    recipe = Recipe(**options)
    if seed < 0:
        raise UserError(f"The seed must be a whole number from 0 up, not {seed}.")
    random = np.random.default_rng(seed)
    name = recipe.theme or list(THEMES)[random.integers(len(THEMES))]
    theme, checks, sizes = THEMES[name], 0, random.permutation(recipe.sizes).tolist()
    for _, rows in zip(range(MOST_BATCHES), cycle(sizes)):
        batch = _draw(theme, recipe, rows, random)
        for table in _promising(batch, recipe, random):
            dataset = sheet_table(batch, table * rows + np.arange(rows), f"{name} {seed}.csv")
            problem = Problem(dataset, recipe.settings, theme.story)
            fair = _has_shape(problem.tree, recipe) and _is_clear(problem, recipe)
            if fair and can_be_asked(problem) and all(map(_shows_mistakes, _asked(problem))):
                return problem
            checks += 1
        if checks > MOST_CHECKS:
            break
    # Ties and empty branches are accidents of small nodes.
    crowded = (recipe.tie or recipe.empty_branch) and min(sizes) > 7 * recipe.depth
    advice = "fewer rows" if crowded else "more rows, less depth, no special case, or other rules"
    raise UserError(
        f"Tables of {min(sizes)} rows and {recipe.attributes} attributes almost never give such a "
        f"tree of depth {recipe.depth} with clear best splits. Try {advice}."
    )


def _draw(theme: Theme, recipe: Recipe, rows: int, random: np.random.Generator) -> Dataset:
    """BATCH tables, end to end."""
    pools = [random.permutation(list(p.items())) for p in (theme.three_valued, theme.two_valued)]
    chosen = [pools[index % 2][index // 2].tolist() for index in range(recipe.attributes)]
    domains = {name: values.split() for name, values in chosen}
    # One-hot encoding leaves a two-valued attribute as it is, so the sheet shows what is learned.
    if recipe.settings.rule_set.binary_only or recipe.settings.one_hot:
        domains = {name: [values[0], values[-1]] for name, values in domains.items()}
    if recipe.numeric:
        domains.popitem()
        domains[theme.measure.name] = ["low", "middle", "high"]

    # A row is repeated only when there are few combinations of values to draw from.
    arities = np.array([len(values) for values in domains.values()])
    combinations = np.array(list(product(*map(range, arities))))
    places = len(combinations) * -(-2 * rows // len(combinations))
    drawn = random.random((BATCH, places)).argsort()[:, :rows]
    grades = combinations[drawn % len(combinations)]  # tables × rows × attributes
    target = Column(theme.target, _hidden_rule(grades, arities, recipe, random).ravel(), CLASSES)

    columns = [
        Column(name, grades[..., index].ravel(), tuple(values))
        for index, (name, values) in enumerate(domains.items())
    ]
    if recipe.numeric:
        name, worst, best = theme.measure
        share = (columns[-1].cells + random.uniform(0.05, 0.95, len(target.cells))) / 3
        columns[-1] = Column(name, np.round(worst + share * (best - worst)))
    return Dataset("", tuple(columns[index] for index in random.permutation(len(columns))), target)


def _hidden_rule(
    grades: Array, arities: Array, recipe: Recipe, random: np.random.Generator
) -> Array:
    """Each table's classes, from a tree of its own in which a better grade never does harm."""
    order = random.random((BATCH, len(arities))).argsort()

    def rise(place: Array | int, lowest: int, spare: int) -> Array:
        """How far each row's grade is above a random one, on the attribute at this place."""
        attribute = order[np.arange(BATCH), place]
        pivot = random.integers(lowest, arities[attribute] - spare)
        return grades[np.arange(BATCH), :, attribute] - pivot[:, None]

    # From the deepest split up: one grade leads on, the better ones say Yes and the worse No.
    yes = rise(recipe.depth - 1, 1, 0) >= 0
    for depth in reversed(range(recipe.depth - 1)):
        forks = recipe.splits[depth + 1] - 1
        above = rise(depth, 0, forks)
        yes = np.where(above == 0, yes, above > 0)
        if forks:
            beside = rise(random.integers(1, len(arities), BATCH), 1, 0) >= 0
            yes = np.where(above == 1, beside, yes)
    return yes.astype(np.int32)


def _promising(batch: Dataset, recipe: Recipe, random: np.random.Generator) -> Iterator[int]:
    """The tables that are worth a close look, in the order to try them."""
    rows, criterion = len(batch) // BATCH, recipe.settings.measure
    # Split first on which table a row is from, and one run of the engine grows all their trees.
    which = Column("Table", np.arange(BATCH).repeat(rows), tuple(map(str, range(BATCH))))
    together = replace(batch, attributes=(*batch.attributes, which))
    # CART would part the tables themselves in two, so its batches are sifted by ID3's trees.
    # ID3 splits every mixed node, so one at the depth limit shows that its tree is too deep.
    by_id3 = Settings(criterion=recipe.settings.criterion, max_depth=recipe.depth + 1)
    own_rules = recipe.settings.min_branch and not recipe.settings.rule_set.categories.groups_values
    settings = recipe.settings if own_rules else by_id3
    forest = fit(together, settings, {(): Pick(which.name)})
    tables = np.flatnonzero(_well_shaped(forest, recipe))

    # Nearly even classes are much the commonest. Give each balance of them the same chance.
    minority = forest.counts[1 + tables].min(1).astype(int)
    tables = tables[random.permutation(rows)[minority].argsort(kind="stable")]

    # Only ID3 chooses by the scores below alone. But C4.5's ties are too rare to find without them.
    is_id3 = recipe.settings.rule_set.algorithm == "ID3"
    if not is_id3 and not (recipe.tie and recipe.settings.min_branch):
        yield from tables.tolist()
        return

    # Most tables fail on a category's counts, and those can be had without growing each tree.
    categories = [column for column in batch.attributes if not column.numeric]
    values = np.stack([column.cells for column in categories], 1).reshape(BATCH, rows, -1)
    classes = batch.target.cells.reshape(BATCH, rows)
    # tables × rows × attributes × values × classes, with a 1 where the row is counted
    tallies = np.einsum("trav,trc->travc", np.eye(3)[values[tables]], np.eye(2)[classes[tables]])
    stops = forest.route(together.attributes).reshape(BATCH, rows)
    kind = QuantityKind.RATIO if criterion.ratio else QuantityKind.GAIN
    for table, tally in zip(tables.tolist(), tallies, strict=True):
        paths = [forest.lineage(stop)[2:-1] for stop in stops[table]]
        below = [[node in path for path in paths] for node in {n for path in paths for n in path}]
        counts = np.tensordot([[1] * rows, *below], tally, 1)  # splits × attributes × ...
        scores = np.sort(criterion.score(counts) * (-1 if criterion.lowest_wins else 1))
        leads = scores[:, -1] - scores[:, -2]
        if is_id3 and not recipe.numeric and sum(leads < MARGIN - TIE) != recipe.tie:
            continue
        if not is_id3 and not any(leads[1:] < TIE):
            continue
        total = tuple(counts[0, 0].sum(0).tolist())
        at_root = (tuple(map(tuple, each)) for each in counts[0].tolist())
        if all(_shows_mistakes(Calculation(kind, criterion, total, each)) for each in at_root):
            yield table


def _well_shaped(forest: Tree, recipe: Recipe) -> Array:
    """For each table, whether its tree has the right shape and no tied majority."""

    def count(nodes: Array) -> Array:
        return forest.subtree_sums(nodes)[1 : BATCH + 1]

    split, empty = forest.attribute >= 0, forest.reason == Reason.EMPTY
    fine = count(empty) == recipe.empty_branch
    fine &= count((forest.counts[:, 0] == forest.counts[:, 1]) & ~empty) == 0
    fine &= count(forest.reason == Reason.MAX_DEPTH) == 0
    for depth, splits in enumerate([*recipe.splits, 0], 1):
        fine &= count(split & (forest.depth == depth)) == splits
    if recipe.numeric:
        fine &= count(~np.isnan(forest.threshold)) > 0
    for column in forest.dataset.attributes[:-1]:
        for code in range(len(column.domain)):  # the sheet must show every value
            fine &= (column.cells.reshape(BATCH, -1) == code).any(1)
    return fine


def _has_shape(tree: Tree, recipe: Recipe) -> bool:
    """A batch may be sifted by other rules, so this looks again at the real tree."""
    split, empty = tree.attribute >= 0, ~tree.counts.any(1)
    return bool(
        np.bincount(tree.depth[split]).tolist() == recipe.splits
        and empty.sum() == recipe.empty_branch
        and not (tree.counts[~empty, 0] == tree.counts[~empty, 1]).any()
        and np.isnan(tree.threshold).all() != recipe.numeric
    )


def _is_clear(problem: Problem, recipe: Recipe) -> bool:
    """Whether every split has a clear winner, apart from the one tie that may be asked for."""
    tree, ties = problem.tree, []
    for node in tree.split_nodes[::-1].tolist():  # small nodes fail oftenest
        expansion = problem.expansion(node)
        ties += [int(tree.depth[node])] * (len(expansion.tied) - 1)
        if len(ties) > recipe.tie or lead(expansion) < MARGIN - TIE:
            return False
    # Below the root, a tie leaves the rest of the tree the same whichever side is taken.
    return ties == ([1] if recipe.tie else [])


def _asked(problem: Problem) -> Iterator[Calculation]:
    """The numbers that a sheet may ask for."""
    root = problem.expansion(0)
    quantities = [Quantity.impurity(root), *map(Quantity.score, root.candidates)]
    for below in problem.splits_below_root:
        runners_up = below.ranked(below.candidates)[1:2] if asks_runner_up(problem) else []
        quantities[:0] = [Quantity.impurity(below), *map(Quantity.score, runners_up)]
    return (quantity.calculation() for quantity in quantities)


def _shows_mistakes(right: Calculation) -> bool:
    """Whether no known mistake could pass for this answer."""
    answer = right.value()
    return all(abs(number - answer) > APART for _, number in mistaken_numbers(right))
