"""Tutoring without a model: read a message, judge it, choose the next move, and word and check a reply."""
