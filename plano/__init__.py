"""Settings, the command line, and the ground that the rest stands on."""
