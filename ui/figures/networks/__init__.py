"""The lesson on neural networks."""
