"""`ID3Classifier` and `ID3Regressor` beside scikit-learn and Weka.

`python -m benchmarks.engine [PATH ...]` times only regression, digits and some tables of
categories. Each path is a table with its class last, or a folder of such CSV files.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn import datasets
from sklearn.base import BaseEstimator
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import id3core
from benchmarks.report import HEADER, Row, best_of, in_turns
from id3core.data.catalogue import CATALOGUE
from id3core.data.dataset import Array, Dataset
from id3core.estimator import ID3Classifier, ID3Regressor
from id3core.learn.sampling import with_noise

SEED = int(os.environ.get("SEED", "2"))  # another seed gives other tables and other hidden rules
WEKA = Path(os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar"))
WORDS = np.array(["red", "green", "blue", "black", "white", "brown"])


def sklearn_tree() -> DecisionTreeClassifier:
    return DecisionTreeClassifier(criterion="entropy", random_state=0)


def category_table(rows: int) -> tuple[Array, pd.DataFrame, Array]:
    """20 columns of two to six values, as codes and as categories. Five decide the class."""
    random = np.random.default_rng(SEED)
    arity = 2 + random.permutation(20) % 5
    rule = random.integers(0, 2, arity[:5])
    codes = random.integers(0, arity, (rows, 20), np.int8)
    columns = {
        f"a{i}": pd.Categorical.from_codes(codes[:, i], WORDS[: arity[i]]) for i in range(20)
    }
    return codes, pd.DataFrame(columns), with_noise(rule[tuple(codes[:, :5].T)], 0.05, SEED)


def number_tables() -> Iterator[tuple[str, Array, Array]]:
    """scikit-learn's real tables, and made-up ones of other shapes with 5% noise."""
    for name in ("iris", "wine", "breast_cancer", "digits"):
        yield name, *getattr(datasets, f"load_{name}")(return_X_y=True)
    random = np.random.default_rng(SEED)
    x = random.integers(0, 100, (50_000, 10))
    yield "50,000 x 10 whole numbers", x, noisy(x[:, 0] + x[:, 1] * x[:, 2] / 50 > 100)
    x = (random.random((2_000, 5_000)) < 0.02).astype(float)
    yield "2,000 x 5,000 sparse 0/1", x, noisy(x[:, :60].sum(1) > 1)
    x = random.poisson(3 / np.arange(1, 5_001) ** 0.8, (2_000, 5_000)).astype(float)
    topic = (x[:, 5:80:2].sum(1) > x[:, 6:80:2].sum(1)) + 2 * (x[:, 100:300].sum(1) > 8)
    yield "2,000 x 5,000 word counts", x, noisy(topic)
    x, y = datasets.make_classification(5_000, 30, n_informative=10, n_classes=5, random_state=SEED)
    yield "5,000 x 30 numbers, five classes", x, y
    x = random.normal(size=(5_000, 10))
    yield "5,000 x 10 numbers, 1,000 classes", x, x[:, 0].argsort().argsort() // 5
    x = random.integers(1, 6, (20_000, 30))
    yield "20,000 x 30 ratings from 1 to 5", x, noisy(np.digitize(x[:, :6].sum(1), [16, 20]))
    x = random.integers(0, 2, (20_000, 40))
    yield "20,000 x 40 dense 0/1", x, noisy(x[:, :9].sum(1) > 4)
    kinds = [random.integers(0, values, (30_000, 4)) for values in (2, 7, 80)]
    x = np.hstack([*kinds, random.lognormal(size=(30_000, 4)).round(2)])
    yield "30,000 x 16 flags, grades, ages, amounts", x, noisy(x[:, 0] + x[:, 8] / 40 > x[:, 12])
    yield "100,000 x 10 numbers, three classes", *interacting(100_000)


def noisy(classes: Array) -> Array:
    return with_noise(classes.astype(int), 0.05, SEED)


def interacting(rows: int) -> tuple[Array, Array]:
    x = np.random.default_rng(SEED).normal(size=(rows, 10))
    return x, noisy(np.digitize(x[:, 0] * x[:, 1] + x[:, 2] * (x[:, 3] > 0), [-0.4, 0.4]))


