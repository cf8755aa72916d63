"""The `chat` graph, which takes and returns `messages`. It wraps `solve`, and replies with an export."""
