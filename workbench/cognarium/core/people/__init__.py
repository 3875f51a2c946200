"""People's recorded choices, and reading them from anyone's file."""
