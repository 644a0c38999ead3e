"""Benchmarks: `python -m tests.bench [name ...]` runs the `main` of each module here."""
