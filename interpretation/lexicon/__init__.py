"""The editable vocabulary of both readers."""
