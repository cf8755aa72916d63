"""The routes to an answer. Each gives an `Attempt`, and verification compares them."""
