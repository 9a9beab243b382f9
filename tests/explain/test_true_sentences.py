"""Steps that once crashed, or said what was not so."""

from id3core.data.read.reader import open_source, read
from id3core.data.source import ReadOptions
from id3core.explain.steps import Steps
from id3core.learn.evaluation.evaluate import evaluate
from id3core.learn.fit import fit
from id3core.learn.settings import Settings
from id3core.render.scores import report_text
from id3core.render.step_text import step_text
from tests.tables import FIXTURES


def table(name, **options):
    return read(open_source(FIXTURES / "steps" / f"{name}.csv"), ReadOptions(**options)).dataset


def test_whole_rows_can_be_scored_in_a_tree_that_has_fractions_elsewhere():
    steps = Steps(fit(table("fractional_rows"), Settings(missing="fractional")))
    assert steps.tree.counts.dtype.kind == "f"
    texts = [step_text(step) for step in steps]
    # The root has 5 Yes and 3 No, whose entropy is 0.954.
    assert "0.954" in texts[1] and "finished" in texts[-1]


def test_fractional_weights_that_are_all_right_are_100_percent():
    report = report_text(evaluate(table("fractional_weights", weight="w")))
    assert "Training accuracy: 100.0%" in report
