"""Reads FIEBDC-3 (.bc3), the exchange format of Spanish estimating programs."""
