"""Rate limits, applied to every view by one middleware and counted in the database."""
