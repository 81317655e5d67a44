"""The sheets of the lesson on gradient descent and penalties."""
