"""A firm's catalog, works, extras and rules."""
