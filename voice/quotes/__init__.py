"""Stored budgets: conceptos, versions and acceptance."""
