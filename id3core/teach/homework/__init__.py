"""A different problem for each student, and marking the class."""
