"""The sheets of the lesson on VC dimension."""
