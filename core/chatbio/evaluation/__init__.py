"""How well a method does on a case's own known texts, and what its scores are worth."""
