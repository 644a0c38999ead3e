"""The way to the telephone: what Retell is given, and what it sends back."""
