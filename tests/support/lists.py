"""A key's lines and a roster's names, without what else their files hold."""

from quorum.tools.files.tables import key_with_cells, roster_with_aliases


def read_key(data, name):
    return key_with_cells(data, name)[0]


def read_roster(data, name):
    return roster_with_aliases(data, name)[0]
