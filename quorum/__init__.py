"""Checked answers in physics and mathematics."""
