"""Times oddslab beside other programs. `python -m benchmarks --help` lists the options; see docs/performance.md."""
