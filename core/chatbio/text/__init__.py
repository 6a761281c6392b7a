"""Tokens, masking and n-gram counting, with offsets back into the original text."""
