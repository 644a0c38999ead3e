"""Spanish in, evidence out."""
