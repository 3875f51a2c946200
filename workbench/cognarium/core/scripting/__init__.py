"""What the Python API is built from: a run in memory, and checks of arguments."""
