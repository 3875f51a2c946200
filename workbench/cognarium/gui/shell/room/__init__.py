"""The lecturer's side of a live room."""
