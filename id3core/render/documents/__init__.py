"""Worked solutions, homework sheets and keys, in every format."""
