"""The self-study course: what it says, prepared in Python, and the script that shows it."""
