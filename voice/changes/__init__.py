"""Changes asked for in plain Spanish, and the same job at three qualities."""
