"""Pure reading tools that both readers share."""
