"""What keeps an installation running: the server, jobs, throttling, logs and backups."""
