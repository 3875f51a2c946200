"""Reading and running the Python classes that users write. It is not a sandbox."""
