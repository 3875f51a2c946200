"""Fitting models to people's choices, comparing them, and checking the comparison."""