def category_rows() -> Iterator[Row]:
    for rows, repeats in ((100_000, 9), (1_000_000, 2)):
        codes, frame, classes = category_table(rows)
        work = f"`fit`, {rows:,} rows x 20 categories"
        ours = best_of(partial(ID3Classifier().fit, frame, classes), repeats)
        theirs = best_of(partial(sklearn_tree().fit, codes, classes), repeats)
        yield Row(work, ours, "scikit-learn on integer codes", theirs, "10x faster")


def other_category_rows() -> Iterator[Row]:
    """The lead depends on how many values a column has."""
    random = np.random.default_rng(SEED)
    for values, count in ((2, 2), (3, 2), (6, 3), (12, 5)):
        codes = random.integers(0, values, (100_000, 12))
        classes = (codes[:, 0] + codes[:, 1] * codes[:, 2] + (random.random(100_000) < 0.1)) % count
        frame = pd.DataFrame(codes).add_prefix("a").astype("category")
        ours = best_of(partial(ID3Classifier().fit, frame, classes))
        theirs = best_of(partial(sklearn_tree().fit, codes, classes))
        work = f"`fit`, 100,000 x 12 categories of {values} values, {count} classes"
        yield Row(work, ours, "scikit-learn on integer codes", theirs, "10x faster")


def weka_rows() -> Iterator[Row]:
    if not (WEKA.exists() and shutil.which("java")):
        return
    codes, frame, classes = category_table(100_000)
    numbers, three = interacting(100_000)
    gaps = np.where(np.random.default_rng(SEED).random(numbers.shape) < 0.02, np.nan, numbers)
    for what, table, cells, y, rules, peer, goal in (
        ("20 categories", frame, codes, classes, "textbook", "Id3", "10x faster"),
        ("20 categories", frame, codes, classes, "c45", "J48", "2x faster"),
        ("10 numbers", numbers, numbers, three, "c45", "J48", "2x faster"),
        ("10 numbers, 2% missing", gaps, gaps, three, "c45", "J48", "2x faster"),
    ):
        ours = best_of(partial(ID3Classifier(rules=rules).fit, table, y), 3)
        work = f"`fit`, `{rules}`, 100,000 x {what}"
        yield Row(work, ours, f"Weka's {peer}, warm", weka_seconds(cells, y, peer), goal)


def weka_seconds(cells: Array, classes: Array, classifier: str) -> float:
    table = pd.DataFrame(cells).assign(y=classes)
    types = (
        "numeric" if column.dtype.kind == "f" else f"{{{','.join(map(str, column.unique()))}}}"
        for _, column in table.items()
    )
    header = [
        "@relation r",
        *(f"@attribute a{i} {each}" for i, each in enumerate(types)),
        "@data\n",
    ]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "table.arff")
        file.write_text("\n".join(header) + table.to_csv(header=False, index=False, na_rep="?"))
        timer = Path(__file__).with_name("WekaTimer.java")
        return float(subprocess.check_output(["java", "-cp", WEKA, timer, file, classifier]))


def number_rows() -> Iterator[Row]:
    for name, x, y in number_tables():
        repeats = 30 if x.size < 200_000 else 3
        ours = best_of(partial(ID3Classifier().fit, x, y), repeats)
        theirs = best_of(partial(sklearn_tree().fit, x, y), repeats if x.size < 120_000 else 2)
        goal = "4x faster" if len(x) >= 100_000 else "2x faster" if theirs > 0.02 else "within 2 ms"
        yield Row(f"`fit`, {name}", ours, "scikit-learn", theirs, goal)


