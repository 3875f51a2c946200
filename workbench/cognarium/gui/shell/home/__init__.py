"""The first screen, and giving a returning user back what they had."""
