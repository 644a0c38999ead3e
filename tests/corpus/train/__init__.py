"""Trains the renovation reader's second opinion."""
