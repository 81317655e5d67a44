"""The sheets of the lesson on bias and variance."""
