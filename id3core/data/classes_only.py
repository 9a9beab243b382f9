"""The one check for the features that work with classes, and not with a number to predict."""

from id3core.data.dataset import Dataset
from id3core.errors import UserError


class NeedsClasses(UserError):
    """Nothing is wrong with the table, so a page shows this as a note."""


def with_classes(dataset: Dataset, feature: str) -> Dataset:
    """The same dataset, unless its target is a number. `feature` begins the sentence."""
    if dataset.target.numeric:
        raise NeedsClasses(
            f"{feature} works only with classes, and this table's target, "
            f"{dataset.target.name}, is a number."
        )
    return dataset
