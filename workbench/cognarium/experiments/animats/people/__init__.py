"""Fitting models to people's binary choices."""
