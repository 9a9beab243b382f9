"""ID3 as a scikit-learn classifier and regressor. Needs the `sklearn` extra."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from inspect import Parameter, Signature
from numbers import Integral
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import check_array, check_is_fitted, column_or_1d, validate_data

from id3core.data.dataset import Array, Column, Dataset
from id3core.data.read.categories import code_type
from id3core.data.read.formats.frame import categories_of, column_of, value_text
from id3core.errors import UserError
from id3core.learn.fit import fit
from id3core.learn.importance import column_importances
from id3core.learn.options import OFFERED, OPTIONS
from id3core.learn.settings import Settings, check_offered
from id3core.learn.target import CLASSES, NUMBERS, Target
from id3core.learn.tree import NO_CLASS, Stops
from id3core.results import TreeView


def _init_for(target: Target) -> Callable[..., None]:
    """scikit-learn finds an estimator's parameters in its signature, so make that from settings."""
    names = [name for name in OFFERED[target.name] if name not in ("seed", "positive")]
    defaults = {name: getattr(Settings, name) for name in names}
    defaults |= {"all_categorical": False, "random_state": 0}
    keywords = [Parameter(name, Parameter.KEYWORD_ONLY, default=v) for name, v in defaults.items()]
    signature = Signature([Parameter("self", Parameter.POSITIONAL_OR_KEYWORD), *keywords])

    def __init__(self: BaseEstimator, **parameters: Any) -> None:
        for name, value in (defaults | signature.bind(self, **parameters).kwargs).items():
            setattr(self, name, value)

    __init__.__signature__ = signature  # type: ignore[attr-defined]
    return __init__


class _ID3(BaseEstimator):
    """All that does not depend on the kind of target."""

    random_state: Any
    all_categorical: bool

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    def _grow(self, X: pd.DataFrame | Array, target: Column, sample_weight: Any) -> None:
        if len(target.cells) != len(X):
            raise UserError(f"X has {len(X):,} rows, but y has {len(target.cells):,}.")
        names = self._names
        if not self.all_categorical and (matrix := _as_floats(X)) is not None:
            attributes = tuple(map(Column, names, matrix.T))
        else:
            convert = categories_of if self.all_categorical else _typed
            attributes = tuple(map(convert, names, _series(X, range(X.shape[1]))))
        weight = None if sample_weight is None else _weight(sample_weight, len(X))
        dataset = Dataset("X", attributes, target, weight=weight)
        tree = fit(dataset, self._settings(dataset))

        # A fitted model gets pickled and passed around, so it keeps none of the rows.
        self.tree_ = TreeView(tree.without_rows())
        position = {name: index for index, name in enumerate(names)}
        splits = np.bincount(tree.attribute + 1)[1:]
        tested = [tree.dataset.attributes[index] for index in np.flatnonzero(splits)]
        sources = {c.name_in_file: c.numeric for c in tested}
        self._needed = {position[name]: (name, numeric) for name, numeric in sources.items()}

    def _settings(self, dataset: Dataset) -> Settings:
        given = {name: value for name, value in vars(self).items() if name in OPTIONS}
        seed = self.random_state
        if not isinstance(seed, Integral):
            seed = check_random_state(seed).randint(2**31)
        settings = Settings(**given, seed=int(seed))
        check_offered(given, dataset)
        return settings

    @property
    def _names(self) -> list[str]:
        if hasattr(self, "feature_names_in_"):
            return self.feature_names_in_.tolist()
        return [f"x{index}" for index in range(self.n_features_in_)]

    @property
    def feature_importances_(self) -> Array:
        """Each column's share of the impurity that the tree's splits remove."""
        check_is_fitted(self)
        return column_importances(self.tree_.nodes, self._names)

    def apply(self, X: Any) -> Array:
        """The node at which each row, or most of it, stops."""
        return self._follow(X).main

    def _follow(self, X: Any) -> Stops:
        """Only the columns that the tree tests are encoded."""
        check_is_fitted(self)
        X = self._checked(X, reset=False)
        columns = [
            _numbers(name, series) if numeric else categories_of(name, series)
            for (name, numeric), series in zip(
                self._needed.values(), _series(X, self._needed), strict=True
            )
        ]
        return self.tree_.nodes.follow(columns or [Column("", np.zeros(len(X)))])

    def _checked(self, X: Any, **options: Any) -> pd.DataFrame | Array:
        """A DataFrame is left as it is: as one array, its columns would lose their types."""
        cells = X
        if not isinstance(X, pd.DataFrame) or X.empty:
            # NumPy would turn the numbers in a list of mixed rows into text.
            mixed = isinstance(X, list | tuple) and np.asarray(X).dtype.kind == "U"
            cells = check_array(X, dtype=object if mixed else None, ensure_all_finite=False)
        validate_data(self, X, skip_check_array=True, **options)  # the columns' names and number
        return cells


