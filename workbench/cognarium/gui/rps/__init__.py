"""How rock-paper-scissors looks."""
