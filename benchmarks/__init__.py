"""Timings beside the best peer. Run them all with `python -m benchmarks`."""
