"""The stages of the solve graph."""
