"""Reads a Spanish renovation text into a brief. docs/reading.md follows a text through the steps."""

from interpretation.renovation.reader import read_brief

__all__ = ["read_brief"]
