"""The rules behind `check`, `compare` and `documents`, a module for each kind of thing judged."""
