"""The model that runs on this machine when there is no API key."""
