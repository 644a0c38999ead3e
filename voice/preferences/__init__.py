"""Pure: a customer's words become preferences, and preferences move the budget."""
