"""Lessons: text files whose steps set the window up. `docs/lessons.md` gives the format."""
