"""Search, concordances and the corpus tools, all on one index of the texts."""

from chatbio.search.by_writer import rates
from chatbio.search.company import Position, clusters, collocates
from chatbio.search.found import BaseRate, Found, Tally
from chatbio.search.index import Index, Query, QueryKind, token_at
from chatbio.search.lines import ConcordanceLine, ConcordanceLines
from chatbio.search.listing import Listing
from chatbio.search.lists import keywords, word_list
from chatbio.search.shared import shared_strings
from chatbio.search.sources import Scope, Sources
from chatbio.search.tokens import Counting

__all__ = [
    "BaseRate",
    "ConcordanceLine",
    "ConcordanceLines",
    "Counting",
    "Found",
    "Index",
    "Listing",
    "Position",
    "Query",
    "QueryKind",
    "Scope",
    "Sources",
    "Tally",
    "clusters",
    "collocates",
    "keywords",
    "rates",
    "shared_strings",
    "token_at",
    "word_list",
]
