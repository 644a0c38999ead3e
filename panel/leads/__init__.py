"""The leads list, a lead's page and its conceptos editor."""
