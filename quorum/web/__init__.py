"""The HTTP service and its page, on one machine or on a cluster."""
