"""Going on from a solution: a question about it, the person's own work, and other givens."""
