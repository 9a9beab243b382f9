"""From bytes to a dataset."""
