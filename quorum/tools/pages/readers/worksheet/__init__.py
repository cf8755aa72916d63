"""Read a worksheet offline.

`page` is the way in. It lifts off the `ruling`, cuts the ink into `fragments`, reads the `handwriting`, and
keeps names out of the crops (`privacy`). Which fragments make a question is decided in `core.marking`.
"""
