"""The sheets of the two labs and the Data page."""
