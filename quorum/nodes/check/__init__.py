"""The stages of the check graph."""
