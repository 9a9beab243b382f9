"""A suite runs in several processes. Named files run in one, which starts sooner."""

import gc
import os
import sys

import pytest

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the cores are already shared out
# Dozens of servers and workers import the app, and without bytecode each would compile it afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    if any(".py" in argument for argument in config.args):
        return 0
    return min(os.cpu_count() or 1, 6)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Modules and tests last for the whole run, so looking for garbage among them is wasted."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(50_000)  # the default, 700, looks for garbage hundreds of times a second
        gc.enable()
