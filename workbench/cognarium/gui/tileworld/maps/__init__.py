"""The editor in which a map is drawn."""
