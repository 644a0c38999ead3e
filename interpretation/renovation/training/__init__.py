"""Trains the network: `python -m interpretation.renovation.training`. README.md describes the texts."""
