"""Reformistas, their members and tenant scoping."""
