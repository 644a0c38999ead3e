"""A quote from a file of measurements: loading it, pricing it from the firm's book, and settling the rest."""
