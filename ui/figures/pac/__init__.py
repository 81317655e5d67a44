"""The sheets of the lesson on PAC learning."""
