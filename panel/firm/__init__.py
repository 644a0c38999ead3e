"""A firm's own details and script."""
