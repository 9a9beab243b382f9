"""Time the reader beside pandas.read_csv: python benchmarks/reading.py [ROWS]

Each shape is read in a fresh process, so that its peak memory is its own.
"""

import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

sys.path.insert(0, str(Path(__file__).parents[1]))
from id3core.data.read import open_source, read

WORDS = ["sunny", "rain", "overcast", "mild", "hot", "cool"]
SHAPES = ["text", "codes", "numbers", "numbers with gaps", "text with an ID", "1,000 columns"]


def write(shape: str, rows: int, path: Path) -> None:
    random = np.random.default_rng(0)
    width = 20
    if shape == "1,000 columns":
        rows, width = rows // 50, 1000

    def column(position: int) -> pa.Array:
        codes = random.integers(0, 2 + position % 5, rows)
        if shape.startswith("numbers") and position < width - 1:
            gaps = random.random(rows) < 0.05 if "gaps" in shape else None
            return pa.array(random.normal(size=rows).round(5), mask=gaps)
        if shape.endswith("ID") and position == 0:
            return pa.array([f"row{n}" for n in range(rows)])
        return pa.array(codes) if shape == "codes" else pa.array(WORDS).take(codes)

    table = pa.table({f"a{position}": column(position) for position in range(width)})
    csv.write_csv(table, path, csv.WriteOptions(quoting_style="none"))


def best(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def measure(shape: str, path: Path) -> None:
    read(open_source(path))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    ours, theirs = best(lambda: read(open_source(path))), best(lambda: pd.read_csv(path))
    size = path.stat().st_size / 1e6
    print(f"{shape:18} {size:7.0f} {ours:8.2f} {theirs:8.2f} {ours / theirs:6.1f} {megabytes:8.0f}")


def main(rows: str = "1000000", step: str = "", shape: str = "", path: str = "") -> None:
    if step == "write":
        write(shape, int(rows), Path(path))
    elif step == "measure":
        measure(shape, Path(path))
    else:
        print("shape              file MB   ours s pandas s  ratio  peak MB", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            for shape in SHAPES:
                for step in ("write", "measure"):
                    command = [__file__, rows, step, shape, f"{folder}/table.csv"]
                    subprocess.run([sys.executable, *command], check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
