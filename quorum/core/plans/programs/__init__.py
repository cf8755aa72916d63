"""Read a program's syntax tree for what it really computes with. Nothing here runs it."""
