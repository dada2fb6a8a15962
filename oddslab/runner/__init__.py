"""Runs work in numbered batches and merges them in order, so that an answer does not depend on who ran which batch.

`sampling.sample` runs a `job.SampledJob` to a size or a margin; `parallel.map_in_order` runs exact work.
"""