def frame_row(
    name: str, frame: pd.DataFrame, y: Any, ours: BaseEstimator, peer: BaseEstimator, goal: str
) -> Row:
    """Both sides get the same DataFrame, so scikit-learn needs an encoder for any text."""
    texts = list(frame.select_dtypes(exclude="number"))
    if len(texts) == frame.shape[1]:
        peer = make_pipeline(OrdinalEncoder(), peer)
    elif texts:
        encoder = make_column_transformer((OrdinalEncoder(), texts), remainder="passthrough")
        peer = make_pipeline(encoder, peer)
    repeats = 15 if frame.size < 200_000 else 2
    seconds = in_turns(partial(ours.fit, frame, y), partial(peer.fit, frame, y), repeats)
    beside = "scikit-learn with OrdinalEncoder" if texts else "scikit-learn"
    return Row(f"`fit`, {name}", seconds[0], beside, seconds[1], goal)


def table_row(name: str, table: Dataset, goal: str) -> Row:
    cells = {
        c.name: c.cells if c.numeric else np.array([*c.domain, None])[c.cells]
        for c in (*table.attributes, table.target)
    }
    frame = pd.DataFrame(cells)
    classes = frame.pop(table.target.name)
    return frame_row(name, frame, classes, ID3Classifier(), sklearn_tree(), goal)


def bundled_rows() -> Iterator[Row]:
    for name in CATALOGUE:
        if not (table := id3core.load(name)).target.numeric:
            yield table_row(name, table, "never slower")


def classic_rows(paths: list[Path]) -> Iterator[Row]:
    """The tables that have only categories, and digits."""
    for path in paths:
        for file in sorted(path.glob("*.csv")) if path.is_dir() else [path]:
            table = id3core.load(file)
            if not any(column.numeric for column in table.attributes):
                yield table_row(file.name, table, "2x faster")
    frame, digits = datasets.load_digits(return_X_y=True, as_frame=True)
    yield frame_row("digits", frame, digits, ID3Classifier(), sklearn_tree(), "2x faster")


def regression_tables(rows: int) -> Iterator[tuple[str, pd.DataFrame, Array]]:
    random = np.random.default_rng(SEED)
    x, y = datasets.make_friedman1(rows, noise=1, random_state=SEED)
    numbers = pd.DataFrame(x).add_prefix("x")
    yield "10 numbers", numbers, y
    codes = random.integers(0, 2 + np.arange(10) % 5, (rows, 10))
    texts = pd.DataFrame(WORDS[codes]).add_prefix("a")
    effect = codes[:, 0] * codes[:, 1] + codes[:, 2:5].sum(1) + random.normal(size=rows)
    yield "10 text columns", texts, effect
    yield "5 numbers and 5 text columns", numbers.iloc[:, :5].join(texts.iloc[:, :5]), y + effect


def regression_rows() -> Iterator[Row]:
    for rows in (5_000, 20_000, 100_000):
        for what, frame, y in regression_tables(rows):
            for options in ({}, {"criterion": "squared_error"}, {"max_depth": 6}):
                depth = options.get("max_depth")
                peer = DecisionTreeRegressor(max_depth=depth, random_state=0)
                said = "".join(f", {name} {value}" for name, value in options.items())
                name = f"regression, {rows:,} x {what}{said}"
                yield frame_row(name, frame, y, ID3Regressor(**options), peer, "2x faster")


def predict_rows() -> Iterator[Row]:
    _, frame, classes = category_table(1_000_000)
    texts = frame.astype("str")
    training = texts[:100_000], classes[:100_000]
    ours = best_of(partial(ID3Classifier().fit(*training).predict, texts), 2)
    peer = make_pipeline(OrdinalEncoder(), sklearn_tree()).fit(*training)
    theirs = best_of(partial(peer.predict, texts), 1)
    work = "`predict`, 1,000,000 rows x 20 text columns"
    yield Row(work, ours, "scikit-learn with OrdinalEncoder", theirs, "2x faster")


def rows() -> Iterator[Row]:
    for group in (
        category_rows,
        other_category_rows,
        number_rows,
        weka_rows,
        bundled_rows,
        regression_rows,
        predict_rows,
    ):
        yield from group()


if __name__ == "__main__":
    print(HEADER)
    for row in chain(classic_rows([Path(path) for path in sys.argv[1:]]), regression_rows()):
        print(row, flush=True)
