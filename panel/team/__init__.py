"""Invitations and passwords."""
