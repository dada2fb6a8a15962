"""Writes the reports, a module each, from fixed seeds: `python -m reports.generate [NAME...]`."""
