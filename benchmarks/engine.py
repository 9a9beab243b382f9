"""`ID3Classifier` beside scikit-learn and Weka."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder
from sklearn.tree import DecisionTreeClassifier

import id3core
from benchmarks.report import Row, best_of
from id3core.data.catalogue import CATALOGUE
from id3core.data.dataset import Array
from id3core.estimator import ID3Classifier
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


def number_table(rows: int) -> tuple[pd.DataFrame, Array]:
    numbers = np.random.default_rng(SEED).normal(size=(rows, 10))
    classes = (numbers[:, 0] + numbers[:, 1] * numbers[:, 2] > 0).astype(int)
    return pd.DataFrame(numbers).add_prefix("x"), with_noise(classes, 0.05, SEED)


def category_rows() -> Iterator[Row]:
    for rows, repeats in ((100_000, 9), (1_000_000, 2)):
        codes, frame, classes = category_table(rows)
        work = f"`fit`, {rows:,} rows x 20 categories"
        ours = best_of(partial(ID3Classifier().fit, frame, classes), repeats)
        theirs = best_of(partial(sklearn_tree().fit, codes, classes), repeats)
        yield Row(work, ours, "scikit-learn on integer codes", theirs, "10x faster")
        if rows == 100_000 and WEKA.exists() and shutil.which("java"):
            yield Row(work, ours, "Weka's Id3, warm", weka_seconds(codes, classes), "10x faster")


def weka_seconds(codes: Array, classes: Array) -> float:
    table = np.column_stack([codes, classes])
    domains = (",".join(map(str, np.unique(column))) for column in table.T)
    header = ["@relation r", *(f"@attribute a{i} {{{d}}}" for i, d in enumerate(domains)), "@data"]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "table.arff")
        np.savetxt(file, table, "%d", ",", header="\n".join(header), comments="")
        timer = Path(__file__).with_name("Id3Timer.java")
        return float(subprocess.check_output(["java", "-cp", WEKA, timer, file]))


def number_rows() -> Iterator[Row]:
    frame, classes = number_table(100_000)
    ours = best_of(partial(ID3Classifier().fit, frame, classes), 3)
    theirs = best_of(partial(sklearn_tree().fit, frame, classes), 2)
    yield Row("`fit`, 100,000 rows x 10 numbers", ours, "scikit-learn", theirs, "4x faster")


def bundled_rows() -> Iterator[Row]:
    for name in CATALOGUE:
        table = id3core.load(name)
        cells = {
            c.name: c.cells if c.numeric else np.array([*c.domain, None])[c.cells]
            for c in (*table.attributes, table.target)
        }
        frame = pd.DataFrame(cells)
        classes = frame.pop(table.target.name)
        texts = [column.name for column in table.attributes if not column.numeric]
        peer = sklearn_tree()
        if len(texts) == len(table.attributes):
            peer = make_pipeline(OrdinalEncoder(), peer)
        elif texts:
            encoder = make_column_transformer((OrdinalEncoder(), texts), remainder="passthrough")
            peer = make_pipeline(encoder, peer)
        ours = best_of(partial(ID3Classifier().fit, frame, classes), 30)
        theirs = best_of(partial(peer.fit, frame, classes), 30)
        beside = "scikit-learn" + " with OrdinalEncoder" * bool(texts)
        yield Row(f"`fit`, {name}", ours, beside, theirs, "never slower")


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
    for group in (category_rows, number_rows, bundled_rows, predict_rows):
        yield from group()
