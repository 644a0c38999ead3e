"""Where a firm brings in its own price list."""
