"""Solve many problems at once: read their table, share one budget, resume, and write the results beside them.

`solving.solve_table` is the way in. `quorum bench` puts its problems to the same `Solver`.
"""
