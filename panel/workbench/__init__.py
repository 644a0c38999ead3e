"""Where a firm teaches the lexicon its customers' words."""
