"""A live call: turns, speech and the telephone."""
