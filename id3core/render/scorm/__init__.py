"""SCORM 1.2, by which a learning platform runs a page and hears how far a student has come."""
