"""Speech to text. Web workers import only `client` and `wire`; the rest needs the `voice` extra."""
