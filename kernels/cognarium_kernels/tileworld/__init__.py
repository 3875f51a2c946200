"""Tileworld with CHREST agents (Lloyd-Kelly, Gobet and Lane 2015)."""
