"""What a text asks of the portal, and whether it is meant for a portal at all."""
