"""Short exchanges with the analyst."""
