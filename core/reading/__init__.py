"""The steps behind `core.tables`: where the table is in a file, and what its cells mean."""
