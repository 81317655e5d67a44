"""The sheets of the lesson on cross-validation."""
