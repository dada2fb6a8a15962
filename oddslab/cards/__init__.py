"""Cards: `notation` reads and writes them, `sampler` deals them inside kernels, and `seeds` starts it."""
