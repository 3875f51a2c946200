"""How Tileworld looks."""