class ID3Classifier(ClassifierMixin, _ID3):
    """The tree that ID3 Lab grows, with no encoding needed.

    Text, `category` and boolean columns get a branch per value. Floats and integers get
    thresholds, unless `all_categorical` is set. The other parameters are those of `Settings`,
    with `random_state` for its seed and None for the rule set's own choice.
    After `fit`, `tree_` displays and exports the tree.
    """

    __init__ = _init_for(CLASSES)

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """A weight counts rows. Weights with a mean below 1 are first scaled to a mean of 1."""
        X = self._checked(X, y=y, reset=True)
        target, labels = _classes(y)
        self._grow(X, target, sample_weight)
        self.classes_ = np.sort(labels)
        seen = {text: index for index, text in enumerate(target.domain)}
        in_tree = [seen[name] for name in self.tree_.nodes.dataset.classes]
        self._class_of = self.classes_.searchsorted(labels[in_tree])
        return self

    def predict(self, X: Any) -> Array:
        """A leaf that the weka rules leave with no class answers with its parent's majority."""
        stops = self._follow(X)
        label, none = stops.predictions, stops.predictions == NO_CLASS
        label[none] = stops.tree.label[stops.tree.parent[stops.main[none]]]
        return self.classes_.take(self._class_of).take(label)

    def predict_proba(self, X: Any) -> Array:
        """The class shares of the training rows at the node where each row stops."""
        return self._follow(X).shares.take(self._class_of.argsort(), 1)


class ID3Regressor(RegressorMixin, _ID3):
    """The same tree for a target that is a number. Each leaf predicts the mean of its rows.

    It reads columns as `ID3Classifier` does, and has its parameters where they make sense.
    `criterion` is "sdr", "squared_error" or "variance".
    """

    __init__ = _init_for(NUMBERS)

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """A weight counts rows. Weights with a mean below 1 are first scaled to a mean of 1."""
        X = self._checked(X, y=y, reset=True)
        numbers = check_array(y, dtype=np.float64, ensure_2d=False, input_name="y")
        self._grow(X, Column(_name_of(y), column_or_1d(numbers, warn=True)), sample_weight)
        return self

    def predict(self, X: Any) -> Array:
        return self._follow(X).predictions


def _as_floats(X: pd.DataFrame | Array) -> Array | None:
    """The whole table at once, if it is plain numbers. A Series a column would cost far more."""
    kinds = set(X.dtypes) if isinstance(X, pd.DataFrame) else {X.dtype}
    if not all(kind in (np.float64, np.int64, np.int32, np.uint8) for kind in kinds):
        return None
    matrix = np.asarray(X, float)
    low, high = np.fmin.reduce(matrix, None), np.fmax.reduce(matrix, None)
    return matrix if -(2**53) < low <= high < 2**53 else None


def _series(X: pd.DataFrame | Array, positions: Iterable[int]) -> Iterable[pd.Series]:
    if isinstance(X, pd.DataFrame):
        columns = [series for _, series in X.items()]
        return (columns[position] for position in positions)
    return (pd.Series(X[:, position], copy=False) for position in positions)


def _typed(name: str, series: pd.Series) -> Column:
    # An earlier step of a pipeline may hand on numbers and text in one array of objects.
    if series.dtype == object and pd.api.types.infer_dtype(series) != "string":
        series = series.convert_dtypes()
    return _finite(column_of(name, series))


def _numbers(name: str, series: pd.Series) -> Column:
    try:
        return _finite(column_of(name, pd.to_numeric(series)))
    except (ValueError, TypeError) as error:
        raise UserError(f"“{name}” must hold numbers, as it did in training. {error}") from None


def _finite(column: Column) -> Column:
    if column.numeric and np.isinf(column.cells).any():
        raise UserError(f"“{column.name}” contains infinity. Use NaN for a missing number.")
    return column


def _weight(sample_weight: Any, rows: int) -> Column:
    weights = np.asarray(sample_weight, float)
    weights = np.full(rows, weights) if weights.ndim == 0 else weights
    if weights.shape != (rows,) or not (np.isfinite(weights) & (weights >= 0)).all():
        raise UserError(f"sample_weight must be {rows:,} numbers, one for each row, all 0 or more.")
    if not weights.any():
        raise UserError("sample_weight must have at least one weight that is not zero.")
    # Boosting gives shares that add up to 1. As counts, they would make the whole table one row.
    mean = weights[weights > 0].mean()
    return Column("sample_weight", weights / min(mean, 1))


def _classes(y: Any) -> tuple[Column, Array]:
    """The class column, and the labels in the order first seen, which is what breaks ties."""
    codes, found = pd.factorize(y.array if isinstance(y, pd.Series) else column_or_1d(y, warn=True))
    labels = np.asarray(found)
    if (codes < 0).any() or (labels.dtype.kind == "f" and not np.isfinite(labels).all()):
        raise UserError("Input y contains NaN or infinity. Every row needs a class.")
    if labels.dtype.kind == "f" and (labels != labels.round()).any():
        raise UserError("Unknown label type: continuous. To predict a number, use ID3Regressor.")
    if len({isinstance(label, str) for label in labels}) > 1:
        raise UserError("Unknown label type: y mixes text with other values.")
    texts = tuple(map(value_text, labels.tolist()))
    cells = codes.astype(code_type(len(texts)))
    return Column(_name_of(y), cells, texts), labels


def _name_of(y: Any) -> str:
    name = getattr(y, "name", None)
    return "y" if name is None else str(name)
