"""Stored runs: starting, resuming, inspecting, forking and deleting them."""
