"""Prompts for a small model. It writes short lines of formulas, held to a grammar, and code does the rest."""
