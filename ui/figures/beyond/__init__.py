"""The sheets of the lesson on other kinds of learning."""
