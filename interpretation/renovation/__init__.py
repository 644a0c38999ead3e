"""Reads a Spanish renovation text into a brief. docs/reading.md follows a text through the steps."""
