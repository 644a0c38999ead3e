"""Leads, consent, photos, preference snapshots and the orchestrator."""
