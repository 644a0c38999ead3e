"""A firm's jobs: finding one, what it comes to, and changing it, in the panel and in the admin."""
