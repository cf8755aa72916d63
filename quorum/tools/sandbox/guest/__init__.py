"""Code that runs inside a sandbox. It imports nothing from the rest of Quorum, which is not there."""
