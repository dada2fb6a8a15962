"""The computing. Deals travel in blocks, arrays of card sets with a row for each hand and a column for each deal:

    `dealer` lists or draws them  →  `evaluator` scores them  →  one of the `tallies` adds them up

Each stage is a plain loop over the block, which the compiler turns into vector instructions. `survey` runs tallies,
exactly or by sampling, and `shortcuts` has the exact methods that beat listing.
"""
