"""The window, its panels and its workers, for any experiment."""
