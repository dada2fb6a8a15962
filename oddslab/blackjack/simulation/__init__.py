"""The shoe simulator. `job` deals `shoes` of `rounds`, and `tallies` them for `estimates` and `sessions`."""
