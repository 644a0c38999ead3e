"""Finds a firm's own price for a line that somebody else has worded."""
