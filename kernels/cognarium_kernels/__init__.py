"""The models' inner loops: numba and numpy only."""
