"""Assignments: what a student is shown, the file that they hand in, and how it is marked."""
