"""The firm's side of qualities and changes."""
