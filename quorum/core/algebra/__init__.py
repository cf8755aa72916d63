"""SymPy, in a child process. `child.ask` is the way in; only the child imports the other modules."""
