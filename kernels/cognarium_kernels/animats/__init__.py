"""Evolved Hebbian animats (Feher da Silva and Baldo 2012)."""
