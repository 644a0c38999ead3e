"""The pricing engine: pure functions from rooms and prices to partidas, tax and totals."""
