"""The sheets of the lesson on margins and kernels."""
