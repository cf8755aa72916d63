"""Inputs, states and results, as plain data.

Checkpoints name these classes by module, so a class never moves and every new field has a default.
"""
