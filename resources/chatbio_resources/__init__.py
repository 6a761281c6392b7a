"""Report templates, icons, word lists and the demo case."""
