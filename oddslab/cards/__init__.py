"""Cards: `notation` reads and writes them, `sampler` deals them at random inside kernels."""
