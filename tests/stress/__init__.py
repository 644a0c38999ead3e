"""Load and failure tests, on loopback, against servers that they start. Each row returns its `Finding`s."""
