"""Fitting agents to people's games."""
