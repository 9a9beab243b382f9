"""From a tree to steps, working, marks and homework."""
