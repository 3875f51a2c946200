"""The window. Nothing outside this package loads Qt."""
