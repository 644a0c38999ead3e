"""Price lists in and out. `reader.read` is pure; `changes` compares with a catalog and writes to it."""
