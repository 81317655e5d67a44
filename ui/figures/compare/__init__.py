"""The sheets of the Compare page."""
