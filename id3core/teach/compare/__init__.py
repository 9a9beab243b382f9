"""Why two trees differ, and how small a tree could be."""
