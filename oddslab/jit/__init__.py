"""All the Numba plumbing: `decorator` makes kernels, `cache` keeps them on disk, `bits` reaches CPU instructions."""
