"""The values that a text states, each with its words, and what they change in the active search."""
