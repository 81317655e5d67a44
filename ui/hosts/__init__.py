"""The places that show a view."""
