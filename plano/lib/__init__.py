"""Plumbing that knows nothing of quotes: images, mail, files, search and JSON Lines."""
