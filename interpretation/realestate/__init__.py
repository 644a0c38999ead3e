"""The deterministic es-MX property interpreter."""
