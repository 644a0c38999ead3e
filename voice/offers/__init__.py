"""What the client receives: sent versions, their private page and their answer."""
