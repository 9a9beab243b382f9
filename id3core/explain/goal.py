"""What a table's tree is for, said before its first step."""

from id3core.data.catalogue import CATALOGUE, content_of
from id3core.data.dataset import Dataset
from id3core.data.source import Source


def goal(dataset: Dataset) -> str:
    entry = CATALOGUE.get(dataset.name)
    # The student may have made another column the class.
    if entry and entry.predicts and dataset.target.name == _usual_class(dataset.name):
        return f"We want to predict {entry.predicts}."
    return f"We want to predict the column “{dataset.target.name}”."


def _usual_class(name: str) -> str:
    """That of a bundled table is its last column."""
    header = content_of(Source(name)).splitlines()[0].decode()
    return header.split(",")[-1]
