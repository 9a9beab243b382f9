import pytest

from id3core.data.limits import MEGABYTE
from pages.server import limits, memory

HOST = limits.Limits(memory_mb=1_000, workers=2, job_seconds=600, upload_mb=50)  # full at 700 MB


@pytest.mark.parametrize(
    ("busy", "megabytes", "pauses"), [(0.01, 200, True), (0.5, 340, False), (0.5, 360, True)]
)
def test_a_crowd_is_paused_only_when_memory_is_wanted(monkeypatch, busy, megabytes, pauses):
    monkeypatch.setattr(memory, "in_use", lambda: megabytes * MEGABYTE)
    assert memory.may_pause(busy, HOST) == pauses
