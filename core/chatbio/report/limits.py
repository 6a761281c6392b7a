"""How much of a large run a report sets out."""

MOST_TEXTS_IN_BODY = 8
MOST_TEXTS = 250  # that are set out one by one
MOST_QUESTIONED_CHARACTERS = 300_000  # of all the questioned texts together
MOST_ATTACHED_RANKS = 300_000  # over all the texts and methods in the results that a PDF carries
MOST_LISTED = 5  # pairs of accounts, in the summary
MOST_IN_FULL = 2  # findings that the summary gives in whole sentences
MOST_IN_SUMMARY = 12  # texts that have a row of their own there
MOST_NAMED_TEXTS = 40  # that share a finding
MOST_NAMED = 8
