"""The outside world: models, sandboxes and storage."""
