"""The agent builder and the bot editor."""
