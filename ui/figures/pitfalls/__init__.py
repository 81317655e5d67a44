"""The sheets of the lesson on pitfalls."""
