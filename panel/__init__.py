"""The reformista's screens and documents."""
