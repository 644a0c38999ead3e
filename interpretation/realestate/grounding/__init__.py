"""The check that any interpreter's values are what their cited words say."""
