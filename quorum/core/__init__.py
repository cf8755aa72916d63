"""Exact mathematics on plain types: no framework, SDK or network."""
