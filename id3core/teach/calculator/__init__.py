"""The calculation for a split that is given only as counts, as exams give it."""
