"""The sheets of the lesson on model selection."""
