"""The app around the mathematics: controls, figures and the board."""
