"""Card counting: systems of tags, bet ramps, and the counts at which plays change."""
