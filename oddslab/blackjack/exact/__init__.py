"""The exact analyser: every hand against every draw of the dealer. Start at `analysis`."""
