"""The sheets of the lesson on risk."""
