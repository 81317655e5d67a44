"""Mathematics that only one lesson needs."""
