"""A student builds a tree by hand."""
