"""Chat models: which one a role gets, how it is called, and what the call cost."""
