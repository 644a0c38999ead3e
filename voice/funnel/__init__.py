"""The public pages and REST endpoints that customers use."""
