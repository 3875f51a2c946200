"""Agents and bots that users build: what they are made of, their files, and their sentences."""
