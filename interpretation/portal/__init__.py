"""What a property portal talks to: REST, API keys, the try-out page and the commands."""
