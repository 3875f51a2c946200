"""Going through a lesson in the window."""
