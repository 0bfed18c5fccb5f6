"""The menu of `onearm floor`, and the questions that it asks."""
