"""Measure the solver against the bare model: data sets, baselines and reports."""
