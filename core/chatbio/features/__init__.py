"""From counts to features: dictionaries, weighting, projections and style markers."""
