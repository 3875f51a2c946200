"""The People tab: bringing choices in, fitting models to them, and checking the result."""
