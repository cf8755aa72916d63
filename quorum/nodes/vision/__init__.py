"""The stages of reading a picture. Image libraries are imported in threads, and only when there is one."""
