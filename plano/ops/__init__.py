"""What keeps an installation running: the server, jobs, limits, logs and backups."""
