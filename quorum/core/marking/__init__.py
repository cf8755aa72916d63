"""Marking worksheets: finding their questions, reading keys, grouping pages and judging answers."""
