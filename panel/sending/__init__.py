"""Sending a quote, and following it up."""
