"""The pieces of a verdict: who agrees with whom, whether that confirms anything, and who is at fault."""
