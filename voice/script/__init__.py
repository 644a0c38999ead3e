"""Pure: what the agent says, and the dialogue that says it."""
