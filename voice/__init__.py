"""From a customer's words to their budget."""
