"""The visitor's own work: answers, drawings and tables. Their browser keeps it."""
