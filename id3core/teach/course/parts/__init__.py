"""What the course says: one module for each part. `screens()` gives its screens in order."""
