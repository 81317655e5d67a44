"""The sheets of the lesson on losses."""
