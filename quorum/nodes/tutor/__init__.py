"""The stages of the tutor graph."""
