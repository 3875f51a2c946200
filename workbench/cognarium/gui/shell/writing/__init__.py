"""The editor in which a lesson is written by showing it."""
