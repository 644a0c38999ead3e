"""Reads a file of measurements, such as an architect sends to be priced."""
