"""The stages of the swarm, which votes on a plan's steps."""
