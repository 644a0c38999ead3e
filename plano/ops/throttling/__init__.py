"""How often each caller may ask: one middleware throttles every view, and the database keeps the counts."""
