"""The Study tab: designing a study and running it."""
