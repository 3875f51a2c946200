"""Fitting models to people's choices, in parts that are stored in a folder."""
