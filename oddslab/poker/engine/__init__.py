"""The computing. Deals travel in blocks, an array with a row for each hand and a column for each deal:

    `dealing` (at random) or `listing` (all of them)  →  `scoring`  →  a `tally`, such as `showdown`

Each stage is a plain loop over the block, which the compiler turns into vector instructions. `survey` runs tallies,
exactly or by sampling. `patterns` and `sweep` are exact shortcuts for known hands and for two ranges.
"""
